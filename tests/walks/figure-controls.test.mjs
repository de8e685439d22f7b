/** A figure that is shown alone has the controls that change it, and no others. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { FILLING_IN, drawn, pageOf } from "./explorer.mjs";
import { LESSONS } from "./player.mjs";

/** Enough of a long call to draw every figure. */
const UNITS = 6;
/** What changes a figure only through a timing, or a call that has not yet come in. */
const UNSEEN = { "leave-one-out 3": ["model", "degree"], "k-fold 4": ["seed"], "classification 2": ["seed"] };

function otherValues({ kind, value, values }) {
  if (kind === "seed") return [value + 1];
  if (kind === "toggle") return [!value];
  const others = values.filter((other) => other !== value);
  return kind === "choice" ? others : [others[0], others[Math.floor(others.length / 2)]];
}

for (const [name, { controls }] of LESSONS) {
  test(`${name}: each figure lists the controls that change it`, async () => {
    const look = async (given) => (await pageOf(name, given, FILLING_IN.includes(name) ? undefined : UNITS)).figures;
    const pictureOf = (figure) => figure && figure.title + drawn(figure.chart);
    const figures = await look({});
    const names = Object.keys(controls).filter((name) => !controls[name].absent && name !== "rng");
    const changing = figures.map((_, i) => new Set(UNSEEN[`${name} ${i + 1}`]));
    for (const setting of names)
      for (const value of otherValues(controls[setting]))
        for (const [i, other] of (await look({ [setting]: value })).entries())
          if (figures[i] && pictureOf(other) !== pictureOf(figures[i])) changing[i].add(setting);
    assert.deepEqual(
      figures.map((figure) => (figure.controls ?? names).join()),
      changing.map((settings) => names.filter((name) => settings.has(name)).join()),
    );
  });
}
