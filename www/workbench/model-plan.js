/** Turns the workbench's choices into requests that compare models. */
import { CONTROLS, NONE, isNumber, named, namesOf, offer, offerTarget, only } from "./choices.js";
import { offerFeatures, reserving } from "./features.js";
import { followUp } from "./follow-up.js";
import { hints, unusedRoles } from "./hints.js";
import { accountForRows } from "./rows.js";
import { fewerFolds, fitFolds, isTooManyFolds } from "./splitting.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Choices } from "./choices.js" */
/** @typedef {NonNullable<Awaited<ReturnType<typeof planModels>>["results"]>} Results */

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

/** @type {(suggestions: Engine.Suggestion[]) => string[]} */
const typesOf = (suggestions) => suggestions.map(({ model }) => model.type);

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
    groups: { ...offer(choices.groups, [NONE, ...others]), changes: reserving("groups") },
    time: {
      ...offer(choices.time, [NONE, ...namesOf(columns, isNumber)], columns.find(({ date }) => date)?.name),
      name: (/** @type {string} */ name) => (name === NONE ? "File order" : name),
    },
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
  const { features, warnings } = await offerFeatures(lab, source, table, {
    target: target.value,
    asked: choices,
    reserved: [named(roles.groups), used.folds],
  });

  const offered = (await lab.run("listModels", source, { target: target.value, features: features.value })).models;
  const asked = offered.filter(({ model }) => choices.models?.includes(model.type));
  const compared = asked.length > 0 ? asked : offered.filter(({ isUsual }) => isUsual);
  const families = typesOf(compared);
  const labelOf = (/** @type {string} */ type) =>
    offered.find(({ model }) => model.type === type)?.label ?? "The winner";
  const losses = kind === "number" ? ["squared", "absolute"] : ["misclassification", "log", "brier"];
  const loss = { ...offer(choices.loss, losses), name: CONTROLS.loss.name };
  const shown = { ...offer(choices.shown, ["", ...families]), name: labelOf };

  const firstTargets = await lab.run("columns", source, { names: [target.value], most: 1000 });
  warnings.push(...hints(table, target.value, firstTargets[target.value], features.value, used));
  warnings.push(...unusedRoles(choices, named(roles.groups), used));
  const balance = choices.balance && kind === "category" ? target.value : undefined;
  const common = {
    target: target.value,
    features: features.value,
    loss: /** @type {Engine.Loss} */ (loss.value),
    balance,
    seed,
    rng,
  };
  const models = compared.map(({ model }) => (model.type === "tree" ? { ...model, minSplit: choices.split } : model));
  const keep = /** @type {Engine.Extra[]} */ (choices.scheme === "loo" ? [] : ["splitTrainError"]);
  const validate = (/** @type {Engine.Scheme} */ scheme) =>
    lab.later("crossValidate", source, { ...common, scheme, models: [{ type: "baseline" }, ...models], keep });
  const selection = {
    columns: [target.value, ...features.value, ...Object.values(used).filter((name) => name !== undefined)],
    balance,
    seed,
    rng,
  };
  const wanted = schemeOf(choices, used);
  // Groups and tied times often limit the folds. Trying those first keeps the slider from showing a k that then fails.
  const mayNeedFewer = used.groups || used.time || isTooManyFolds(validate(wanted).error);
  const { fewer, refusal } = mayNeedFewer ? await fitFolds(lab, source, { ...selection, scheme: wanted }) : {};
  const scheme = fewer ?? wanted;
  const [main, splitting] = [validate(scheme), { ...selection, scheme }];
  const k = "k" in scheme ? scheme.k : choices.k;
  const width = columns
    .filter(({ name }) => features.value.includes(name))
    .reduce((sum, { levels }) => sum + Math.max(1, levels - 1), 0);
  const isDeep =
    choices.deep === "on" ||
    (choices.deep === "auto" && rows * width <= SMALL && (choices.scheme !== "loo" || !!used.groups));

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
  const results = main.result && {
    ...(await followUp(lab, source, { main: main.result, common, splitting, models, shown: shown.value, isDeep })),
    compared,
    rows: await accountForRows(lab, source, table, main.result, selection),
  };
  // Where fewer folds would not help, what still stands in the way is the thing to mend.
  const mainError = isTooManyFolds(main.error) ? (refusal ?? main.error) : main.error;
  const laterErrors = [results?.plan, results?.held, results?.pair].map((call) => call?.error);
  const nothingToUse = new Error(
    "There is no feature to predict from. Tick one, or set Task to Bootstrap a statistic.",
  );
  return {
    controls: only(
      {
        target,
        ...roles,
        k: fewer ? { value: k } : {},
        loss,
        features,
        shown,
        models: { values: typesOf(offered), value: families, name: labelOf },
      },
      // The slider has no stop for a single split.
      shownControls.filter((name) => name !== "k" || k > 1),
    ),
    warnings,
    notes: fewerFolds(scheme, choices.k),
    error: features.value.length === 0 ? nothingToUse : (mainError ?? laterErrors.find(Boolean)),
    results,
  };
}
