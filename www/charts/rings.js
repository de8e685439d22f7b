/** Ringed points of a line chart, each with its label in the nearest clear space. */
import { pairs } from "d3-array";
import { nothing, svg } from "lit";
import { isBeyond, pinned, pointing } from "./edge.js";
import { labelBox, overlaps, textWidth } from "./frame.js";

/** @import { Edges } from "./edge.js" */
/** @import { Tone } from "./frame.js" */

/** From a ring's centre to its label's baseline, nearest first. Past the first two, a leader joins them. */
const DROPS = [-13, 22, -27, 36, -41, 50, -55, 64];

/** @type {(box: Edges, line: number[][]) => boolean} */
const isCrossed = ({ left, right, top, bottom }, line) =>
  pairs(line).some(([[x0, y0], [x1, y1]]) => {
    const from = Math.max(left, Math.min(x0, x1));
    const to = Math.min(right, Math.max(x0, x1));
    const levels = [from, to].map((x) => y0 + ((x - x0) / (x1 - x0)) * (y1 - y0));
    return from < to && Math.min(...levels) < bottom && Math.max(...levels) > top;
  });

/**
 * A point beyond the plot has no ring, which would pass for a value on the axis.
 * @param {Edges} plot
 * @param {{ point: number[], label: string, tone: Tone }[]} rings
 * @param {number[][][]} lines the points of each line that labels must keep off
 */
export function drawRings(plot, rings, lines) {
  const taken = rings
    .map(({ point }) => pinned(plot, point))
    .map(([x, y]) => ({ left: x - 8, right: x + 8, top: y - 8, bottom: y + 8 }));
  return rings.map(({ point, label: name, tone }) => {
    const [x, y] = pinned(plot, point);
    const label = pointing(plot, point, name);
    const ring = isBeyond(plot, point) ? nothing : svg`<circle class="ring" cx=${x} cy=${y} r="7"/>`;
    if (!label) return svg`<g class=${tone}>${ring}</g>`;
    const half = textWidth(label) / 2;
    const places = DROPS.flatMap((drop) =>
      [0, half - 6, 6 - half].map((shift) => {
        const middle = Math.max(plot.left + half, Math.min(plot.right - half, x + shift));
        return { drop, middle, box: labelBox(label, middle - half, y + drop) };
      }),
    );
    const free = places.filter(
      ({ box }) => box.top >= plot.top && box.bottom <= plot.bottom && !taken.some((other) => overlaps(box, other)),
    );
    const { drop, middle, box } =
      free.find(({ box }) => !lines.some((line) => isCrossed(box, line))) ?? free[0] ?? places[0];
    taken.push({ ...box, left: box.left - 8, right: box.right + 8 });
    const leader = drop < 0 ? `M${x} ${y - 7}V${box.bottom}` : `M${x} ${y + 7}V${box.top}`;
    return svg`<g class=${tone}>${ring}<path class="line thin" d=${DROPS.indexOf(drop) > 1 && !isBeyond(plot, point) ? leader : ""}/>
      <text class="middle label" x=${middle} y=${y + drop}>${label}</text></g>`;
  });
}
