/** A regression's coefficients, or a logistic one's odds ratios, as one table. */
import { pValue, whole } from "../../text/format.js";
import { intervalName, methodStat, replicatesFigure, spanOf } from "../inference/terms.js";
import { capitalized, short } from "../phrases.js";
import { sizesOf } from "../report/small-cells.js";
import { hiddenTerms } from "./withholding.js";

/** @import * as Engine from "../../../pkg/engine.js" */

const INTERCEPT_ODDS = "intercept (odds)";

/**
 * For the first term of each category, the name of the level that it is compared with.
 * @param {Engine.EstimateResult} result
 * @param {string[]} features
 * @returns {Map<string | undefined, string | undefined>}
 */
function referenceLevels(result, features) {
  const names = result.terms.map(({ name }) => name);
  const references = new Map();
  for (const name of features) {
    const levels = [...sizesOf(result, name).keys()].map((level) => `${name}: ${level}`);
    references.set(
      names.find((term) => levels.includes(term)),
      levels.find((level) => !names.includes(level)),
    );
  }
  return references;
}

/**
 * @param {Engine.EstimateResult} result
 * @param {string} shown the term whose replicates are drawn
 * @returns {import("../inference/terms.js").View}
 */
export function coefficientsView(result, shown) {
  const { terms, level, event, subject, plan } = result;
  const { target, features, degree } = /** @type {Extract<Engine.Statistic, { type: "coefficients" }>} */ (
    plan.statistic
  );
  const isLogistic = event !== null;
  const references = referenceLevels(result, features);
  const lines = terms.flatMap((term, i) => [
    ...(references.has(term.name) ? [[references.get(term.name), "reference", "", "", ""]] : []),
    [
      i === 0 && isLogistic ? INTERCEPT_ODDS : term.name,
      term.written[0] || "none",
      spanOf(term),
      term.p === null ? "" : pValue(term.p),
      term.se === null ? "" : short(term.se),
    ],
  ]);
  const term = terms.find(({ name }) => name === shown) ?? terms[0];
  const axis = `${term.name}${isLogistic ? ", as log-odds" : ""}`;
  const figure = replicatesFigure(result, {
    term,
    title: axis,
    axis,
    all: terms.map((own) => [own.name, own]),
  });
  const meaning = isLogistic
    ? `An odds ratio multiplies the odds that "${target}" is "${event}"`
    : `A slope is the change in "${target}"`;
  const table = {
    title: capitalized(subject),
    head: [
      "Term",
      isLogistic ? "Odds ratio" : "Estimate",
      intervalName(level),
      "p",
      isLogistic ? "SE of log-odds" : "SE",
    ],
    rows: lines,
    note: degree
      ? "A feature's powers move together, so read them as one curve. For its height at a point, set Statistic to Prediction."
      : `${meaning}, for one more unit of a number or against a category's reference level, with the other features held fixed.`,
  };
  const figures = figure ? [{ ...figure, control: "term" }] : [];
  return {
    question: `How sure are the ${subject}?`,
    limits: ["A coefficient describes an association, given the other features. It does not show a cause."],
    stats: [{ label: plan.counts ? "Cases" : "Rows used", value: whole(result.rows) }, methodStat(term.method)],
    table,
    figures,
    withhold() {
      const { names, hidden } = hiddenTerms(result, features);
      const rows = lines.filter(([name]) => !hidden.includes(name === INTERCEPT_ODDS ? terms[0].name : String(name)));
      return { names, table: { ...table, rows }, figures: hidden.includes(term.name) ? [] : figures };
    },
  };
}
