/** The controls of "How well can I predict this?", showing what the engine's plan chose wherever the reader has not. */
import { AUTO, CONTROLS, FOLDS, HORIZONS, NONE, ORIGINS, REPEATS, namesOf, offer, only } from "../choices.js";
import { featureControl, reserving } from "../feature-control.js";
import { choosingGroups, offerTime } from "../structure-controls.js";
import { triedKinds } from "./kinds.js";
import { foldColumn, lossesFor } from "./request.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Choices, Offers } from "../choices.js" */

/** @type {Record<Engine.SplittingMethod, string[]>} */
const SCHEME_CONTROLS = {
  kfold: ["k", "repeats", "strata", "groups"],
  holdout: ["test", "strata", "groups"],
  monteCarlo: ["test", "splits", "strata", "groups"],
  loo: ["groups"],
  bootstrap: ["splits", "strata", "groups"],
  rollingOrigin: ["k", "horizon", "time", "groups", "lags"],
  custom: ["folds"],
};

/** @type {(stops: number[], value: number) => { values: number[], value: number }} The engine's choice need not be a stop. */
function sliderAt(stops, value) {
  const place = (/** @type {number} */ stop) => stop || Infinity;
  return { values: [...new Set([...stops, value])].sort((a, b) => place(a) - place(b)), value };
}

/**
 * @param {Choices} choices
 * @param {Engine.Description} table
 * @param {Engine.AssessRequest} plan
 * @param {Engine.SplittingMethod} method
 * @returns {Offers}
 */
function schemeOffers(choices, { columns, rows }, plan, method) {
  const others = namesOf(columns, ({ name }) => name !== plan.target);
  const { k = 5, repeats = 1, strata } = plan.scheme ?? {};
  const groups = plan.groups ?? NONE;
  const time = plan.time ?? NONE;
  return {
    scheme: {
      name: (/** @type {Choices["scheme"]} */ name) =>
        name === AUTO && choices.scheme === AUTO
          ? `Automatic: ${CONTROLS.scheme.name?.(method)}`
          : String(CONTROLS.scheme.name?.(name)),
      // The groups that were found must not slip away when another scheme is tried.
      changes: (scheme) => ({ scheme, ...(plan.groups && { groups }), ...(scheme === AUTO && { time: "" }) }),
    },
    k: sliderAt(method === "rollingOrigin" ? ORIGINS : FOLDS, k),
    repeats: sliderAt(REPEATS, repeats),
    horizon: sliderAt(
      HORIZONS.filter((stop) => stop <= rows / 4),
      choices.horizon === 0 ? 0 : (plan.horizon ?? 1),
    ),
    strata: offer(strata ?? NONE, [NONE, ...namesOf(columns)]),
    groups: { ...offer(groups, [NONE, ...others]), changes: choosingGroups({ scheme: method }) },
    time: offerTime({ ...choices, time }, columns, NONE),
    folds: { ...offer(foldColumn(choices, others), others), changes: reserving("folds") },
    counts: { ...offer(plan.counts ?? NONE, [NONE, ...others]), changes: reserving("counts") },
  };
}

/**
 * @param {Choices} choices
 * @param {Engine.Description} table
 * @param {object} found
 * @param {ReturnType<typeof offer>} found.target
 * @param {Engine.AssessRequest} found.request
 * @param {Engine.AssessmentPlan} [found.planned] absent if the table has no plan
 * @param {number[]} [found.seasons] those that the table shows
 * @param {Offers} [figures] the figures' own controls
 */
export function controlsOf(choices, table, { target, request, planned, seasons = [] }, figures = {}) {
  const { plan = request, classes = [], kinds = [], usualFeatures = [] } = planned ?? {};
  const method = plan.scheme?.method ?? "kfold";
  const hasClasses = classes.length > 0;
  const isComparison = choices.show === "comparison";
  const tried = triedKinds(kinds, plan).map(({ name }) => name);
  const labelOf = (/** @type {string} */ wanted) => kinds.find(({ name }) => name === wanted)?.label ?? "The winner";
  const notices = planned ? [...planned.decisions, ...planned.warnings, ...planned.overruled] : [];
  const concerns = (/** @type {string} */ code) => notices.some((notice) => notice.code === code);
  const others = namesOf(table.columns, ({ name }) => name !== target.value);
  const features = featureControl(choices, others, usualFeatures);
  const roles = [plan.groups, plan.counts, plan.scheme?.column];
  const shown = [
    ...["target", "scheme", "loss", "features", "missing", "show", "seed", "rng"],
    ...SCHEME_CONTROLS[method],
    ...(isComparison ? ["shown", "deep"] : ["effort"]),
    kinds.length > 0 && "models",
    hasClasses && "balance",
    hasClasses && !isComparison && "value",
    plan.classes !== undefined && "binary",
    tried.includes("tree") && "split",
    seasons.length > 0 && "seasons",
    (concerns("copied-rows") || choices.copies !== AUTO) && "copies",
    (concerns("possibly-weighted") || choices.counts !== "") && "counts",
  ];
  return only(
    {
      // A threshold suits only the class that it was set for, and an answer only its question.
      target: { ...target, label: "Predict", changes: (target) => ({ target, threshold: AUTO, settled: null }) },
      value: {
        ...offer(String(plan.positive), classes),
        label: "Looking for",
        changes: (value) => ({ value, threshold: AUTO }),
      },
      ...schemeOffers(choices, table, plan, method),
      loss: { ...offer(plan.loss ?? "", lossesFor(hasClasses)), name: CONTROLS.loss.name },
      features: {
        ...features,
        value: features.value.filter((name) => !roles.includes(name) || plan.include?.includes(name)),
      },
      seasons: {
        values: seasons.map(String),
        value: plan.seasons?.map(String),
        name: (/** @type {string} */ period) => `every ${period} steps`,
      },
      shown: { ...offer(choices.shown, ["", ...tried]), name: labelOf },
      models: { values: kinds.map(({ name }) => name), value: tried, name: labelOf },
      ...figures,
    },
    shown,
  );
}
