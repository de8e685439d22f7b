/** Finds or installs the Python and the R that the tests and the benchmarks run. */
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, installAsRoot, root, stop, toolCache } from "./shell.mjs";

const REQUIREMENTS = join(root, "tests", "python", "requirements.txt");
const R_PACKAGES = ["boot", "class", "gbm", "glmnet", "MASS", "nnet", "ranger", "rpart"];
const environment = join(toolCache, "python");
const ownPython = join(environment, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
/** A copy of the requirements, made once they are installed. */
const installed = join(environment, "requirements.txt");
const IS_USABLE = "import ensurepip, sys; assert sys.version_info >= (3, 11)";

/** @type {(program: string, ...args: string[]) => boolean} */
const works = (program, ...args) => spawnSync(program, args, { stdio: "ignore" }).status === 0;

export const INTERPRETERS = {
  python: {
    program: ownPython,
    isReady: () =>
      works(ownPython, "-V") && existsSync(installed) && readFileSync(installed).equals(readFileSync(REQUIREMENTS)),
    advice: "install Python 3.11 or later with its venv module (Debian: python3-venv), and run npm test",
    install() {
      const find = () => ["python3", "python"].find((name) => findProgram(name) && works(name, "-c", IS_USABLE));
      if (!find()) installAsRoot("python3-venv");
      const python = find();
      if (!python || !works(python, "-m", "venv", "--clear", environment)) return;
      console.error(`Installing Python's libraries into ${environment}.`);
      const pip = spawnSync(ownPython, ["-m", "pip", "install", "--quiet", "-r", REQUIREMENTS], {
        stdio: ["ignore", 2, 2],
      });
      if (pip.status === 0) writeFileSync(installed, readFileSync(REQUIREMENTS));
    },
  },
  r: {
    program: "Rscript",
    isReady: () => works("Rscript", "-e", R_PACKAGES.map((name) => `library(${name})`).join(";")),
    advice:
      "install R 4.1 or later with its recommended packages, gbm, glmnet and ranger (Debian: r-recommended r-cran-gbm r-cran-glmnet r-cran-ranger; macOS: brew install r, and then install.packages)",
    install: () => installAsRoot("r-base-core", ...R_PACKAGES.map((name) => `r-cran-${name.toLowerCase()}`)),
  },
};

/** @param {string} purpose what cannot be done without it */
export function readyPython(purpose) {
  const { program, isReady, install, advice } = INTERPRETERS.python;
  if (!isReady()) install();
  return isReady() ? program : stop(`To ${purpose}, ${advice}.`);
}

/** Installs what it can, and returns a sentence for each interpreter that is still missing. */
export function ensureInterpreters() {
  return Object.entries(INTERPRETERS).flatMap(([name, { isReady, install, advice }]) => {
    if (isReady()) return [];
    install();
    return isReady() ? [] : `To run the tests that need ${name === "r" ? "R" : "Python"}, ${advice}.`;
  });
}
