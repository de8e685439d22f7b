/** A regression's controls: its features, its degree, each category's reference level, and the point to predict at. */
import { numberIn, toText } from "../../settings/settings.js";
import { isNumber } from "../choices.js";
import { dateText, distinctValues } from "../values.js";
import { offerFeatures } from "./features.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Field } from "../../settings/settings.js" */
/** @typedef {Record<string, Engine.Cell>} Cells */

/** More boxes would fill the screen. */
const MOST_FIELDS = 24;

/**
 * Those of a setting's entries that fit these fields.
 * @type {(setting: string, fields: Field[]) => Cells}
 */
function cellsIn(setting, fields) {
  const given = new Map(Object.entries(JSON.parse(setting || "{}")));
  const entries = fields.map(({ name, values }) => {
    const text = String(given.get(name) ?? "");
    return [name, values ? values.find((value) => value === text) : numberIn(text)];
  });
  return Object.fromEntries(entries.filter(([, cell]) => cell !== undefined));
}

/**
 * @param {import("../outcome.js").Setting} setting
 * @param {string} target
 * @param {import("../inference/sampling.js").Sampling} sampling
 */
export async function offerRegression({ choices, lab, source, table }, target, sampling) {
  const { features, decisions, cautions } = await offerFeatures(lab, source, table, {
    target,
    asked: choices,
    sampling,
  });
  const columns = table.columns.filter(({ name }) => features.value.includes(name));
  /** @type {(column: Engine.ColumnDescription) => Promise<Field>} */
  const fieldOf = async (column) => ({
    name: column.name,
    values: isNumber(column) ? undefined : (await distinctValues(lab, source, column.name)).map(String),
  });
  const isPrediction = choices.statistic === "prediction";
  const fields = await Promise.all(
    columns
      .filter((column) => isPrediction || !isNumber(column))
      .slice(0, MOST_FIELDS)
      .map(fieldOf),
  );
  const name = isPrediction ? "at" : "references";
  const cells = cellsIn(choices[name], fields);
  const hasNumbers = columns.some(isNumber);
  const dates = new Set(columns.filter(({ date }) => date).map((column) => column.name));
  return {
    options: {
      target,
      features: features.value,
      degree: hasNumbers && choices.degree > 1 ? choices.degree : undefined,
      [name]: cells,
    },
    shown: ["features", hasNumbers && "degree", fields.length > 0 && name],
    /** @param {Engine.Statistic | undefined} planned has the values that the engine filled in */
    offers(planned) {
      const inForce = Object.entries(planned?.type === "prediction" ? (planned.at ?? {}) : cells);
      const texts = inForce.map(([feature, cell]) => [feature, dates.has(feature) ? dateText(cell) : String(cell)]);
      return { features, [name]: { fields, value: toText(Object.fromEntries(texts)) } };
    },
    decisions,
    cautions,
  };
}
