/** A regression's coefficients, or a logistic one's odds ratios, as one table. */
import { counted, listed, percent, span, whole } from "../../text/format.js";
import { paragraph, quoted, short, writerTellingApart } from "../phrases.js";
import { cellsOf, countsOf } from "../values.js";
import { bootstrapInWords, dependenceNotices } from "./dependence-words.js";
import { intervalOf } from "./dependence.js";
import { binnedTerm, replicatesFigure } from "./replicates.js";
import { SAMPLING_ONLY } from "./view.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Resampled } from "./plan.js" */
/** @typedef {Awaited<ReturnType<typeof import("./target.js").readTarget>> & { target: string, features: string[], term: string }} Regression */

/**
 * For the first term of each category, the name of the level that it is compared with.
 * @type {(resampled: Resampled, regression: Regression) => Promise<Map<string, string>>}
 */
async function referenceLevels({ lab, result, rows }, { source, table, features }) {
  const names = new Set(result.terms.map(({ name }) => name));
  const references = new Map();
  for (const { name, type } of table.columns) {
    if (type !== "category" || !features.includes(name)) continue;
    const cells = await cellsOf(lab, source, name);
    const levels = [...countsOf(rows.used.map((row) => cells[row])).keys()].map((level) => `${name}: ${level}`);
    references.set(
      [...names].find((term) => levels.includes(term)),
      levels.find((level) => !names.has(level)),
    );
  }
  return references;
}

/** @type {(result: Engine.BootstrapResult) => (term: Engine.Term) => "thin" | "undefined" | "clear" | "unclear"} */
function judge({ warnings }) {
  const thin = warnings.filter(({ code }) => code === "thin-evidence");
  // A warning that names no terms is about them all.
  const isThin = (/** @type {string} */ name) =>
    thin.some(({ values: { terms } }) => !Array.isArray(terms) || terms.includes(name));
  return (term) => {
    const [low, high] = intervalOf(term) ?? [];
    if (isThin(term.name)) return "thin";
    if (term.estimate === null || low === undefined || high === undefined) return "undefined";
    return low > 0 || high < 0 ? "clear" : "unclear";
  };
}

/**
 * Log-odds are written as odds.
 * @type {(term: Engine.Term, isLogistic: boolean) => (value: number | null | undefined) => string}
 */
function writerOf(term, isLogistic) {
  if (!isLogistic) return writerTellingApart(intervalOf(term));
  const write = writerTellingApart(intervalOf(term)?.map(Math.exp), 3);
  return (value) => write(value == null ? null : Math.exp(value));
}

/** @type {(resampled: Resampled, regression: Regression) => Promise<import("../outcome.js").Outcome>} */
export async function coefficientsOutcome(resampled, regression) {
  const { choices, lab, result, dependence, rows } = resampled;
  const { target, features, classes } = regression;
  const { terms, level } = result;
  const event = [...classes.keys()][1];
  const isLogistic = event !== undefined;
  const confidence = percent(level, 0);
  const nil = isLogistic ? "1" : "zero";
  const verdictOf = judge(result);
  const words = {
    thin: "too few rows to tell",
    undefined: "no estimate",
    clear: `excludes ${nil}`,
    unclear: `could be ${nil}`,
  };
  const references = await referenceLevels(resampled, regression);
  const lines = terms.flatMap((term, i) => {
    const write = writerOf(term, isLogistic);
    const verdict = verdictOf(term);
    return [
      ...(references.has(term.name) ? [[references.get(term.name), "reference", "", "", "", ""]] : []),
      [
        i === 0 && isLogistic ? "intercept (odds)" : term.name,
        write(term.estimate),
        verdict === "thin" ? "–" : span(intervalOf(term), write),
        i === 0 ? "" : words[verdict],
        short(term.se),
        short(term.formulaSe),
      ],
    ];
  });

  const slopes = terms.slice(1);
  const [clear, thin, lacking] = ["clear", "thin", "undefined"].map((own) =>
    slopes.filter((term) => verdictOf(term) === own),
  );
  const noun = isLogistic ? "odds ratio" : "slope";
  const drawn = terms.find(({ name }) => name === regression.term) ?? terms[0];
  const scale = isLogistic ? " of log-odds" : "";
  const meaning = isLogistic
    ? `An odds ratio multiplies the odds that "${target}" is "${event}"`
    : `A slope is the change in "${target}"`;
  return {
    lead: `${clear.length} of the ${counted(slopes.length, noun)} ${clear.length === 1 ? "has" : "have"} a ${confidence} interval that excludes ${nil}.`,
    detail: paragraph(
      clear.length > 0 &&
        `${clear.length === 1 ? "It is" : "They are"} ${listed(
          clear.map(({ name }) => quoted(name)),
          8,
        )}.`,
      thin.length > 0 && `${counted(thin.length, "term rests", "terms rest")} on too few rows to count.`,
      lacking.length > 0 &&
        `${counted(lacking.length, "term has", "terms have")} no interval, as when a feature repeats others${isLogistic ? " or tells the outcomes apart without error" : ""}. That does not mean no effect.`,
      slopes.length > 4 && `Of terms with no effect at all, about ${percent(1 - level, 0)} would pass by chance.`,
    ),
    stats: [{ label: "Rows used", value: whole(result.rows) }],
    table: {
      title: isLogistic ? `Odds ratios for "${target}" being "${event}"` : `Coefficients for "${target}"`,
      head: [
        "Term",
        isLogistic ? "Odds ratio" : "Estimate",
        `${confidence} interval`,
        "Verdict",
        `Bootstrap SE${scale}`,
        "Formula's SE",
      ],
      rows: lines,
      note: `${meaning}, for one more unit of a number or against a category's reference level, with the other features held fixed.`,
    },
    figures: [
      {
        ...replicatesFigure(
          terms,
          drawn,
          await binnedTerm(lab, drawn),
          `${drawn.name}${isLogistic ? ", as log-odds" : ""}`,
        ),
        control: "term",
      },
    ],
    ...dependenceNotices(resampled),
    rows,
    report: {
      question: `How sure are the ${noun}s for "${target}"?`,
      seed: result.seed,
      methods: paragraph(
        `We fitted a ${isLogistic ? `logistic regression of "${target}" being "${event}"` : `least-squares regression of "${target}"`} on ${listed(features.map(quoted), 40) || "a constant"}, in ${counted(result.rows, "complete row")}.`,
        references.size > 0 && "Each category was coded against its first level in sorted order.",
        bootstrapInWords(dependence, result, choices.resamples),
        "No allowance was made for the number of terms.",
      ),
      limits: [
        SAMPLING_ONLY,
        "A coefficient describes an association, given the other features. It does not show a cause.",
      ],
    },
  };
}
