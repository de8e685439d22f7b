/** The workbench's bootstrap of a statistic. */
import { extent } from "../charts/frame.js";
import { histogram } from "../charts/histogram.js";
import { significant, span, whole } from "../format.js";
import { listWorking } from "../lessons/shared.js";
import { NONE, isNumber, named, namesOf, offer, offerTarget, only } from "./choices.js";
import { offerFeatures, reserving } from "./features.js";
import { accountForRows } from "./rows.js";
import { distinctValues } from "./values.js";
import { resultWarnings } from "./wording.js";

/** @import * as Engine from "../../pkg/engine.js" */

const MOST_FIGURES = 24;
const INTERVALS = /** @type {const} */ ({ normal: "normal", basic: "basic", percentile: "percentile", bca: "BCa" });

/**
 * @param {import("./choices.js").Choices} choices
 * @param {import("../engine/session.js").Session} lab
 * @param {import("../engine/sources.js").Source} source
 * @param {Engine.Description} table
 */
export async function planStatistic(choices, lab, source, table) {
  const { statistic: type, seed, rng } = choices;
  const { columns } = table;
  const target = offerTarget(choices, table, namesOf(columns, type === "proportion" ? undefined : isNumber));
  const rest = columns.filter(({ name }) => name !== target.value);
  const pairs = namesOf(rest, type === "difference" ? ({ levels }) => levels === 0 || levels === 2 : isNumber);
  const other = offer(
    choices.other,
    pairs,
    type === "difference" ? rest.find(({ levels }) => levels === 2)?.name : undefined,
  );
  const groups = { ...offer(choices.groups, [NONE, ...namesOf(rest)]), changes: reserving("groups") };
  const column = target.value ?? "";
  const cells = type === "proportion" ? await distinctValues(lab, source, column) : [];
  const texts = cells.map(String);
  const value = offer(
    choices.value,
    texts,
    texts.reduce((first, text) => (text < first ? text : first), texts[0]),
  );
  const regression =
    type === "coefficients" && column
      ? await offerFeatures(lab, source, table, { target: column, asked: choices, reserved: [named(groups)] })
      : undefined;
  /** @type {Record<string, [object, string[], string]>} Each one's options, its further controls, and its name in a sentence. */
  const kinds = {
    quantile: [{ column, p: choices.quantile }, ["quantile"], `${choices.quantile} quantile of ${column}`],
    proportion: [
      { column, value: cells[texts.indexOf(value.value)] },
      ["value"],
      `share of rows where ${column} is ${value.value}`,
    ],
    difference: [{ column, by: other.value }, ["other"], `difference in mean ${column} by ${other.value}`],
    correlation: [{ x: column, y: other.value }, ["other"], `correlation of ${column} and ${other.value}`],
    portfolio: [{ x: column, y: other.value }, ["other"], `portfolio share in ${column}`],
    coefficients: [{ target: column, features: regression?.features.value }, ["features"], ""],
  };
  const [options, controls, subject] = kinds[type] ?? [{ column }, [], `${type === "sd" ? "SD" : type} of ${column}`];
  const statistic = /** @type {Engine.Statistic} */ ({ type, ...options });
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
  const summarize = (/** @type {Engine.Term} */ term) => {
    const range = /** @type {[number, number]} */ (
      extent([term.estimate, ...term.replicates, ...(term.normal ?? []), ...(term.basic ?? [])], 0.02)
    );
    return lab.run("summarize", null, { series: [term.replicates], bins: 40, range });
  };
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
      summaries: await Promise.all(result.terms.slice(0, MOST_FIGURES).map(summarize)),
    },
  };
}

/** @type {(results: NonNullable<Awaited<ReturnType<typeof planStatistic>>["results"]>) => Pick<import("../lessons/lesson.js").View, "answer" | "stats" | "figures">} */
export function statisticView({ result: { terms, level, rows, warnings }, type, subject, summaries }) {
  const [first, percent] = [terms[0], `${Math.round(level * 100)}%`];
  const best = (/** @type {Engine.Term} */ term) => term.bca ?? term.percentile;
  const clear = terms.slice(1).filter((term) => best(term)?.every((end) => end * Number(term.estimate) > 0));
  const intervalsOf = (/** @type {Engine.Term} */ term) =>
    Object.entries(INTERVALS).map(([key, label]) => ({
      label,
      interval: term[/** @type {keyof typeof INTERVALS} */ (key)],
    }));
  // The name of a difference says which group is taken from which.
  const which = type === "difference" ? ` (${first.name})` : "";
  return {
    answer: subject
      ? `The ${subject}${which} is ${significant(first.estimate)}, with a ${percent} interval of ${span(best(first))}.`
      : `${clear.length} of the ${terms.length - 1} slopes have a ${percent} interval that excludes zero${terms.length > MOST_FIGURES ? `; the first ${MOST_FIGURES} terms are drawn` : ""}.`,
    stats: [
      ...(subject
        ? [
            { label: "Estimate", value: significant(first.estimate) },
            { label: "Standard error", value: significant(first.se) },
            { label: "Bias", value: significant(first.bias, 2) },
            { label: `${percent} ${first.bca ? "BCa" : "percentile"} interval`, value: span(best(first)) },
          ]
        : []),
      { label: "Rows used", value: whole(rows) },
    ],
    figures: summaries.map((summary, i) => ({
      title: `${whole(terms[i].replicates.length)} replicates of ${subject ? `the ${subject}` : terms[i].name}`,
      span: subject ? 12 : 4,
      height: subject ? 360 : 270,
      warnings: i === 0 ? resultWarnings(warnings) : [],
      chart: histogram({
        summary,
        label: terms[i].name,
        series: [{ tone: "train" }],
        intervals: intervalsOf(terms[i]),
        rules: [{ at: terms[i].estimate, label: `estimate ${significant(terms[i].estimate)}` }],
      }),
      working: () => ({
        head: ["term", "estimate", "bias", "SE", "interval", "low", "high"],
        rows: terms.flatMap((term) =>
          intervalsOf(term).map(({ label, interval }) => [
            term.name,
            term.estimate,
            term.bias,
            term.se,
            label,
            ...(interval ?? [null, null]),
          ]),
        ),
      }),
      data: async () =>
        listWorking(
          ["replicate", ...terms.map(({ name }) => name)],
          terms.map(({ replicates }) => replicates),
        ),
    })),
  };
}
