/** The controls that name a table's groups and its time, which all the questions share. */
import { NONE, isNumber, namesOf, offer } from "./choices.js";
import { reserving } from "./feature-control.js";

/** @import { Settings } from "../settings/settings.js" */

/**
 * An automatic choice looks for groups wherever none are named, so that overruling it in one question leaves the others
 * safe. To choose None is therefore also to leave it.
 * @type {(manual: Settings) => (column: string, settings: Settings) => Settings}
 */
export const choosingGroups = (manual) => (column, settings) => ({
  ...reserving("groups")(column, settings),
  ...(column === NONE && manual),
});

/**
 * @param {import("./choices.js").Choices} choices
 * @param {import("../../pkg/engine.js").ColumnDescription[]} columns
 * @param {string | undefined} usual
 */
export const offerTime = ({ time }, columns, usual) => ({
  ...offer(time, [NONE, ...namesOf(columns, isNumber)], usual),
  name: (/** @type {string} */ name) => (name === NONE ? "File order" : name),
});
