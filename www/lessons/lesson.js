/** What a lesson declares. */
import { html } from "lit";
import { range } from "../format.js";
import { readPoints } from "../walk/points-format.js";

/** @import { Controls, Control, Settings } from "../settings.js" */
/** @import { Warning } from "../../pkg/engine.js" */
/**
 * @typedef {{ head: string[], rows: unknown[][], note?: string }} Working
 *
 * @typedef {object} Figure
 * @property {string} title
 * @property {import("../charts/frame.js").Chart} chart
 * @property {() => Working} working its numbers: the table for screen readers, and the CSV
 * @property {() => Promise<Working>} [data] a fuller CSV
 * @property {number} [span] of twelve columns; 6 unless given
 * @property {number} [height]
 * @property {string} [picks] the setting that pointing at its marks changes
 * @property {Warning[]} [warnings]
 *
 * @typedef {object} View
 * @property {string} answer
 * @property {{ label: string, value: string, tone?: import("../charts/frame.js").Tone }[]} stats
 * @property {Figure[]} figures
 * @property {string[]} [text]
 * @property {Record<string, Partial<Control<any>>>} [controls] changes to the declared controls
 * @property {unknown} [panel] shown above the controls
 * @property {(file: File | undefined) => void} [drop] takes a file that is dropped anywhere on the lesson
 * @property {Error} [error]
 * @property {import("../walk/run.js").StepView} [step] in a walk-through, what shows in place of figures
 *
 * @typedef {object} Host
 * @property {import("../engine/sources.js").Source | undefined} file the user's own table
 * @property {(file: import("../engine/sources.js").UserFile, settings: Settings) => Promise<void>} openFile
 * @property {(changes: Settings) => void} change
 * @property {(action: () => Promise<unknown>) => void} attempt shows the action's failure, if any
 */

/**
 * @template {Controls} C
 * @template Data
 * @typedef {object} Declaration
 * @property {string} title
 * @property {string} question
 * @property {C} controls
 * @property {(settings: { [Name in keyof C]: C[Name]["value"] }, lab: import("../engine/session.js").Session, host: Host) => Promise<Data>} compute
 * @property {(data: Data, settings: { [Name in keyof C]: C[Name]["value"] }, host: Host) => View} view
 * @property {unknown[]} [formulas]
 * @property {string[]} [tries]
 * @property {number} [cover] which figure an element with `cover` and no step shows
 */
/** @typedef {Declaration<any, any> & { walk?: import("../walk/step.js").Walk }} Lesson */

/**
 * Only ties the types of a declaration together.
 * @template {Controls} C
 * @template Data
 * @param {Declaration<C, Data>} declaration
 * @returns {Lesson & { compute: (settings: Settings, lab: import("../engine/session.js").Session) => Promise<Data> }}
 */
export const lesson = (declaration) => /** @type {any} */ (declaration);

/**
 * A lesson whose walk-through ends in `explore`. Its `step` and `points` are settings that have no control.
 * @param {Lesson} explore
 * @param {import("../walk/step.js").Walk} walk
 * @returns {Lesson}
 */
export function walkInto(explore, walk) {
  const { points: spec, steps } = walk;
  const unseen = { kind: "choice", label: "", value: undefined, absent: true };
  const step = { ...unseen, values: range(1, steps.length) };
  const points = spec && { ...unseen, accepts: (/** @type {string} */ text) => !!readPoints(spec, text) };
  return { ...explore, walk, controls: { ...explore.controls, step, ...(points && { points }) } };
}

/** The build turns the TeX in this tag into MathML. */
export const tex = html;
