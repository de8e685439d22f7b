/** The parts of Explore that a page and a slide both show. */
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { stops } from "../settings/settings.js";
import { renderControl } from "../ui/controls.js";
import { renderProse } from "../ui/prose.js";

/** @import { Figure } from "../lessons/lesson.js" */
/** @import { Display } from "./display.js" */
/** @import { LessonRun } from "./run.js" */

/** @type {(run: LessonRun, name: string) => import("../settings/settings.js").Controls[string]} */
const controlOf = (run, name) => ({ ...run.controls[name], ...run.view?.controls?.[name] });

/** @type {(run: LessonRun, display: Display, name: string) => unknown} */
export function renderSetting(run, { hide, lock }, name) {
  const settings = run.shown;
  const own = controlOf(run, name);
  if (hide.includes(name)) return nothing;
  // A slider that has just moved must not spring back to the value of the last view.
  const hasMoved =
    own.kind === "slider" && run.basis?.settings[name] !== settings[name] && own.values?.includes(settings[name]);
  return renderControl(own, hasMoved ? settings[name] : (run.view?.controls?.[name]?.value ?? settings[name]), {
    name,
    settings,
    locked: lock.includes(name) || (name === "seed" && !!settings.student),
    playing: run.playing === name,
    set: (value, commit) => run.change(own.changes?.(value, run.settings) ?? { [name]: value }, commit),
    refuse: (reason) => run.notify(reason),
    togglePlay: () => (run.playing === name ? run.change({}) : run.play(name)),
  });
}

/** @type {(run: LessonRun, display: Display, names: string[]) => unknown[]} Empty if none of them shows. */
export function renderSettings(run, display, names) {
  // By name, so that a control keeps its focus when another comes or goes.
  const slots = names.map((name) => (controlOf(run, name).absent ? nothing : renderSetting(run, display, name)));
  return slots.some((slot) => slot !== nothing) ? slots : [];
}

/** @type {(run: LessonRun, display: Display, figure: Figure) => import("../ui/figure.js").Wiring["picker"]} */
export function pickerOf(run, { hide, lock }, { picks: name }) {
  if (!name || lock.includes(name) || hide.includes(name)) return undefined;
  const control = controlOf(run, name);
  const values = stops(control, run.shown);
  const picked = (/** @type {string | undefined} */ pick) => {
    const value = values.find((value) => String(value) === pick);
    return value === undefined ? {} : { [name]: value };
  };
  const index = values.indexOf(run.view?.controls?.[name]?.value ?? run.shown[name]);
  return {
    label: control.label,
    point: (pick) => run.point(picked(pick)),
    choose: (pick) => run.change(picked(pick)),
    move: (steps) => run.change(picked(String(values[index + steps]))),
  };
}

/** @type {(run: LessonRun, display: Display) => unknown} */
export const renderStats = (run, { presenter }) =>
  html`<dl class="stats">
    ${run.view?.stats.map(
      ({ label, detail, value, tone }) =>
        html`<div class=${tone ?? "muted"}>
          <dt>${label}</dt>
          <dd>
            ${presenter.holdsAnswer ? "?" : value}${detail && !presenter.holdsAnswer ? html` <small>${detail}</small>` : nothing}
          </dd>
        </div>`,
    )}
  </dl>`;

/** @type {(run: LessonRun, display: Display) => unknown} */
export function renderAnswer(run, { presenter }) {
  const answer = run.view?.answer ?? (run.error ? "" : "Computing…");
  const held = html`What do you expect? <button @click=${() => presenter.toggleAnswer()}>Reveal the answer</button>`;
  return html`<p class="answer prose" data-spoken>
    ${presenter.holdsAnswer ? held : html`${guard([answer], () => (run.walk ? renderProse(answer) : answer))}`}
  </p>`;
}
