/** What every walk-through must hold, whatever it teaches. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  LESSONS,
  assertSound,
  formulaOf,
  frontEnd,
  labelsOf,
  marksOf,
  newLab,
  screensOf,
  settingsOf,
  viewOf,
  walk,
} from "./player.mjs";

const { GLOSSARY, termsIn, writePoints } = frontEnd;
const course = new Map();
for (const name of LESSONS.keys()) course.set(name, await walk(name));

test("the course has twenty-two lessons of four to seven steps, each with something to do", () => {
  assert.deepEqual([LESSONS.size, [...LESSONS.keys()][0]], [22, "sampling"]);
  for (const [name, { walk }] of LESSONS) {
    assert.ok(walk.steps.length >= 4 && walk.steps.length <= 7, name);
    for (const { title, acts } of walk.steps) assert.ok(acts.length > 0, title);
  }
});

test("no term is used before the step that defines it, and that step uses it", () => {
  const [known, early] = [new Set(), []];
  for (const [name, screens] of course) {
    for (const [i, step] of LESSONS.get(name).walk.steps.entries()) {
      const own = screens.filter(({ number }) => number === i + 1);
      const told = termsIn(own.map(({ words }) => words).join(" "));
      for (const term of step.defines ?? []) {
        assert.ok(told.includes(term), `${name} ${i + 1} does not use ${term}`);
        known.add(term);
      }
      const controls = [
        ...step.acts.flatMap(({ label, options }) => options ?? label),
        ...Object.values(step.sliders ?? {}).map(({ label }) => label),
      ];
      const shown = own.flatMap((screen) => [
        screen.words,
        screen.spoken,
        formulaOf(screen),
        ...labelsOf(screen),
        ...(screen.buttons ?? []).map(({ label }) => label),
      ]);
      const used = termsIn(
        [step.title, ...controls, ...shown, ...(step.defines ?? []).map((term) => GLOSSARY[term].meaning)].join("; "),
      );
      early.push(...[...new Set(used)].filter((term) => !known.has(term)).map((term) => `${term} in ${name} ${i + 1}`));
    }
  }
  assert.deepEqual(early, []);
});

test("every term is recognized by its own name", () => {
  for (const name of Object.keys(GLOSSARY)) assert.deepEqual(termsIn(name), [name]);
});

test("a word is not taken for a term that it only resembles", () => {
  for (const text of ["it leaves zero", "that leaves nothing", "it leaves one out"])
    assert.deepEqual(termsIn(text), []);
  for (const text of ["Leaves", "8 leaves, then", "from 8 leaves on"]) assert.deepEqual(termsIn(text), ["leaf"]);
  assert.deepEqual(termsIn("LOO bootstrap"), ["leave-one-out bootstrap"]);
});

for (const [name, screens] of course) {
  test(`${name}: every screen is sound, each act changes the stage, and each symbol has marks`, () => {
    screens.forEach(assertSound);
    for (const [i, screen] of screens.entries()) {
      const before = screens[i - 1];
      if (screen.number === before?.number && screen.done > before.done)
        assert.notDeepEqual(JSON.stringify(marksOf(screen)), JSON.stringify(marksOf(before)), screen.where);
      const canDrag = marksOf(screen).some(({ grip }) => grip?.group === "points");
      if (screen.points && screen.done > 0) assert.equal(canDrag, !screen.hidesPoints, screen.where);
      const parts = new Set(marksOf(screen).flatMap(({ parts = "" }) => parts.split(" ")));
      for (const [, part] of JSON.stringify(screen.formula || []).matchAll(/"part":"(.*?)"/g))
        assert.ok(parts.has(part), `${part}: ${screen.where}`);
    }
  });

  test(`${name}: the last step ends on a number that Explore opens with, at every choice of its settings`, async () => {
    const lesson = LESSONS.get(name);
    const ends = Object.entries(lesson.controls).flatMap(([setting, { kind, values, absent }]) => {
      if (absent) return [];
      const tried = { choice: values, toggle: [false], seed: [77] }[kind] ?? [values[0], values.at(-1)];
      return tried.map((value) => ({ [setting]: value }));
    });
    for (const given of [{}, ...ends]) {
      const [lab, settings] = [newLab(), settingsOf(name, given)];
      const last = await screensOf(name, { ...given, step: lesson.walk.steps.length }, lab);
      last.forEach(assertSound);
      const look = frontEnd.pageComputer((settings, lab) => viewOf(name, settings, lab), lab.run, settings);
      const { answer, stats } = (await look()).view;
      const numbers = (text) => text.match(/\d+\.\d+|\d+%/g) ?? [];
      const opening = numbers([answer, ...stats.map(({ value }) => value)].join(" "));
      assert.ok(
        numbers(last.at(-1).words).some((number) => opening.includes(number)),
        `${last.at(-1).where}: ${last.at(-1).words} / ${opening}`,
      );
    }
  });
}

/** Arrangements that a reader can drag the points into. */
function arrangements({ x, y, classes, fewest, most }) {
  const along = (axis, share) =>
    Number((axis.domain[0] + share * (axis.domain[1] - axis.domain[0])).toFixed(axis.digits));
  const point = (across, up, which) => [along(x, across), ...(y ? [along(y, up)] : []), ...(classes ? [which] : [])];
  const many = (count, place) => Array.from({ length: count }, (_, i) => point(...place(i, i / count)));
  const scattered = (i, share) => [share, (i * 0.618) % 1, i % 2];
  return {
    awkward: {
      "no points": [undefined, undefined],
      "one point": many(1, scattered),
      "too few": many(fewest - 1, scattered),
      "one spot": many(fewest, (i) => [0.5, 0.5, i % 2]),
      ...(classes && { "one class": many(fewest, (i, share) => [share, (i * 0.618) % 1, 1]) }),
      ...(y && !classes && { "one column": many(fewest, (_, share) => [0.5, share]) }),
    },
    usable: {
      fewest: many(fewest, scattered),
      most: many(most, scattered),
      "a gap among the slots": many(fewest + 2, scattered).with(1, undefined),
      "a straight line": many(fewest + 1, (i, share) => [share, share, i % 2]),
      flat: many(fewest + 1, (i, share) => [share, 0.5, i % 2]),
      "nearly one spot": many(fewest, (i) => (i < 2 ? [i, i, i] : [0.5, 0.5, i % 2])),
      corners: many(fewest, (i) => [(i % 3) / 2, i % 2, Number(i % 4 > 1)]),
      "one of a class": many(fewest, (i, share) => [share, (i * 0.618) % 1, Number(i === 3)]),
    },
  };
}

for (const [
  name,
  {
    walk: { points: spec, steps },
  },
] of LESSONS) {
  if (!spec) continue;
  test(`${name}: awkward points get a sentence, and any others get numbers`, async () => {
    for (const [kind, cases] of Object.entries(arrangements(spec))) {
      for (const [title, slots] of Object.entries(cases)) {
        for (const [i] of [...steps.entries()].filter(([, step]) => !step.ownData)) {
          const screens = await screensOf(name, { step: i + 1, points: writePoints(slots) });
          assert.notEqual(screens[0].settings.points, undefined, title);
          assert.equal(screens[0].isAwkward, kind === "awkward", `${title}: ${screens[0].where}`);
          screens.forEach(assertSound);
        }
      }
    }
  });
}
