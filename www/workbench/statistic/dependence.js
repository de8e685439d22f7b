/** What a bootstrap draws: single rows, whole groups, or blocks of a series. */
import { counted, percent, span } from "../../format.js";
import { AUTO, NONE, isNumber, named, namesOf, offer } from "../choices.js";
import { isEngineError } from "../failures.js";
import { reserving } from "../features.js";
import { thatApply } from "../outcome.js";
import { paragraph } from "../phrases.js";
import { seriesFinding, structureOf, subjectsFinding } from "../structure.js";
import { resultWarnings } from "../wording.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Source } from "../../engine/sources.js" */
/** @import { Choices } from "../choices.js" */
/** @import { Outcome } from "../outcome.js" */
/** @typedef {Awaited<ReturnType<typeof offerDependence>>} Dependence */

/** Beyond this correlation from one row to the next, even blocks give too narrow an interval. */
const WANDERING = 0.85;

/** @type {(term: Engine.Term) => [number, number] | null} */
export const intervalOf = (term) => term.bca ?? term.percentile;

/**
 * @param {Choices} choices
 * @param {Session} lab
 * @param {Source} source
 * @param {Engine.Description} table
 * @param {{ column: string, by?: string }} measured `by` marks the groups that are compared, which are not subjects
 */
export async function offerDependence(choices, lab, source, table, { column, by }) {
  const found = column ? await structureOf(lab, source, table, column) : {};
  const { series } = found;
  const subjects = found.subjects?.column === by ? undefined : found.subjects;
  const isAuto = choices.dependence === AUTO;
  const others = namesOf(table.columns, ({ name }) => name !== column);
  const groups = offer(choices.groups, [NONE, ...others], (isAuto && subjects?.column) || NONE);
  const time = offer(choices.time, [NONE, ...namesOf(table.columns, isNumber)], series?.column ?? NONE);
  const hasBlocks = choices.dependence === "blocks" || (isAuto && !!series && !named(groups));
  return {
    series,
    subjects,
    hasBlocks,
    groups: hasBlocks ? undefined : named(groups),
    time: hasBlocks ? named(time) : undefined,
    offers: {
      groups: { ...groups, changes: reserving("groups") },
      time: { ...time, name: (/** @type {string} */ name) => (name === NONE ? "File order" : name) },
    },
    shown: ["dependence", hasBlocks ? "time" : "groups", "resamples", "level", "seed", "rng"],
  };
}

/**
 * The bootstrap, and what single rows would have given where the data ruled them out.
 * @param {Choices} choices
 * @param {Session} lab
 * @param {Source} source
 * @param {{ statistic: Engine.Statistic, by?: string, dependence: Dependence }} wanted
 */
export function resample({ resamples, level, seed, rng }, lab, source, { statistic, by, dependence }) {
  const { hasBlocks, groups, time, series, subjects } = dependence;
  const request = { statistic, repeats: resamples, level: level / 100, seed, rng };
  const draw = (/** @type {Partial<Engine.BootstrapRequest>} */ how) =>
    lab.later("bootstrap", source, { ...request, ...how }, true);
  // Two groups are resampled apart, so that each keeps its size.
  const byRow = () => draw({ strata: rng === "default" ? by : undefined });
  const byBlock = (/** @type {number | undefined} */ length) => draw({ block: { type: "stationary", length }, time });
  if (!hasBlocks && !groups) return { ...byRow(), naive: undefined };
  let call = groups ? draw({ groups }) : byBlock(undefined);
  // The usual rate of growth stands in for a length that would take too long to choose.
  if (isEngineError(call.error) && call.error.reason === "costly-block-length")
    call = byBlock(Math.ceil(Math.cbrt(Number(call.error.values.rows))));
  const isHeeded = hasBlocks ? !!series : groups === subjects?.column;
  const naive = isHeeded && call.isOver && call.result?.terms.length === 1 ? byRow() : undefined;
  return { ...call, naive: naive?.isOver ? naive.result : undefined };
}

/** @type {(outcome: Outcome, isOver: boolean | undefined) => Outcome} Until the last resample, it only shows the way. */
export const soFar = (outcome, isOver) =>
  isOver
    ? outcome
    : {
        ...outcome,
        detail: "This is not yet the answer. More resamples are being drawn…",
        estimate: undefined,
        cautions: [],
        report: undefined,
      };

/**
 * @param {Dependence} dependence
 * @param {Engine.BootstrapResult} result
 * @param {Engine.BootstrapResult | undefined} naive
 * @param {(value: number | null | undefined) => string} [write]
 */
export function dependenceNotices({ series, subjects, hasBlocks, groups }, result, naive, write) {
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
    reason === "flat-jackknife" || (code === "thin-evidence" && result.terms.length > 1 && "terms" in values);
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
            action: { label: "Resample blocks", changes: { dependence: "blocks" } },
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
        "wandering-series":
          hasBlocks &&
          Number(series?.values.correlation) > WANDERING &&
          "This series drifts or trends, and blocks assume that it does not. Even this interval is probably too narrow.",
      }),
      ...warnings.filter((warning) => !isAside(warning)),
    ],
    asides: warnings.filter(isAside),
  };
}

/** @type {(dependence: Dependence, result: Engine.BootstrapResult, request: { repeats: number, by?: string }) => string} For a report. */
export function bootstrapInWords({ hasBlocks, groups, time }, { terms, level, blockLength }, { repeats, by }) {
  const drawn = hasBlocks
    ? `stationary-bootstrap resamples (Politis and Romano, 1994) in ${time ? `order of "${time}"` : "the file's order"}, with a mean block length of ${Number(blockLength).toFixed(1)} rows`
    : `bootstrap resamples ${groups ? `of whole groups of "${groups}"` : by ? `of rows within each level of "${by}"` : "of rows"}`;
  const withBca = terms.filter(({ bca }) => bca).length;
  const bca = "bias-corrected and accelerated (BCa)";
  const method =
    withBca === 0 ? "percentile" : withBca === terms.length ? bca : `${bca} or, where that is undefined, percentile`;
  return `Standard errors and ${percent(level, 0)} intervals come from ${repeats.toLocaleString("en-US")} ${drawn}, by the ${method} method.`;
}
