/** Finds or installs the Python and the R that run exported scripts in the tests, and the benchmarks' peers. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { findProgram, installAsRoot, toolCache } from "./shell.mjs";

const LIBRARIES = ["numpy>=2", "scikit-learn>=1.7", "scipy>=1.15"];
const environment = join(toolCache, "python");
const ownPython = join(environment, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");

/** @type {(program: string, ...args: string[]) => boolean} */
const works = (program, ...args) => spawnSync(program, args, { stdio: "ignore" }).status === 0;

export const INTERPRETERS = {
  python: {
    program: ownPython,
    isReady: () => works(ownPython, "-c", "import sklearn"),
    advice: "install Python 3.10 or later with its venv module (Debian: python3-venv), and run npm test",
    install() {
      const find = () =>
        ["python3", "python"].find((name) => findProgram(name) && works(name, "-c", "import ensurepip"));
      if (!find()) installAsRoot("python3-venv");
      const python = find();
      if (!python || !works(python, "-m", "venv", "--clear", environment)) return;
      console.error(`Installing ${LIBRARIES.join(", ")} into ${environment}.`);
      spawnSync(ownPython, ["-m", "pip", "install", "--quiet", ...LIBRARIES], { stdio: ["ignore", 2, 2] });
    },
  },
  r: {
    program: "Rscript",
    isReady: () => works("Rscript", "-e", "library(MASS); library(ranger); library(rpart)"),
    advice:
      "install R with MASS, ranger and rpart (Debian: r-cran-mass r-cran-ranger r-cran-rpart; macOS: brew install r, and then install.packages)",
    install: () => installAsRoot("r-base-core", "r-cran-mass", "r-cran-ranger", "r-cran-rpart"),
  },
};

/** Installs what it can, and returns a sentence for each interpreter that is still missing. */
export function ensureInterpreters() {
  return Object.entries(INTERPRETERS).flatMap(([name, { isReady, install, advice }]) => {
    if (isReady()) return [];
    install();
    return isReady() ? [] : `To test the exported ${name === "r" ? "R" : "Python"} scripts, ${advice}.`;
  });
}
