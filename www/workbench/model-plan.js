/** Turns the workbench's choices into requests that compare models. */
import { assignments } from "../lessons/shared.js";
import { CONTROLS, NONE, isNumber, named, namesOf, offer, offerFeatures, offerTarget, only } from "./choices.js";
import { FAMILIES, usualFamilies } from "./families.js";
import { hints } from "./hints.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Choices } from "./choices.js" */

/** Tables up to this many cells get the dearer estimates without being asked. */
const SMALL = 30_000;
/** @type {Record<Choices["scheme"], string[]>} */
const SCHEME_CONTROLS = {
  kfold: ["k", "repeats", "strata", "groups"],
  holdout: ["test", "strata", "groups"],
  monteCarlo: ["test", "splits", "strata", "groups"],
  loo: ["groups"],
  bootstrap: ["splits", "strata", "groups"],
  rollingOrigin: ["k", "time"],
  custom: ["folds"],
};

/** @type {(choices: Choices, columns: Record<string, string | undefined>) => Engine.Scheme} */
function schemeOf({ scheme: method, k, repeats, test, splits }, { strata, groups, time, folds }) {
  const options = {
    kfold: { k, repeats, strata, groups },
    holdout: { test: test / 100, strata, groups },
    monteCarlo: { test: test / 100, repeats: splits, strata, groups },
    loo: { groups },
    bootstrap: { repeats: splits, strata, groups },
    rollingOrigin: { k, time },
    custom: { column: folds },
  };
  return /** @type {Engine.Scheme} */ ({ method, ...options[method] });
}

/**
 * @param {Choices} choices
 * @param {import("../engine/session.js").Session} lab
 * @param {import("../engine/sources.js").Source} source
 * @param {Engine.Description} table
 */
export async function planModels(choices, lab, source, table) {
  const { columns, rows } = table;
  const { seed, rng } = choices;
  const target = offerTarget(choices, table, namesOf(columns));
  const kind = columns.find(({ name }) => name === target.value)?.type ?? "number";
  const others = namesOf(columns, ({ name }) => name !== target.value);
  // The other streams have a counterpart only for stratified k-fold by class, in Python.
  const canStratify = rng === "default" || (rng === "python" && kind === "category" && choices.scheme === "kfold");
  const roles = {
    strata: offer(
      choices.strata,
      [NONE, ...namesOf(columns)],
      canStratify && (kind === "category" || rows >= 30) ? target.value : NONE,
    ),
    groups: offer(choices.groups, [NONE, ...others]),
    time: offer(choices.time, [NONE, ...namesOf(columns, isNumber)], columns.find(({ date }) => date)?.name),
    folds: offer(
      choices.folds,
      others,
      others.find((name) => /fold/i.test(name)),
    ),
  };
  const used = Object.fromEntries(
    Object.entries(roles)
      .filter(([name]) => SCHEME_CONTROLS[choices.scheme].includes(name))
      .map(([name, role]) => [name, named(role)]),
  );
  const { features, warnings } = await offerFeatures(lab, source, table, {
    target: target.value,
    asked: choices.features,
    reserved: [named(roles.groups), used.folds],
  });

  const chosen = columns.filter(({ name }) => features.value.includes(name));
  const shape = {
    rows,
    numeric: namesOf(chosen, isNumber),
    width: chosen.reduce((width, { levels }) => width + Math.max(1, levels - 1), 0),
    split: choices.split,
  };
  const suitable = Object.keys(FAMILIES).filter(
    (name) =>
      (FAMILIES[name].target ?? kind) === kind && (name !== "spline" || (chosen.length === 1 && isNumber(chosen[0]))),
  );
  const asked = suitable.filter((name) => choices.models?.includes(name));
  const families = asked.length > 0 ? asked : usualFamilies(kind, shape);
  const losses = kind === "number" ? ["squared", "absolute"] : ["misclassification", "log", "brier"];
  const loss = { ...offer(choices.loss, losses), name: CONTROLS.loss.name };
  const shown = {
    ...offer(choices.shown, ["", ...families]),
    name: (/** @type {string} */ name) => FAMILIES[name]?.label ?? "The winner",
  };

  const k = Math.min(choices.k, choices.scheme === "kfold" ? rows : rows - 1);
  const scheme = schemeOf({ ...choices, k }, used);
  const firstTargets = await lab.run("columns", source, { names: [target.value], most: 1000 });
  warnings.push(...hints(table, target.value, firstTargets[target.value], features.value, used));
  const balance = choices.balance && kind === "category" ? target.value : undefined;
  const common = {
    target: target.value,
    features: features.value,
    loss: /** @type {Engine.Loss} */ (loss.value),
    balance,
    seed,
    rng,
  };
  const models = families.map((name) => FAMILIES[name].grid(shape));
  const keep = /** @type {Engine.Extra[]} */ (choices.scheme === "loo" ? [] : ["splitTrainError"]);
  const main = lab.later("crossValidate", source, {
    ...common,
    scheme,
    models: [{ type: "baseline" }, ...models],
    keep,
  });
  const splitting = { scheme, columns: [target.value, ...features.value], balance, seed, rng };
  const isDeep =
    choices.deep === "on" ||
    (choices.deep === "auto" && rows * shape.width <= SMALL && (choices.scheme !== "loo" || !!used.groups));

  const shownControls = [
    "task",
    "target",
    "scheme",
    ...SCHEME_CONTROLS[choices.scheme],
    "loss",
    "features",
    "models",
    "shown",
    "deep",
    "seed",
    "rng",
  ];
  if (kind === "category") shownControls.push("balance");
  if (families.includes("tree")) shownControls.push("split");
  const results =
    main.result &&
    followUp(lab, source, {
      main: main.result,
      common,
      splitting,
      models,
      used,
      shown: shown.value,
      isDeep,
      groupCount: columns.find(({ name }) => name === used.groups)?.levels || 6,
    });
  const laterErrors = [results?.plan, results?.held, results?.pair].map((call) => call?.error);
  const nothingToUse = new Error(
    "There is no feature to predict from. Tick one, or set Task to Bootstrap a statistic.",
  );
  return {
    controls: only(
      {
        target,
        ...roles,
        k: { value: Math.max(2, k) },
        loss,
        features,
        shown,
        models: { values: suitable, value: families, name: (name) => FAMILIES[name].label },
      },
      shownControls,
    ),
    warnings,
    error: features.value.length === 0 ? nothingToUse : (main.error ?? laterErrors.find(Boolean)),
    results,
  };
}

