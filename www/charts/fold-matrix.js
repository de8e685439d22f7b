import { nothing, svg } from "lit";
import { canvas, frame, pixel, textWidth } from "./frame.js";

/** @import { Chart, KeyItem, Tone } from "./frame.js" */

/**
 * Rectangles over each run of entries that pass.
 * @template T
 * @param {T[]} entries
 * @param {(entry: T) => boolean} passes
 * @param {(position: number) => number} x
 * @param {number} top
 * @param {number} height
 */
function runs(entries, passes, x, top, height) {
  let path = "";
  for (let start = 0, end; start < entries.length; start = end + 1) {
    for (end = start; end < entries.length && passes(entries[end]);) end += 1;
    if (end > start)
      path += `M${x(start)} ${pixel(top)}H${Math.max(x(end), x(start) + 1)}v${height.toFixed(2)}H${x(start)}z`;
  }
  return path;
}

/**
 * One strip for each split, one column for each row. Splits are picked by their number, from 1.
 * @param {{ plan: import("../../pkg/engine.js").SplitsDescription, current?: number, notes?: string[], unit?: string,
 *   heldOut?: { label: string, tone: Tone }, unused?: { label: string, tone: Tone },
 *   axis?: { label: string, ticks?: number[], format?: (position: number) => string } }} spec
 * @returns {Chart}
 */
export const foldMatrix =
  ({
    plan,
    current,
    notes = [],
    unit = "fold",
    heldOut = { label: "held out", tone: "validation" },
    unused,
    axis = { label: "row" },
  }) =>
  (size) => {
    const { splits, shownRows, shownParts, parts, rows, totalSplits } = plan;
    /** @type {KeyItem[]} */
    const key = [{ label: "training", tone: "train", shape: "faint" }, heldOut, ...(unused ? [unused] : [])];
    if (parts.length === 2) key.push({ label: parts[1], tone: "b" });
    const shown = [
      shownRows.length < rows && `${shownRows.length} of the rows`,
      splits.length < totalSplits && `${splits.length} of ${totalSplits} splits`,
    ].filter(Boolean);
    const isRoomy = (size.height - 90) / splits.length >= 11;
    const x = {
      ...axis,
      label: shown.length > 0 ? `${axis.label} (showing ${shown.join(", ")})` : axis.label,
      domain: [0, rows],
    };
    const right = 11 + (isRoomy || current ? Math.max(4, ...notes.map(textWidth)) : 4);
    return frame(size, { x, key, left: splits.length < 100 ? 42 : 50, right, top: 4 }, (plot) => {
      const strip = parts.length === 2 ? 12 : 0;
      const step = (plot.bottom - plot.top - strip - 2) / splits.length;
      const height = step > 6 ? step - Math.min(3, step / 5) : step;
      const column = (/** @type {number} */ position) => plot.x((position * rows) / shownRows.length);
      const everyNth = [1, 2, 5, 10, 20, 50, 100, 200].find((nth) => nth * step >= 11) ?? 400;
      const strips = splits.map(({ roles }, i) => {
        const top = plot.top + i * step;
        const cells = (/** @type {(role: number) => boolean} */ passes) => runs(roles, passes, column, top, height);
        const text = top + height / 2 + 4;
        return svg`<g data-pick=${i + 1}>
        <path class="fill faint still train" d=${cells((role) => role > 0)}/><path class="fill soft still train" d=${cells((role) => role > 1)}/>
        ${unused ? svg`<path class="fill still ${unused.tone}" d=${cells((role) => role < 0)}/>` : nothing}
        ${(i + 1) % everyNth === 0 ? svg`<text class="end" x=${plot.left - 6} y=${text}>${i + 1}</text>` : nothing}
        ${isRoomy || current === i + 1 ? svg`<text class=${current === i + 1 ? "label truth" : ""} x=${plot.right + 7} y=${text}>${notes[i]}</text>` : nothing}
        <rect class="hit" x=${plot.left} y=${top} width=${plot.right - plot.left} height=${step}/></g>`;
      });
      // Over the strips, so that a few rows in a thin strip can be drawn large enough to see.
      const heldOutMarks = splits.map(({ roles, testRows }, i) => {
        const path = runs(roles, (role) => role === 0, column, plot.top + i * step, Math.max(height, 1));
        return svg`<path class="fill still inert ${heldOut.tone} ${height < 3 && testRows < rows / 50 ? "swollen" : ""}" d=${path}/>`;
      });
      const outline = current !== undefined && current <= splits.length;
      return {
        over: svg`${strips}${heldOutMarks}<text class="middle name" dominant-baseline="central" transform="translate(9 ${(plot.top + plot.bottom) / 2}) rotate(-90)">${unit}</text>
        <path class="fill still b" d=${strip ? runs(shownParts, (part) => part === 1, column, plot.bottom - strip, strip - 3) : ""}/>
        ${outline ? svg`<rect class="ring truth" x=${plot.left - 1} y=${plot.top + (current - 1) * step - 1} width=${plot.right - plot.left + 2} height=${height + 2} rx="2"/>` : nothing}`,
      };
    });
  };

/**
 * One square for each row. Rows are picked by their number, from 1.
 * @param {{ cells: { tone: Tone, text?: string, shape?: "faint" | "ring" }[], key: KeyItem[], current?: number }} spec
 * @returns {Chart}
 */
export const tiles =
  ({ cells, key, current }) =>
  (size) =>
    canvas(size, key, (top) => {
      const side = (/** @type {number} */ columns) =>
        Math.min(size.width / columns, (size.height - top - 4) / Math.ceil(cells.length / columns));
      const isBetter = (/** @type {number} */ columns, /** @type {number} */ best) =>
        cells.length % columns === 0 && side(columns) >= side(best);
      const columns = cells.reduce((best, _, i) => (isBetter(i + 1, best) ? i + 1 : best), 1);
      const step = (size.height - top - 4) / (cells.length / columns);
      const across = size.width / columns;
      return cells.map(({ tone, text, shape }, i) => {
        const x = (i % columns) * across + 1.5;
        const y = top + 4 + Math.floor(i / columns) * step + 1.5;
        return svg`<g data-pick=${i + 1}><rect class="${tone} ${shape === "ring" ? "ring thin" : `fill ${shape ?? ""}`}" x=${x} y=${y} width=${across - 3} height=${step - 3} rx="3"/>
        ${text ? svg`<text class="middle ${shape ? "name" : "reversed"}" x=${x + across / 2 - 1.5} y=${y + step / 2 + 3}>${text}</text>` : nothing}
        <rect class=${current === i + 1 ? "ring truth" : "hit"} x=${x} y=${y} width=${across - 3} height=${step - 3} rx="3"/></g>`;
      });
    });
