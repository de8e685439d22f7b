/** Whether a table's rows are a series or repeated measures, as the engine judges from a column's values. */
import { namesOf } from "./choices.js";
import { isEngineError } from "./failures.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Session } from "../engine/session.js" */
/** @import { Source } from "../engine/sources.js" */
/** @typedef {{ series?: Engine.Warning, subjects?: Engine.Warning }} Structure each names its `column`, if it has one */

/** @type {(lab: Session, source: Source, table: Engine.Description, target: string) => Promise<Engine.FeatureCheck>} */
export const checkColumns = (lab, source, { columns }, target) =>
  lab.run("checkFeatures", source, { target, features: namesOf(columns, ({ name }) => name !== target) });

/** @type {(lab: Session, source: Source, table: Engine.Description, target: string) => Promise<Structure>} */
export async function structureOf(lab, source, table, target) {
  // If the column is refused, the call that needs it says why.
  const { warnings } = await checkColumns(lab, source, table, target).catch((error) =>
    isEngineError(error) ? { warnings: [] } : Promise.reject(error),
  );
  return {
    series: warnings.find(({ code }) => code === "time-order"),
    subjects: warnings.find(({ code }) => code === "repeated-measures"),
  };
}

/** @type {(series: Engine.Warning) => string} With no full stop. */
export const seriesFinding = ({ column }) =>
  `In ${column ? `order of "${column}"` : "the file's order"}, each row is much like the one before`;

/** @type {(subjects: Engine.Warning) => string} With no full stop. */
export const subjectsFinding = ({ column }) => `Rows with the same "${column}" are alike`;
