/** Runs exported scripts in Python and R, and fails if they do not print the page's numbers. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import init, { Table, readTable, run } from "../js/index.js";
import { script } from "../www/export/script.js";
import { findProgram, root, stop } from "./shell.mjs";

await init();
const engine = {
  run,
  columns: async (/** @type {Table} */ table, /** @type {string[]} */ names) =>
    Object.fromEntries(names.map((name) => [name, table.column(name)])),
};

const [y, x, z, kind, two, three] = ['y "\\', "=1+1\n#", "<b>`z`</b> ${z}", "'''k\"\"\"", "é𝛼 %s", "'); stop() #"];
const levels = ['a"\\', "NA\n", "😀", "\uff21<i>"];
let state = 1;
const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
const rows = Array.from({ length: 90 }, (_, i) => {
  const [a, b] = [uniform() * 4, uniform() * 50];
  return {
    [x]: i === 5 ? null : a,
    [z]: b,
    [y]: Math.sin(a) + b / 40 + uniform(),
    [kind]: levels[i % 4],
    [two]: levels[a + 6 * uniform() > 5.5 ? 2 : 3],
    [three]: levels[Math.floor((a + 8 * uniform()) / 4)],
    rare: i === 7 ? "lone" : levels[i % 2],
    twice: 2 * b,
    group: i % 15,
    time: (i * 7) % 45,
  };
});
const table = Table.fromColumns(
  Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])),
);
const auto = await readTable(readFileSync(join(root, "data", "Auto.csv")));

const kfold = { method: "kfold", k: 4 };
const line = { type: "linear", degree: [1, 2] };
const scale = ["train", "all", "none"];
const either = [
  { type: "baseline" },
  { type: "knn", k: [1, 5], scale },
  { type: "tree", maxDepth: [0, 2], minLeaf: 8, features: [x, z] },
  { type: "tree", maxLeaves: 3, minSplit: 20 },
];
const regressions = [
  ...either,
  { type: "linear", degree: [0, 1, 3] },
  { type: "linear", features: [z, "twice", "rare"] },
  { type: "ridge", lambda: [0, 3], degree: [1, 2], scale },
  { type: "kernelRidge", lambda: 0.5, gamma: 0.2, intercept: [true, false], scale },
  { type: "spline", df: [2, 5], features: [x] },
  { type: "spline", lambda: 30, features: [z] },
  { type: "screened", model: { type: "linear" }, keep: 1, features: [x, z] },
  { type: "screened", model: { type: "ridge", lambda: [2] }, keep: 1, leak: true, features: [x, z] },
  { type: "tuned", models: [line, { type: "ridge", lambda: 9 }], scheme: { ...kfold, groups: "group" } },
];
const classifiers = [
  ...either,
  { type: "logistic", lambda: [0, 2] },
  { type: "logistic", degree: 2, lambda: [0, 2], features: [x] },
  { type: "lda" },
  { type: "qda", features: [x, z, "twice"] },
];
const schemes = [
  { method: "holdout", test: 0.3, strata: two },
  { method: "monteCarlo", test: 20, repeats: 6, groups: "group" },
  { ...kfold, repeats: 5, strata: y },
  { ...kfold, shuffle: false },
  { method: "loo" },
  { method: "loo", groups: "group" },
  { method: "bootstrap", repeats: 8 },
  { method: "rollingOrigin", k: 3, gap: 2, time: "time" },
  { method: "custom", column: kind },
  { method: "custom", splits: [{ train: [0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10], test: [20, 30] }] },
];
const statistics = [
  ...["mean", "median", "sd"].map((type) => ({ type, column: x })),
  { type: "quantile", column: y, p: 0.8 },
  { type: "proportion", column: kind, value: levels[2] },
  { type: "proportion", column: "group", value: 3 },
  { type: "difference", column: y, by: two },
  ...["correlation", "portfolio"].map((type) => ({ type, x, y })),
  { type: "coefficients", target: y, features: [kind, x, z, "twice", "rare"] },
];
const features = [x, kind, z];
const numeric = { target: y, features, models: regressions };
const simple = { target: y, features: [x], models: [line] };
const classing = (/** @type {string} */ target) => ({ target, features, models: classifiers });
const curve = { target: "mpg", features: ["horsepower"], scheme: { method: "kfold", k: 10 } };

