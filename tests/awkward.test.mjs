// Python and R, given the same splits and resamples, each gave these numbers to five digits. Where classes separate, there
// is no optimum to settle on, and they gave two. They drew their own blocks and sampled permutations, and so came only near.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../js/index.js";
import { CASES } from "./awkward.mjs";
import CONFIRMED from "./reference/awkward.json" with { type: "json" };

const numbersOf = ({ candidates = [], terms = [], estimate, p, correctedT, wilcoxon }) =>
  [
    ...terms.flatMap((own) => [own.estimate, own.se, own.formulaSe, own.percentile, own.bca]),
    estimate,
    p,
    ...candidates.flatMap((own) => [
      own.error ?? own.errors ?? [own.leaveOneOut, own.e632plus],
      own.interval,
      Object.values(own.metrics ?? {}).map((metric) => metric.pooled ?? null),
    ]),
    correctedT?.p,
    wilcoxon?.p,
  ]
    .flat()
    .filter((value) => value !== undefined);

for (const { name, call, table, request } of CASES) {
  test(`agrees with its peers on ${name}`, async () => {
    const found = numbersOf(await run(call, table, { seed: 3, ...request }));
    const tolerance = name.includes("separate") ? 1e-2 : 1e-5;
    const isNear = (value, i) =>
      value != null && Math.abs(value - CONFIRMED[name][i]) <= 1e-12 + tolerance * Math.abs(value);
    assert.deepEqual(
      found.map((value, i) => (isNear(value, i) && CONFIRMED[name][i] !== null ? CONFIRMED[name][i] : value)),
      CONFIRMED[name],
    );
  });
}
