/** What all charts share: axes, the key, labels and the colour roles. */
import { scaleLinear, scaleLog } from "d3-scale";
import { html, nothing, svg } from "lit";
import { shortened } from "../text/format.js";
import { edgeArrows, isBeyond, pointing } from "./edge.js";

/** @import { Edges } from "./edge.js" */
/** @typedef {"train" | "validation" | "test" | "truth" | "a" | "b" | "muted" | "guess"} Tone */
/** @typedef {{ width: number, height: number, label: string }} Size */
/** @typedef {(size: Size) => unknown} Chart */
/** @typedef {(value: number) => number} Scale */
/**
 * @typedef {{ label: string, domain: number[], log?: boolean, ticks?: number[], format?: (value: number) => string }} Axis
 * @typedef {{ label: string, tone: Tone, shape?: "line" | "dash" | "dot" | "ring" | "square" | "faint" | "arrow" }} KeyItem
 * @typedef {{ x: Scale, y: Scale, left: number, right: number, top: number, bottom: number }} Plot
 * @typedef {{ at: number | null, label?: string, tone?: Tone, dash?: boolean }} Rule
 */

/** @type {(text: string) => number} Near enough for layout, without touching the DOM. */
export const textWidth = (text) =>
  [...text].reduce(
    (width, mark) =>
      width + (/[ .,:;il()]/.test(mark) ? 4.4 : /[%mwMW]/.test(mark) ? 11.5 : /[a-z]/.test(mark) ? 7.2 : 8.2),
    0,
  );

/** @type {(text: string, left: number, baseline: number) => Edges} The space that a label takes. */
export const labelBox = (text, left, baseline) => ({
  left,
  right: left + textWidth(text),
  top: baseline - 11,
  bottom: baseline + 3,
});

/** @type {(a: Edges, b: Edges) => boolean} */
export const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(value: number) => number} Keeps far-off points finite, and the markup short. */
export const pixel = (value) => Math.round(Math.max(-1e4, Math.min(1e4, value)) * 10) / 10;

/**
 * A domain that holds the values with a little room.
 * @param {(number | null | undefined)[]} values
 */
