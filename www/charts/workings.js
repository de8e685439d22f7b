/** The tables of numbers behind the commonest charts. */
import { counted, modelName, range, significant } from "../text/format.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Working } from "../lessons/lesson.js" */

/** @type {(result: Engine.CrossValidateResult) => Working} */
export const candidateWorking = ({ candidates }) => ({
  head: ["candidate", "training error", "held-out error", "mean of folds", "SE"],
  rows: candidates.map((c) => [modelName(c.model), c.splitTrainError ?? c.trainError, c.error, c.meanOfFolds, c.se]),
});

/** @type {(summary: Engine.Summary, names: string[]) => Working} */
export function binWorking({ edges, series }, names) {
  const bins = edges.slice(1).map((edge, bin) => [edges[bin], edge, ...series.map(({ counts }) => counts[bin])]);
  const outside = series.map(({ outside }) => outside);
  const notes = series.map(
    ({ size, mean, sd }, i) =>
      `${names[i]}: ${counted(size, "value")}, mean ${significant(mean)}${sd === null ? "" : `, SD ${significant(sd)}`}.`,
  );
  return {
    head: ["from", "to", ...names],
    rows: outside.some((count) => count > 0) ? [...bins, ["off the scale", "", ...outside]] : bins,
    note: notes.join(" "),
  };
}

/** @type {(names: string[], series: unknown[][]) => Working} Lists side by side, numbered from 1. */
export const listWorking = (names, series) => ({
  head: names,
  rows: range(1, Math.max(...series.map(({ length }) => length))).map((number) => [
    number,
    ...series.map((values) => values[number - 1]),
  ]),
});
