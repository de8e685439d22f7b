import { nothing, svg } from "lit";
import { edgeArrows, pinned, pointing } from "./edge.js";
import { frame, linePath, pointsOf, textWidth } from "./frame.js";

/** @import { Axis, Chart, Plot, Rule, Tone } from "./frame.js" */
/**
 * @typedef {object} Series
 * @property {(number | null | undefined)[]} ys
 * @property {Tone} tone
 * @property {string} [label] written at the line's end
 * @property {"dash" | "faint" | "plain" | "dots"} [style] dots on a solid line unless given
 * @property {(number | null)[]} [ses] bars of one standard error
 * @property {{ index: number | null, label?: string, below?: boolean }[]} [marks] ringed points
 */

/**
 * Errors against flexibility, or any lines over shared x. Each x can be picked by its entry in `picks`.
 * @param {{ x: Axis, y: Axis, xs: number[], series: Series[], levels?: Rule[], cursor?: number, picks?: (number | string)[],
 *   phases?: { from: number, to: number, label: string }[] }} spec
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
      return {
        inside: [
          phases.map(
            ({ from, to }, i) =>
              svg`<rect class="shade ${i % 2 ? "" : "clear"}" x=${edge(from)} y=${top} width=${Math.max(0, edge(to) - edge(from))} height=${bottom - top}/>`,
          ),
          cursor === undefined ? nothing : svg`<path class="cursor" d="M${plot.x(cursor)} ${top}V${bottom}"/>`,
          levels.map(({ at, tone = "truth" }) =>
            at == null ? nothing : svg`<path class="line thin dash ${tone}" d="M${left} ${plot.y(at)}H${right}"/>`,
          ),
          series.map((line) => drawSeries(plot, xs, line)),
        ],
        over: [
          phaseLabels(
            phases.flatMap(({ from, to, label }) =>
              to > from ? [{ label, middle: (edge(from) + edge(to)) / 2 }] : [],
            ),
            size.width,
            top - 7,
          ),
          series.map(({ ys, tone, style }) =>
            edgeArrows(plot, pointsOf(plot, xs, ys), tone, style === "faint" ? 3 : 4.5),
          ),
          levels.map(({ at, tone = "truth" }) => edgeArrows(plot, at == null ? [] : [[right - 5, plot.y(at)]], tone)),
          series.map(({ ys, tone, marks = [] }) => marks.map((mark) => drawMark(plot, xs, ys, tone, mark))),
          endLabels(plot, ends),
          picks.map(
            (pick, i) =>
              svg`<rect class="hit" data-pick=${pick} x=${Math.min(edge(i), edge(i + 1))} y=${top} width=${Math.abs(edge(i + 1) - edge(i))} height=${bottom - top}/>`,
          ),
        ],
      };
    });
  };

/** @type {(plot: Plot, xs: number[], series: Series) => unknown} */
function drawSeries(plot, xs, { ys, tone, style, ses = [] }) {
  const bar = (/** @type {number | null} */ se, /** @type {number} */ i) => {
    const value = ys[i];
    if (se == null || value == null) return "";
    const [at, low, high] = [plot.x(xs[i]), plot.y(value - se), plot.y(value + se)];
    return `M${at - 3} ${low}h6M${at} ${low}V${high}M${at - 3} ${high}h6`;
  };
  const dots =
    style && style !== "dots"
      ? []
      : ys.map((value, i) =>
          value == null ? nothing : svg`<circle class="fill" cx=${plot.x(xs[i])} cy=${plot.y(value)} r="3"/>`,
        );
  return svg`<g class=${tone}><path class="line thin soft" d=${ses.map(bar).join("")}/>
    <path class="line ${style === "faint" ? "thin soft" : (style ?? "")}" d=${style === "dots" ? "" : linePath(plot, xs, ys)}/>${dots}</g>`;
}

/** @type {(plot: Plot, xs: number[], ys: Series["ys"], tone: Tone, mark: NonNullable<Series["marks"]>[number]) => unknown} */
function drawMark(plot, xs, ys, tone, { index, label: name = "", below }) {
  const value = index === null ? null : ys[index];
  if (index === null || value == null) return nothing;
  const { left, right, top, bottom } = plot;
  const point = [plot.x(xs[index]), plot.y(value)];
  const [[x, y], label] = [pinned(plot, point), pointing(plot, point, name)];
  const half = textWidth(label) / 2;
  // With no room above the ring, its label goes under that of a mark which asked to be below.
  const level = below ? Math.min(bottom - 4, y + 22) : y - 13 < top + 4 ? y + 36 : y - 13;
  return svg`<g class=${tone}><circle class="ring" cx=${x} cy=${y} r="7"/>
    <text class="middle label" x=${Math.max(left + half, Math.min(right - half, x))} y=${level}>${label}</text></g>`;
}

/** @type {(phases: { label: string, middle: number }[], width: number, level: number) => unknown} Moved apart where they would overlap. */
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

/** @type {(plot: Plot, ends: { at?: number | null, label?: string, tone?: Tone }[]) => unknown} Moved apart where they would overlap. */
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
