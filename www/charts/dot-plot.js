import { nothing, svg } from "lit";
import { shortened } from "../text/format.js";
import { edgeArrows, isBeyond, pinned } from "./edge.js";
import { frame, textWidth, verticalRules } from "./frame.js";

/** @import { Axis, Chart, KeyItem, Rule, Tone } from "./frame.js" */

/**
 * One labelled estimate on each line, with its spread or interval, or as a bar from zero.
 * @param {{ x: Axis, rules?: Rule[], key?: KeyItem[], bars?: boolean, current?: number | string,
 *   rows: { label: string, value: number | null, spread?: number | null, interval?: number[] | null, tone: Tone, note: string, pick?: number | string }[] }} spec
 * @returns {Chart}
 */
export const dotPlot =
  ({ x, rows, rules = [], key, bars, current }) =>
  (size) => {
    const labels = rows.map(({ label }) => shortened(label, Math.floor((size.width * 0.46) / 6.6)));
    const left = 10 + Math.max(...labels.map(textWidth));
    const right = 12 + Math.max(...rows.map(({ note }) => textWidth(note)));
    return frame(size, { x, key, left, right, top: 6 + 14 * rules.length }, (plot) => {
      const step = (plot.bottom - plot.top) / rows.length;
      const at = (/** @type {number} */ value) => Math.max(plot.left, Math.min(plot.right, plot.x(value)));
      const lines = rows.map(({ value, spread, interval, tone, note, pick }, i) => {
        const level = plot.top + step * (i + 0.5);
        const thickness = Math.min(18, step * 0.6);
        const isCurrent = pick !== undefined && pick === current;
        const bar = (/** @type {number} */ value) =>
          svg`<rect class="fill" x=${plot.left} y=${level - thickness / 2} width=${at(value) - plot.left} height=${thickness} rx="2"/>
            ${edgeArrows(plot, [[plot.x(value), level]], "truth")}`;
        const dot = (/** @type {number} */ value) => {
          const [low, high] = interval ?? [value - (spread ?? 0), value + (spread ?? 0)];
          const point = [plot.x(value), level];
          return svg`<path class="line soft" d="M${at(low)} ${level}H${at(high)}"/>
            ${edgeArrows(plot, low < high ? [low, high].map((end) => [plot.x(end), level]) : [], "", 3)}
            ${isBeyond(plot, point) ? edgeArrows(plot, [point], "", 6) : svg`<circle class="fill" cx=${at(value)} cy=${level} r="5"/>`}`;
        };
        return svg`<rect class=${isCurrent ? "shade" : "hit"} data-pick=${pick ?? nothing} x="0" y=${level - step / 2} width=${size.width} height=${step} rx="4"/>
        <g class="inert"><path class="grid" d="M${plot.left} ${level}H${plot.right}"/>
        <text class="end name" x=${plot.left - 8} y=${level + 4}>${labels[i]}</text>
        <g class=${tone}>${value == null ? nothing : bars ? bar(value) : dot(value)}</g><text class="name" x=${plot.right + 8} y=${level + 4}>${note}</text></g>`;
      });
      return { over: [lines, verticalRules(plot, rules)] };
    });
  };

/** @type {(interval: [number, number] | null, truth: number) => boolean} */
export const holds = (interval, truth) => !!interval && interval[0] <= truth && truth <= interval[1];

/**
 * Many intervals against one true value. Those that miss it are bold, and one that could not be made is a cross.
 * @param {{ y: Axis, intervals: ([number, number] | null)[], count: number, truth: number }} spec
 * @returns {Chart}
 */
export const ladder =
  ({ y, intervals, count, truth }) =>
  (size) => {
    /** @type {KeyItem[]} */
    const key = [
      { label: "holds it", tone: "train", shape: "faint" },
      { label: "misses it", tone: "test" },
      { label: "true value", tone: "truth", shape: "dash" },
      { label: "runs off the scale", tone: "muted", shape: "arrow" },
    ];
    return frame(size, { x: { label: "sample", domain: [0, count + 1] }, y, key }, (plot) => {
      const shown = intervals.slice(0, count);
      const level = plot.y(truth);
      const rungs = (/** @type {boolean} */ holding) =>
        shown.flatMap((ends, i) =>
          ends && holds(ends, truth) === holding ? [ends.map((end) => [plot.x(i + 1), plot.y(end)])] : [],
        );
      // An interval of no length still has to show.
      const line = (/** @type {number[][]} */ ends) => {
        const [[x, low], [, high]] = ends.map((end) => pinned(plot, end));
        const padding = Math.max(0, 1.5 - (low - high) / 2);
        return `M${x} ${low + padding}V${high - padding}`;
      };
      const crosses = shown.map((ends, i) => (ends ? "" : `M${plot.x(i + 1) - 3} ${level - 3}l6 6m0 -6l-6 6`));
      const held = rungs(true);
      const missed = rungs(false);
      return {
        over: svg`<path class="line soft still train" d=${held.map(line).join("")}/><path class="line bold still test" d=${missed.map(line).join("")}/>
        ${edgeArrows(plot, held.flat(), "train", 3)}${edgeArrows(plot, missed.flat(), "test", 3.5)}
        <path class="line thin dash truth" d="M${plot.left} ${level}H${plot.right}"/><path class="line still test" d=${crosses.join("")}/>`,
      };
    });
  };
