// Runs one exported script of all the cases in each language, and compares what it prints with the engine's numbers.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { CASES } from "./cases.mjs";
import { engine, made, script } from "./exporter.mjs";
import { printedBy, readReports, skipped } from "./interpret.mjs";

const calls = [];
for (const { call, table, request } of CASES) calls.push(await made(call, table, { seed: 3, ...request }));

// A script that copied the page's numbers, or that found everything close, would agree with these too.
const FALSIFIED = [
  ["a tree on a text category", "error", ({ candidates }) => (candidates[0].error *= 1.001)],
  ["a tree on a text category", "interval", ({ candidates }) => (candidates[0].interval[1] *= 1.001)],
  ["a tree on a text category", "logInterval", ({ candidates }) => (candidates[0].logInterval[0] *= 1.001)],
  ["metrics that single rows lack", "r2.pooled", ({ candidates }) => (candidates[0].metrics.r2.pooled *= 1.001)],
  ["forests and boosting of y", "meanOfFolds", ({ candidates }) => (candidates[2].meanOfFolds *= 1.5)],
  ["forests and boosting of y", "mae.mean", ({ candidates }) => (candidates[4].metrics.mae.mean *= 1.3)],
  ["a tuned ensemble", "mean", ({ correctedT }) => (correctedT.mean *= -1)],
  ["log-odds", "formulaSe", ({ terms }) => (terms[1].formulaSe *= 1.001)],
  ["blocks of", "percentile", ({ terms }) => (terms[0].percentile[1] += 2 * terms[0].se)],
  ["blocks of", "estimate", ({ terms }) => (terms[0].estimate *= 1.001)],
  ["a sampled test", "p", (result) => (result.p = 0.9)],
  ["an exact test", "p", (result) => (result.p *= 1.001)],
  ["importance in kernelRidge", "increase", ({ features }) => (features[0].increase *= 2)],
  ["the learning curve of kernelRidge", "error", ({ candidates }) => (candidates[0].errors[0] *= 2)],
].map(([start, key, falsify]) => {
  const call = calls[CASES.findIndex(({ name }) => name.startsWith(start))];
  const result = structuredClone(call.result);
  falsify(result);
  return { start, key, call: { ...call, result } };
});

/** The engine's results, in the order of a report's items, and under its keys. */
function itemsOf(result) {
  const { candidates, terms, features, sizes, correctedT, wilcoxon } = result;
  const flat = (metrics, value) => Object.fromEntries(Object.entries(metrics ?? {}).flatMap(value));
  if (features) return [result, ...features.map((feature) => ({ ...feature, ...feature.metrics }))];
  if (sizes) {
    return candidates.flatMap(({ errors, trainErrors, metrics }) =>
      sizes.map((_, i) =>
        flat({ error: errors, trainError: trainErrors, ...metrics }, ([key, all]) => [[key, all[i]]]),
      ),
    );
  }
  const scores = ([name, own]) => ["mean", "pooled"].map((kind) => [`${name}.${kind}`, own[kind]]);
  const tests = correctedT ? [{ ...correctedT, wilcoxon: wilcoxon?.statistic, wilcoxonP: wilcoxon?.p }] : [];
  return [...(candidates ?? terms ?? [result]).map((item) => ({ ...item, ...flat(item.metrics, scores) })), ...tests];
}

const isNear = (printed, expected, tolerance = 1e-5) =>
  expected == null ? Number.isNaN(printed) : Math.abs(printed - expected) <= 1e-12 + tolerance * Math.abs(expected);

describe("an exported script", { concurrency: true }, () => {
  for (const language of ["python", "r"]) {
    describe(`in ${language}`, { skip: skipped(language) }, () => {
      let reports;
      before(async () => {
        const code = await script(language, [...calls, ...FALSIFIED.map(({ call }) => call)], engine);
        reports = readReports(await printedBy(language, code));
        assert.equal(reports.length, calls.length + FALSIFIED.length);
      });

      for (const [i, { name, tolerance, rough }] of CASES.entries()) {
        test(`repeats ${name}`, () => {
          const expected = itemsOf(calls[i].result);
          assert.equal(reports[i].length, expected.length);
          const wrong = reports[i].flatMap(({ name, note, numbers }, j) => {
            assert.ok(numbers.length >= 1, `${name} has no numbers`);
            const agrees = ({ key, first, verdict }) =>
              verdict === "close" && rough?.test(`${name}: ${key}`)
                ? /roughly|noise/.test(note)
                : (tolerance || verdict === "same") && isNear(first, [expected[j][key]].flat()[0], tolerance);
            return numbers.filter((number) => !agrees(number)).map(({ line }) => name + line);
          });
          assert.deepEqual(wrong, []);
        });
      }

      for (const [i, { start, key }] of FALSIFIED.entries()) {
        test(`says that a false ${key} differs, in ${start}`, () => {
          const numbers = reports[calls.length + i].flatMap(({ numbers }) => numbers);
          assert.deepEqual(
            numbers.filter(({ verdict }) => verdict === "DIFFERS").map(({ key }) => key),
            [key],
          );
        });
      }
    });
  }
});

test("an R script says how to install a missing package, and runs the rest", { skip: skipped("r") }, async () => {
  const named = [
    "forests and boosting of y",
    "a tuned ensemble",
    "importance in forest",
    "the learning curve of forest",
  ];
  const own = named.map((start) => calls[CASES.findIndex(({ name }) => name.startsWith(start))]);
  const printed = await printedBy("r", (await script("r", own, engine)).replace(/ranger|rpart/g, "notInstalled"));
  assert.doesNotMatch(printed, /DIFFERS|close/);
  const reports = readReports(printed);
  assert.equal(reports.length, own.length);
  assert.ok(reports[0][0].numbers.length > 0);
  for (const report of reports)
    assert.ok(report.some(({ note }) => note?.includes('install.packages("notInstalled")')));
});
