/** Turns the workbench's choices into a request that bootstraps a statistic. */
import { extent } from "../../charts/frame.js";
import { NONE, isNumber, named, namesOf, offer, offerTarget, only } from "../choices.js";
import { offerFeatures, reserving } from "../features.js";
import { accountForRows } from "../rows.js";
import { distinctValues } from "../values.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Choices } from "../choices.js" */

const MOST_FIGURES = 24;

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
  /** @type {Record<string, [object, string[], string]>} Each one's options, its further controls, and its name in a sentence. */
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

/**
 * A histogram of the replicates, wide enough for every interval.
 * @param {Session} lab
 * @param {Engine.Term} term
 */
function summarize(lab, { estimate, replicates, normal, basic }) {
  const range = extent([estimate, ...replicates, ...(normal ?? []), ...(basic ?? [])], 0.02);
  return lab.run("summarize", null, { series: [replicates], bins: 40, range: /** @type {[number, number]} */ (range) });
}

/**
 * @param {Choices} choices
 * @param {Session} lab
 * @param {import("../../engine/sources.js").Source} source
 * @param {Engine.Description} table
 */
export async function planStatistic(choices, lab, source, table) {
  const { statistic: type, seed, rng } = choices;
  const { columns } = table;
  const target = offerTarget(choices, table, namesOf(columns, type === "proportion" ? undefined : isNumber));
  const rest = columns.filter(({ name }) => name !== target.value);
  const other = offerOther(choices, rest);
  const groups = { ...offer(choices.groups, [NONE, ...namesOf(rest)]), changes: reserving("groups") };
  const column = target.value ?? "";
  const cells = type === "proportion" ? await distinctValues(lab, source, column) : [];
  const value = offerValue(choices, cells.map(String));
  const regression =
    type === "coefficients" && column
      ? await offerFeatures(lab, source, table, { target: column, asked: choices, reserved: [named(groups)] })
      : undefined;
  const { statistic, controls, subject } = describeStatistic(choices, {
    column,
    other: other.value,
    cell: cells.find((cell) => String(cell) === value.value),
    features: regression?.features.value,
  });
  // Two groups are resampled apart, so that each keeps its size.
  const strata = type === "difference" && rng === "default" && !named(groups) ? other.value : undefined;
  const lacksColumn =
    !column || (controls.includes("other") && !other.value) || (type === "proportion" && cells.length === 0);
  const { result, error } = lacksColumn
    ? {
        result: undefined,
        error: new Error(
          "This table has too few suitable columns for that statistic. Choose another, or correct a column's type.",
        ),
      }
    : lab.later("bootstrap", source, {
        statistic,
        repeats: choices.resamples,
        level: choices.level / 100,
        strata,
        groups: named(groups),
        seed,
        rng,
      });
  const used = [
    column,
    controls.includes("other") && other.value,
    ...(regression?.features.value ?? []),
    named(groups),
  ];
  const selection = { columns: used.filter((name) => typeof name === "string"), seed, rng };
  return {
    controls: only(
      {
        target: { ...target, label: type === "coefficients" ? "Target" : "Column" },
        other: { ...other, label: type === "difference" ? "By" : "And" },
        value,
        groups,
        features: regression?.features,
      },
      ["task", "statistic", "target", ...controls, "groups", "resamples", "level", "seed", "rng"],
    ),
    warnings: regression?.warnings ?? [],
    notes: [],
    error,
    results: result && {
      result,
      rows: await accountForRows(lab, source, table, result, selection),
      type,
      subject,
      summaries: await Promise.all(result.terms.slice(0, MOST_FIGURES).map((term) => summarize(lab, term))),
    },
  };
}
