/** Once, ten times, a thousand times: the acts that build a pile, and the marks that describe it. */
import { fixed, range } from "../../text/format.js";
import { heightOf } from "../../stage/boxes.js";
import { dot } from "../../stage/marks.js";
import { bracket } from "../../stage/plot.js";
import { quickening } from "../../walk/step.js";

/** @import { Marks, Options } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */

/** @type {(counts: number[]) => { count: number, current: number }[]} The newest is the one on show. */
export const counting = (counts) => counts.map((count) => ({ count, current: count - 1 }));

/**
 * @param {string} label
 * @param {number} first
 * @param {number} [last]
 * @returns {import("../../walk/step.js").Act<{ count: number, current: number }>}
 */
export const oneByOne = (label, first, last = 10) => ({ label, frames: counting(range(first, last)), pace: 520 });

/**
 * @param {string} label
 * @param {number} first
 * @param {number} last
 * @returns {import("../../walk/step.js").Act<{ count: number, current: number }>}
 */
export const inARush = (label, first, last) => ({ label, frames: counting(quickening(first, last)), pace: 130 });

/**
 * Lets each dot of a pile be pointed at, to bring its sample back.
 * @param {string} noun
 * @param {(number | null)[]} values
 * @param {(changes: { current: number }) => void} set
 * @param {(value: number | null) => string} [write]
 * @returns {(i: number) => Options}
 */
export const recall =
  (noun, values, set, write = fixed) =>
  (i) => ({
    grip: { group: noun, name: `${noun} ${i + 1}: ${write(values[i])}`, pick: () => set({ current: i }) },
  });

/**
 * One SD either side of the mean.
 * @param {string} key
 * @param {Plot} lane
 * @param {{ mean: number, sd: number }} summary
 * @param {number | ((sd: number) => string)} digits
 * @param {Options} [options]
 * @returns {Marks}
 */
export function spread(key, lane, { mean, sd }, digits, options) {
  const level = lane.top + 0.18 * heightOf(lane);
  return [
    bracket(
      key,
      lane,
      [mean - sd, mean + sd],
      level,
      `SD ${typeof digits === "number" ? fixed(sd, digits) : digits(sd)} each way`,
      options,
    ),
    dot(`${key} middle`, [lane.x(mean), level], 0.2 * lane.em, { tone: "truth", front: true, ...options }),
  ];
}
