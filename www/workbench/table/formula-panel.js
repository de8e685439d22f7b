/** Formulas: those that add a column to the table, and those that simulate one. */
import { html, nothing } from "lit";
import { renderControl } from "../../ui/controls.js";
import { CONTROLS } from "../choices.js";
import { formulasIn } from "./source.js";

/** @import { ViewHost } from "../../lessons/lesson.js" */
/** @import { Tables } from "./tables.js" */

/**
 * A box and its button. It is no form, which a sandbox would block. What is typed stays if `use` fails.
 * @param {{ id: string, label: string, value?: string, placeholder?: string, button: string }} words
 * @param {(box: HTMLInputElement) => void} use
 */
function renderEntry({ id, label, value = "", placeholder, button }, use) {
  const enter = (/** @type {Event} */ { currentTarget }) =>
    use(/** @type {HTMLInputElement} */ (/** @type {Element} */ (currentTarget).parentElement?.querySelector("input")));
  return html`<div class="control formula-entry">
    <label class="caption" for=${id}>${label}</label>
    <div class="row">
      <input
        id=${id}
        type="text"
        autocapitalize="off"
        spellcheck="false"
        aria-describedby="${id}-help"
        placeholder=${placeholder ?? nothing}
        .value=${value}
        @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && enter(event)}
      />
      <button @click=${enter}>${button}</button>
    </div>
  </div>`;
}

/** @type {(tables: Tables, run: ViewHost) => unknown} */
export function renderSimulation(tables, run) {
  const { settings } = tables;
  const remake = (/** @type {object} */ changes) => run.attempt(() => tables.remake(changes));
  const control = (/** @type {"rows" | "draw"} */ name) =>
    renderControl(CONTROLS[name], settings[name], {
      name,
      settings,
      locked: false,
      playing: false,
      set: (value, commit = true) => commit && remake({ [name]: value }),
      togglePlay: () => {},
    });
  const words = { id: "simulate", label: "Formulas, parted by semicolons", value: settings.simulate, button: "Draw" };
  return html`<div class="controls simulation">
    ${renderEntry(words, ({ value }) => remake({ simulate: value }))} ${control("rows")} ${control("draw")}
    <p class="note" id="simulate-help">
      <code>noise</code>, and any name that you do not define, is drawn from a normal curve of mean 0 and SD 1. You can
      also draw <code>normal(5, 2)</code>, <code>uniform(0, 10)</code> or <code>coin(0.3)</code>.
    </p>
  </div>`;
}

/** @type {(tables: Tables, run: ViewHost, column?: string) => unknown} `column` is one of numbers, for the example. */
export function renderAddedColumns(tables, run, column = "x") {
  const formulas = formulasIn(tables.settings.formulas);
  const add = (/** @type {HTMLInputElement} */ box) =>
    run.attempt(async () => {
      await tables.remake({ formulas: [...formulas, ...formulasIn(box.value)].join("; ") });
      box.value = "";
    });
  const added = (/** @type {string} */ formula, /** @type {number} */ i) =>
    html`<li>
      <code>${formula}</code>
      <button
        aria-label="Remove ${formula}"
        @click=${() => tables.undo({ formulas: formulas.toSpliced(i, 1).join("; ") })}
      >
        Remove
      </button>
    </li>`;
  const placeholder = `logged = log(${/^\p{L}[\p{L}\d_.]*$/u.test(column) ? column : `"${column}"`})`;
  return html`<details>
      <summary>Add a column from a formula</summary>
      ${renderEntry({ id: "formula", label: "Its name, then = and its formula", placeholder, button: "Add" }, add)}
      <p class="note" id="formula-help">
        Use <code>+ - * / ^</code>, brackets, <code>log</code>, <code>sqrt</code>, <code>exp</code> and
        <code>abs</code>. A comparison such as <code>x &gt; 3</code> gives 1 or 0. Put a name that has spaces in double
        quotes.
      </p>
    </details>
    ${
      formulas.length > 0
        ? html`<ul class="added" aria-label="Added columns">
            ${formulas.map(added)}
          </ul>`
        : nothing
    }`;
}
