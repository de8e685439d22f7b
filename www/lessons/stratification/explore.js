import { extent, sum } from "d3-array";
import { columns, histogram } from "../../charts/histogram.js";
import { simulated } from "../../engine/sources.js";
import { compared, counted, range, significant } from "../../format.js";
import { choice, seed, slider } from "../../settings.js";
import { lesson, tex } from "../lesson.js";
import { all, binWorking } from "../shared.js";
import { worded } from "../warnings.js";

/** @import { Model, Population } from "../../../pkg/engine.js" */

const ROWS = 200;
const SHUFFLES = 50;
const NAMES = ["plain", "stratified"];
/** @type {Record<string, { population: Population, features: string[], models: Model[], part: string, loss: string }>} */
const CASES = {
  rare: {
    population: { type: "mixture", share: 0.1 },
    features: ["x1", "x2"],
    models: [{ type: "lda" }],
    part: "the rare class",
    loss: "share misclassified (0.05 is 5%)",
  },
  skewed: {
    population: { type: "skewed", skew: 0.6 },
    features: ["x"],
    models: [{ type: "linear" }],
    part: "the top tenth",
    loss: "mean absolute error",
  },
};

/**
 * Bins centred on each multiple of a step. A share of mistakes takes only such values, so its bar stands on its tick.
 * @type {(step: number, ends: number[]) => { bins: number, range: [number, number] }}
 */
function centredBins(step, ends) {
  const [first, last] = ends.map((end) => Math.round(end / step));
  return { bins: last - first + 1, range: [(first - 0.5) * step, (last + 0.5) * step] };
}

export default lesson({
  controls: {
    target: choice("Target", { rare: "A rare class", skewed: "A skewed number" }),
    k: slider("Folds, k", range(2, 20), 10),
    seed: seed(),
  },

  async compute({ target, k, seed }, lab) {
    const { population, features, models } = CASES[target];
    const source = simulated({ population, n: ROWS, seed });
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
    const estimates = candidates.map((c) => c.repeatErrors);
    const [foldBins, pooledBins] =
      target === "rare"
        ? [centredBins(k / ROWS, [0, 0.4]), centredBins(1 / ROWS, extent(estimates.flat(), Number).map(Number))]
        : [{ bins: 24 }, { bins: 24 }];
    return all({
      arms,
      folds: lab.run("summarize", null, { series: candidates.map((c) => c.foldErrors), ...foldBins }),
      pooled: lab.run("summarize", null, { series: estimates, ...pooledBins }),
    });
  },

  view({ arms, folds, pooled }, { target, k }) {
    const { part, loss } = CASES[target];
    const counts = arms.map(({ plan }) => plan.splits.map(({ makeUp }) => makeUp[1]));
    const [plain, stratified] = counts.map((own) => /** @type {[number, number]} */ (extent(own)));
    const held = (/** @type {number[]} */ [fewest, most]) =>
      fewest === most ? counted(most, "row") : `${fewest} to ${counted(most, "row")}`;
    const isEvenByLuck = plain[1] - plain[0] <= stratified[1] - stratified[0];
    const unusual = sum(counts[0]);
    const short = (/** @type {import("../../format.js").Maybe} */ value) => significant(value, 2);
    const sd = (/** @type {typeof folds} */ { series }, /** @type {number} */ arm) => short(series[arm].sd);
    const change = {
      lower: `here their SD falls from ${sd(folds, 0)} to ${sd(folds, 1)}`,
      same: `here it does not, and their SD stays at ${sd(folds, 0)}`,
      higher: `here it does not, and their SD rises from ${sd(folds, 0)} to ${sd(folds, 1)}`,
    }[compared(folds.series[1].sd, folds.series[0].sd, short)];
    const isPooledSteadier = [0, 1].every(
      (arm) => compared(pooled.series[arm].sd, folds.series[arm].sd, short) === "lower",
    );
    const series = /** @type {const} */ (["muted", "validation"]).map((tone, arm) => ({ tone, label: NAMES[arm] }));
    // The folds' axis is wide enough for the bins of any k, so that it holds still.
    const [foldAxis, pooledAxis] =
      target === "rare"
        ? [
            { domain: [-0.05, 0.5], ticks: [0, 0.1, 0.2, 0.3, 0.4, 0.5] },
            { ticks: range(0, ROWS).map((mistakes) => mistakes / ROWS) },
          ]
        : [];
    return {
      answer: `${isEvenByLuck ? "This time, by luck" : "Not by chance alone"}. Each plain fold holds ${held(plain)} of ${part}; each stratified fold holds ${held(stratified)}.`,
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
          warnings: worded(plan.warnings, {
            "small-stratum": `The rare class has only ${counted(unusual, "row")}, so even stratifying cannot give one to each of ${k} folds.`,
          }),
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
          chart: histogram({ summary: folds, label: loss, axis: foldAxis, series }),
          working: () => binWorking(folds, NAMES),
        },
        {
          title: `The pooled estimate, over ${SHUFFLES} shuffles`,
          height: 260,
          chart: histogram({ summary: pooled, label: loss, axis: pooledAxis, series }),
          working: () => binWorking(pooled, NAMES),
        },
      ],
      text: [
        `Of these ${arms[0].plan.rows} simulated rows, ${unusual} are in ${part}, and such rows tend to be the hardest to predict. A plain shuffle may heap them into one fold. Stratifying sorts the rows by class, or by quantile of a numeric target, and deals them round like cards.`,
        `This usually steadies single folds, and so a hold-out estimate; ${change}. The pooled estimate tests every row once either way${isPooledSteadier ? ", so it varies less than a single fold" : ""}: its SD is ${sd(pooled, 0)} with plain folds, and ${sd(pooled, 1)} with stratified ones.`,
      ],
    };
  },
  formulas: [tex`\left\lfloor \frac{n_c}{k} \right\rfloor \le n_{c,j} \le \left\lceil \frac{n_c}{k} \right\rceil`],
  tries: [
    "Raise k to 20. How many plain folds hold none of the rare class?",
    "Switch to the skewed number. What stands in for the classes?",
  ],
});
