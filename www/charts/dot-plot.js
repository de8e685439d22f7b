import { nothing, svg } from "lit";
import { shortened } from "../format.js";
import { frame, textWidth, verticalRules } from "./frame.js";

/** @import { Axis, Chart, KeyItem, Rule, Tone } from "./frame.js" */

/**
 * One labelled estimate on each line, with its spread or as a bar from zero.
 * @param {{ x: Axis, rules?: Rule[], key?: KeyItem[], bars?: boolean, current?: number | string,
 *   rows: { label: string, value: number | null, spread?: number | null, tone: Tone, note: string, pick?: number | string }[] }} spec
 * @returns {Chart}
 */
export const dotPlot =
  ({ x, rows, rules = [], key, bars, current }) =>
  (size) => {
    const labels = rows.map(({ label }) => shortened(label, Math.floor((size.width * 0.46) / 6.6)));
    const [left, right] = [
      10 + Math.max(...labels.map(textWidth)),
      12 + Math.max(...rows.map(({ note }) => textWidth(note))),
    ];
    return frame(size, { x, key, left, right, top: 6 + 14 * rules.length }, (plot) => {
      const step = (plot.bottom - plot.top) / rows.length;
      const at = (/** @type {number} */ value) => Math.max(plot.left, Math.min(plot.right, plot.x(value)));
      const lines = rows.map(({ value, spread, tone, note, pick }, i) => {
        const [level, thickness] = [plot.top + step * (i + 0.5), Math.min(18, step * 0.6)];
        const isCurrent = pick !== undefined && pick === current;
        const mark = (/** @type {number} */ value) =>
          bars
            ? svg`<rect class="fill" x=${plot.left} y=${level - thickness / 2} width=${at(value) - plot.left} height=${thickness} rx="2"/>`
            : svg`<path class="line soft" d="M${at(value - (spread ?? 0))} ${level}H${at(value + (spread ?? 0))}"/>
              <circle class=${Math.abs(at(value) - plot.x(value)) < 1 ? "fill" : "ring"} cx=${at(value)} cy=${level} r="5"/>`;
        return svg`<rect class=${isCurrent ? "shade" : "hit"} data-pick=${pick ?? nothing} x="0" y=${level - step / 2} width=${size.width} height=${step} rx="4"/>
        <g class="inert"><path class="grid" d="M${plot.left} ${level}H${plot.right}"/>
        <text class="end name" x=${plot.left - 8} y=${level + 4}>${labels[i]}</text>
        <g class=${tone}>${value == null ? nothing : mark(value)}</g><text class="name" x=${plot.right + 8} y=${level + 4}>${note}</text></g>`;
      });
      return { over: [lines, verticalRules(plot, rules)] };
    });
  };

/**
 * Many intervals against one true value. Those that miss it are bold.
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
    ];
    return frame(size, { x: { label: "sample", domain: [0, count + 1] }, y, key }, (plot) => {
      const rungs = (/** @type {boolean} */ holding) =>
        intervals
          .slice(0, count)
          .map((ends, i) =>
            ends && (ends[0] <= truth && truth <= ends[1]) === holding
              ? `M${plot.x(i + 1)} ${plot.y(ends[0])}V${plot.y(ends[1])}`
              : "",
          )
          .join("");
      return {
        inside: svg`<path class="line soft still train" d=${rungs(true)}/><path class="line bold still test" d=${rungs(false)}/>
        <path class="line thin dash truth" d="M${plot.left} ${plot.y(truth)}H${plot.right}"/>`,
      };
    });
  };
