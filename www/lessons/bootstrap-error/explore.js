import { dotPlot } from "../../charts/dot-plot.js";
import { simulated } from "../../engine/sources.js";
import { compared, counted, fixed, percent } from "../../text/format.js";
import { choice, seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { all, studyWorking } from "../shared.js";
import { worded } from "../warnings.js";

export const ROWS = 100;
const ESTIMATES = /** @type {const} */ (["corrected", "leaveOneOut", "e632", "e632plus"]);
const NAMES = ["training", "optimism-corrected", "LOO bootstrap", ".632", ".632+"];

export default lesson({
  cover: 1,
  controls: {
    labels: choice("Classes", { noise: "Coin flips", signal: "Real structure" }),
    k: slider("Neighbours", [1, 3, 5, 9, 15, 25], 1),
    repeats: slider("Resamples, B", [10, 25, 50, 100, 200], 50),
    seed: seed(),
  },

  compute({ labels, k, repeats, seed }, lab) {
    /** @type {import("../../../pkg/engine.js").Population} */
    const population = labels === "noise" ? { type: "noise", features: 2 } : { type: "mixture" };
    const models = [/** @type {const} */ ({ type: "knn", k })];
    const draw = { population, n: ROWS, seed };
    const estimators = [
      /** @type {const} */ ({ type: "training" }),
      ...ESTIMATES.map((estimate) => /** @type {const} */ ({ type: "bootstrap", estimate, repeats })),
    ];
    return all({
      one: lab.run("bootstrapError", simulated(draw), { target: "y", features: ["x1", "x2"], models, repeats, seed }),
      study: lab.run("study", null, { ...draw, datasets: 100, models, estimators }, true),
    });
  },

  view({ one, study }, { labels, k }) {
    const [own] = one.candidates;
    const [{ estimators, trueError, trueErrors }] = study.candidates;
    const values = [own.trainError, ...ESTIMATES.map((estimate) => own[estimate])];
    const x = { label: "misclassified", domain: [0, 0.65], format: (/** @type {number} */ value) => percent(value, 0) };
    /** @type {(value: number | null, i: number) => Parameters<typeof dotPlot>[0]["rows"][number]} */
    const row = (value, i) => ({
      label: NAMES[i],
      value,
      note: percent(value),
      tone: i === 0 ? "train" : "validation",
    });
    const [err, held, gamma, rate] = [own.trainError, own.leaveOneOut, own.noInformation, own.overfitRate].map(
      (value) => fixed(value, 3),
    );
    const kindness =
      compared(own.trainError, trueErrors[0], percent) === "lower"
        ? `Training error, here ${percent(own.trainError)}, is too kind: the true error is ${percent(trueErrors[0])}.`
        : `Training error is usually too kind, though not on this data set: it is ${percent(own.trainError)}, and the true error is ${percent(trueErrors[0])}.`;
    const side = { lower: "below", same: "level with", higher: "above" }[
      compared(own.leaveOneOut, trueErrors[0], percent)
    ];
    const harshness =
      labels === "noise"
        ? "Those fits saw fewer distinct rows, which does no harm when coin flips leave nothing to learn."
        : "Those fits saw fewer distinct rows, which can make it harsh.";
    const climb =
      own.overfitRate === 0
        ? `R is how far the held-out error has climbed from the training error towards γ = ${gamma}, the error of guessing. Here R is 0, because they are not both above the training error.`
        : `R = ${rate} is how far the held-out error has climbed from the training error towards γ = ${gamma}, the error of guessing${own.overfitRate === 1 ? "; here it has gone all the way" : ""}.`;
    return {
      answer: `With care. For ${k}-NN the true error averages ${percent(trueError)}. The .632 estimate says ${percent(estimators[3].mean)}, and .632+ says ${percent(estimators[4].mean)}.`,
      stats: [
        { label: "True error", value: percent(trueError), tone: "test" },
        { label: ".632", value: percent(estimators[3].mean), tone: "validation" },
        { label: ".632+", value: percent(estimators[4].mean), tone: "validation" },
        { label: "γ, one data set", value: gamma },
        { label: "R, one data set", value: rate },
      ],
      figures: [
        {
          title: `One data set of ${ROWS} rows`,
          height: 340,
          warnings: worded(one.warnings),
          chart: dotPlot({
            x,
            rows: values.map(row),
            rules: [
              { at: trueErrors[0], label: "true error", tone: "test" },
              { at: own.noInformation, label: `γ = ${gamma}`, dash: true },
            ],
          }),
          working: () => ({
            head: ["estimate", "value"],
            rows: values.map((value, i) => [NAMES[i], value]),
            note: `.632 = 0.368 × ${err} + 0.632 × ${held} = ${fixed(own.e632, 3)}. .632+ adds (min(${held}, ${gamma}) − ${err}) × 0.368 × 0.632 × ${rate} / (1 − 0.368 × ${rate}), giving ${fixed(own.e632plus, 3)}.`,
          }),
        },
        {
          title: `Mean and SD over ${counted(study.datasets, "data set")}`,
          height: 340,
          chart: dotPlot({
            x,
            rows: estimators.map(({ mean, sd }, i) => ({ ...row(mean, i), spread: sd })),
            rules: [{ at: trueError, label: "true error", tone: "test" }, { at: null }],
          }),
          working: () => studyWorking(study, NAMES),
        },
      ],
      text: [
        `${kindness} The optimism, ${percent(own.optimism)}, is how much worse each resample's fit does on the whole data than on its own rows; adding it to the training error gives ${percent(own.corrected)}. The leave-one-out bootstrap scores each row only by the fits that never drew it, and gives ${percent(own.leaveOneOut)}, which here is ${side} the true error. ${harshness}`,
        `The .632 estimate mixes that with the training error in fixed shares, which can fail when a model memorizes its rows. The .632+ estimate first measures the overfitting: ${climb} The higher R, the less it trusts the training error.`,
      ],
    };
  },
  formulas: [
    tex`\text{Err}_{.632} = 0.368\,\text{err} + 0.632\,\text{Err}_1`,
    tex`R = \frac{\min(\text{Err}_1, \gamma) - \text{err}}{\gamma - \text{err}}`,
  ],
  tries: [
    "Add neighbours. As the training error rises from zero, does .632 recover?",
    "Switch to real structure. Which estimate is now nearest the truth?",
  ],
});
