/** What each of the workbench's questions gives, for the page and the report to set out. */

/** @import { Estimate, Figure, View, Working } from "../lessons/lesson.js" */
/**
 * @typedef {object} Notice
 * @property {string} code
 * @property {string} message
 * @property {string} [column]
 * @property {{ label: string, changes: import("../settings/settings.js").Settings }} [action] overrules it, or mends it
 *
 * @typedef {Notice & { answers: NonNullable<Notice["action"]>[] }} Question
 *
 * @typedef {object} Outcome
 * @property {string} lead the answer, in one sentence
 * @property {string} [detail] what to make of it
 * @property {string} [how] the method, for a beginner
 * @property {Estimate} [estimate]
 * @property {View["stats"]} stats
 * @property {Figure[]} figures
 * @property {Working & { title: string }} [table] of texts
 * @property {Question[]} [questions] what the table cannot settle
 * @property {Notice[]} [decisions] what was chosen for the reader, and why
 * @property {Notice[]} [cautions] what may make the answer mislead
 * @property {Notice[]} [asides] what happened in single fits
 * @property {import("./rows.js").Rows} [rows]
 * @property {import("./table/panel.js").Loaded} [loaded] the table that it is about
 * @property {Report} [report]
 * @property {import("./predict/plan.js").Answer} [answer] of a prediction, for new rows
 * @property {View["code"]} [code]
 *
 * @typedef {object} Report What only the report needs.
 * @property {string} question
 * @property {string} methods
 * @property {number} seed
 * @property {number} cases how many the answer rests on
 * @property {string[]} limits that hold of any such analysis
 * @property {() => import("./report/contents.js").Withholding} withhold
 *
 * @typedef {object} Setting What a question is asked in.
 * @property {import("./choices.js").Choices} choices
 * @property {import("../engine/session.js").Session} lab
 * @property {import("./table/source.js").FileSource} source
 * @property {import("../../pkg/engine.js").Description} table
 * @property {import("./table/plans.js").Plans} plans
 *
 * @typedef {object} Plan
 * @property {import("./choices.js").Offers} controls
 * @property {Notice[]} decisions
 * @property {Notice[]} cautions
 * @property {Error | undefined} error
 * @property {Outcome | undefined} outcome
 */

/** @type {(notices: Record<string, string | false | undefined | Omit<Notice, "code">>) => Notice[]} By code. */
export const thatApply = (notices) =>
  Object.entries(notices).flatMap(([code, notice]) =>
    notice ? [{ code, ...(typeof notice === "string" ? { message: notice } : notice) }] : [],
  );
