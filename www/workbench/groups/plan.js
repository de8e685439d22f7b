/** "Do these groups differ?": puts the reader's settings to the engine's `compareGroups`, or for pairs to its `estimate`. */
import { CONTROLS, isNumber, namesOf, offer, only } from "../choices.js";
import { orDefault } from "../feature-control.js";
import { ask, outcomeOf, rowsOf } from "../inference/ask.js";
import { comparisonCode, estimateCode } from "../inference/code/index.js";
import { samplingControls, samplingOf } from "../inference/sampling.js";
import { thatApply } from "../outcome.js";
import { dateText, distinctValues } from "../values.js";
import { MOST_ARMS, armsOfTrial, beforeAndAfter, groupings, offerBy, usualOutcome } from "./columns.js";
import { armsFigure, pairsView } from "./piles.js";
import { groupsView } from "./view.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Offers } from "../choices.js" */
/** @import { Setting } from "../outcome.js" */
/** @import { Plan } from "../outcome.js" */
/** @import { Value } from "../values.js" */
/**
 * @typedef {object} Opening What is settled before the kind of comparison.
 * @property {string} column
 * @property {Value[]} values its distinct ones
 * @property {Engine.ColumnDescription[]} rest
 * @property {ReturnType<typeof beforeAndAfter>} twice
 * @property {Offers} offers
 */

const NO_ARMS = `This table has no column of groups: one with 2 to ${MOST_ARMS} values that recur. To compare two columns row by row, set Compare to Pairs.`;

/** @type {(message: string) => { error: Error, result: undefined, decisions: [] }} */
const refusal = (message) => ({ error: new Error(message), result: undefined, decisions: [] });

/** @type {(setting: Setting) => Promise<Plan>} */
export async function planGroups(setting) {
  const { choices, lab, source, table } = setting;
  const twice = beforeAndAfter(table.columns);
  const eligible = namesOf(table.columns, ({ date }) => !date);
  const sizes = await groupings(setting);
  const usual = twice?.later ?? (await usualOutcome(setting, eligible, sizes));
  const target = offer(choices.target, eligible, usual);
  const column = target.value ?? "";
  const rest = table.columns.filter(({ name }) => name !== column);
  const values = column ? await distinctValues(lab, source, column) : [];
  sizes.delete(column);
  const hasNumbers = typeof values[0] === "number";
  const ways = [
    ...(hasNumbers ? ["mean", "median", "paired"] : []),
    ...(values.length <= MOST_ARMS || !hasNumbers ? ["proportion"] : []),
  ];
  const opensAsPairs = column === twice?.later && !armsOfTrial(sizes) && [twice.earlier, ""].includes(choices.other);
  const way = offer(choices.of, ways, opensAsPairs ? "paired" : values.length === 2 ? "proportion" : ways[0]);
  const offers = { of: { ...way, name: CONTROLS.of.name }, target: { ...target, label: "Of" } };
  const opening = { column, values, rest, twice: column === twice?.later ? twice : undefined, offers };
  // An earlier measurement with few values is no column of arms.
  if (opening.twice) sizes.delete(opening.twice.earlier);
  return way.value === "paired" ? planPairs(setting, opening) : planArms(setting, opening, sizes);
}

/** @type {(setting: Setting, opening: Opening) => Promise<Plan>} */
async function planPairs(setting, { column, rest, twice, offers }) {
  const { choices, table } = setting;
  const other = offer(choices.other, namesOf(rest, isNumber), twice?.earlier);
  const compared = [column, other.value];
  const sampling = samplingOf(choices, table, compared);
  const request = {
    statistic: /** @type {const} */ ({ type: "paired", x: column, y: other.value }),
    against: 0,
    ...sampling,
  };
  const call = other.value ? ask(setting, "estimate", request) : refusal("Pairs need a second column of numbers.");
  const { result, error, decisions } = call;
  const own = samplingControls(choices, table, compared, result?.plan ?? sampling);
  const controls = only({ ...offers, other: { ...other, label: "Paired with" }, ...own.offers }, [
    "of",
    "target",
    !!other.value && "other",
    ...own.shown,
  ]);
  const plan = { controls, decisions, cautions: [], error };
  if (!result) return { ...plan, outcome: undefined };
  const view = {
    ...(await pairsView(setting, result, compared)),
    rows: await rowsOf(setting, result, compared),
    code: estimateCode(setting, result),
  };
  return { ...plan, outcome: outcomeOf(setting, { ...call, result }, view) };
}

