/** `compareGroups`. tests/reference/ has its numbers beside R's, and `npm run bench:calibration` its levels. */
import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Table, compareGroups, estimate, readTable } from "resample-lab";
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
  const { contrasts, p, warnings, summary } = await ask(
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
  assert.match(summary, /among 2 of the 3 groups.*too little to go on to test "2"/);
  assert.ok(codes(warnings).includes("few-rows"));
});

test("an arm with no events is not certain, however it is adjusted or weighted", async () => {
  const rows = {
    arm: times(320, (i) => (i < 20 ? "b" : "a")),
    y: times(320, (i) => Number(i >= 20 && i % 12 === 0)),
    noise: times(320, made.normals(1)),
    w: times(320, (i) => 1 + (i % 7) / 700),
  };
  const plain = await ask(rows);
  for (const more of [{ adjust: ["noise"] }, { weights: "w" }]) {
    const answer = await ask(rows, more);
    assert.ok(answer.p > 0.15, `${answer.p}`);
    assertNear(widthOf(answer), widthOf(plain), 0.03);
  }
});

test("paired outcomes get McNemar's test and Newcombe's interval, in either layout", async () => {
  // Both, the first only, the second only, and neither. The first interval is from Newcombe (1998).
  for (const [counts, p, ends] of [
    [[20, 12, 2, 16], 0.012939, [0.0562, 0.3292]],
    [[20, 4, 0, 16], 0.125],
  ]) {
    const kinds = counts.flatMap((count, kind) => times(count, () => kind));
    const [x, y] = [kinds.map((kind) => Number(kind < 2)), kinds.map((kind) => 1 - (kind % 2))];
    const [paired] = estimate(await tableOf({ x, y }), {
      statistic: { type: "paired", x: "x", y: "y" },
      against: 0,
      series: false,
    }).terms;
    const long = { id: [...x.keys(), ...y.keys()], arm: [...x.map(() => "b"), ...y.map(() => "a")], y: [...x, ...y] };
    const [contrast] = (await ask(long, { groups: "id" })).contrasts;
    for (const own of [paired, contrast]) {
      assertNear(own.p, p);
      assert.equal(own.low > 0, p < 0.05);
      ends?.forEach((end, i) => assertNear([own.low, own.high][i], end, 1e-4));
    }
  }
});

test("a tiny arm neither hides a gap between the others, nor makes one", async () => {
  const draw = made.normals(3);
  const arm = [..."a".repeat(20), ..."b".repeat(20), ..."ccdd"];
  const y = arm.map((own) => Math.round(draw() + (own === "b" ? 1.5 : 0)));
  const { p, contrasts } = await ask({ arm, y }, { series: false });
  assert.ok(p < 0.01 && contrasts[0].p < 0.01, `${p} and ${contrasts[0].p}`);
  for (const { high } of contrasts) assert.ok(high < 100, `${high}`);
  assert.ok((await ask({ arm: [..."aabbcc"], y: [1, 1, 2, 2, 1, 3] })).p > 0.05);
});

test("the medians of a few rows give no more than ranks can", async () => {
  const apart = (size) => ({ arm: times(2 * size, (i) => "ab"[i % 2]), y: times(2 * size, (i) => i + 20 * (i % 2)) });
  const [three, five] = [await ask(apart(3), { of: "median" }), await ask(apart(5), { of: "median" })];
  assert.deepEqual([three.contrasts[0].low, three.p > 0.05, codes(three.warnings)], [null, true, ["few-rows"]]);
  assert.ok(five.p > 0.005 && five.p < 0.05, `${five.p}`);
});

test("numbered blocks are labels and no slope, and subjects stay the units", async () => {
  // Student's sleep data.
  const y = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2, 1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
  const sleep = { y, arm: times(20, (i) => 1 + Math.floor(i / 10)), id: times(20, (i) => 1 + (i % 10)) };
  const answer = await ask(sleep, { adjust: ["id"] });
  assertNear(answer.p, 0.002833);
  assert.deepEqual([answer.plan.groups, answer.plan.categories], ["id", ["id"]]);
  const asSlope = await ask(sleep, { adjust: ["id"], groups: null, categories: [] });
  assert.ok(asSlope.p > 0.03);
});

test("blocks with every arm get Greenhouse and Geisser's test", async () => {
  const y = [81, 105.4, 119.7, 109.7, 98.3, 146.6, 142, 150.7, 191.5, 145.7, 82.3, 77.3, 78.4, 131.3, 89.6];
  const rows = { y, arm: times(15, (i) => "abcde"[i % 5]), block: times(15, (i) => "uvw"[Math.floor(i / 5)]) };
  // R: anova(lm(matrix(y, 3, byrow = TRUE) ~ 1), X = ~1, test = "Spherical")
  assertNear((await ask(rows, { groups: "block" })).p, 0.1678, 1e-4);
});

test("a finer division of the arms is not taken for clusters, but is pointed out", async () => {
  const noise = made.normals(2);
  const y = times(120, noise);
  const arm = times(120, (i) => "ab"[i % 2]);
  const dose = times(120, (i) => i % 3);
  const cells = { y, arm, dose, treatment: arm.map((own, i) => own + dose[i]) };
  const titles = { y, arm, title: arm.map((own, i) => own + (i % 14 < 2 ? "young" : "grown")) };
  for (const rows of [cells, titles]) {
    const { plan, warnings } = await ask(rows);
    assert.deepEqual([plan.groups, codes(warnings)], [null, ["possibly-clustered"]]);
  }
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
