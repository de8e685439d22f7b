/** What a walk-through declares. docs/architecture.md says how to write one. */
import { range } from "../text/format.js";

/** @import { Session } from "../engine/session.js" */
/** @import { Control, Settings } from "../settings/settings.js" */
/** @import { Scene } from "../stage/marks.js" */
/** @import { Formula } from "./formula.js" */
/** @import { PointsSpec } from "./points-format.js" */
/** @import { PointSet } from "./points.js" */
/**
 * @template State
 * @typedef {object} Act One press of the button: changes of state, made in turn.
 * @property {string} label
 * @property {Partial<State>[] | ((points: PointSet) => Partial<State>[])} frames
 * @property {number} [pace] milliseconds between frames
 * @property {string[]} [options] guesses to offer in place of the label
 */
/**
 * @template State
 * @typedef {object} Context
 * @property {State} state
 * @property {number} done how many acts are over
 * @property {Settings} settings the lesson's, which Explore shares
 * @property {import("../data/needs.js").LessonTable} [table] in the last step, if the lesson is on another than its own
 * @property {PointSet} points
 * @property {Session} lab
 * @property {(changes: Partial<State>) => void} set
 * @property {(changes: Partial<State>) => void} setByHand as `set`, where the reader has done what the acts would
 */
/**
 * @typedef {object} Showing
 * @property {string | string[]} words or a list, by how many acts are over. A line break starts the thing to do
 * @property {string} spoken the stage, for those who cannot see it
 * @property {Scene} scene
 * @property {Formula | false} [formula]
 * @property {string} [title] in place of the step's, on another table
 * @property {string[]} [actLabels] the same for its first acts
 * @property {number} [rightOption] which of the last act's options came true
 * @property {boolean} [hidesPoints] whether the reader's points count, but are not there to be dragged
 * @property {{ label: string, press: () => void }[]} [buttons] offered once the acts are over
 */
/**
 * @template State
 * @typedef {object} StepOf
 * @property {string} title
 * @property {string[]} [defines] the glossary's terms that it introduces
 * @property {State} start
 * @property {string[]} [keeps] the parts of its state that it takes over from the step before
 * @property {Act<NoInfer<State>>[]} acts
 * @property {Record<string, Control<number>>} [sliders] by the part of the state that each sets
 * @property {boolean} [ownData] whether it leaves the reader's points aside
 * @property {(context: Context<State>) => Promise<Showing>} show
 */
/** @typedef {StepOf<Record<string, unknown>>} Step */
/** @typedef {{ points?: PointsSpec, steps: Step[] }} Walk */

/**
 * Only ties the types of a step together.
 * @template State
 * @param {StepOf<State>} declaration
 * @returns {Step}
 */
export const step = (declaration) => /** @type {Step} */ (declaration);

/**
 * Frames that take one part of the state through some values.
 * @template {string} Name
 * @param {Name} name
 * @param {number[]} values
 */
export const through = (name, values) => values.map((value) => /** @type {Record<Name, number>} */ ({ [name]: value }));

/** @type {(first: number, last: number) => number[]} Counts that gather speed. */
export const quickening = (first, last) => [
  ...new Set(range(1, 22).map((frame) => Math.round(first + (last - first) * (frame / 22) ** 2.2))),
];

/** @type {(values: number[], label: string, name?: (value: number) => string) => Control<number>} */
export const stepSlider = (values, label, name) => ({ kind: "slider", label, values, value: values[0], name });
