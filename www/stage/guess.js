/** Ways to guess on the stage before the answer shows. */
import { range } from "../text/format.js";
import { clamp } from "./boxes.js";
import { box, dot, label, line } from "./marks.js";
import { curve } from "./plot.js";

/** @import { Marks, Point } from "./marks.js" */
/** @import { Plot } from "./plot.js" */

export const NO_GUESS = NaN;

/**
 * A marker to drag along a number line. Once the answer shows, it stays only if it was moved.
 * @param {Plot} lane
 * @param {{ guess: number, start: number, isOpen: boolean, write: (value: number) => string, set: (guess: number) => void }} spec
 * @returns {Marks}
 */
export function guessMarker(lane, { guess, start, isOpen, write, set }) {
  const isMade = !Number.isNaN(guess);
  if (!isMade && !isOpen) return [];
  const value = isMade ? guess : start;
  const x = clamp(lane.x(value), lane.left, lane.right);
  const y = lane.top + 1.6 * lane.em;
  const move = (/** @type {Point} */ to) => set(lane.valuesAt(to)[0]);
  const grip = isOpen ? { group: "guess", name: `Your guess, ${write(value)}`, move } : undefined;
  const text = isMade ? `your guess: ${write(guess)}` : "← drag to guess →";
  return [
    isOpen && box("guess field", lane, { style: "hit", sweep: move }),
    line(
      "guess stem",
      [
        [x, y],
        [x, lane.bottom],
      ],
      { tone: "guess", style: "dash" },
    ),
    dot("guess", [x, y], (isOpen ? 0.7 : 0.35) * lane.em, { tone: "guess", style: "edged", front: true, grip }),
    label("guess label", [x, y - 1.3 * lane.em], text, { tone: "guess", style: "middle strong" }),
  ];
}

/** @type {(guess: number, write: (value: number) => string) => string} A sentence, or nothing. */
export const youGuessed = (guess, write) => (Number.isNaN(guess) ? "" : `You guessed ${write(guess)}. `);

/**
 * A curve to shape by its handles, or to draw with one stroke across the plot.
 * @param {Plot} plot
 * @param {{ xs: number[], ys: number[], isOpen: boolean, write: (value: number) => string, set: (ys: number[]) => void }} spec
 * @returns {Marks}
 */
export function sketch(plot, { xs, ys, isOpen, write, set }) {
  const gaps = (/** @type {number} */ at) => xs.map((x) => Math.abs(plot.x(x) - at));
  const draw = (/** @type {Point} */ to) =>
    set(ys.with(gaps(to[0]).indexOf(Math.min(...gaps(to[0]))), plot.valuesAt(to)[1]));
  const handle = (/** @type {number} */ i) =>
    dot(`sketch ${i}`, plot.at(xs[i], ys[i]), 0.55 * plot.em, {
      tone: "guess",
      style: "edged",
      front: true,
      grip: { group: "guess", name: `Your sketch at ${xs[i]}: ${write(ys[i])}`, move: draw },
    });
  return [
    curve("sketch", plot, xs, ys, { tone: "guess", style: "dash" }),
    isOpen && [box("guess field", plot, { style: "hit", sweep: draw }), range(0, xs.length - 1).map(handle)],
  ];
}
