/** Slopes against the penalty. */
import { extent } from "../../charts/frame.js";
import { fixed } from "../../text/format.js";
import { dot, label } from "../../stage/marks.js";
import { curve, plot } from "../../stage/plot.js";
import { LAMBDAS, LAMBDA_AXIS, matters } from "./farm.js";

/** @import { Box } from "../../stage/boxes.js" */

/** With room on the left for the features' names. */
export const WIDE_AXIS = { ...LAMBDA_AXIS, domain: [0.013, 5.6] };
export const BARE_AXIS = { ...WIDE_AXIS, label: "", ticks: [] };

/** @param {number} tick Ticks of one width give charts one margin, so that a λ is at one place in them all. */
export const twoWide = (tick) => fixed(tick, 0).padStart(2, "\u2007");

/**
 * @param {string} key
 * @param {Box} outside
 * @param {string[]} names
 * @param {import("./farm.js").Path} path
 * @param {{ name: string, hasAxis: boolean, notch?: number }} spec the paths end in dots at `notch`, if it is given
 */
export function pathChart(key, outside, names, path, { name, hasAxis, notch }) {
  const { em } = outside;
  const chart = plot(key, outside, {
    x: hasAxis ? WIDE_AXIS : BARE_AXIS,
    y: { label: name, domain: extent([-2.5, 2.5, ...path[0].slopes]), ticks: [-2, 0, 2], format: twoWide },
  });
  // Names are placed from the top down, each clear of the last.
  let free = -Infinity;
  const features = names
    .map((feature, i) => ({ feature, ys: path.slice(0, (notch ?? Infinity) + 1).map(({ slopes }) => slopes[i]) }))
    .sort((a, b) => b.ys[0] - a.ys[0])
    .map(({ feature, ys }) => {
      const front = matters(feature);
      const tone = front ? "a" : "muted";
      const [x, y] = chart.at(LAMBDAS[0], ys[0]);
      if (front) free = Math.max(y, free + 1.1 * em);
      return [
        curve(`${key} ${feature}`, chart, LAMBDAS, ys, {
          tone,
          front,
          cuts: notch !== undefined,
          style: front ? "bold" : "thin",
        }),
        front && label(`${key} ${feature}`, [x - 0.6 * em, free], feature, { tone, style: "end strong" }),
        notch !== undefined &&
          dot(`${key} ${feature}`, chart.at(LAMBDAS[notch], ys[notch]), (front ? 0.4 : 0.3) * em, {
            tone,
            front,
            cuts: true,
            style: "edged",
          }),
      ];
    });
  return [chart.axes, features];
}
