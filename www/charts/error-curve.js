import { nothing, svg } from "lit";
import { fixed } from "../text/format.js";
import { edgeArrows, isBeyond } from "./edge.js";
import { frame, linePath, pointsOf, textWidth } from "./frame.js";
import { drawRings } from "./rings.js";

/** @import { Axis, Chart, Plot, Rule, Tone } from "./frame.js" */
/**
 * @typedef {object} Series
 * @property {(number | null | undefined)[]} ys
 * @property {Tone} tone
 * @property {string} [label] written at the line's end
 * @property {"dash" | "faint" | "plain" | "dots"} [style] dots on a solid line unless given
 * @property {(number | null)[]} [ses] bars of one standard error
 * @property {{ index: number | null, label?: string }[]} [marks] ringed points; off the scale, one with no label gives its value
 */

/**
 * Errors against flexibility, or any lines over shared x. Each x can be picked by its entry in `picks`.
 * @param {{ x: Axis, y: Axis, xs: number[], series: Series[], levels?: Rule[], cursor?: number, picks?: (number | string)[],
 *   phases?: { from: number, to: number, label: string, style?: "shade" | "gap" }[] }} spec
 * @returns {Chart}
 */
export const errorCurve =
  ({ x, y, xs, series, levels = [], cursor, picks = [], phases = [] }) =>
  (size) => {
    const names = [...series, ...levels].map(({ label }) => textWidth(label ?? ""));
    return frame(size, { x, y, right: 14 + Math.max(0, ...names), top: phases.length > 0 ? 22 : 8 }, (plot) => {
      const { left, right, top, bottom } = plot;
      /** @type {(i: number) => number} Halfway to the point before. */
      const edge = (i) => (i <= 0 ? left : i >= xs.length ? right : (plot.x(xs[i - 1]) + plot.x(xs[i])) / 2);
      const ends = [...series.map((line) => ({ ...line, at: line.ys.findLast((value) => value != null) })), ...levels];
      const rings = series.flatMap(({ ys, tone, marks = [] }) =>
        marks.flatMap(({ index, label }) => {
          const value = index === null ? null : ys[index];
          if (index === null || value == null) return [];
          const point = [plot.x(xs[index]), plot.y(value)];
          return { point, tone, label: label ?? (isBeyond(plot, point) ? (y.format ?? fixed)(value) : "") };
        }),
      );
      const lines = [
        ...series.map(({ ys }) => pointsOf(plot, xs, ys)),
        ...series.flatMap((line) => barsOf(plot, xs, line).map(barDiagonal)),
        ...levels.map(({ at }) => pointsOf(plot, x.domain, [at, at])),
      ];
      const spans = phases
        .filter(({ from, to }) => to > from)
        .map(({ from, to, ...phase }) => ({ ...phase, start: edge(from), end: edge(to) }));
      return {
        inside: [
          spans.map((span) => drawPhase(plot, span)),
          // Among phases, a band would look like one more.
          cursor === undefined
            ? nothing
            : svg`<path class="cursor ${phases.length > 0 ? "slim" : ""}" d="M${plot.x(cursor)} ${top}V${bottom}"/>`,
          levels.map(({ at, tone = "truth" }) =>
            at == null ? nothing : svg`<path class="line thin dash ${tone}" d="M${left} ${plot.y(at)}H${right}"/>`,
          ),
          series.map((line) => drawSeries(plot, xs, line)),
        ],
        over: [
          phaseLabels(
            spans.flatMap(({ label, style, start, end }) =>
              style === "gap" ? [] : { label, middle: (start + end) / 2 },
            ),
            size.width,
            top - 7,
          ),
          series.map(({ ys, tone, style }) =>
            edgeArrows(plot, pointsOf(plot, xs, ys), tone, style === "faint" ? 3 : 4.5),
          ),
          levels.map(({ at, tone = "truth" }) => edgeArrows(plot, at == null ? [] : [[right - 5, plot.y(at)]], tone)),
          spans.map(({ label, style, start, end }) =>
            style === "gap"
              ? svg`<text class="end label muted" transform="translate(${(start + end) / 2 + 4} ${top + 4}) rotate(-90)">${label}</text>`
              : nothing,
          ),
          drawRings(plot, rings, lines),
          endLabels(plot, ends),
          picks.map(
            (pick, i) =>
              svg`<rect class="hit" data-pick=${pick} x=${Math.min(edge(i), edge(i + 1))} y=${top} width=${Math.abs(edge(i + 1) - edge(i))} height=${bottom - top}/>`,
          ),
        ],
      };
    });
  };