export function extent(values, room = 0.06) {
  let low = Infinity;
  let high = -Infinity;
  for (const value of values)
    if (value != null && Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  if (low > high) return [0, 1];
  const margin = (high - low) * room || Math.abs(high) * 0.1 || 1;
  return [low - margin, high + margin];
}

/**
 * @param {Axis} axis
 * @param {number} most
 */
export function ticksOf({ domain, log, ticks, format }, most) {
  const scale = scaleLinear(domain, [0, 1]);
  const low = Math.min(...domain);
  const high = Math.max(...domain);
  const all =
    ticks ??
    (log
      ? scaleLog(domain, [0, 1])
          .ticks()
          .filter((tick) => /^[125]e/.test(tick.toExponential(0)))
      : scale.ticks(most));
  const inside = all.filter((tick) => tick >= low && tick <= high);
  const isExtreme = Math.max(-low, high) >= 1e7 || Math.max(-low, high) < 1e-4;
  const write = format ?? (ticks || log ? String : scale.tickFormat(most, isExtreme ? "~e" : undefined));
  const stride = ticks || log ? Math.ceil(inside.length / (most * 1.7)) : 1;
  return inside
    .filter((_, i) => i % stride === 0)
    .map((value) => ({ value, text: isExtreme && value === 0 ? "0" : write(value) }));
}

/**
 * @param {KeyItem[]} items
 * @param {number} width
 */
function keyOf(items, width) {
  let x = 0;
  let y = 9;
  const marks = items.map(({ label, tone, shape = "square" }) => {
    const length = textWidth(label) + 34;
    if (x > 0 && x + length - 14 > width) [x, y] = [0, y + 18];
    const swatch = {
      line: svg`<path class="line" d="M0 0h16"/>`,
      dash: svg`<path class="line dash" d="M0 0h16"/>`,
      dot: svg`<circle class="fill" cx="8" r="4"/>`,
      ring: svg`<circle class="ring" cx="8" r="4"/>`,
      square: svg`<rect class="fill" x="3" y="-5" width="10" height="10" rx="2"/>`,
      faint: svg`<rect class="fill faint" x="3" y="-5" width="10" height="10" rx="2"/>`,
      arrow: svg`<path class="fill" d="M8 -4l4 8h-8z"/>`,
    }[shape];
    x += length;
    return svg`<g transform="translate(${x - length} ${y})"><g class=${tone}>${swatch}</g><text x="20" y="4">${label}</text></g>`;
  });
  return { marks, height: items.length > 0 ? y + 13 : 0 };
}

/**
 * A picture with a key above it.
 * @param {Size} size
 * @param {KeyItem[]} items
 * @param {(top: number) => unknown} draw
 */
export function canvas({ width, height, label }, items, draw) {
  const key = keyOf(items, width);
  return html`<svg class="chart" viewBox="0 0 ${width} ${height}" role="img" aria-label=${label}>
    ${key.marks}${draw(key.height)}
  </svg>`;
}

/**
 * Axes round a plot. The `inside` marks are clipped to it; the `over` marks are not.
 * @param {Size} size
 * @param {{ x: Axis, y?: Axis, key?: KeyItem[], left?: number, right?: number, top?: number }} layout
 * @param {(plot: Plot) => { inside?: unknown, over?: unknown }} draw
 */
export function frame(size, { x: xAxis, y: yAxis, key = [], ...margin }, draw) {
  return canvas(size, key, (keyHeight) => {
    const top = keyHeight + (margin.top ?? 8);
    const bottom = size.height - 40;
    const right = size.width - (margin.right ?? 12);
    const yTicks = yAxis ? ticksOf(yAxis, Math.max(2, Math.round((bottom - top) / 50))) : [];
    const left = margin.left ?? (yAxis ? 26 + Math.max(14, ...yTicks.map(({ text }) => textWidth(text))) : 12);
    /** @type {(axis: Axis | undefined, range: number[]) => Scale} */
    const scaleOf = (axis, range) => {
      const scale = (axis?.log ? scaleLog : scaleLinear)(axis?.domain ?? [0, 1], range);
      return (value) => pixel(scale(value));
    };
    const x = scaleOf(xAxis, [left, right]);
    const y = scaleOf(yAxis, [bottom, top]);
    const { inside, over } = draw({ x, y, left, right, top, bottom });
    const width = Math.max(1, right - left);
    const height = Math.max(1, bottom - top);
    let free = -Infinity;
    const xTicks = ticksOf(xAxis, Math.max(3, Math.round(width / 75))).filter(({ value, text }) => {
      const half = textWidth(text) / 2;
      const fits = Math.abs(x(value) - free) > half + 6 && x(value) + half <= size.width;
      if (fits) free = x(value) + half * Math.sign(xAxis.domain[1] - xAxis.domain[0]);
      return fits;
    });
    const title = shortened(xAxis.label, Math.floor(size.width / 6.6));
    return svg`
      ${yTicks.map(({ value, text }) => svg`<path class="grid" d="M${left} ${y(value)}H${right}"/><text class="end" x=${left - 6} y=${y(value) + 4}>${text}</text>`)}
      <path class="axis" d="M${left} ${bottom}H${right}${xTicks.map(({ value }) => `M${x(value)} ${bottom}v4`).join("")}"/>
      ${xTicks.map(({ value, text }) => svg`<text class="middle" x=${x(value)} y=${bottom + 17}>${text}</text>`)}
      <text class="middle name" x=${Math.min((left + right) / 2, size.width - textWidth(title) / 2)} y=${size.height - 5}>${title}</text>
      <text class="middle name" dominant-baseline="central" transform="translate(9 ${(top + bottom) / 2}) rotate(-90)">${shortened(yAxis?.label ?? "", Math.floor(size.height / 7.5))}</text>
      <svg x=${left} y=${top} width=${width} height=${height} viewBox="${left} ${top} ${width} ${height}">${inside}</svg>
      ${over}`;
  });
}

/**
 * A path that breaks where a value is undefined.
 * @param {Plot} plot
 * @param {number[]} xs
 * @param {(number | null | undefined)[]} ys
 */
export const linePath = ({ x, y }, xs, ys) =>
  ys.map((value, i) => (value == null ? "" : `${ys[i - 1] == null ? "M" : "L"}${x(xs[i])} ${y(value)}`)).join("");

/** @type {(plot: Plot, xs: number[], ys: (number | null | undefined)[]) => number[][]} Where the defined values lie. */
export const pointsOf = ({ x, y }, xs, ys) => ys.flatMap((value, i) => (value == null ? [] : [[x(xs[i]), y(value)]]));

/**
 * Vertical rules, with their labels on lines of their own above the plot; leave 14 px for each.
 * @param {Plot} plot
 * @param {Rule[]} rules
 * @param {Edges[]} [labels] other labels, from the top down, at which a rule breaks
 */
export function verticalRules(plot, rules, labels = []) {
  const { x, left, right, top, bottom } = plot;
  return rules.map(({ at, label: name = "", tone = "truth", dash }, i) => {
    if (at == null) return nothing;
    const point = [x(at), top + 5];
    const label = pointing(plot, point, name);
    const half = textWidth(label) / 2;
    const level = top - 5 - 14 * i;
    const breaks = labels
      .filter((box) => box.left - 8 < x(at) && x(at) < box.right + 8)
      .map((box) => `V${box.top}M${x(at)} ${box.bottom + 1}`);
    return svg`<g class=${tone}>${isBeyond(plot, point) ? edgeArrows(plot, [point]) : svg`<path class="line thin ${dash ? "dash" : ""}" d="M${x(at)} ${top - 2}${breaks.join("")}V${bottom}"/>`}
      <text class="middle label" x=${Math.max(left + half, Math.min(right - half, x(at)))} y=${level}>${label}</text></g>`;
  });
}
