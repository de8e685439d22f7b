import { holds } from "../../charts/dot-plot.js";
import { clamp, heightOf } from "../../stage/boxes.js";
import { dot, label, line } from "../../stage/marks.js";

/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */

/** How many intervals a full ladder holds. */
export const SAMPLES = 100;

/**
 * Intervals, one above another, with the truth through them. An end beyond the axis becomes an arrow.
 * @param {string} key
 * @param {Plot} plot
 * @param {{ intervals: ([number, number] | null)[], room: number, truth: number, levels?: number[] }} spec
 *   `room` is how many the plot will hold; `levels` are their places from the bottom, if not in order
 * @returns {Marks}
 */
export function ladder(key, plot, { intervals, room, truth, levels }) {
  const pitch = heightOf(plot) / room;
  const rungs = intervals.map((ends, i) => {
    const y = plot.bottom - ((levels?.[i] ?? i) + 0.5) * pitch;
    const isHeld = holds(ends, truth);
    // An interval that could not be made is a miss, and shows as a cross at the truth.
    if (!ends)
      return label(`${key} ${i} none`, [plot.x(truth), y], "×", {
        tone: "test",
        style: "middle strong",
        parts: "missed",
      });
    const look = /** @type {const} */ ({
      tone: isHeld ? "train" : "test",
      parts: isHeld ? "held" : "missed",
      front: !isHeld,
    });
    const xs = ends.map((end) => clamp(plot.x(end), plot.left, plot.right));
    const arrows = ends.map(
      (end, side) =>
        plot.x(end) !== xs[side] &&
        dot(`${key} ${i} ${side}`, [xs[side], y], 0.22 * plot.em, {
          ...look,
          shape: plot.x(end) < plot.left ? "left" : "right",
        }),
    );
    const style = pitch > 8 ? "bold" : isHeld ? "thin soft" : "";
    return [
      line(
        `${key} ${i}`,
        xs.map((x) => [x, y]),
        { ...look, style, from: [(xs[0] + xs[1]) / 2, y] },
      ),
      arrows,
    ];
  });
  return [
    rungs,
    line(`${key} truth`, [plot.at(truth, 0), plot.at(truth, 1)], { tone: "truth", style: "dash", front: true }),
  ];
}
