/** Turns the workbench's choices into requests that compare models. */
import { CONTROLS, named, namesOf, offer, offerTarget, only } from "../choices.js";
import { offerFeatures } from "../features.js";
import { followUp } from "../comparison/calls.js";
import { structureHints, targetHints, unusedRoles } from "../hints.js";
import { accountForRows } from "../rows.js";
import { SCHEME_CONTROLS, offerRoles, schemeOf } from "./scheme-plan.js";
import { fewerFolds, fitFolds, isTooManyFolds } from "./splitting.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Source } from "../../engine/sources.js" */
/** @import { Choices } from "../choices.js" */
/** @typedef {NonNullable<Awaited<ReturnType<typeof planModels>>["results"]>} Results */

/** Tables up to this many cells get the dearer estimates without being asked. */
const SMALL = 30_000;

/** @type {(suggestions: Engine.Suggestion[]) => string[]} */
const typesOf = (suggestions) => suggestions.map(({ model }) => model.type);

/**
 * The models that suit the table, and those of them to compare: the user's, or else the usual ones.
 * @param {Choices} choices
 * @param {Session} lab
 * @param {Source} source
 * @param {Engine.ListModelsRequest} columns
 */
async function offerModels(choices, lab, source, columns) {
  const offered = (await lab.run("listModels", source, columns)).models;
  const asked = offered.filter(({ model }) => choices.models?.includes(model.type));
  const compared = asked.length > 0 ? asked : offered.filter(({ isUsual }) => isUsual);
  const labelOf = (/** @type {string} */ type) =>
    offered.find(({ model }) => model.type === type)?.label ?? "The winner";
  return { offered, compared, labelOf };
}

/** @type {(choices: Choices, table: Engine.Description, features: string[], groups: string | undefined) => boolean} */
function wantsDearEstimates({ deep, scheme }, { columns, rows }, features, groups) {
  if (deep !== "auto") return deep === "on";
  const width = columns
    .filter(({ name }) => features.includes(name))
    .reduce((sum, { levels }) => sum + Math.max(1, levels - 1), 0);
  return rows * width <= SMALL && (scheme !== "loo" || !!groups);
}

/** @type {(choices: Choices, plan: { kind: Engine.ColumnType, families: string[], k: number }) => string[]} */
function shownControls({ scheme }, { kind, families, k }) {
  // The slider has no stop for a single split.
  const ofScheme = SCHEME_CONTROLS[scheme].filter((name) => name !== "k" || k > 1);
  const names = ["task", "target", "scheme", ...ofScheme, "loss", "features", "models", "shown", "deep", "seed", "rng"];
  if (kind === "category") names.push("balance");
  if (families.includes("tree")) names.push("split");
  return names;
}

/**
 * @param {Choices} choices
 * @param {Session} lab
 * @param {Source} source
 * @param {Engine.Description} table
 */
export async function planModels(choices, lab, source, table) {
  const { columns } = table;
  const { seed, rng } = choices;
  const target = offerTarget(choices, table, namesOf(columns));
  const kind = columns.find(({ name }) => name === target.value)?.type ?? "number";
  const { roles, used } = offerRoles(choices, table, target.value, kind);
  const { features, warnings, structure } = await offerFeatures(lab, source, table, {
    target: target.value,
    asked: choices,
    reserved: [named(roles.groups), used.folds],
  });

  const { offered, compared, labelOf } = await offerModels(choices, lab, source, {
    target: target.value,
    features: features.value,
  });
  const families = typesOf(compared);
  const losses = kind === "number" ? ["squared", "absolute"] : ["misclassification", "log", "brier"];
  const loss = { ...offer(choices.loss, losses), name: CONTROLS.loss.name };
  const shown = { ...offer(choices.shown, ["", ...families]), name: labelOf };

  const firstTargets = await lab.run("columns", source, { names: [target.value], most: 1000 });
  warnings.push(...targetHints(target.value, firstTargets[target.value]), ...structureHints(structure, used));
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
  const main = validate(scheme);
  const splitting = { ...selection, scheme };
  const k = "k" in scheme ? scheme.k : choices.k;
  const isDeep = wantsDearEstimates(choices, table, features.value, used.groups);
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
      shownControls(choices, { kind, families, k }),
    ),
    warnings,
    notes: fewerFolds(scheme, choices.k),
    error: features.value.length === 0 ? nothingToUse : (mainError ?? laterErrors.find(Boolean)),
    results,
  };
}
