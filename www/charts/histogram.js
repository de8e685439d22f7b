import { nothing, svg } from "lit";
import { whole } from "../format.js";
import { edgeArrows, isBeyond, pinned } from "./edge.js";
import { frame, textWidth, verticalRules } from "./frame.js";

/** @import { Summary } from "../../pkg/engine.js" */
/** @import { Axis, Chart, KeyItem, Plot, Rule, Tone } from "./frame.js" */

/**
 * Histograms stacked on one axis, with rules through them and intervals beneath.
 * @param {{ summary: Summary, label: string, format?: Axis["format"], rules?: Rule[], tallest?: number,
 *   series: { label?: string, tone: Tone }[], intervals?: { label: string, interval: [number, number] | null }[] }} spec
 * @returns {Chart}
 */
export const histogram =
  ({ summary: { edges, series: tallies }, label, format, series, rules = [], intervals = [], tallest = 1 }) =>
  (size) => {
    const x = { label, format, domain: [edges[0], edges[edges.length - 1]] };
    const most = Math.max(tallest, ...tallies.flatMap(({ counts }) => counts));
    const left = Math.max(36, 12 + textWidth(String(most)), ...intervals.map(({ label }) => textWidth(label) + 8));
    return frame(size, { x, left, top: 6 + 14 * rules.length }, (plot) => {
      const band = (plot.bottom - plot.top - (intervals.length > 0 ? 6 + 17 * intervals.length : 0)) / series.length;
      const stacks = series.map(({ label, tone }, i) => {
        const [floor, room] = [plot.top + band * (i + 1), band - (label ? 24 : 6)];
        const { counts } = tallies[i];
        const bars = counts.map((count, bin) => {
          const [start, height] = [plot.x(edges[bin]), count > 0 ? Math.max(1.5, (count / most) * room) : 0];
          return svg`<rect class="fill" x=${start + 0.5} y=${floor - height} width=${Math.max(0.5, plot.x(edges[bin + 1]) - start - 1)} height=${height}/>`;
        });
        return svg`<path class="grid" d="M${plot.left} ${floor - room}H${plot.right}"/><path class="axis" d="M${plot.left} ${floor}H${plot.right}"/>
        <text class="end" x=${plot.left - 6} y=${floor - room + 4}>${most}</text><text class="end" x=${plot.left - 6} y=${floor + 2}>0</text>
        <text class="middle name" transform="translate(${plot.left - 12} ${floor - room / 2}) rotate(-90)">${room > 60 ? "count" : ""}</text>
        <g class=${tone}>${bars}${offScale(plot, edges, tallies[i], floor - room + 14)}</g>`;
      });
      const names = series.map(
        ({ label, tone }, i) =>
          svg`<text class="label ${tone}" x=${plot.left} y=${plot.top + band * i + 18}>${label}</text>`,
      );
      const spans = intervals.map(({ label, interval }, i) => {
        const level = plot.bottom - 17 * (intervals.length - i) + 6;
        return svg`<text class="end" x=${plot.left - 6} y=${level + 4}>${label}</text>
        ${
          interval
            ? bracket(
                plot,
                interval.map((end) => [plot.x(end), level]),
              )
            : nothing
        }`;
      });
      return { over: [stacks, verticalRules(plot, rules), names, spans] };
    });
  };

/** @type {(plot: Plot, edges: number[], tally: Summary["series"][number], level: number) => unknown} How many values no bin holds, on their side. */
function offScale(plot, edges, { outside, min, max }, level) {
  if (outside === 0) return nothing;
  const [isLow, isHigh] = [Number(min) < edges[0], Number(max) > edges[edges.length - 1]];
  const sides = [isLow ? plot.left - 1 : plot.left, isHigh ? plot.right + 1 : plot.right];
  const text = `${whole(outside)} off ${isLow && isHigh ? "both ends" : "the scale"}`;
  return svg`${edgeArrows(
    plot,
    sides.map((x) => [x, level - 4]),
  )}
    <text class="label ${isHigh ? "end" : ""}" x=${isHigh ? plot.right - 13 : plot.left + 13} y=${level}>${text}</text>`;
}

/** @type {(plot: Plot, ends: number[][]) => unknown} */
function bracket(plot, ends) {
  const [[low, level], [high]] = ends.map((end) => pinned(plot, end));
  const caps = ends.map((end) => (isBeyond(plot, end) ? "" : `M${end[0]} ${level - 4}v8`));
  return svg`<path class="line truth" d="M${low} ${level}H${high}${caps.join("")}"/>${edgeArrows(plot, ends, "truth")}`;
}

/**
 * Columns at whole-number positions, each a stack of parts. They are picked by position.
 * @param {{ x: Axis, y: Axis, first?: number, stacks: number[][], key: KeyItem[], current?: number }} spec
 * @returns {Chart}
 */
export const columns =
  ({ x, y, first = 1, stacks, key, current }) =>
  (size) =>
    frame(size, { x, y, key: key.filter(({ label }) => label) }, (plot) => ({
      inside: stacks.map((parts, i) => {
        const [start, width] = [plot.x(first + i - 0.4), plot.x(first + i + 0.4) - plot.x(first + i - 0.4)];
        let total = 0;
        const blocks = parts.map((part, which) => {
          const [floor, top] = [plot.y(total), plot.y((total += part))];
          return svg`<rect class="fill ${key[which].tone} ${key[which].shape ?? ""}" x=${start} y=${top} width=${width} height=${floor - top}/>`;
        });
        return svg`${blocks}${edgeArrows(plot, [[start + width / 2, plot.y(total)]], "truth")}<text class="middle name" x=${start + width / 2} y=${plot.y(parts[0]) - 5}>${width > textWidth(String(parts[0])) ? parts[0] : ""}</text>
        <rect class=${current === first + i ? "ring truth" : "hit"} data-pick=${first + i} x=${start} y=${plot.y(total)} width=${width} height=${plot.bottom - plot.y(total)}/>`;
      }),
    }));
