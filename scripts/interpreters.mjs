/** Finds or installs the Python and the R that run the Code panel's scripts in the tests, and the benchmarks' peers. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { findProgram, installAsRoot, toolCache } from "./shell.mjs";

const LIBRARIES = ["matplotlib>=3.8", "numpy>=2", "pandas>=2", "ruff", "scikit-learn>=1.7", "scipy>=1.15"];
const R_PACKAGES = ["boot", "class", "gbm", "glmnet", "MASS", "nnet", "ranger", "rpart"];
const environment = join(toolCache, "python");
const ownPython = join(environment, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");

/** @type {(program: string, ...args: string[]) => boolean} */
const works = (program, ...args) => spawnSync(program, args, { stdio: "ignore" }).status === 0;

export const INTERPRETERS = {
  python: {
    program: ownPython,
    isReady: () => works(ownPython, "-c", "import matplotlib, pandas, ruff, sklearn"),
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
    isReady: () => works("Rscript", "-e", R_PACKAGES.map((name) => `library(${name})`).join(";")),
    advice:
      "install R 4.1 or later with its recommended packages, gbm, glmnet and ranger (Debian: r-recommended r-cran-gbm r-cran-glmnet r-cran-ranger; macOS: brew install r, and then install.packages)",
    install: () => installAsRoot("r-base-core", ...R_PACKAGES.map((name) => `r-cran-${name.toLowerCase()}`)),
  },
};

/** Installs what it can, and returns a sentence for each interpreter that is still missing. */
export function ensureInterpreters() {
  return Object.entries(INTERPRETERS).flatMap(([name, { isReady, install, advice }]) => {
    if (isReady()) return [];
    install();
    return isReady() ? [] : `To test the ${name === "r" ? "R" : "Python"} code that the lab writes, ${advice}.`;
  });
}
