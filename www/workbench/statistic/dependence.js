/** What a bootstrap draws: single rows, whole groups, or blocks of a series. */
import { AUTO, NONE, named, namesOf, offer } from "../choices.js";
import { isEngineError } from "../failures.js";
import { choosingGroups, offerTime } from "../structure-controls.js";
import { structureOf } from "../structure.js";
import { cellsOf } from "../values.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Source } from "../../engine/sources.js" */
/** @import { Choices } from "../choices.js" */
/** @import { Outcome } from "../outcome.js" */
/** @typedef {Awaited<ReturnType<typeof offerDependence>>} Dependence */

/**
 * One of no length would claim a certainty that ties only mimic.
 * @type {(term: Engine.Term) => [number, number] | null}
 */
export const intervalOf = ({ bca, percentile }) => [bca, percentile].find((ends) => ends && ends[0] < ends[1]) ?? null;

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
  const groups = offer(
    isAuto ? choices.groups.trim() : choices.groups,
    [NONE, ...others],
    (isAuto && subjects?.column) || NONE,
  );
  const time = offerTime(choices, table.columns, series?.column);
  const hasBlocks = choices.dependence === "blocks" || (isAuto && !!series && !named(groups));
  return {
    series,
    subjects,
    hasBlocks,
    groups: hasBlocks ? undefined : named(groups),
    time: hasBlocks ? named(time) : undefined,
    // Two groups are resampled apart, so that each keeps its size.
    strata: choices.rng === "default" ? by : undefined,
    offers: { groups: { ...groups, changes: choosingGroups({ dependence: "rows" }) }, time },
    shown: ["dependence", hasBlocks ? "time" : "groups", "resamples", "level", "seed", "rng"],
  };
}

/**
 * The bootstrap, and what single rows would have given where the data ruled them out.
 * @param {Choices} choices
 * @param {Session} lab
 * @param {Source} source
 * @param {{ statistic: Engine.Statistic, dependence: Dependence }} wanted
 */
export function resample({ resamples, level, seed, rng }, lab, source, { statistic, dependence }) {
  const { hasBlocks, groups, time, strata, series, subjects } = dependence;
  const request = { statistic, repeats: resamples, level: level / 100, seed, rng };
  const draw = (/** @type {Partial<Engine.BootstrapRequest>} */ how) =>
    lab.later("bootstrap", source, { ...request, ...how }, true);
  const byRow = () => draw({ strata });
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

/**
 * Until the last resample, it only shows the way.
 * @type {(outcome: Outcome, isOver: boolean | undefined) => Outcome}
 */
export const provisional = (outcome, isOver) =>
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
 * How many things a resample draws from these rows.
 * @type {(lab: Session, source: Source, dependence: Dependence, rows: number[]) => Promise<number>}
 */
export async function unitsAmong(lab, source, { groups }, rows) {
  if (!groups) return rows.length;
  const cells = await cellsOf(lab, source, groups);
  return new Set(rows.map((row) => cells[row])).size;
}
