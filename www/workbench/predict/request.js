/** The reader's settings as a request for `assess`, and the engine's changes to a request as settings. */
import { AUTO, NONE, namesOf } from "../choices.js";
import { orDefault } from "../feature-control.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Settings } from "../../settings/settings.js" */
/** @import { Choices } from "../choices.js" */

/** @type {(hasClasses: boolean) => Engine.Loss[]} The first is the engine's default. */
export const lossesFor = (hasClasses) => (hasClasses ? ["log", "brier", "misclassification"] : ["squared", "absolute"]);

/**
 * Gives a setting's column, null for None, or undefined where it is left to the table or names no column.
 * @type {(table: Engine.Description, target: string) => (setting: string) => string | null | undefined}
 */
function columnReader({ columns }, target) {
  const names = new Set(namesOf(columns, ({ name }) => name !== target));
  return (setting) => (setting === NONE ? null : names.has(setting) ? setting : undefined);
}

/** @type {(choices: Choices, others: string[]) => string} */
export const foldColumn = ({ folds }, others) =>
  others.includes(folds) ? folds : (others.find((name) => /fold/i.test(name)) ?? others[0]);

/**
 * What settles the kind of task. Its plan says which of the other settings apply.
 * @type {(choices: Choices, table: Engine.Description, target: string) => Engine.AssessRequest}
 */
export function firstRequest(choices, table, target) {
  const { scheme: method, seed, rng } = choices;
  const column = columnReader(table, target);
  const isTime = table.columns.some(({ name, type }) => name === choices.time && type === "number");
  const time = isTime || choices.time === NONE ? column(choices.time) : undefined;
  const others = namesOf(table.columns, ({ name }) => name !== target);
  const places = choices.places?.filter(column);
  const shared = {
    target,
    seed,
    rng,
    counts: column(choices.counts),
    classes: choices.binary === "numbers" ? false : undefined,
    places: places?.length === 2 ? /** @type {[string, string]} */ (places) : undefined,
  };
  // Under Automatic, None is no denial: the questions share these two settings, and one must not make another unsafe.
  if (method === AUTO) return { ...shared, groups: column(choices.groups) ?? undefined, time: time ?? undefined };
  if (method === "rollingOrigin") return { ...shared, scheme: { method }, groups: column(choices.groups), time };
  const scheme = method === "custom" ? { method, column: foldColumn(choices, others) } : { method };
  return { ...shared, scheme, groups: column(choices.groups) ?? null };
}

/**
 * All the settings but the models, whose grids depend on the rest.
 * @param {Choices} choices
 * @param {Engine.Description} table
 * @param {Engine.AssessRequest} first
 * @param {Engine.AssessmentPlan} planned for that
 * @returns {Engine.AssessRequest}
 */
export function fullRequest(choices, table, first, { plan, classes }) {
  const column = columnReader(table, first.target);
  const known = (/** @type {string[] | null} */ names) => names?.filter(column) ?? undefined;
  const given = (/** @type {number | typeof AUTO} */ value) => (value === AUTO ? undefined : value);
  const hasClasses = classes.length > 0;
  const method = plan.scheme?.method;
  const isForecast = method === "rollingOrigin";
  const takesFolds = isForecast || method === "kfold";
  const scheme = {
    ...first.scheme,
    k: takesFolds ? given(choices.k) : undefined,
    repeats: method === "kfold" ? given(choices.repeats) : undefined,
    strata: choices.strata === first.target ? first.target : column(choices.strata),
    ...(plan.scheme?.test && { test: choices.test / 100 }),
    ...((method === "monteCarlo" || method === "bootstrap") && { repeats: choices.splits }),
  };
  const isInFileOrder = isForecast && choices.time === NONE;
  return {
    ...first,
    ...(choices.features
      ? { features: known(choices.features), include: choices.features.filter((name) => name === first.groups) }
      : { include: known(choices.with), exclude: known(choices.without) }),
    ...(isInFileOrder && { time: null }),
    ...(isForecast && {
      horizon: given(choices.horizon),
      seasons: choices.seasons?.map(Number),
      lags: choices.lags ? undefined : false,
    }),
    scheme: isInFileOrder
      ? { ...scheme, method }
      : Object.values(scheme).some((own) => own !== undefined)
        ? scheme
        : undefined,
    copies: { auto: undefined, together: true, apart: false }[choices.copies],
    loss: lossesFor(hasClasses).find((loss) => loss === choices.loss),
    positive: classes.includes(choices.value) ? choices.value : undefined,
    balance: (hasClasses && choices.balance) || undefined,
    missing: choices.missing === "drop" ? "drop" : undefined,
    effort: choices.effort === "full" ? "full" : undefined,
    ask: choices.settled ? Object.fromEntries(choices.settled.map((code) => [code, false])) : undefined,
  };
}

/**
 * The reader's line-up, if it is not the engine's.
 * @type {(choices: Choices, planned: Engine.AssessmentPlan) => Engine.Model[] | undefined}
 */
export function chosenModels({ models: names, split }, { kinds, plan }) {
  const ticked = kinds.filter(({ name }) => names?.includes(name)).flatMap(({ models }) => models);
  const models = ticked.length > 0 ? ticked : (plan.models ?? []);
  const hasOtherSplit = models.some((model) => model.type === "tree" && model.minSplit !== split);
  if (ticked.length === 0 && !hasOtherSplit) return undefined;
  return models.map((model) => (model.type === "tree" ? { ...model, minSplit: split } : model));
}

/**
 * @param {Partial<Engine.AssessRequest>} changes
 * @param {Choices} choices
 * @returns {Settings}
 */
export function settingsFor(changes, choices) {
  const { groups, time, counts, copies, include, exclude, scheme, seasons, classes } = changes;
  const leaving = [...(exclude ?? []), groups, counts];
  const stays = (/** @type {string} */ name) => !leaving.includes(name);
  const settings = {
    places: changes.places,
    lags: changes.lags,
    loss: changes.loss,
    missing: changes.missing,
    effort: changes.effort,
    seasons: seasons?.map(String),
    groups: groups === null ? NONE : groups,
    counts: counts === null ? NONE : counts,
    binary: classes === undefined ? undefined : classes ? "classes" : "numbers",
    copies: copies === undefined ? undefined : copies ? "together" : "apart",
    // With no scheme, a null time denies that the rows are a series.
    scheme: scheme?.method ?? (time === null ? "kfold" : undefined),
    time: time === null ? scheme && NONE : time,
    with: include ?? (choices.with?.every(stays) === false ? orDefault(choices.with.filter(stays)) : undefined),
    ...(choices.features ? exclude && { features: choices.features.filter(stays) } : { without: exclude }),
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}
