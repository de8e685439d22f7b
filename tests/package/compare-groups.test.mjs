/** `compareGroups`. tests/reference/ has its numbers beside R's, and `npm run bench:calibration` its levels. */
import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Table, compareGroups, readTable } from "resample-lab";
import * as made from "../tables.mjs";

await init();

const tableOf = (content) => (typeof content === "string" ? readTable(content) : Table.fromColumns(content));
const ask = async (content, request) =>
  compareGroups(await tableOf(content), { column: "y", by: "arm", seed: 1, ...request });
const codes = (notices) => notices.map(({ code }) => code);
const widthOf = ({ contrasts: [{ low, high }] }) => high - low;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const assertNear = (found, wanted, within = 1e-6) =>
  assert.ok(Math.abs(found - wanted) <= within, `${found} is not ${wanted}`);

const AFTER = { column: "after" };
const OUTCOME = { column: "outcome", by: "rx" };
const DESIGNS = [
  ["three arms", made.threeArms(), AFTER, "permutation"],
  ["three arms and a baseline", made.threeArms(), { ...AFTER, adjust: ["before"] }, "sandwich"],
  ["medians", made.threeArms(), { ...AFTER, of: "median" }, "order-statistics"],
  ["three against three", { arm: [..."aaabbb"], y: [1, 2, 4, 7, 8, 11] }, {}, "welch"],
  ["a trial's events", made.trial, OUTCOME, "fisher"],
  ["clusters", made.schools(), {}, "welch"],
  ["subjects in every arm", made.operators(), { by: "tool", groups: "operator" }, "sandwich"],
  ["survey weights", made.survey(), { column: "income", by: "votes", weights: "weight" }, "sandwich"],
];

for (const [name, content, request, method] of DESIGNS) {
  test(`${name}: one answer, from any reference and by any contrast`, async () => {
    const answer = await ask(content, request);
    assert.equal(answer.method, method);
    assert.deepEqual((await ask(content, JSON.parse(JSON.stringify(answer.plan)))).contrasts, answer.contrasts);
    for (const { level } of answer.arms) {
      const { p, contrasts } = await ask(content, { ...request, reference: level });
      assert.equal(p, answer.p);
      for (const own of contrasts)
        assert.equal(own.p <= 0.05, own.low > 0 || own.high < 0, JSON.stringify(own.written));
    }
    if (answer.arms.some(({ value }) => value < 0)) return;
    const ratios = await ask(content, { ...request, ratio: true });
    for (const [i, { p, low, high }] of ratios.contrasts.entries())
      assert.deepEqual([p, low > 1 || (high ?? 1) < 1], [answer.contrasts[i].p, p <= 0.05]);
  });
}

test("every arm is set against the control, and a baseline sharpens the answer", async () => {
  const [raw, adjusted] = [
    await ask(made.threeArms(), AFTER),
    await ask(made.threeArms(), { ...AFTER, adjust: ["before"] }),
  ];
  assert.deepEqual(
    adjusted.contrasts.map(({ level, p }) => [level, p < 0.001]),
    [
      ["high", true],
      ["low", false],
    ],
  );
  assertNear(adjusted.contrasts[0].value, 8, 2.5);
  assert.ok(widthOf(adjusted) < 0.7 * widthOf(raw));
  const alone = await ask(made.threeArms(), { ...AFTER, levels: ["control", "high"] });
  assert.ok(alone.rows === 28 && widthOf(alone) < 0.92 * widthOf(raw));
});

test("Newcombe's example of two proportions, and of none at all", async () => {
  const trialOf = (events, size, others, otherSize) => ({
    arm: times(size + otherSize, (i) => (i < size ? "b" : "a")),
    y: times(size + otherSize, (i) => Number(i < size ? i < events : i - size < others)),
  });
  for (const [counts, low, high] of [
    [[56, 70, 48, 80], 0.0524, 0.3339],
    [[0, 10, 0, 20], -0.1611, 0.2775],
  ]) {
    const [contrast] = (await ask(trialOf(...counts), { value: 1 })).contrasts;
    assertNear(contrast.low, low, 1e-4);
    assertNear(contrast.high, high, 1e-4);
  }
  const [overNothing] = (await ask(trialOf(9, 20, 0, 20), { ratio: true })).contrasts;
  assert.deepEqual([overNothing.value, overNothing.low > 1, overNothing.high], [null, true, null]);
});

test("labels inside the arms are the evidence, whatever they are called", async () => {
  const [whole, byRow] = [await ask(made.schools()), await ask(made.schools(), { groups: null })];
  assert.deepEqual([whole.plan.groups, codes(whole.decisions)], ["g", ["possibly-clustered"]]);
  assert.ok(whole.p > 0.4 && byRow.p < 0.02, `${whole.p} and ${byRow.p}`);
  assert.deepEqual(codes(byRow.warnings), ["possibly-clustered"]);
});

test("a quantity that the arms were cut from is not taken for clusters", async () => {
  const draw = made.normals(4);
  const age = times(400, () => Math.round(45 + 8 * draw()));
  const { plan } = await ask({
    age,
    arm: age.map((own) => (own > 45 ? "old" : "young")),
    y: age.map((own) => own + 3 * draw()),
  });
  assert.equal(plan.groups, null);
});

test("subjects who each have one row in each arm are compared as pairs", async () => {
  const [levels, gains] = [
    [3, 9, 1, 14, 7, 20],
    [1, 2, 1, 3, 2, 0],
  ];
  const rows = {
    who: [..."uvwxyzuvwxyz"],
    arm: [..."aaaaaabbbbbb"],
    y: [...levels, ...levels.map((level, i) => level + gains[i])],
  };
  const { p, withinGroups } = await ask(rows);
  assert.ok(withinGroups);
  // The paired t test.
  assertNear(p, 0.0172, 1e-4);
});

test("an arm of one row has no interval, and the others go on", async () => {
  const { contrasts, p, warnings } = await ask(
    { arm: [9, 9, 9, 10, 10, 10, 2], y: [1, 2, 4, 7, 8, 11, 5] },
    { reference: 9 },
  );
  assert.deepEqual(
    contrasts.map(({ level, low }) => [level, low === null]),
    [
      [2, true],
      [10, false],
    ],
  );
  assertNear(p, contrasts[1].p);
  assert.ok(codes(warnings).includes("few-rows"));
});

test("a table of counts is compared by its cases", async () => {
  const { arms, p } = await ask(made.voyage, { column: "Survived", by: "Sex" });
  assert.deepEqual(
    arms.map(({ rows }) => rows),
    [470, 1731],
  );
  assert.ok(p < 1e-9);
});

test("a comparison that cannot be made is refused by its field", async () => {
  const rows = {
    name: [..."uvwxyz"],
    arm: [..."aaabbb"],
    same: [..."cccddd"],
    one: [..."eeeeee"],
    y: [-1, -2, -4, 7, 8, 11],
  };
  for (const [request, path] of [
    [{ by: "name" }, "by"],
    [{ by: "one" }, "by"],
    [{ reference: "c" }, "reference"],
    [{ groups: "arm" }, "groups"],
    [{ adjust: ["same"] }, "adjust"],
    [{ adjust: ["name"], of: "median" }, "adjust"],
    [{ ratio: true }, "ratio"],
    [{ column: "name", of: "mean" }, "column"],
  ])
    await assert.rejects(ask(rows, request), { path });
});
