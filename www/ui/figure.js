/** A chart with its title, warnings, working and downloads. */
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { significant, whole } from "../text/format.js";
import { renderMenu } from "./menu.js";

/** @import { Figure, Working } from "../lessons/lesson.js" */
/**
 * @typedef {object} Wiring
 * @property {number} width of the chart
 * @property {boolean} isOpen whether its working shows
 * @property {() => void} toggle
 * @property {(extension: string) => void} save
 * @property {() => void} [embed]
 * @property {{ label: string, point: (pick?: string) => void, choose: (pick: string) => void, move: (steps: number) => void }} [picker]
 * @property {unknown} [control]
 */

const SHOWN_ROWS = 400;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @typedef {{ code: string, message: string }} Caution A warning as the page shows it, whether the engine's or its own. */

/** @param {{ message: string }[]} warnings */
export const renderWarnings = (warnings) => warnings.map(({ message }) => html`<p class="warning">${message}</p>`);

/**
 * @param {string} title
 * @param {Working} working
 */
export function renderWorking(title, { head, rows, note }) {
  const text = (/** @type {unknown} */ cell) =>
    typeof cell === "number" || cell == null ? significant(cell, 5) : cell;
  return html`${note ? html`<p class="note">${note}</p>` : nothing}
    <div class="scroll" tabindex="0" role="group" aria-label=${title}>
      <table>
        <thead>
          <tr>
            ${head.map((name) => html`<th scope="col">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.slice(0, SHOWN_ROWS).map(
            (row) =>
              html`<tr>
                ${row.map((cell) => html`<td>${text(cell)}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${rows.length > SHOWN_ROWS ? html`<p class="note">The first ${SHOWN_ROWS} of ${whole(rows.length)} rows. The CSV has them all.</p>` : nothing}`;
}

/** @type {(title: string, picker: Wiring["picker"], plot: unknown) => unknown} A chart whose marks can be picked. */
export function renderPlot(title, picker, plot) {
  const pickOf = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.target).closest("[data-pick]")?.getAttribute("data-pick") ?? undefined;
  const choose = (/** @type {Event} */ event) => {
    const pick = pickOf(event);
    if (pick !== undefined) picker?.choose(pick);
  };
  const move = (/** @type {KeyboardEvent} */ event) => {
    if (!picker || !ARROWS[event.key]) return;
    event.preventDefault();
    picker.move(ARROWS[event.key]);
  };
  return html`<div
    class="plot ${picker ? "pickable" : ""}"
    tabindex=${picker ? 0 : nothing}
    role=${picker ? "group" : nothing}
    aria-label=${picker ? `${title}. Arrow keys change: ${picker.label}.` : nothing}
    @pointermove=${(/** @type {PointerEvent} */ event) => event.pointerType !== "touch" && picker?.point(pickOf(event))}
    @pointerleave=${() => picker?.point()}
    @click=${choose}
    @keydown=${move}
  >
    ${plot}
  </div>`;
}

/**
 * @param {Figure} figure
 * @param {Wiring} wiring
 */
export function renderFigure(figure, { width, isOpen, toggle, save, embed, picker, control }) {
  const { title, chart, working, span = 6, height = 300, warnings = [], note } = figure;
  const downloads = ["SVG", "PNG", "CSV"].map(
    (format) =>
      html`<button @click=${() => save(format.toLowerCase())}>
        ${format} of the ${format === "CSV" ? "numbers" : "picture"}
      </button>`,
  );
  // News of progress redraws the lesson many times for each new view.
  const plot = guard([chart, width], () =>
    chart({ width, height: Math.min(height, Math.max(290, width)), label: title }),
  );
  const table = isOpen ? guard([working, chart], () => renderWorking(title, working())) : nothing;
  return html`<figure class="span-${span}">
    <figcaption>${title}</figcaption>
    ${renderMenu(`Download ${title}`, [downloads, embed ? html`<button @click=${embed}>Embed this figure</button>` : nothing])}
    ${renderPlot(title, picker, plot)} ${control} ${note ? html`<p class="note">${note}</p>` : nothing}
    <button class="quiet disclose" aria-expanded=${isOpen} aria-label="Working of ${title}" @click=${toggle}>
      Working
    </button>
    ${renderWarnings(warnings)} ${table}
  </figure>`;
}