/**
 * The calls that depend on which candidates won.
 * @param {import("../engine/session.js").Session} lab
 * @param {import("../engine/sources.js").Source} source
 * @param {{ main: Engine.CrossValidateResult, common: Omit<Engine.CrossValidateRequest, "models" | "scheme">, splitting: Engine.SplitRequest,
 *   models: Engine.Model[], used: Record<string, string | undefined>, shown: string, isDeep: boolean, groupCount: number }} plan
 */
function followUp(lab, source, { main, common, splitting, models, used, shown, isDeep, groupCount }) {
  const byError = main.candidates.toSorted((a, b) => (a.error ?? Infinity) - (b.error ?? Infinity));
  const ranking = byError.filter(({ model }, i) => byError.findIndex((other) => other.model.type === model.type) === i);
  const [winner, runnerUp] = ranking;
  const closer =
    ranking.find(({ model }) => model.type === (shown || winner.model.type) && model.type !== "baseline") ?? runnerUp;
  const { scheme } = splitting;
  const isOrdered = scheme.method === "rollingOrigin";
  const groups = used.groups ?? used.folds;
  // An outer training set is sure of about half the groups, or of all but one if each split holds out one.
  const mostInnerFolds = !groups
    ? Math.floor(main.rows / 3)
    : scheme.method === "loo" || scheme.method === "custom"
      ? main.testSizes.length - 1
      : Math.floor(groupCount / 2);
  /** @type {Engine.Scheme} */
  const inner = isOrdered
    ? { ...scheme, k: 3 }
    : { method: "kfold", k: Math.max(2, Math.min(5, mostInnerFolds)), strata: used.strata, groups };
  const plain = { ...common, rng: /** @type {const} */ ("default") };
  return {
    main,
    ranking,
    closer,
    isOrdered,
    folds: assignments(lab, source, splitting),
    plan: lab.later("describeSplits", source, {
      ...splitting,
      splits: 50,
      by: main.classes.length === 2 ? common.target : undefined,
    }),
    held: lab.later("crossValidate", source, { ...common, scheme, models: [closer.model], keep: ["predictions"] }),
    pair: lab.later("compare", source, { ...common, scheme, models: [winner.model, runnerUp.model] }),
    nested: isDeep
      ? lab.later("crossValidate", source, {
          ...common,
          scheme,
          models: [{ type: "tuned", models: [{ type: "baseline" }, ...models], scheme: inner }],
        })
      : undefined,
    // Resampling rows would ignore their order in time.
    bagged:
      isDeep && !isOrdered
        ? lab.later("bootstrapError", source, {
            ...(groups ? plain : common),
            models: [winner.model],
            repeats: 50,
            groups,
          })
        : undefined,
  };
}
