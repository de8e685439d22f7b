// Runs one exported script of all the cases in each language, and compares what it prints with the engine's numbers.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { STATISTICS as CASES } from "../awkward.mjs";
import { engine, made, script } from "./exporter.mjs";
import { printedBy, readReports, skipped } from "./interpret.mjs";

const calls = [];
for (const { call, table, request } of CASES) calls.push(await made(call, table, { seed: 3, ...request }));

// A script that copied the page's numbers, or that found everything close, would agree with these too.
const FALSIFIED = [
  ["log-odds", "formulaSe", ({ terms }) => (terms[1].formulaSe *= 1.001)],
  ["blocks of", "percentile", ({ terms }) => (terms[0].percentile[1] += 2 * terms[0].se)],
  ["blocks of", "estimate", ({ terms }) => (terms[0].estimate *= 1.001)],
  ["a sampled test", "p", (result) => (result.p = 0.9)],
  ["an exact test", "p", (result) => (result.p *= 1.001)],
].map(([start, key, falsify]) => {
  const call = calls[CASES.findIndex(({ name }) => name.startsWith(start))];
  const result = structuredClone(call.result);
  falsify(result);
  return { start, key, call: { ...call, result } };
});

const isNear = (printed, expected) =>
  expected == null ? Number.isNaN(printed) : Math.abs(printed - expected) <= 1e-12 + 1e-5 * Math.abs(expected);

describe("an exported script", { concurrency: true }, () => {
  for (const language of ["python", "r"]) {
    describe(`in ${language}`, { skip: skipped(language) }, () => {
      let reports;
      before(async () => {
        const code = await script(language, [...calls, ...FALSIFIED.map(({ call }) => call)], engine);
        reports = readReports(await printedBy(language, code));
        assert.equal(reports.length, calls.length + FALSIFIED.length);
      });

      for (const [i, { name, rough }] of CASES.entries()) {
        test(`repeats ${name}`, () => {
          const expected = calls[i].result.terms ?? [calls[i].result];
          assert.equal(reports[i].length, expected.length);
          const wrong = reports[i].flatMap(({ name, note, numbers }, j) => {
            assert.ok(numbers.length >= 1, `${name} has no numbers`);
            const agrees = ({ key, first, verdict }) =>
              verdict === "close" && rough?.test(`${name}: ${key}`)
                ? /roughly|noise/.test(note)
                : verdict === "same" && isNear(first, [expected[j][key]].flat()[0]);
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
