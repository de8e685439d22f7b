/** A control's markup. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { whole } from "../text/format.js";
import { stops, typedNumber } from "../settings/settings.js";
import { field } from "./field.js";

/** @import { Control, Settings } from "../settings/settings.js" */
/**
 * @typedef {object} Wiring
 * @property {string} name
 * @property {Settings} settings
 * @property {boolean} locked
 * @property {boolean} playing
 * @property {(value: unknown, commit?: boolean) => void} set a value that is not committed leaves no history entry
 * @property {(reason: string) => void} [refuse] says why what was typed is not taken
 * @property {() => void} togglePlay
 */

/** A longer menu would stall the page. */
const MOST_OPTIONS = 2000;
const MOST_CHIPS = 200;
const ICONS = {
  Reset: "M3 3h2v10H3zM13 3v10L6 8z",
  Play: "M4 2.500v11L13.500 8z",
  Pause: "M4 3h3v10H4zM9 3h3v10H9z",
  Step: "M11 3h2v10h-2zM3 3v10l7-5z",
};

/** @type {(control: Control<number>, value: number, wiring: Wiring) => unknown} */
function slider(control, value, { name, settings, locked, playing, set, togglePlay }) {
  const values = stops(control, settings);
  const index = values.indexOf(value);
  const text = (control.name ?? String)(value);
  /** @type {(action: keyof typeof ICONS, onClick: () => void) => unknown} */
  const button = (action, onClick) =>
    html`<button class="icon" aria-label=${action} title=${action} ?disabled=${locked} @click=${onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[action]} /></svg>
    </button>`;
  const slide = (/** @type {Event} */ event) => set(values[field(event).valueAsNumber], event.type === "change");
  const transport = [
    button("Reset", () => set(values[0])),
    button(playing ? "Pause" : "Play", togglePlay),
    button("Step", () => set(values[(index + 1) % values.length])),
  ];
  return html`<div class="control ${control.kind}">
    <div class="caption"><label for=${name}>${control.label}</label><b aria-hidden="true">${text}</b></div>
    <div class="row">
      <input
        id=${name}
        type="range"
        min="0"
        max=${values.length - 1}
        .value=${live(String(index))}
        aria-valuetext=${text}
        ?disabled=${locked}
        @input=${slide}
        @change=${slide}
      />
      ${control.kind === "process" ? transport : nothing}
    </div>
  </div>`;
}

/** @type {(control: Control<string>, value: string, wiring: Wiring) => unknown} */
function typedChoice({ label, values = [] }, value, { name, locked, set, refuse }) {
  const type = (/** @type {Event} */ event) => {
    const typed = field(event).value.trim();
    const option = values.find((own) => own.trim() === typed);
    if (option !== undefined) return set(option);
    field(event).value = value;
    refuse?.(`“${typed}” is not among the ${whole(values.length)} values, so ${label} is still ${value}.`);
  };
  return html`<div class="control">
    <label class="caption" for=${name}>${label} (type any of ${whole(values.length)})</label>
    <input id=${name} type="text" .value=${value.trim()} ?disabled=${locked} @change=${type} />
  </div>`;
}

/** @type {(control: Control<string>, value: string, wiring: Wiring) => unknown} */
function choice(control, value, wiring) {
  const { label, values = [], name: nameOf = String } = control;
  const { name, locked, set } = wiring;
  if (values.length > MOST_OPTIONS) return typedChoice(control, value, wiring);
  return html`<div class="control">
    <label class="caption" for=${name}>${label}</label>
    <select id=${name} ?disabled=${locked} @change=${(/** @type {Event} */ event) => set(field(event).value)}>
      ${values.map((option) => html`<option value=${option} .selected=${live(option === value)}>${nameOf(option)}</option>`)}
    </select>
  </div>`;
}