/** @typedef {{ at: number, low: number, high: number }} Bar one standard error each way, in pixels */

/** @type {(plot: Plot, xs: number[], series: Series) => Bar[]} */
const barsOf = (plot, xs, { ys, ses = [] }) =>
  ses.flatMap((se, i) => {
    const value = ys[i];
    if (se == null || value == null) return [];
    return { at: plot.x(xs[i]), low: plot.y(value - se), high: plot.y(value + se) };
  });

/** @type {(bar: Bar) => string} */
const barPath = ({ at, low, high }) => `M${at - 3} ${low}h6M${at} ${low}V${high}M${at - 3} ${high}h6`;

/** @type {(bar: Bar) => number[][]} From cap to cap, as a line for labels to keep off. */
const barDiagonal = ({ at, low, high }) => [
  [at - 3, low],
  [at + 3, high],
];

/** @type {(plot: Plot, xs: number[], series: Series) => unknown} */
function drawSeries(plot, xs, series) {
  const { ys, tone, style } = series;
  const dots =
    style && style !== "dots"
      ? []
      : ys.map((value, i) =>
          value == null ? nothing : svg`<circle class="fill" cx=${plot.x(xs[i])} cy=${plot.y(value)} r="3"/>`,
        );
  return svg`<g class=${tone}><path class="line thin soft" d=${barsOf(plot, xs, series).map(barPath).join("")}/>
    <path class="line ${style === "faint" ? "thin soft" : (style ?? "")}" d=${style === "dots" ? "" : linePath(plot, xs, ys)}/>${dots}</g>`;
}

/** @type {(plot: Plot, span: { start: number, end: number, style?: "shade" | "gap" }) => unknown} */
function drawPhase({ top, bottom }, { start, end, style }) {
  if (!style) return nothing;
  return svg`<rect class=${style} x=${start} y=${top} width=${end - start} height=${bottom - top}/>`;
}

/**
 * Moved apart where they would overlap.
 * @type {(phases: { label: string, middle: number }[], width: number, level: number) => unknown}
 */
function phaseLabels(phases, width, level) {
  const placed = phases.map(({ label, middle }) => ({ label, middle, half: textWidth(label) / 2 + 3 }));
  let free = width;
  for (const own of placed.toReversed()) {
    own.middle = Math.min(own.middle, free - own.half);
    free = own.middle - own.half;
  }
  free = 0;
  for (const own of placed) {
    own.middle = Math.max(own.middle, free + own.half);
    free = own.middle + own.half;
  }
  return placed.map(({ label, middle }) => svg`<text class="name middle" x=${middle} y=${level}>${label}</text>`);
}

/**
 * Moved apart where they would overlap.
 * @type {(plot: Plot, ends: { at?: number | null, label?: string, tone?: Tone }[]) => unknown}
 */
function endLabels({ y, right, top, bottom }, ends) {
  const placed = ends.flatMap(({ at, label, tone = "truth" }) =>
    label && at != null ? [{ label, tone, level: y(at) }] : [],
  );
  placed.sort((a, b) => a.level - b.level);
  placed.forEach((end, i) => (end.level = Math.max(end.level, i === 0 ? top + 4 : placed[i - 1].level + 14)));
  placed
    .reverse()
    .forEach((end, i) => (end.level = Math.min(end.level, i === 0 ? bottom - 4 : placed[i - 1].level - 14)));
  return placed.map(
    ({ label, tone, level }) => svg`<text class="label ${tone}" x=${right + 6} y=${level + 4}>${label}</text>`,
  );
}
