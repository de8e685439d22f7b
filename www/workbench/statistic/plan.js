/** "How sure is this number?": turns the choices into a request that bootstraps a statistic. */
import { isNumber, namesOf, offer, offerTarget, only } from "../choices.js";
import { offerFeatures } from "./features.js";
import { accountForRows } from "../rows.js";
import { readTarget } from "./target.js";
import { distinctValues } from "../values.js";
import { coefficientsOutcome } from "./coefficients.js";
import { offerDependence, resample, provisional, unitsAmong } from "./dependence.js";
import { statisticOutcome } from "./view.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Choices } from "../choices.js" */
/** @import { FileSource } from "../table/source.js" */
/**
 * @typedef {object} Resampled
 * @property {Choices} choices
 * @property {Session} lab
 * @property {Engine.BootstrapResult} result
 * @property {Engine.BootstrapResult | undefined} naive
 * @property {import("./dependence.js").Dependence} dependence
 * @property {string | undefined} by the column whose levels are compared
 * @property {import("../rows.js").Rows} rows
 * @property {number} units the rows or groups that are drawn from; of two arms, the lesser's
 */

/** @type {(choices: Choices, rest: Engine.ColumnDescription[]) => ReturnType<typeof offer>} The second column. */
function offerOther({ statistic, other }, rest) {
  if (statistic !== "difference") return offer(other, namesOf(rest, isNumber));
  const groupings = namesOf(rest, ({ levels }) => levels === 0 || levels === 2);
  return offer(other, groupings, rest.find(({ levels }) => levels === 2)?.name);
}

/** @type {(choices: Choices, texts: string[]) => ReturnType<typeof offer>} The value whose share is counted. */
function offerValue({ value }, texts) {
  const firstInOrder = texts.reduce((first, text) => (text < first ? text : first), texts[0]);
  return offer(value, texts, firstInOrder);
}

/**
 * @param {Choices} choices
 * @param {{ column: string, other: string, cell: unknown, features: string[] | undefined }} chosen
 */
function describeStatistic({ statistic: type, quantile }, { column, other, cell, features }) {
  /**
   * Each one's options, its further controls, and its name in a sentence.
   * @type {Record<string, [object, string[], string]>}
   */
  const kinds = {
    quantile: [{ column, p: quantile }, ["quantile"], `${quantile} quantile of ${column}`],
    proportion: [{ column, value: cell }, ["value"], `share of rows where ${column} is ${cell}`],
    difference: [{ column, by: other }, ["other"], `difference in mean ${column} by ${other}`],
    correlation: [{ x: column, y: other }, ["other"], `correlation of ${column} and ${other}`],
    portfolio: [{ x: column, y: other }, ["other"], `portfolio share in ${column}`],
    coefficients: [{ target: column, features }, ["features"], ""],
  };
  const [options, controls, subject] = kinds[type] ?? [{ column }, [], `${type === "sd" ? "SD" : type} of ${column}`];
  return { statistic: /** @type {Engine.Statistic} */ ({ type, ...options }), controls, subject };
}

/** @type {(choices: Choices) => (column: Engine.ColumnDescription) => boolean} */
const suits =
  ({ statistic, binary }) =>
  (column) =>
    isNumber(column) ||
    statistic === "proportion" ||
    (statistic === "coefficients" && binary === "classes" && column.levels === 2);

/**
 * @param {Choices} choices
 * @param {Session} lab
 * @param {FileSource} fileSource
 * @param {Engine.Description} fileTable
 * @returns {Promise<import("../outcome.js").Plan>}
 */
export async function planStatistic(choices, lab, fileSource, fileTable) {
  const { statistic: type } = choices;
  const target = offerTarget(choices, fileTable, namesOf(fileTable.columns, suits(choices)));
  const column = target.value ?? "";
  const asRead = { source: fileSource, table: fileTable };
  const read = type === "coefficients" && column ? await readTarget(choices, lab, asRead, column) : undefined;
  const { source, table } = read ?? asRead;
  const other = offerOther(
    choices,
    table.columns.filter(({ name }) => name !== column),
  );
  const by = type === "difference" ? other.value : undefined;
  const dependence = await offerDependence(choices, lab, source, table, { column, by });
  const cells = type === "proportion" ? await distinctValues(lab, source, column) : [];
  const value = offerValue(choices, cells.map(String));
  const regression =
    read &&
    (await offerFeatures(lab, source, table, { target: column, asked: choices, reserved: [dependence.groups] }));
  const features = regression?.features.value;
  const { statistic, controls, subject } = describeStatistic(choices, {
    column,
    other: other.value,
    cell: cells.find((cell) => String(cell) === value.value),
    features,
  });
  const offers = {
    target: { ...target, label: read ? "Target" : "Column" },
    other: { ...other, label: by ? "By" : "And" },
    value,
    ...dependence.offers,
    features: regression?.features,
  };
  const shown = ["statistic", "target", ...controls, ...dependence.shown, !!read?.hasTwoNumbers && "binary"];
  const plan = {
    controls: only(offers, shown),
    decisions: [...(read?.decisions ?? []), ...(regression?.decisions ?? [])],
    cautions: regression?.cautions ?? [],
    error: undefined,
    outcome: undefined,
  };
  if (!column || (controls.includes("other") && !other.value) || (type === "proportion" && cells.length === 0)) {
    const message =
      "This table has too few suitable columns for that statistic. Choose another, or correct a column's type.";
    return { ...plan, error: new Error(message) };
  }

  const { result, error, isOver, naive } = resample(choices, lab, source, { statistic, dependence });
  if (!result || error) return { ...plan, error };
  const used = [
    column,
    controls.includes("other") && other.value,
    ...(features ?? []),
    dependence.groups,
    dependence.time,
  ];
  const columns = used.filter((name) => typeof name === "string");
  const rows = await accountForRows(lab, source, table, result, columns);
  const resampled = {
    choices,
    lab,
    result,
    naive,
    dependence,
    by,
    rows,
    units: await unitsAmong(lab, source, dependence, rows.used),
  };
  if (!read || !features) return { ...plan, outcome: provisional(await statisticOutcome(resampled, subject), isOver) };
  const names = result.terms.map(({ name }) => name);
  const term = offer(choices.term, names, names[1] ?? names[0]);
  return {
    ...plan,
    controls: only({ ...offers, term }, shown),
    outcome: provisional(
      await coefficientsOutcome(resampled, { ...read, target: column, features, term: term.value }),
      isOver,
    ),
  };
}
