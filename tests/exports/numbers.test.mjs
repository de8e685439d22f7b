// Runs one exported script of all the cases in each language, and compares what it prints with the engine's numbers.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { CASES } from "./cases.mjs";
import { engine, made, script } from "./exporter.mjs";
import { printedBy, readReports, skipped } from "./interpret.mjs";

const calls = [];
for (const { call, table, request } of CASES) calls.push(await made(call, table, { seed: 3, ...request }));
// A script that copied the page's numbers, or always said "same", would agree with this one too.
const falsified = structuredClone(calls[0].result);
falsified.candidates[0].error *= 1.001;

/** The engine's results, in the order of a report's items. */
function itemsOf({ candidates, terms, correctedT, wilcoxon }) {
  const tests = correctedT ? [{ ...correctedT, wilcoxon: wilcoxon?.statistic, wilcoxonP: wilcoxon?.p }] : [];
  return [...(candidates ?? terms), ...tests];
}

const isNear = (printed, expected, tolerance = 1e-5) =>
  expected == null ? Number.isNaN(printed) : Math.abs(printed - expected) <= 1e-12 + tolerance * Math.abs(expected);

describe("an exported script", { concurrency: true }, () => {
  for (const language of ["python", "r"]) {
    describe(`in ${language}`, { skip: skipped(language) }, () => {
      let reports;
      before(async () => {
        const code = await script(language, [...calls, { ...calls[0], result: falsified }], engine);
        reports = readReports(await printedBy(language, code));
        assert.equal(reports.length, calls.length + 1);
      });

      for (const [i, { name, tolerance }] of CASES.entries()) {
        test(`repeats ${name}`, () => {
          const expected = itemsOf(calls[i].result);
          assert.equal(reports[i].length, expected.length);
          const wrong = reports[i].flatMap(({ name, numbers }, j) => {
            assert.ok(numbers.length >= 2, `${name} has no numbers`);
            const agrees = ({ key, first, verdict }) =>
              (tolerance || verdict === "same") && isNear(first, [expected[j][key]].flat()[0], tolerance);
            return numbers.filter((number) => !agrees(number)).map(({ line }) => name + line);
          });
          assert.deepEqual(wrong, []);
        });
      }

      test("says which number differs from the page's", () => {
        const differing = reports.at(-1).flatMap(({ numbers }) => numbers.filter(({ verdict }) => verdict !== "same"));
        assert.deepEqual(
          differing.map(({ key }) => key),
          ["error"],
        );
      });
    });
  }
});
