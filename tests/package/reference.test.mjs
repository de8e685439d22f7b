/** The package gives the numbers that R and Python gave. tests/reference/ holds them, and their scripts. */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, test } from "node:test";
import init, * as lab from "resample-lab";

await init();

const read = (path) => readFile(new URL(path, import.meta.url), "utf8");

/** Follows a path's keys, where `*` stands for every item of a list. */
function follow(value, [key, ...rest]) {
  if (key === undefined) return value;
  return key === "*" ? value.map((item) => follow(item, rest)) : follow(value[key], rest);
}

function assertClose(actual, expected, tolerance, path) {
  if (Array.isArray(expected)) {
    assert.equal(actual?.length, expected.length, `the length of ${path}`);
    expected.forEach((item, i) => assertClose(actual[i], item, tolerance, `${path}[${i}]`));
  } else {
    const isClose = typeof actual === "number" && Math.abs(actual - expected) <= tolerance * Math.abs(expected) + 1e-13;
    assert.ok(isClose, `${path} is ${actual}, not ${expected}`);
  }
}

for (const file of ["python.json", "r.json", "intervals.json"]) {
  const { source, tables = {}, cases } = JSON.parse(await read(`../reference/${file}`));
  const load = async (name) =>
    name in tables ? lab.Table.fromColumns(tables[name]) : lab.readTable(await read(`../../data/${name}`));

  describe(source, () => {
    for (const { name, data, call, request, expect, tolerance, newRows, options } of cases) {
      test(name, async () => {
        const answer = data ? lab[call](await load(data), request) : lab[call](request);
        const result = newRows ? answer.predict(await load(newRows), options) : answer;
        for (const [path, expected] of Object.entries(expect)) {
          assertClose(follow(result, path.split(".")), expected, tolerance, path);
        }
      });
    }
  });
}