/** @type {any[][]} */
const requests = [
  ...["squared", "absolute"].flatMap((loss) => [
    ["crossValidate", { ...numeric, loss, scheme: kfold, keep: ["splitTrainError"] }],
    ["bootstrapError", { ...numeric, loss, repeats: 4 }],
  ]),
  ...["misclassification", "log", "brier"].flatMap((loss) => [
    ...[two, three].map((target) => ["crossValidate", { ...classing(target), loss, scheme: kfold }]),
    ["bootstrapError", { ...classing(two), loss, repeats: 4, strata: two }],
  ]),
  ...schemes.map((scheme) => ["compare", { ...simple, scheme }]),
  ...["r", "python"].flatMap((rng) => [
    ["crossValidate", { ...simple, scheme: kfold, rng }],
    ["bootstrapError", { ...simple, repeats: 5, rng }],
    ["bootstrap", { statistic: statistics[0], repeats: 50, rng }],
  ]),
  ...[kfold, { method: "loo" }].map((scheme) => ["crossValidate", { ...simple, scheme, balance: two }]),
  ["compare", { ...classing(two), models: [{ type: "lda" }, { type: "baseline" }], scheme: schemes[2] }],
  ["compare", { ...simple, scheme: { method: "monteCarlo", test: 9, repeats: 210 } }],
  ["bootstrapError", { ...simple, resamples: [rows.map((_, i) => i >> 1), rows.map((_, i) => 89 - (i >> 2))] }],
  ...statistics.map((statistic) => ["bootstrap", { statistic, repeats: 200, level: 0.9 }]),
  ["bootstrap", { statistic: statistics[0], repeats: 200, strata: two }],
  ["bootstrap", { statistic: statistics[0], repeats: 200, groups: "group" }],
  ["crossValidate", { ...curve, models: [{ type: "linear", degree: [1, 2, 10, 15] }] }, auto],
  ["crossValidate", { ...curve, models: [{ type: "spline", df: [4, 30] }, either[1]] }, auto],
];
const calls = [];
for (const [call, asked, source = table] of requests) {
  const request = { ...asked, seed: 3 };
  calls.push({ call, source, request, result: await run(call, source, request) });
}

/**
 * A note excuses a model's numbers only if it says that they may differ, and ties cannot explain
 * a gap in these: KNN regression on distinct distances, and a shallow regression tree on numbers.
 * @param {string} call
 * @param {string} model
 * @param {string} note
 */
function isExcused(call, model, note) {
  const hasNoTies = /^crossValidate of "y/.test(call) && /"knn"|"maxDepth"/.test(model);
  return note.includes("No equal model") || (note.includes("may differ") && !hasNoTies);
}

const folder = mkdtempSync(join(tmpdir(), "resample-lab-"));
let failures = 0;
for (const [language, ...programs] of /** @type {const} */ ([
  ["python", "python3", "python"],
  ["r", "Rscript"],
])) {
  const program = findProgram(...programs) ?? stop(`${programs[0]} is not installed.`);
  const path = join(folder, `analysis.${language === "r" ? "R" : "py"}`);
  writeFileSync(path, await script(language, calls, engine));
  const env = { ...process.env, PYTHONUTF8: "1", OMP_NUM_THREADS: "1" };
  const { status, stdout, stderr } = spawnSync(program, [path], { encoding: "utf8", env, maxBuffer: 1e8 });
  if (status !== 0) stop(`${path} failed:\n${stderr.slice(-2000)}`);

  const reports = stdout.trim().split(/\r?\n\r?\n/);
  if (reports.length !== calls.length) stop(`${path} reported ${reports.length} of ${calls.length} calls.`);
  let [same, excused] = [0, 0];
  for (const [call, ...lines] of reports.map((report) => report.split(/\r?\n/))) {
    let [model, note] = ["", ""];
    for (const line of lines) {
      if (!line.startsWith(" ")) [model, note] = [line, ""];
      else if (line.startsWith("  Note:")) note = line;
      else if (line.endsWith(" same")) same++;
      else if (isExcused(call, model, note)) excused++;
      else console.error(`${++failures}. ${language}: ${call}\n${model}\n${line}`);
    }
  }
  console.log(`${language}: ${same} results agree, and ${excused} differ where the script says that they may.`);
}
if (failures > 0) stop(`${failures} results differ. The scripts are in ${folder}.`);
rmSync(folder, { recursive: true });
