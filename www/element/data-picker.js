/** The controls that put a lesson on another table. */
import { html, nothing } from "lit";
import { TABLES, isExample } from "../data/examples.js";
import { namesTable } from "../settings/settings.js";
import { renderControl } from "../ui/controls.js";
import { renderEncodingCheck } from "../ui/encoding.js";
import { renderFilePicker } from "../ui/file-picker.js";

/** @import { Role } from "../data/needs.js" */
/** @import { Control } from "../settings/settings.js" */
/** @import { Display } from "./display.js" */
/** @import { LessonRun } from "./run.js" */

const NONE = "";

/** @type {(run: LessonRun, display: Display) => unknown} */
export function renderDataPicker(run, { offersData }) {
  const { data: choice, settings } = run;
  if (!choice || !offersData) return nothing;
  const { names = [], roles } = choice.preparationAt(settings) ?? {};
  /** @type {(name: string, control: Omit<Control, "value">, value: unknown, set: (value: any) => void) => unknown} */
  const draw = (name, control, value, set) =>
    renderControl({ ...control, value }, value, {
      name,
      settings,
      locked: false,
      playing: false,
      set,
      togglePlay: () => {},
    });

  /** @type {(part: "x" | "y", role: Role, chosen: string[]) => unknown} */
  const columns = (part, { label, most = 1, isOptional }, chosen) => {
    const set = (/** @type {string[]} */ picked) => {
      const list = picked.filter((name) => name !== NONE);
      run.change({ [part]: list.length === 1 ? list[0] : JSON.stringify(list) });
    };
    if (most === Infinity) return draw(part, { kind: "several", label, values: names, canClear: true }, chosen, set);
    return Array.from({ length: Math.min(most, chosen.length + 1) }, (_, i) => {
      const canBeEmpty = isOptional || i > 0 || !names.includes(chosen[i]);
      const values = canBeEmpty ? [NONE, ...names] : names;
      const name = (/** @type {unknown} */ value) => String(value) || "none";
      const control = { kind: /** @type {const} */ ("choice"), label: i > 0 ? "and" : label, values, name };
      const replaced = (/** @type {string} */ name) => [...chosen.slice(0, i), name, ...chosen.slice(i + 1)];
      return draw(i > 0 ? `${part}${i + 1}` : part, control, chosen[i] ?? NONE, (name) => set(replaced(name)));
    });
  };

  const current = namesTable(settings) ? (settings.data ?? choice.needs.example ?? NONE) : NONE;
  const own = choice.own ? ["own"] : [];
  const tables = {
    kind: /** @type {const} */ ("choice"),
    label: "Data",
    values: [...new Set([NONE, ...Object.keys(TABLES), ...own, current])],
    /** @param {string} name */
    name(name) {
      if (isExample(name)) return `${name}: ${TABLES[name].about}`;
      return name === "own" ? (choice.own?.file.name ?? "Your file") : name || "The lesson's own";
    },
  };
  /** @type {("x" | "y")[]} */
  const parts = choice.needs.y.isOptional ? ["x", "y"] : ["y", "x"];
  return html`<div class="controls data-picker">
    ${draw("data", tables, current, (name) => run.showTable(name || undefined))}
    ${roles ? parts.map((part) => columns(part, choice.needs[part], roles[part])) : nothing}
    ${choice.isGiven && choice.own ? nothing : renderFilePicker("Use your own file", (file) => file && run.openTable(file), "")}
  </div>`;
}

/** @param {LessonRun} run What was guessed in reading the table, or left out of it. */
export function renderDataNotes(run) {
  const { data, settings } = run;
  const own = settings.data === "own" ? data?.own : undefined;
  return [
    own ? renderEncodingCheck(own.file, own.contents.encoding, (encoding) => run.recodeTable(encoding)) : nothing,
    data?.preparationAt(settings)?.notes.map(({ text }) => html`<p class="note">${text}</p>`),
  ];
}

/** @param {LessonRun} run Those of them that bear on the numbers, for a step or a slide. */
export function renderBriefDataNotes({ data, settings, followsTable }) {
  const notes = followsTable && namesTable(settings) ? (data?.preparationAt(settings)?.notes ?? []) : [];
  const briefs = notes.flatMap(({ brief }) => brief ?? []);
  return briefs.length > 0 ? html`<p class="note data-notes">${briefs.join(" ")}</p>` : nothing;
}
