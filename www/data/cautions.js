/** What a teacher should know of a table before trusting a lesson's numbers on it. */
import { TABLES, isExample } from "./examples.js";

/** @import { Session } from "../engine/session.js" */
/** @import { Contents } from "./table.js" */

const SERIES = {
  text: "These rows look like a series in time. A shuffle lets a model see both sides of a hidden row, so these errors may flatter a forecast. The workbench splits in time order.",
  brief: "These rows look like a series in time, so these errors may flatter a forecast.",
};
const SUBJECTS = {
  text: "Several rows seem to come from each subject. A shuffle puts a subject on both sides of a split, so these errors may flatter a prediction for someone new. The workbench splits by subject.",
  brief: "Several rows seem to come from each subject, so these errors may flatter a prediction for someone new.",
};

/** @type {(contents: Contents, target: string, lab: Session) => Promise<import("./table.js").Note[]>} */
export async function cautionsOn({ name, source, profiles }, target, lab) {
  // What an example's rows are is known, so nothing is guessed.
  if (isExample(name)) return TABLES[name].isSeries ? [SERIES] : [];
  const features = profiles.map(({ name }) => name).filter((name) => name !== target);
  // A column that the lesson does not use may be refused, and must not stop it.
  const { warnings } = await lab.once("checkFeatures", source, { target, features }).catch(() => ({ warnings: [] }));
  const has = (/** @type {string} */ code) => warnings.some((warning) => warning.code === code);
  return has("repeated-measures") ? [SUBJECTS] : has("time-order") ? [SERIES] : [];
}
