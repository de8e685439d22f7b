/** What a lesson declares. */
import { html } from "lit";
import { DATA_CONTROLS } from "../data/needs.js";
import { range } from "../text/format.js";
import { UNSEEN } from "../settings/settings.js";
import { readPoints } from "../walk/points-format.js";

/** @import { Controls, Control, Settings } from "../settings/settings.js" */
/** @import { LessonTable, Needs } from "../data/needs.js" */
/** @import { Caution } from "../ui/figure.js" */
/** @import { Tables } from "../workbench/table/tables.js" */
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
 * @property {string[]} [controls] the settings that change it, and so go with it when it is shown alone; all, unless given
 * @property {string} [picks] the setting that pointing at its marks changes
 * @property {Caution[]} [warnings]
 * @property {string} [note] what it shows, in a sentence
 * @property {string} [control] the setting whose control stands below it
 * @property {boolean} [showsRows] whether single rows can be read from it
 *
 * @typedef {{ metric: string, value: number, low: number | null, high: number | null, rows: number }} Estimate
 *
 * @typedef {object} Parts What the element offers to a view that lays itself out.
 * @property {(names: string[]) => unknown[]} controls those of them that show
 * @property {(name: string) => "hidden" | "locked" | undefined} held by the embed's author
 * @property {(changes: Settings) => void} change
 * @property {boolean} showsText
 * @property {boolean} isBusy
 * @property {unknown} status
 * @property {unknown} stats
 * @property {unknown} figures
 * @property {unknown} code the Code panel, while it is open
 * @property {unknown} actions `nothing` if they are hidden
 *
 * @typedef {object} View
 * @property {string} answer
 * @property {{ label: string, detail?: string, value: string, tone?: import("../charts/frame.js").Tone }[]} stats
 *   A released `label` is fixed, as programs find a number by it; a `detail` is shown after the value.
 * @property {Figure[]} figures
 * @property {string[]} [text]
 * @property {string[]} [tries] in place of the declared ones
 * @property {unknown[]} [formulas] in place of the declared ones
 * @property {Record<string, Partial<Control>>} [controls] changes to the declared controls
 * @property {Estimate | null} [estimate]
 * @property {Caution[]} [warnings] all of them, if there are more than the figures'
 * @property {(parts: Parts) => unknown} [layout] in place of Explore's
 * @property {import("../workbench/outcome.js").Outcome} [outcome] the workbench's, for its downloads
 * @property {(file: File | undefined) => void} [drop] takes a file that is dropped anywhere on the lesson
 * @property {Error} [error]
 * @property {() => Code} [code] in Explore, or of the workbench's answer
 * @property {import("../walk/run.js").StepView} [step] in a walk-through, what shows in place of figures
 *
 * @typedef {{ python: string, r: string, file?: import("../data/needs.js").TableFile }} Code `file` is the table that it reads
 * @typedef {(page: { settings: Settings, stats: View["stats"], table?: LessonTable, data: any }) => Code} WriteCode
 *   `data` is what the lesson's `compute` gave.
 *
 * @typedef {object} Host What a lesson's tables may ask of its run.
 * @property {Settings} settings
 * @property {import("../engine/session.js").Session} session
 * @property {(settings: Settings) => void} assign sets all settings, as a link does
 * @property {string} [earlierVersion] that of the settings in force, if they were made under other defaults
 * @property {(settings: Settings, notice?: string) => void} replace sets all settings, as the reader's own change
 * @property {() => unknown} refresh
 * @property {(notice: string) => void} notify
 *
 * @typedef {object} ViewHost What a view's own buttons may ask of the run.
 * @property {(action: () => Promise<unknown>) => unknown} attempt shows the action's failure, if any
 * @property {() => Promise<View | undefined>} settled the view, once it holds the whole result of the settings in force
 * @property {import("../engine/session.js").Session} session
 * @property {() => unknown} refresh
 */

/**
 * @template {Controls} C
 * @template Data
 * @template [Tables=LessonTable | undefined]
 * @typedef {object} Declaration
 * @property {C} controls
 * @property {Needs} [needs] if it takes another table, which `compute` and `view` then get in place of `tables`
 * @property {string} [styles] that only it needs
 * @property {(host: Host) => Tables} [tables] makes what holds the reader's tables between passes; only the workbench has any
 * @property {(settings: { [Name in keyof C]: C[Name]["value"] }, lab: import("../engine/session.js").Session, tables: Tables) => Promise<Data>} compute
 * @property {(data: Data, settings: { [Name in keyof C]: C[Name]["value"] }, tables: Tables, run: ViewHost) => View} view
 * @property {unknown[]} [formulas]
 * @property {string[]} [tries]
 * @property {number} [cover] which figure an element with `cover` and no step shows
 */
/** @typedef {Declaration<Controls, unknown, Tables | LessonTable | undefined> & { walk?: import("../walk/step.js").Walk, code?: WriteCode }} LessonBody what a lesson's folder exports */
/** @typedef {import("./course.js").Heading & LessonBody & { name: string }} Lesson */

/**
 * Only ties the types of a declaration together.
 * @template {Controls} C
 * @template Data
 * @template [Tables=LessonTable | undefined]
 * @param {Declaration<C, Data, Tables>} declaration
 * @returns {LessonBody & { compute: (settings: Settings, lab: import("../engine/session.js").Session, table?: LessonTable) => Promise<Data> }}
 */
export const lesson = (declaration) =>
  /** @type {LessonBody & { compute: () => Promise<Data> }} */ (/** @type {unknown} */ (declaration));

export const MOST_FIGURES = 9;

/**
 * A lesson whose walk-through ends in `explore`. Its `step`, `figure`, `student` and `points` are settings that have no control.
 * @param {LessonBody} explore
 * @param {import("../walk/step.js").Walk} walk
 * @returns {LessonBody}
 */
export function walkInto(explore, walk) {
  const { points: spec, steps } = walk;
  const step = { ...UNSEEN, values: range(1, steps.length) };
  const figure = { ...UNSEEN, values: range(1, MOST_FIGURES) };
  const points = spec && { ...UNSEEN, accepts: (/** @type {string} */ text) => !!readPoints(spec, text) };
  return {
    ...explore,
    walk,
    controls: {
      ...explore.controls,
      ...(explore.needs && DATA_CONTROLS),
      step,
      figure,
      student: UNSEEN,
      ...(points && { points }),
    },
  };
}

/** The build turns the TeX in this tag into MathML. */
export const tex = html;
