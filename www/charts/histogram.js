import { nothing, svg } from "lit";
import { whole } from "../text/format.js";
import { edgeArrows, isBeyond, pinned } from "./edge.js";
import { frame, labelBox, overlaps, textWidth, verticalRules } from "./frame.js";

/** @import { Summary } from "../../pkg/engine.js" */
/** @import { Axis, Chart, KeyItem, Plot, Rule, Tone } from "./frame.js" */

/**
 * Histograms stacked on one axis, with rules through them and intervals beneath.
 * @param {{ summary: Summary, label: string, format?: Axis["format"], axis?: Partial<Axis>, rules?: Rule[], tallest?: number,
 *   series: { label?: string, tone: Tone }[], intervals?: { label: string, interval: [number, number] | null }[] }} spec
 * @returns {Chart}
 */
export const histogram =
  ({ summary: { edges, series: tallies }, label, format, axis, series, rules = [], intervals = [], tallest = 1 }) =>
  (size) => {
    const x = { label, format, domain: [edges[0], edges[edges.length - 1]], ...axis };
    const most = Math.max(tallest, ...tallies.flatMap(({ counts }) => counts));
    const left = Math.max(36, 12 + textWidth(String(most)), ...intervals.map(({ label }) => textWidth(label) + 8));
    return frame(size, { x, left, top: 6 + 14 * rules.length }, (plot) => {
      const band = (plot.bottom - plot.top - (intervals.length > 0 ? 6 + 17 * intervals.length : 0)) / series.length;
      // What is off the scale is counted on a line of its own, clear of the bars.
      const noteHeight = tallies.some(({ outside }) => outside > 0) ? 15 : 0;
      /** @type {import("./edge.js").Edges[]} */
      const labels = [];
      const stacks = series.map(({ label, tone }, i) => {
        const floor = plot.top + band * (i + 1);
        const room = band - (label ? 24 : 6) - noteHeight;
        const { counts } = tallies[i];
        const outside = offScale(plot, edges, tallies[i], floor - room - 4);
        if (label) labels.push(labelBox(label, plot.left, floor - room - noteHeight - 6));
        if (outside) labels.push(outside.box);
        const bars = counts.map((count, bin) => {
          const start = plot.x(edges[bin]);
          const height = count > 0 ? Math.max(1.5, (count / most) * room) : 0;
          return svg`<rect class="fill" x=${start + 0.5} y=${floor - height} width=${Math.max(0.5, plot.x(edges[bin + 1]) - start - 1)} height=${height}/>`;
        });
        return svg`<path class="grid" d="M${plot.left} ${floor - room}H${plot.right}"/><path class="axis" d="M${plot.left} ${floor}H${plot.right}"/>
        <text class="end" x=${plot.left - 6} y=${floor - room + 4}>${most}</text><text class="end" x=${plot.left - 6} y=${floor + 2}>0</text>
        <text class="middle name" transform="translate(${plot.left - 12} ${floor - room / 2}) rotate(-90)">${room > 60 ? "count" : ""}</text>
        <g class=${tone}>${bars}${outside?.marks ?? nothing}</g>`;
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
      return { over: [stacks, verticalRules(plot, rules, labels), names, spans] };
    });
  };

/**
 * How many values no bin holds, on their side.
 * @param {Plot} plot
 * @param {number[]} edges
 * @param {Summary["series"][number]} tally
 * @param {number} level
 */
function offScale(plot, edges, { outside, min, max }, level) {
  if (outside === 0) return undefined;
  const isLow = Number(min) < edges[0];
  const isHigh = Number(max) > edges[edges.length - 1];
  const sides = [isLow ? plot.left - 1 : plot.left, isHigh ? plot.right + 1 : plot.right].map((x) => [x, level - 4]);
  const text = `${whole(outside)} ${isLow && isHigh ? "in all " : ""}off the scale`;
  const box = labelBox(text, isHigh ? plot.right - 13 - textWidth(text) : plot.left + 13, level);
  const marks = svg`${edgeArrows(plot, sides)}
    <text class="label ${isHigh ? "end" : ""}" x=${isHigh ? box.right : box.left} y=${level}>${text}</text>`;
  return { marks, box };
}

/** @type {(plot: Plot, ends: number[][]) => unknown} */
function bracket(plot, ends) {
  const [[low, level], [high]] = ends.map((end) => pinned(plot, end));
  const caps = ends.map((end) => (isBeyond(plot, end) ? "" : `M${end[0]} ${level - 4}v8`));
  return svg`<path class="line truth" d="M${low} ${level}H${high}${caps.join("")}"/>${edgeArrows(plot, ends, "truth")}`;
}

/**
 * The count of each column's first part. Where they do not all fit, the tallest come first and the rest are thinned.
 * @param {Plot} plot
 * @param {number[][]} stacks
 * @param {number} first
 */
function columnCounts({ x, y, left, right, bottom }, stacks, first) {
  const counts = stacks.flatMap((parts, i) => {
    if (parts.every((part) => part === 0)) return [];
    const text = String(parts[0]);
    const level = y(parts[0]) - 5;
    const half = textWidth(text) / 2;
    const middle = Math.max(left + half, Math.min(right - half, x(first + i)));
    const bar = { left: x(first + i - 0.4), right: x(first + i + 0.4), top: y(parts[0]), bottom };
    return { text, level, half, middle, bar };
  });
  const spacedBy = (/** @type {number} */ gap) => {
    /** @type {typeof counts} */
    const kept = [];
    for (const own of counts.toSorted((a, b) => a.level - b.level)) {
      const box = labelBox(own.text, own.middle - own.half, own.level);
      const isApart = kept.every(({ middle, half }) => Math.abs(middle - own.middle) >= half + own.half + gap);
      if (isApart && !counts.some(({ bar }) => overlaps(box, bar))) kept.push(own);
    }
    return kept;
  };
  return (spacedBy(4).length === counts.length ? counts : spacedBy(12)).map(
    ({ text, middle, level }) => svg`<text class="middle name" x=${middle} y=${level}>${text}</text>`,
  );
}

/**
 * Columns at whole-number positions, each a stack of parts. They are picked by position.
 * @param {{ x: Axis, y: Axis, first?: number, stacks: number[][], key: KeyItem[], current?: number, tones?: Tone[] }} spec
 *   `tones` colours whole columns, in place of their parts
 * @returns {Chart}
 */
export const columns =
  ({ x, y, first = 1, stacks, key, current, tones }) =>
  (size) =>
    frame(size, { x, y, key: key.filter(({ label }) => label) }, (plot) => ({
      inside: stacks.map((parts, i) => {
        const start = plot.x(first + i - 0.4);
        const width = plot.x(first + i + 0.4) - start;
        let total = 0;
        const blocks = parts.map((part, which) => {
          const floor = plot.y(total);
          total += part;
          const top = plot.y(total);
          return svg`<rect class="fill ${tones?.[i] ?? key[which].tone} ${key[which].shape ?? ""}" x=${start} y=${top} width=${width} height=${floor - top}/>`;
        });
        return svg`${blocks}${edgeArrows(plot, [[start + width / 2, plot.y(total)]], "truth")}
        <rect class=${current === first + i ? "ring truth" : "hit"} data-pick=${first + i} x=${start} y=${plot.y(total)} width=${width} height=${plot.bottom - plot.y(total)}/>`;
      }),
      over: columnCounts(plot, stacks, first),
    }));