/** @type {(setting: Setting, opening: Opening, sizes: Map<string, number>) => Promise<Plan>} */
async function planArms(setting, { column, values, rest, twice, offers }, sizes) {
  const { choices, lab, source, table } = setting;
  const of = /** @type {Engine.GroupSummary} */ (offers.of?.value);
  const other = offerBy(choices.other, sizes, table.rows);
  const by = other.value;
  const value = offer(choices.value, values.map(String), String(values.at(-1)));
  const levels = by ? await distinctValues(lab, source, by) : [];
  const covariates = of === "median" ? [] : namesOf(rest, ({ name }) => name !== by);
  const adjust = covariates.filter((name) => choices.adjust?.includes(name));
  // With both signs, the reference's value may be as near 0 as can be.
  const allowsRatio = of === "proportion" || Number(values[0]) >= 0;
  const sampling = samplingOf(choices, table, [column, by]);
  const request = {
    ...{ column, by, of, adjust },
    categories: choices.codes === "amounts" ? [] : undefined,
    value: of === "proportion" ? values.find((own) => String(own) === value.value) : undefined,
    reference: levels.find((level) => String(level) === choices.reference),
    ratio: allowsRatio && choices.effect === "ratio",
    ...sampling,
  };
  const call =
    values.length === 0
      ? refusal("Choose a column that has values.")
      : by
        ? ask(setting, "compareGroups", request)
        : refusal(NO_ARMS);
  const { result, error, decisions } = call;

  const own = samplingControls(choices, table, [column, by], result?.plan ?? sampling);
  const name = rest.find((column) => column.name === by)?.date ? dateText : String;
  const reference = offer(String(result?.plan.reference ?? choices.reference), levels.map(String));
  const arm = offer(choices.arm, result?.contrasts.map(({ level }) => String(level)) ?? []);
  const controls = only(
    {
      ...offers,
      value: { ...value, label: "Being" },
      other: { ...other, label: "By" },
      reference: { ...reference, name, label: "Against" },
      arm: { ...arm, name },
      adjust: {
        values: covariates.filter((name) => name !== result?.plan.counts),
        value: adjust,
        changes: (/** @type {string[]} */ names) => ({ adjust: orDefault(names) }),
      },
      ...own.offers,
    },
    [
      ...["of", "target", sizes.size > 0 && "other", of === "proportion" && "value", ...own.shown],
      !!result?.plan.categories && "codes",
      ...(by ? ["reference", allowsRatio && "effect", covariates.length > 0 && "adjust"] : []),
    ],
  );
  const cautions = thatApply({
    "adjust-unused":
      of === "median" &&
      !!choices.adjust &&
      "Medians are compared as they are, without what you chose under Allow for.",
  });
  const hint = thatApply({
    baseline: twice &&
      of === "mean" &&
      !adjust.includes(twice.earlier) && {
        message: `"${twice.earlier}" reads like an earlier "${column}". Allowing for a baseline usually gives a sharper and fairer answer.`,
        action: { label: `Allow for "${twice.earlier}"`, changes: { adjust: [...adjust, twice.earlier] } },
      },
  });
  const plan = { controls, decisions: [...decisions, ...hint], cautions, error };
  if (!result) return { ...plan, outcome: undefined };
  const view = {
    ...groupsView(result, arm.value, await armsFigure(setting, result)),
    code: comparisonCode(setting, result),
    rows: await rowsOf(setting, result, [column, by, ...adjust]),
  };
  return { ...plan, outcome: outcomeOf(setting, { ...call, result }, view) };
}
