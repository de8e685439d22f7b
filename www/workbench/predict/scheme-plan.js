/** Turns the workbench's choices into a way of splitting. */
import { AUTO, CONTROLS, FOLDS, HORIZONS, NONE, ORIGINS, REPEATS, named, namesOf, offer } from "../choices.js";
import { reserving } from "../features.js";
import { choosingGroups, offerTime } from "../structure-controls.js";
import { fitFolds, refusalOf } from "./splitting.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Choices } from "../choices.js" */
/** @typedef {Choices & { scheme: Exclude<Choices["scheme"], "auto"> }} Resolved */

/** @type {Record<Resolved["scheme"], string[]>} */
export const SCHEME_CONTROLS = {
  kfold: ["k", "repeats", "strata", "groups"],
  holdout: ["test", "strata", "groups"],
  monteCarlo: ["test", "splits", "strata", "groups"],
  loo: ["groups"],
  bootstrap: ["splits", "strata", "groups"],
  rollingOrigin: ["k", "horizon", "time"],
  custom: ["folds"],
};

/**
 * Where the scheme is left to the table.
 * @type {(choices: Choices, structure: import("../structure.js").Structure) => Resolved}
 */
export function withSafeScheme(choices, { series, subjects }) {
  if (choices.scheme !== AUTO) return { ...choices, scheme: choices.scheme };
  const groups = choices.groups.trim() || (subjects?.column ?? NONE);
  if (groups === NONE && series)
    return { ...choices, scheme: "rollingOrigin", time: choices.time || (series.column ?? NONE) };
  return { ...choices, scheme: "kfold", groups };
}

/** @type {(choices: Choices, safe: Resolved) => import("../choices.js").Offers["scheme"]} */
export const offerScheme = (choices, safe) => ({
  name: (/** @type {Choices["scheme"]} */ name) =>
    name === AUTO && choices.scheme === AUTO
      ? `Automatic: ${CONTROLS.scheme.name?.(safe.scheme)}`
      : String(CONTROLS.scheme.name?.(name)),
  // The groups that were found must not slip away when another scheme is tried.
  changes: (scheme) => ({
    scheme,
    groups: safe.groups === NONE && choices.groups === "" ? "" : safe.groups,
    time: safe.time,
  }),
});

/** @type {(stops: number[], most: number) => number} The largest within reach, or else the first. */
const stopUpTo = (stops, most) => stops.findLast((stop) => stop > 0 && stop <= most) ?? stops[0];

/**
 * @param {Resolved} choices
 * @param {number} rows
 * @param {import("./effort.js").Effort} effort
 * @returns {{ k: number, repeats: number, horizon: number }}
 */
function sizesOf({ scheme, k, repeats, horizon }, rows, effort) {
  // The later half of a series is tested, so that every fit has the earlier half to learn from.
  const ahead = horizon === AUTO ? stopUpTo(HORIZONS, rows / 2 / Math.min(10, effort.mostOrigins)) : horizon;
  const origins = stopUpTo(ORIGINS, Math.min(effort.mostOrigins, rows / 2 / ahead));
  return {
    k: k !== AUTO ? k : scheme === "rollingOrigin" && ahead ? origins : effort.folds,
    repeats: repeats === AUTO ? stopUpTo(REPEATS, Math.min(10, effort.repeats)) : repeats,
    horizon: ahead,
  };
}

/**
 * @param {Resolved} choices
 * @param {ReturnType<typeof sizesOf>} counts
 * @param {Record<string, string | undefined>} columns
 * @returns {Engine.Scheme}
 */
function schemeOf({ scheme: method, test, splits }, { k, repeats, horizon }, { strata, groups, time, folds }) {
  const options = {
    kfold: { k, repeats, strata, groups },
    holdout: { test: test / 100, strata, groups },
    monteCarlo: { test: test / 100, repeats: splits, strata, groups },
    loo: { groups },
    bootstrap: { repeats: splits, strata, groups },
    rollingOrigin: { k, time, ...(horizon > 0 && { horizon }) },
    custom: { column: folds },
  };
  return /** @type {Engine.Scheme} */ ({ method, ...options[method] });
}

/**
 * The scheme nearest to the choices that the table allows, with its sliders as they then stand.
 * @param {Resolved} choices
 * @param {(scheme: Engine.Scheme) => Parameters<typeof fitFolds>} trial
 * @param {{ rows: number, effort: import("./effort.js").Effort, used: Record<string, string | undefined> }} table
 */
export async function fitScheme(choices, trial, { rows, effort, used }) {
  let counts = sizesOf(choices, rows, effort);
  const hasHorizon = choices.scheme === "rollingOrigin" && counts.horizon > 0;
  // Rows with the same time stay together, so they may outnumber the horizon.
  if (hasHorizon && choices.horizon === AUTO && (await refusalOf(...trial(schemeOf(choices, counts, used)))))
    counts = sizesOf({ ...choices, horizon: 0 }, rows, effort);
  const wanted = schemeOf(choices, counts, used);
  const { fewer, refusal } = await fitFolds(...trial(wanted));
  const scheme = fewer ?? wanted;
  const k = "k" in scheme ? scheme.k : counts.k;
  return {
    scheme,
    refusal,
    sliders: {
      k: { values: hasHorizon || k > Math.max(...FOLDS) ? ORIGINS : FOLDS, value: k },
      repeats: { values: REPEATS, value: counts.repeats },
      horizon: {
        values: HORIZONS.filter((stop) => stop <= rows / 4 || stop === counts.horizon),
        value: counts.horizon,
      },
    },
  };
}

/**
 * Offers columns as strata, groups, time and folds. `used` names those that the chosen scheme takes.
 * @param {Resolved} choices
 * @param {Engine.Description} table
 * @param {string} target
 * @param {Engine.ColumnType} kind the target's
 */
export function offerRoles(choices, { columns }, target, kind) {
  const { rng } = choices;
  const others = namesOf(columns, ({ name }) => name !== target);
  // The other streams have a counterpart only for stratified k-fold by class, in Python.
  const canStratify = rng === "default" || (rng === "python" && kind === "category" && choices.scheme === "kfold");
  // Folds that are alike in a numeric target have alike errors, which would make the error's range too narrow.
  const wantsStrata = kind === "category";
  const roles = {
    strata: offer(choices.strata, [NONE, ...namesOf(columns)], canStratify && wantsStrata ? target : NONE),
    groups: { ...offer(choices.groups, [NONE, ...others]), changes: choosingGroups({ scheme: choices.scheme }) },
    time: offerTime(choices, columns, columns.find(({ date }) => date)?.name),
    folds: {
      ...offer(
        choices.folds,
        others,
        others.find((name) => /fold/i.test(name)),
      ),
      changes: reserving("folds"),
    },
  };
  const used = Object.fromEntries(
    Object.entries(roles)
      .filter(([name]) => SCHEME_CONTROLS[choices.scheme].includes(name))
      .map(([name, role]) => [name, named(role)]),
  );
  return { roles, used };
}
