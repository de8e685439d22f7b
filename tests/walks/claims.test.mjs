/** Every claim of every walk-through, over many seeds, and with the points dragged about. SEEDS sets how many. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { uniforms } from "../random.mjs";
import { LESSONS, assertSound, frontEnd, newLab, valueOf, walk } from "./player.mjs";

const SEEDS = Number(process.env.SEEDS ?? 20);

/** The lesson's own points, with a few of them moved anywhere and, at some seeds, one removed. */
async function dragged(spec, seed) {
  const uniform = uniforms(seed * 7919);
  const anywhere = ({ domain: [low, high], digits }) => Number((low + uniform() * (high - low)).toFixed(digits));
  const slots = await spec.start(newLab());
  for (let moves = 0; moves < 3; moves++) {
    const slot = Math.floor(uniform() * slots.length);
    slots[slot] = [anywhere(spec.x), ...(spec.y ? [anywhere(spec.y)] : []), ...slots[slot].slice(2)];
  }
  return frontEnd.writePoints(seed % 4 === 0 ? slots.with(2, undefined) : slots);
}

for (const [name, lesson] of LESSONS) {
  test(`${name}: each claim is true whenever it is made`, async () => {
    const { default: claims } = await import(`./walk-claims/${name}.mjs`);
    const [made, untrue] = [new Set(), []];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const points = lesson.walk.points && seed % 2 === 0 ? { points: await dragged(lesson.walk.points, seed) } : {};
      for (const screen of await walk(name, { ...("seed" in lesson.controls && { seed }), ...points })) {
        assertSound(screen);
        for (const [pattern, holds] of claims) {
          const [match, ...groups] = pattern.exec(screen.words) ?? [];
          if (!match) continue;
          made.add(pattern);
          if (!holds(screen, ...groups.map(valueOf))) untrue.push(`“${match}” at seed ${seed}, step ${screen.number}`);
        }
      }
    }
    assert.deepEqual(untrue, []);
    assert.deepEqual(
      claims.map(([pattern]) => pattern).filter((pattern) => !made.has(pattern)),
      [],
      "claims that were never made",
    );
  });
}
