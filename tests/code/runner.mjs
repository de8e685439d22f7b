/** Runs lessons' code in real Python and R, each script in a folder that holds only it and its table. */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { INTERPRETERS } from "../../scripts/interpreters.mjs";
import { root } from "../../scripts/shell.mjs";

const reasons = new Map();

/** Why a language's tests are skipped, or false. */
export function skipped(language) {
  const { isReady, advice } = INTERPRETERS[language];
  if (!reasons.has(language)) reasons.set(language, !process.env.NO_SKIPS && !isReady() && advice);
  return reasons.get(language);
}

const env = { ...process.env, PYTHONUTF8: "1", OMP_NUM_THREADS: "1", MPLBACKEND: "agg", LC_ALL: "C.UTF-8" };
const execute = (language, args, cwd) => promisify(execFile)(INTERPRETERS[language].program, args, { env, cwd });

async function inPython(folders) {
  // One process serves them all, since the imports take longer than most scripts.
  await execute("python", [join(root, "tests/code/run.py"), ...folders]);
  return folders.map((folder) => ({
    printed: readFileSync(join(folder, "printed.txt"), "utf8"),
    hasFigure: existsSync(join(folder, "figure.png")),
  }));
}

async function inR(folders) {
  const outcomes = [];
  for (const folder of folders) {
    const { stdout, stderr } = await execute("r", ["script.R"], folder);
    assert.equal(stderr, "", `a student should see no warning, in ${folder}`);
    outcomes.push({ printed: stdout, hasFigure: existsSync(join(folder, "Rplots.pdf")) });
  }
  return outcomes;
}

/** Gives what each of `codes` printed, and whether it drew. The folders stay in test-results/, to be looked at. */
export async function runAll(language, name, codes) {
  const folders = codes.map((_, i) => join(root, "test-results", "code", `${name}-${language}-${i + 1}`));
  for (const [i, { file, [language]: script }] of codes.entries()) {
    rmSync(folders[i], { recursive: true, force: true });
    mkdirSync(folders[i], { recursive: true });
    writeFileSync(join(folders[i], language === "r" ? "script.R" : "script.py"), script);
    if (file) writeFileSync(join(folders[i], file.name), await file.content());
  }
  return language === "r" ? inR(folders) : inPython(folders);
}
