import { foldMatrix } from "../../charts/fold-matrix.js";
import { histogram } from "../../charts/histogram.js";
import { binWorking } from "../../charts/workings.js";
import { simulated } from "../../engine/sources.js";
import { compared, counted, fixed, percent } from "../../text/format.js";
import { choice, seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { all, describedAssignments, validatedBy } from "../shared.js";
import { worded } from "../warnings.js";

/** @import { Model, Population, Scheme } from "../../../pkg/engine.js" */

export const DATASETS = 100;
/** @type {Model} */
const nearest = { type: "knn", k: 1 };
/** @type {Scheme} */
const shuffled = { method: "kfold", k: 5 };

/**
 * The wrong way and then the right way, for each leak.
 * @type {Record<string, (features: number) => { population: Population, n: number, models: Model[], schemes: Scheme[], ways: string[], story: string }>}
 */
export const LEAKS = {
  features: (features) => ({
    population: { type: "noise", features },
    n: 50,
    schemes: [shuffled],
    models: [true, false].map((leak) => ({
      type: "screened",
      keep: 20,
      leak,
      model: { type: "knn", k: 3 },
    })),
    ways: ["selected before the folds", "selected inside the folds"],
    story: `The classes are coin flips, and all ${features} features are noise. Even so, a few will match the classes by luck. Pick those using every row, and the held-out rows have already voted for them. Beside each fold is the number of rows that took part in picking its features.`,
  }),
  groups: () => ({
    population: { type: "subjects", size: 5 },
    n: 100,
    models: [nearest],
    schemes: [shuffled, { ...shuffled, groups: "subject" }],
    ways: ["rows shuffled", "subjects kept whole"],
    story:
      "Each subject has a coin-flip class and several near-identical rows. Shuffle the rows, and a held-out row nearly always finds a twin in training. The model recognizes subjects, which is no use on new ones.",
  }),
  time: () => ({
    population: { type: "walk" },
    n: 100,
    models: [nearest],
    schemes: [shuffled, { method: "rollingOrigin", k: 9 }],
    ways: ["days shuffled", "past predicts future"],
    story:
      "Each day's value is the day before's plus a random step, so neighbouring days are alike. Shuffle the days, and a held-out day usually has its yesterday and tomorrow in training. Filling such a gap is easy; a forecast has only the past to go on.",
  }),
};

export default lesson({
  controls: {
    leak: choice("Leak", { features: "Feature selection", groups: "Grouped rows", time: "Time order" }),
    features: slider("Noise features", [50, 100, 200, 500, 1000, 2000], 500),
    seed: seed(),
  },

  async compute({ leak, features, seed }, lab) {
    const { population, n, models, schemes } = LEAKS[leak](features);
    const plans = await Promise.all(
      schemes.map((scheme) => lab.run("describeSplits", simulated({ population, n, seed }), { scheme, seed })),
    );
    const study = await lab.run(
      "study",
      null,
      { population, n, seed, datasets: DATASETS, models, estimators: schemes.map(validatedBy) },
      true,
    );
    const series = study.candidates.flatMap(({ estimators }) => estimators.map(({ estimates }) => estimates));
    return all({
      study,
      plans,
      summary: lab.run("summarize", null, { series, bins: 25, range: [0, leak === "time" ? 12.5 : 1] }),
    });
  },

  view({ study, plans, summary }, { leak, features }) {
    const { ways, story } = LEAKS[leak](features);
    const write = (/** @type {import("../../text/format.js").Maybe} */ value) =>
      leak === "time" ? fixed(value, 1) : percent(value, 0);
    const [{ trueError }] = study.candidates;
    const [wrong, right] = summary.series.map(({ mean }) => write(mean));
    const flatters = compared(summary.series[0].mean, trueError, write) === "lower";
    return {
      answer: `${flatters ? "Yes, if held-out rows leak into training" : "It can, though this leak has not flattered so far"}. The true error is ${write(trueError)}. The leaky estimate averages ${wrong}; the sound one averages ${right}.`,
      controls: { features: { absent: leak !== "features" } },
      stats: [
        { label: "Leaky estimate", value: wrong, tone: "b" },
        { label: "Sound estimate", value: right, tone: "validation" },
        { label: "True error", value: write(trueError), tone: "test" },
      ],
      figures: [
        {
          title: `Estimates on ${counted(study.datasets, "data set")}`,
          span: 12,
          height: 300,
          warnings: worded(study.warnings),
          chart: histogram({
            summary,
            label: leak === "time" ? "mean squared error" : "misclassified",
            format: write,
            rules: [{ at: trueError, label: "true error", tone: "test" }],
            series: [
              { label: `leaky: ${ways[0]}`, tone: "b" },
              { label: `sound: ${ways[1]}`, tone: "validation" },
            ],
          }),
          working: () => binWorking(summary, ways),
        },
        ...ways.map((way, i) => {
          const plan = plans[i] ?? plans[0];
          const seen = (/** @type {number} */ distinct) => (leak === "features" && i === 0 ? plan.rows : distinct);
          return {
            title: `${i === 0 ? "Leaky" : "Sound"}: ${way}`,
            controls: ["leak", "seed"],
            height: 200,
            data: describedAssignments(plan),
            chart: foldMatrix({
              plan,
              notes:
                leak === "features"
                  ? plan.splits.map((split) => `${seen(split.distinctTrainRows)} rows pick features`)
                  : [],
            }),
            working: () => ({
              head: ["split", "rows that shaped the model", "held-out rows"],
              rows: plan.splits.map((split, j) => [j + 1, seen(split.distinctTrainRows), split.testRows]),
            }),
          };
        }),
      ],
      text: [
        story,
        "The cure is always the same. Make each split look like the real task, and repeat inside it every step that looks at the target.",
      ],
    };
  },
  formulas: [tex`\text{CV} = \frac{1}{n} \sum_{i=1}^{n} L(y_i, \hat f^{-\kappa(i)}(x_i))`],
  tries: [
    "With the leak set to feature selection, add noise features. Why does the leaky estimate fall even further below the true error?",
    "Set the leak to grouped rows, and to time order. In the two lower figures, how do the held-out rows differ between leaky and sound?",
  ],
});