/** @type {(control: Control<string[], string>, value: string[], wiring: Wiring) => unknown} */
function several({ label, values = [], name: nameOf = String, canClear }, chosenList, { name, locked, set, refuse }) {
  const chosen = new Set(chosenList);
  const flip = (/** @type {string} */ flipped) =>
    set(values.filter((option) => chosen.has(option) !== (option === flipped)));
  const type = (/** @type {Event} */ event) => {
    const typed = field(event).value.trim();
    field(event).value = "";
    if (values.includes(typed)) flip(typed);
    else refuse?.(`“${typed}” is not among the ${whole(values.length)} values of ${label}.`);
  };
  // Of very many, the first few show, after those that are the exception.
  const isUsual = (/** @type {string} */ option) => chosen.has(option) === 2 * chosen.size > values.length;
  const areMany = values.length > MOST_CHIPS;
  const shown = areMany
    ? [...values.filter((option) => !isUsual(option)), ...values.filter(isUsual)].slice(0, MOST_CHIPS / 4)
    : values;
  const others = html`<label class="note">
    ${whole(chosen.size)} of ${whole(values.length)} are ticked. To tick or untick another, type its name:
    <input id=${name} type="text" @change=${type} />
  </label>`;
  return html`<fieldset class="control several" ?disabled=${locked}>
    <legend class="caption">${label}</legend>
    ${canClear ? html`<button class="quiet clear" @click=${() => set([])}>Untick all</button>` : nothing}
    <div class="chips">
      ${shown.map((option) => html`<label class="chip"><input type="checkbox" .checked=${live(chosen.has(option))} @change=${() => flip(option)} />${nameOf(option)}</label>`)}
    </div>
    ${areMany ? others : nothing}
  </fieldset>`;
}

/** @type {(control: Control<boolean>, value: boolean, wiring: Wiring) => unknown} */
const toggle = ({ label }, value, { name, locked, set }) =>
  html`<label class="control toggle"
    ><input
      id=${name}
      type="checkbox"
      .checked=${live(value)}
      ?disabled=${locked}
      @change=${() => set(!value)}
    />${label}</label
  >`;

/** @type {(control: Control<number>, value: number, wiring: Wiring) => unknown} */
function seed({ label }, value, { name, locked, set, refuse }) {
  const type = (/** @type {Event} */ event) => {
    const box = field(event);
    const isValid = box.validity.valid;
    const typed = box.valueAsNumber;
    box.value = String(isValid ? typed : value);
    if (isValid) set(typed);
    else refuse?.(`A seed is a whole number from 0 to ${whole(Number(box.max))}, so it is still ${value}.`);
  };
  return html`<div class="control">
    <label class="caption" for=${name}>${label}</label>
    <div class="row">
      <input
        id=${name}
        type="number"
        class=${value >= 10_000 ? "long" : ""}
        required
        min="0"
        max="4294967295"
        .value=${String(value)}
        ?disabled=${locked}
        @change=${type}
      />
      <button aria-label="New seed" ?disabled=${locked} @click=${() => set((value + 1) % 2 ** 32)}>New</button>
    </div>
  </div>`;
}

/** @type {(control: Pick<Control<string>, "label" | "accepts" | "wanted">, value: string, wiring: Wiring) => unknown} */
function number({ label, accepts, wanted }, value, { name, locked, set, refuse }) {
  const type = (/** @type {Event} */ event) => {
    const typed = field(event).value.trim();
    if (accepts?.(typed)) return set(typed);
    field(event).value = value;
    refuse?.(`“${typed}” is not ${wanted}.`);
  };
  return html`<div class="control number">
    <label class="caption" for=${name}>${label}</label>
    <input id=${name} type="text" .value=${value} ?disabled=${locked} @change=${type} />
  </div>`;
}

/** @type {(control: Control<string>, value: string, wiring: Wiring) => unknown} Its value is a JSON object of texts. */
function fields({ label, fields = [] }, value, wiring) {
  const shown = new Map(Object.entries(JSON.parse(value || "{}")));
  /** @type {(own: import("../settings/settings.js").Field, place: number) => unknown} */
  const box = ({ name, values }, place) => {
    // What is shown may hold defaults, which must stay so.
    const set = (/** @type {unknown} */ text) =>
      wiring.set(JSON.stringify({ ...JSON.parse(wiring.settings[wiring.name] || "{}"), [name]: text || undefined }));
    const own = { ...wiring, name: `${wiring.name}-${place}`, set };
    const text = String(shown.get(name) ?? values?.[0] ?? "");
    return values
      ? choice({ kind: "choice", label: name, value: "", values }, text, own)
      : number(typedNumber(name), text, own);
  };
  return html`<fieldset class="control several fields">
    <legend class="caption">${label}</legend>
    <div class="controls">${fields.map(box)}</div>
  </fieldset>`;
}

const KINDS = { slider, process: slider, choice, several, toggle, seed, number, fields };

/**
 * A control's kind settles the type of its values.
 * @type {(control: Control, value: unknown, wiring: Wiring) => unknown}
 */
export const renderControl = (control, value, wiring) =>
  KINDS[control.kind](/** @type {never} */ (control), /** @type {never} */ (value), wiring);
