/** Runs code in real Python and R. */
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { INTERPRETERS } from "../../scripts/interpreters.mjs";

const reasons = new Map();

/** Why a language's tests are skipped, or false. */
export function skipped(language) {
  const { isReady, advice } = INTERPRETERS[language];
  if (!reasons.has(language)) reasons.set(language, !process.env.NO_SKIPS && !isReady() && advice);
  return reasons.get(language);
}

export async function printedBy(language, code) {
  const folder = mkdtempSync(join(tmpdir(), "resample-lab-"));
  const path = join(folder, language === "r" ? "analysis.R" : "analysis.py");
  const env = { ...process.env, PYTHONUTF8: "1", OMP_NUM_THREADS: "1" };
  try {
    writeFileSync(path, code);
    const { stdout } = await promisify(execFile)(INTERPRETERS[language].program, [path], { env, maxBuffer: 1e8 });
    return stdout.replaceAll("\r\n", "\n");
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** For each call of an exported script, its items: the candidates or terms, and then any tests. */
export function readReports(printed) {
  return printed
    .trim()
    .split("\n\n")
    .map((report) => {
      const items = [];
      for (const line of report.split("\n")) {
        const [, key, first, verdict] = /^ {2}(\S+) +script (\S+).* (same|close|DIFFERS)( \(.*\))?$/.exec(line) ?? [];
        if (key) items.at(-1).numbers.push({ key, first: Number(first), verdict, line });
        else if (line.startsWith(" ")) items.at(-1).note = line;
        else items.push({ name: line, numbers: [] });
      }
      return items.slice(1);
    });
}
