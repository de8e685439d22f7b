/** "How sure is this number?": puts the reader's settings to the engine's `estimate`. */
import { numberIn } from "../../settings/settings.js";
import { isNumber, namesOf, offer, offerTarget, only } from "../choices.js";
import { ask, outcomeOf, rowsOf } from "../inference/ask.js";
import { estimateCode } from "../inference/code/index.js";
import { samplingControls, samplingOf } from "../inference/sampling.js";
import { distinctValues } from "../values.js";
import { coefficientsView } from "./coefficients.js";
import { offerRegression } from "./regression.js";
import { statisticView } from "./view.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Choices } from "../choices.js" */

const TOO_FEW =
  "This table has too few suitable columns for that statistic. Choose another, or correct a column's type.";

/** @type {(choices: Choices) => boolean} */
const isRegression = ({ statistic }) => statistic === "coefficients" || statistic === "prediction";

/** @type {(choices: Choices) => (column: Engine.ColumnDescription) => boolean} */
const suits = (choices) => (column) =>
  isNumber(column) ||
  choices.statistic === "proportion" ||
  (isRegression(choices) && choices.binary === "classes" && column.levels === 2);

/** @type {(choices: Choices, rest: Engine.ColumnDescription[]) => ReturnType<typeof offer>} The second column. */
function offerOther({ statistic, other }, rest) {
  if (statistic !== "difference") return offer(other, namesOf(rest, isNumber));
  const groupings = namesOf(rest, ({ levels }) => levels === 0 || levels === 2);
  return offer(other, groupings, rest.find(({ levels }) => levels === 2)?.name);
}

/**
 * @param {Choices} choices
 * @param {{ column: string, other: string, cell: unknown }} chosen
 * @returns {[object, string[]]} its options, and its further controls
 */
function optionsOf({ statistic, quantile }, { column, other, cell }) {
  /** @type {Record<string, [object, string[]]>} */
  const kinds = {
    quantile: [{ column, p: quantile }, ["quantile"]],
    proportion: [{ column, value: cell }, ["value"]],
    difference: [{ column, by: other }, ["other"]],
    correlation: [{ x: column, y: other }, ["other"]],
    portfolio: [{ x: column, y: other }, ["other"]],
  };
  return kinds[statistic] ?? [{ column }, []];
}

/** @type {(setting: import("../outcome.js").Setting) => Promise<import("../outcome.js").Plan>} */
export async function planStatistic(setting) {
  const { choices, lab, source, table } = setting;
  const { statistic: type } = choices;
  const target = offerTarget(choices, table, namesOf(table.columns, suits(choices)));
  const column = target.value ?? "";
  const other = offerOther(
    choices,
    table.columns.filter(({ name }) => name !== column),
  );
  const cells = type === "proportion" && column ? await distinctValues(lab, source, column) : [];
  const value = offer(choices.value, cells.map(String));
  const cell = cells.find((own) => String(own) === value.value);
  const [options, further] = optionsOf(choices, { column, other: other.value, cell });
  const compared = [column, ...(further.includes("other") ? [other.value] : [])];
  const sampling = samplingOf(choices, table, compared);
  const isPossible = compared.every(Boolean) && (type !== "proportion" || cells.length > 0);
  const regression = isRegression(choices) && isPossible ? await offerRegression(setting, column, sampling) : undefined;

  const request = {
    statistic: /** @type {Engine.Statistic} */ ({ type, ...(regression?.options ?? options) }),
    against: type === "coefficients" ? 0 : numberIn(choices.against),
    classes: regression && choices.binary === "numbers" ? false : undefined,
    ...sampling,
  };
  const call = isPossible
    ? ask(setting, "estimate", request)
    : { error: new Error(TOO_FEW), result: undefined, decisions: [] };
  const { result, error } = call;
  const { offers, shown } = samplingControls(choices, table, compared, result?.plan ?? sampling);
  const names = result?.terms.map(({ name }) => name) ?? [];
  const term = offer(choices.term, names, names[1] ?? names[0]);
  const plan = {
    controls: only(
      {
        target: { ...target, label: regression ? "Target" : "Column" },
        other: { ...other, label: type === "difference" ? "By" : "And" },
        ...{ value, term, ...offers },
        ...regression?.offers(/** @type {Engine.Statistic | undefined} */ (result?.plan.statistic)),
      },
      [
        ...["statistic", "target", ...further, ...shown, ...(regression?.shown ?? [])],
        type !== "coefficients" && "against",
        result?.plan.classes !== undefined && "binary",
      ],
    ),
    decisions: [...call.decisions, ...(regression?.decisions ?? [])],
    cautions: regression?.cautions ?? [],
    error,
  };
  if (!result) return { ...plan, outcome: undefined };
  const rows = await rowsOf(setting, result, [...compared, ...(regression?.options.features ?? [])]);
  const own = type === "coefficients" ? coefficientsView(result, term.value) : statisticView(result);
  return {
    ...plan,
    outcome: outcomeOf(setting, { ...call, result }, { ...own, rows, code: estimateCode(setting, result) }),
  };
}
