/** The features of a regression, and why others are left out. */
import { listed } from "../../text/format.js";
import { namesOf } from "../choices.js";
import { featureControl } from "../feature-control.js";
import { thatApply } from "../outcome.js";
import { quoted } from "../phrases.js";
import { resultWarnings } from "../wording.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Asked } from "../feature-control.js" */

/** @type {Record<string, string>} By code. */
const SUSPICIONS = {
  "id-like": "looks like a name or a row number, which says nothing of new rows",
  "copies-target": "is all but a function of the target",
};
const MOST_LEVELS = 100;

/**
 * The features on offer. By default, all but the suspect and the mostly missing.
 * @param {import("../../engine/session.js").Session} lab
 * @param {import("../../engine/sources.js").Source} source
 * @param {Engine.Description} table
 * @param {{ target: string, asked: Asked, sampling: import("../inference/sampling.js").Sampling }} roles
 */
export async function offerFeatures(lab, source, table, { target, asked, sampling }) {
  const { columns, rows } = table;
  const values = namesOf(columns, ({ name }) => name !== target);
  const check = await lab.run("checkFeatures", source, { target, features: values });
  // As a feature, a column of subjects would no longer be taken for one.
  const subjects = check.warnings.find(({ code }) => code === "repeated-measures")?.column;
  const reserved = [sampling.groups === undefined ? subjects : sampling.groups, sampling.counts, sampling.weights];
  const usual = namesOf(
    columns,
    ({ name, missing, levels }) =>
      ![target, ...reserved, ...check.suspects].includes(name) && missing * 2 < rows && levels <= MOST_LEVELS,
  );
  const features = featureControl(asked, values, usual);
  const { value, changes } = features;
  // The others are about the rows, of which the answer speaks for itself.
  const ofColumns = check.warnings.filter(({ path, code }) => !path.startsWith("scheme") && code !== "copied-rows");
  const heeded = ofColumns.filter(({ code, column = "" }) => code in SUSPICIONS && !value.includes(column));
  const unused = columns.filter(
    ({ name }) => ![target, ...reserved, ...value, ...heeded.map(({ column }) => column)].includes(name),
  );
  /** @type {(passes: (column: Engine.ColumnDescription) => boolean, why: string) => string | false} */
  const leftOut = (passes, why) => {
    const names = namesOf(unused, passes).map(quoted);
    return names.length > 0 && `${listed(names, 6)} ${names.length > 1 ? "are" : "is"} not among the features, ${why}.`;
  };
  const decisions = [
    ...heeded.map(({ code, reason, column }) => ({
      code,
      column,
      message: `"${column}" ${reason === "tied-to-target" ? "is tied to the target by a formula" : SUSPICIONS[code]}, so it is not among the features.`,
      ...(code === "copies-target" && {
        action: { label: "Use it all the same", changes: changes([...value, String(column)], asked) },
      }),
    })),
    ...thatApply({
      unticked: leftOut(({ name }) => usual.includes(name), "by your choice"),
      "mostly-missing": leftOut(({ missing }) => missing * 2 >= rows, "for lack of a value in half the rows or more"),
      "many-levels": leftOut(
        ({ missing, levels }) => missing * 2 < rows && levels > MOST_LEVELS,
        `for having over ${MOST_LEVELS} categories`,
      ),
    }),
  ];
  return {
    features,
    decisions,
    cautions: resultWarnings(ofColumns.filter((warning) => !heeded.includes(warning))),
  };
}
