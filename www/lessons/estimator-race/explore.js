import { dotPlot } from "../../charts/dot-plot.js";
import { histogram } from "../../charts/histogram.js";
import { listWorking } from "../../charts/workings.js";
import { compared, counted, fixed, percent, significant, whole } from "../../text/format.js";
import { choice, seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { studyWorking, validatedBy } from "../shared.js";
import { worded } from "../warnings.js";

/** @import { Estimator, Model, Population } from "../../../pkg/engine.js" */
/** @import { Maybe } from "../../text/format.js" */

/** @type {Record<string, [string, Estimator]>} */
export const RUNNERS = {
  holdout: ["30% hold-out", validatedBy({ method: "holdout", test: 0.3 })],
  "2-fold": ["2-fold", validatedBy({ method: "kfold", k: 2 })],
  "5-fold": ["5-fold", validatedBy({ method: "kfold", k: 5 })],
  "10-fold": ["10-fold", validatedBy({ method: "kfold", k: 10 })],
  loo: ["leave-one-out", validatedBy({ method: "loo" })],
  monteCarlo: ["Monte Carlo", validatedBy({ method: "monteCarlo", test: 0.2, repeats: 25 })],
  corrected: ["optimism-corrected", { type: "bootstrap", estimate: "corrected", repeats: 25 }],
  leaveOneOut: ["LOO bootstrap", { type: "bootstrap", estimate: "leaveOneOut", repeats: 25 }],
  e632: [".632", { type: "bootstrap", estimate: "e632", repeats: 25 }],
  e632plus: [".632+", { type: "bootstrap", estimate: "e632plus", repeats: 25 }],
};
const KEYS = Object.keys(RUNNERS);
export const NAMES = Object.values(RUNNERS).map(([name]) => name);
/** @type {Record<string, { model: Model, population: Population, top: number }>} */
const TRACKS = {
  tree: { model: { type: "tree", maxLeaves: 6 }, population: { type: "mixture" }, top: 0.6 },
  knn: { model: { type: "knn", k: 5 }, population: { type: "mixture" }, top: 0.6 },
  lda: { model: { type: "lda" }, population: { type: "mixture" }, top: 0.6 },
  line: { model: { type: "linear" }, population: { type: "twins" }, top: 3 },
};
/** An RMSE within this share of the lowest is too close to call. */
const CLOSE = 0.05;
const list = new Intl.ListFormat("en-GB");
/** @type {import("../../charts/frame.js").KeyItem[]} */
const FAMILIES = [
  { label: "splitting the rows", tone: "validation" },
  { label: "bootstrap", tone: "a" },
];

export default lesson({
  controls: {
    model: choice("Model", { tree: "Tree", knn: "5-NN", lda: "LDA", line: "Least squares" }),
    n: slider("Rows", [20, 30, 50, 80, 120, 200], 50),
    estimator: { ...choice("Look closer at", Object.fromEntries(KEYS.map((key, i) => [key, NAMES[i]]))), value: "loo" },
    seed: seed(),
  },

  async compute({ model, n, estimator, seed }, lab) {
    const { population, top, ...track } = TRACKS[model];
    const estimators = Object.values(RUNNERS).map(([, runner]) => runner);
    const study = await lab.run(
      "study",
      null,
      { population, n, seed, datasets: 300, models: [track.model], estimators },
      true,
    );
    const series = [study.candidates[0].trueErrors, study.candidates[0].estimators[KEYS.indexOf(estimator)].estimates];
    return { study, series, summary: await lab.run("summarize", null, { series, range: [0, top], bins: 30 }) };
  },

  view({ study, series, summary }, { model, n, estimator }) {
    const [{ estimators }] = study.candidates;
    const { top } = TRACKS[model];
    const short = (/** @type {Maybe} */ value) => significant(value, 2);
    const of = (/** @type {string} */ key) => estimators[KEYS.indexOf(key)];
    const ranked = KEYS.filter((key) => of(key).rmse !== null).sort((a, b) => Number(of(a).rmse) - Number(of(b).rmse));
    const [winner] = ranked;
    const loser = ranked[ranked.length - 1];
    const [name] = RUNNERS[estimator];
    /** @type {(i: number) => { label: string, pick: string, tone: "validation" | "a" }} */
    const lane = (i) => ({
      label: NAMES[i],
      pick: KEYS[i],
      tone: RUNNERS[KEYS[i]][1].type === "bootstrap" ? "a" : "validation",
    });
    const rivals = ranked
      .slice(1)
      .filter((key) => Number(of(key).rmse) <= (1 + CLOSE) * Number(of(winner).rmse))
      .map((key) => RUNNERS[key][0]);
    const lead =
      rivals.length > 0
        ? `Within ${percent(CLOSE, 0)} of it, and so too close to call, ${rivals.length > 1 ? "are" : "is"} ${list.format(rivals)}.`
        : `No other comes within ${percent(CLOSE, 0)} of it.`;
    const datasets = counted(study.datasets, "data set");
    const ratio = Number(of("loo").variance) / Number(of("10-fold").variance);
    const hasRatio = Number.isFinite(ratio);
    const times = fixed(ratio, ratio < 1 ? 3 : 2);
    const verdict = {
      higher: "so here it does",
      same: "so here they are level",
      lower: "so here it does not",
    }[compared(ratio, 1, (value) => fixed(value, ratio < 1 ? 3 : 2))];
    const { bias } = of("2-fold");
    const gloom =
      Number(bias) > 0
        ? `Training on fewer rows makes an estimate gloomy: 2-fold's bias is ${short(bias)}.`
        : `Training on fewer rows usually makes an estimate gloomy, though not here: 2-fold's bias is ${short(bias)}.`;
    const sds = `the hold-out's SD is ${short(of("holdout").sd)}, against ${short(of("10-fold").sd)} for 10-fold`;
    const noise =
      compared(of("holdout").sd, of("10-fold").sd, short) === "higher"
        ? ` Testing on few rows makes it noisy: ${sds}.`
        : ` Testing on few rows usually makes it noisy, though not here: ${sds}.`;
    return {
      answer: `None wins everywhere. Here, ${RUNNERS[winner][0]}${rivals.length > 0 ? ", narrowly" : ""}: over ${datasets} it misses by ${short(of(winner).rmse)}, against ${short(of(loser).rmse)} for ${RUNNERS[loser][0]}.${hasRatio ? ` Leave-one-out has ${times} times the variance of 10-fold.` : ""}`,
      stats: [
        { label: `Bias of ${name}`, value: short(of(estimator).bias) },
        { label: "Its variance", value: short(of(estimator).variance) },
        { label: "Its RMSE", value: short(of(estimator).rmse) },
        { label: "Its fits", value: whole(of(estimator).fits) },
      ],
      figures: [
        {
          title: "Bias, with one SD either side",
          span: 4,
          height: 370,
          picks: "estimator",
          warnings: worded(study.warnings),
          chart: dotPlot({
            x: { label: "estimate less truth", domain: [-top / 3, top / 3] },
            key: FAMILIES,
            current: estimator,
            rules: [{ at: 0, label: "unbiased", dash: true }],
            rows: estimators.map(({ bias, sd }, i) => ({ ...lane(i), value: bias, spread: sd, note: "" })),
          }),
          working: () => studyWorking(study, NAMES),
        },
        {
          title: "Typical miss, and cost in fits",
          span: 4,
          height: 370,
          picks: "estimator",
          chart: dotPlot({
            bars: true,
            x: { label: "RMSE", domain: [0, top / 3] },
            key: FAMILIES,
            current: estimator,
            rules: [{ at: of(winner).rmse, label: "★ lowest", dash: true }],
            rows: estimators.map(({ rmse, fits }, i) => ({
              ...lane(i),
              label: KEYS[i] === winner ? `★ ${NAMES[i]}` : NAMES[i],
              value: rmse,
              note: `${fits} ${fits === 1 ? "fit" : "fits"}`,
            })),
          }),
          working: () => studyWorking(study, NAMES),
        },
        {
          title: `Each of ${datasets}`,
          span: 4,
          height: 370,
          chart: histogram({
            summary,
            label: model === "line" ? "mean squared error" : "share misclassified",
            series: [
              { label: "true error", tone: "test" },
              { label: name, tone: lane(KEYS.indexOf(estimator)).tone },
            ],
          }),
          working: () => listWorking(["data set", "true error", name], series),
        },
      ],
      text: [
        `Each data set has ${n} rows from a known population, so each estimate can be checked against the true error of the model fitted to them. ${gloom}${study.datasets > 1 ? noise : ""}`,
        `The star marks the lowest RMSE, that of ${RUNNERS[winner][0]}. ${lead} The order changes with the model, the number of rows and even the seed, so no estimator is the one to use always.`,
        `It is often said that leave-one-out has higher variance than 10-fold.${hasRatio ? ` The ratio of the two is ${times}, ${verdict}.` : ""} A model that changes a great deal when one row goes, such as a tree, can push the ratio above 1, but need not: the number of rows matters too.`,
      ],
    };
  },
  formulas: [tex`\text{RMSE} = \sqrt{E\left[ (\text{estimate} - \text{truth})^2 \right]}`],
  tries: [
    "At 200 rows, switch from the tree to least squares. What happens to the variance ratio?",
    "Go from 20 rows to 200. Which differences between the estimators remain?",
  ],
});
