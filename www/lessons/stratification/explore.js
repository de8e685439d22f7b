import { columns, histogram } from "../../charts/histogram.js";
import { simulated } from "../../engine/sources.js";
import { percent, range, significant } from "../../format.js";
import { choice, seed, slider } from "../../settings.js";
import { lesson, tex } from "../lesson.js";
import { all, binWorking } from "../shared.js";

/** @import { Model, Population } from "../../../pkg/engine.js" */

const SHUFFLES = 50;
const NAMES = ["plain", "stratified"];
/** @type {Record<string, { population: Population, features: string[], models: Model[], part: string, loss: string }>} */
const CASES = {
  rare: {
    population: { type: "mixture", share: 0.1 },
    features: ["x1", "x2"],
    models: [{ type: "lda" }],
    part: "the rare class",
    loss: "share misclassified",
  },
  skewed: {
    population: { type: "skewed", skew: 0.6 },
    features: ["x"],
    models: [{ type: "linear" }],
    part: "the top tenth",
    loss: "mean absolute error",
  },
};

export default lesson({
  title: "Stratification",
  question: "Does every fold get its share of the unusual rows?",
  controls: {
    target: choice("Target", { rare: "A rare class", skewed: "A skewed number" }),
    k: slider("Folds, k", range(2, 20), 10),
    seed: seed(),
  },

  async compute({ target, k, seed }, lab) {
    const { population, features, models } = CASES[target];
    const source = simulated({ population, n: 200, seed });
    const arm = (/** @type {string | undefined} */ strata) => {
      const common = { scheme: /** @type {const} */ ({ method: "kfold", k, repeats: SHUFFLES, strata }), seed };
      return all({
        plan: lab.run("describeSplits", source, { ...common, by: "y", splits: k }),
        validation: lab.run("crossValidate", source, {
          ...common,
          target: "y",
          features,
          models,
          loss: target === "skewed" ? "absolute" : undefined,
        }),
      });
    };
    const arms = await Promise.all([arm(undefined), arm("y")]);
    const candidates = arms.map(({ validation }) => validation.candidates[0]);
    const bins = target === "rare" ? { bins: 20, range: /** @type {[number, number]} */ ([0, 0.4]) } : { bins: 24 };
    return all({
      arms,
      folds: lab.run("summarize", null, { series: candidates.map((c) => c.foldErrors), ...bins }),
      pooled: lab.run("summarize", null, { series: candidates.map((c) => c.repeatErrors), bins: 24 }),
    });
  },

  view({ arms, folds, pooled }, { target, k }) {
    const { part, loss } = CASES[target];
    const counts = arms.map(({ plan }) => plan.splits.map(({ makeUp }) => makeUp[1]));
    const [plain, stratified] = counts.map((own) => [...new Set([Math.min(...own), Math.max(...own)])].join(" to "));
    const sd = (/** @type {typeof folds} */ { series }, /** @type {number} */ arm) => significant(series[arm].sd, 2);
    const series = /** @type {const} */ (["muted", "validation"]).map((tone, arm) => ({ tone, label: NAMES[arm] }));
    const format = target === "rare" ? (/** @type {number} */ value) => percent(value, 1).replace(".0", "") : undefined;
    return {
      answer: `Not by chance alone. Plain folds hold ${plain} rows of ${part}; stratified folds hold ${stratified}.`,
      stats: [
        ...NAMES.map((name, arm) => ({
          label: `SD of one fold, ${name}`,
          value: sd(folds, arm),
          tone: series[arm].tone,
        })),
        ...NAMES.map((name, arm) => ({
          label: `SD of the estimate, ${name}`,
          value: sd(pooled, arm),
          tone: series[arm].tone,
        })),
      ],
      figures: [
        ...arms.map(({ plan }, arm) => ({
          title: `What each ${NAMES[arm]} fold holds`,
          height: 230,
          warnings: plan.warnings,
          chart: columns({
            x: { label: "fold", domain: [0.4, k + 0.6], ticks: range(1, k) },
            y: { label: "rows", domain: [0, Math.ceil(plan.rows / k) * 1.04] },
            key: [
              { label: part, tone: "b" },
              { label: "the others", tone: "muted", shape: "faint" },
            ],
            stacks: plan.splits.map(({ makeUp }) => makeUp.toReversed()),
          }),
          working: () => ({
            head: ["fold", "the others", part],
            rows: plan.splits.map(({ makeUp }, i) => [i + 1, ...makeUp]),
          }),
        })),
        {
          title: `The error of single folds, over ${SHUFFLES} shuffles`,
          height: 260,
          chart: histogram({ summary: folds, label: loss, format, series }),
          working: () => binWorking(folds, NAMES),
        },
        {
          title: `The pooled estimate, over ${SHUFFLES} shuffles`,
          height: 260,
          chart: histogram({ summary: pooled, label: loss, format, series }),
          working: () => binWorking(pooled, NAMES),
        },
      ],
      text: [
        `A few of these ${arms[0].plan.rows} simulated rows cause much of the error. A plain shuffle may heap them into one fold. Stratifying sorts the rows by class, or by quantile of a numeric target, and deals them round like cards.`,
        `This usually steadies single folds, and so a hold-out estimate; here their SD goes from ${sd(folds, 0)} to ${sd(folds, 1)}. The pooled estimate tests every row once either way, so it varies far less: ${sd(pooled, 0)} and ${sd(pooled, 1)}.`,
      ],
    };
  },
  formulas: [tex`\left\lfloor \frac{n_c}{k} \right\rfloor \le n_{c,j} \le \left\lceil \frac{n_c}{k} \right\rceil`],
  tries: [
    "Raise k to 20. How many plain folds hold none of the rare class?",
    "Switch to the skewed number. What stands in for the classes?",
  ],
});
