/** What is said of how a bootstrap drew its rows. */
import { counted, percent, span } from "../../text/format.js";
import { NONE } from "../choices.js";
import { thatApply } from "../outcome.js";
import { paragraph } from "../phrases.js";
import { seriesFinding, subjectsFinding } from "../structure.js";
import { resultWarnings } from "../wording.js";
import { intervalOf } from "./dependence.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Dependence } from "./dependence.js" */

/** Beyond this correlation from one row to the next, even blocks give too narrow an interval. */
const WANDERING = 0.85;
const FEW_UNITS = 12;
const AS_SERIES = { label: "Resample as a series", changes: { dependence: "blocks" } };

/**
 * @param {import("./plan.js").Resampled} resampled
 * @param {(value: number | null | undefined) => string} [write]
 */
export function dependenceNotices({ dependence, result, naive, units }, write) {
  const { series, subjects, hasBlocks, groups } = dependence;
  const claim =
    naive && intervalOf(naive.terms[0]) && `Single rows would have given ${span(intervalOf(naive.terms[0]), write)}.`;
  const action = { label: "Resample single rows", changes: { dependence: "rows", groups: NONE } };
  const keepsSubjects = !!subjects && groups === subjects.column;
  const length = counted(Math.round(Number(result.blockLength)), "row");
  // The engine's own notice of alike neighbours would say the same again.
  const warnings = resultWarnings(result.warnings).filter(
    ({ code }) => code !== "autocorrelated" || !(series || subjects),
  );
  // A table of coefficients marks its own thin terms.
  const isAside = (/** @type {Engine.Warning} */ { code, reason, values }) =>
    ["flat-jackknife", "no-bca"].includes(reason) ||
    (code === "thin-evidence" && result.terms.length > 1 && "terms" in values);
  return {
    decisions: thatApply({
      "time-order": series &&
        hasBlocks && {
          column: series.column,
          message: paragraph(`${seriesFinding(series)}, so blocks of about ${length} were resampled.`, claim),
          action,
        },
      "repeated-measures": keepsSubjects && {
        column: groups,
        message: paragraph(`${subjectsFinding(subjects)}, so each "${groups}" was resampled whole.`, claim),
        action,
      },
    }),
    cautions: [
      ...thatApply({
        "time-order": series &&
          !hasBlocks &&
          !keepsSubjects && {
            column: series.column,
            message: `${seriesFinding(series)}, so this is probably surer than it should be.`,
            action: AS_SERIES,
          },
        "repeated-measures": subjects &&
          !keepsSubjects && {
            column: subjects.column,
            message: `${subjectsFinding(subjects)}, so they count for less than separate rows, and this may mislead.`,
            action: {
              label: `Resample each "${subjects.column}" whole`,
              changes: { dependence: "rows", groups: subjects.column },
            },
          },
        "few-units":
          units < FEW_UNITS &&
          `This rests on as few as ${groups ? `${counted(units, "value")} of "${groups}"` : counted(units, "row")}. From so few, the bootstrap's interval is too narrow.`,
        "no-spread":
          result.terms.length === 1 &&
          result.terms[0].estimate !== null &&
          !intervalOf(result.terms[0]) &&
          "There is no interval, because too many resamples give the very same value, or none. That does not make it certain.",
        "wandering-series":
          hasBlocks &&
          Number(series?.values.correlation) > WANDERING &&
          "This series drifts or trends, and blocks assume that it does not. Even this interval is probably too narrow.",
      }),
      ...warnings
        .filter((warning) => !isAside(warning))
        .map((warning) => (warning.code === "autocorrelated" ? { ...warning, action: AS_SERIES } : warning)),
    ],
    asides: warnings.filter(isAside),
  };
}

/** @type {(dependence: Dependence, result: Engine.BootstrapResult, repeats: number) => string} For a report. */
export function bootstrapInWords({ hasBlocks, groups, time, strata }, { terms, level, blockLength }, repeats) {
  const drawn = hasBlocks
    ? `stationary-bootstrap resamples (Politis and Romano, 1994) in ${time ? `order of "${time}"` : "the file's order"}, with a mean block length of ${Number(blockLength).toFixed(1)} rows`
    : `bootstrap resamples ${groups ? `of whole groups of "${groups}"` : strata ? `of rows within each level of "${strata}"` : "of rows"}`;
  const withBca = terms.filter(({ bca }) => bca).length;
  const bca = "bias-corrected and accelerated (BCa)";
  const method =
    withBca === 0 ? "percentile" : withBca === terms.length ? bca : `${bca} or, where that is undefined, percentile`;
  return `Standard errors and ${percent(level, 0)} intervals come from ${repeats.toLocaleString("en-US")} ${drawn}, by the ${method} method.`;
}
