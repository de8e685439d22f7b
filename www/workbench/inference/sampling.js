/** The settings that say how the rows were sampled: as a request's fields, as controls, and as the engine would change them. */
import { AUTO, CONTROLS, NONE, isNumber, namesOf, offer } from "../choices.js";
import { reserving } from "../feature-control.js";
import { choosingGroups, offerTime } from "../structure-controls.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Settings } from "../../settings/settings.js" */
/** @import { Choices, Offers } from "../choices.js" */
/** @typedef {Omit<Engine.EstimateRequest, "statistic" | "against" | "classes">} Sampling */

/**
 * @param {Choices} choices
 * @param {Engine.Description} table
 * @param {(string | undefined)[]} compared the columns that can have no other role
 * @returns {Sampling}
 */
export function samplingOf(choices, { columns }, compared) {
  const others = columns.filter(({ name }) => !compared.includes(name));
  /** @type {(setting: string, names: string[]) => string | null | undefined} */
  const column = (setting, names) => (setting === NONE ? null : names.includes(setting) ? setting : undefined);
  const groups = column(choices.groups, namesOf(others));
  const [time, counts, weights] = [choices.time, choices.counts, choices.weights].map((setting) =>
    column(setting, namesOf(others, isNumber)),
  );
  const dependence = {
    // None is no denial here: the questions share these two settings, and one must not make another unsafe.
    auto: { groups: groups ?? undefined, time: time ?? undefined },
    rows: { groups: groups ?? null, series: false },
    blocks: { series: true, time },
  };
  return {
    ...dependence[choices.dependence],
    copies: { auto: undefined, together: true, apart: false }[choices.copies],
    counts,
    weights: weights ?? undefined,
    level: choices.level / 100,
    repeats: choices.resamples === AUTO ? undefined : choices.resamples,
    seed: choices.seed,
    rng: choices.rng,
  };
}

/**
 * @param {Choices} choices
 * @param {Engine.Description} table
 * @param {(string | undefined)[]} compared
 * @param {Sampling} plan the engine's, or else the request
 * @returns {{ offers: Offers, shown: (string | false)[] }}
 */
export function samplingControls(choices, { columns }, compared, plan) {
  const others = columns.filter(({ name }) => !compared.includes(name));
  /** @type {(role: "counts" | "weights") => Offers["counts"]} */
  const ofNumbers = (role) => ({
    ...offer(plan[role] ?? NONE, [NONE, ...namesOf(others, isNumber)]),
    changes: reserving(role),
  });
  const stops = /** @type {number[]} */ (CONTROLS.resamples.values).filter(Number);
  const repeats = plan.repeats ?? 2000;
  const offers = {
    groups: {
      ...offer(plan.groups ?? NONE, [NONE, ...namesOf(others)]),
      changes: choosingGroups({ dependence: "rows" }),
    },
    time: {
      ...offerTime({ ...choices, time: plan.time ?? NONE }, others, NONE),
      changes: (/** @type {string} */ time) => ({ time, dependence: "blocks" }),
    },
    counts: ofNumbers("counts"),
    weights: ofNumbers("weights"),
    // The engine's choice need not be a stop.
    resamples: {
      values: [...new Set([...stops, repeats])].sort((a, b) => a - b),
      value: repeats,
      changes: (/** @type {number} */ count) => ({ resamples: stops.includes(count) ? count : AUTO }),
    },
  };
  const hasCopies = plan.copies || choices.copies !== AUTO;
  return {
    offers,
    shown: [
      "dependence",
      plan.series ? "time" : "groups",
      "counts",
      "weights",
      hasCopies && "copies",
      "resamples",
      "level",
      "seed",
      "rng",
    ],
  };
}

/** @type {(changes: Engine.Notice["changes"]) => Settings} */
export function settingsFor({ groups, series, time, counts, weights, copies, classes, categories, of }) {
  const settings = {
    dependence: series ? "blocks" : groups === undefined ? undefined : "rows",
    groups: groups === null ? NONE : groups,
    time: time === null ? NONE : time,
    counts: counts === null ? NONE : counts,
    copies: copies === undefined ? undefined : copies ? "together" : "apart",
    binary: classes === undefined ? undefined : classes ? "classes" : "numbers",
    codes: categories === undefined ? undefined : "amounts",
    weights,
    of,
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}
