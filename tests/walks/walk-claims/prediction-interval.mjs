import { labelsOf, marksOf, said } from "../player.mjs";
import { fitsOf, isNear } from "./measures.mjs";

const hiddenMisses = (screen) => {
  const [{ test, fitted }] = fitsOf(screen);
  return test.map((row) => Math.abs(screen.points.ys[row] - fitted[row])).sort((a, b) => a - b);
};

/** The share of the new rows that are drawn between the band's edges. */
function drawnInside(screen) {
  const marks = marksOf(screen);
  const edgeAt = (side, x) => {
    const { at } = marks.find(({ key }) => key === `edge ${side}`);
    const i = at.findIndex((value, place) => place % 2 === 0 && place > 0 && value >= x);
    return at[i - 1] + ((at[i + 1] - at[i - 1]) * (x - at[i - 2])) / (at[i] - at[i - 2]);
  };
  const dots = marks.filter(({ key }) => /^(new|other) \d/.test(key));
  return (100 * dots.filter(({ at: [x, y] }) => edgeAt(1, x) <= y && y <= edgeAt(0, x)).length) / dots.length;
}

export default [
  [
    said("misses run from # to # minutes"),
    (screen, least, most) =>
      isNear(least, hiddenMisses(screen)[0], 0.051) && isNear(most, hiddenMisses(screen)[8], 0.051),
  ],
  [
    said("miss in place #, which is #\\..* its #% prediction"),
    (screen, place, miss, level) =>
      place * 10 === level &&
      isNear(miss, hiddenMisses(screen)[place - 1], 0.051) &&
      labelsOf(screen).includes(miss.toFixed(1)),
  ],
  [said("holds #%(?:, which| of these| of the \\d)"), (screen, share) => isNear(share, drawnInside(screen), 1.6)],
  [said("holds #%, which is near"), (_, share) => isNear(share, 80, 5.01)],
  [said("holds #%, which is some way"), (_, share) => !isNear(share, 80, 4.99)],
  [said("holds #% of the short trips, but only #%"), (_, short, long) => short > 85 && long < 75],
  [said("now holds #% of the short trips, and #%"), (_, ...shares) => shares.every((share) => isNear(share, 80, 12))],
];
