import { errorCurve } from "../../charts/error-curve.js";
import { histogram } from "../../charts/histogram.js";
import { counted, fixed, listed, range } from "../../text/format.js";
import { choice, process, seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { all, errorsOf } from "../shared.js";
import { worded } from "../warnings.js";
import {
  CHOICES,
  EFFECTS,
  LAMBDAS,
  LAMBDA_AXIS,
  SHUFFLES,
  farmOf,
  forwardOf,
  matters,
  pathOf,
  shufflesCall,
  spreadOf,
} from "./farm.js";
import { stillness } from "./words.js";

const ERROR_AXIS = { label: "mean squared error", domain: [2, 20], log: true, ticks: [2, 3, 5, 10, 20] };

export default lesson({
  controls: {
    method: choice("Method", { lasso: "Lasso", ridge: "Ridge" }),
    lambda: process("Penalty, λ", LAMBDAS, 0.25),
    n: slider("Rows", [30, 40, 60, 100, 200], 60),
    features: slider("Features", [10, 15, 20], 20),
    shuffle: slider("Shuffle", range(1, SHUFFLES), 1),
    seed: seed(4),
  },

  async compute({ method, n, features, shuffle, seed }, lab) {
    const farm = await farmOf(lab, { n, features, seed });
    const data = await all({
      path: pathOf(lab, farm, method),
      forward: forwardOf(lab, farm),
      shown: lab.run(...shufflesCall(farm, method, seed, [shuffle])),
    });
    // All the shuffles take a while, so their figure fills in.
    const { result: shuffles = [], error } = lab.later(...shufflesCall(farm, method, seed, range(1, SHUFFLES)));
    return { ...data, names: farm.names, shuffles, error, spread: await spreadOf(lab, shuffles) };
  },

  view({ names, path, forward, shown: [result], shuffles, error, spread }, { method, lambda, n, features, shuffle }) {
    const hasShuffles = shuffles.length > 0;
    const errors = errorsOf(result);
    const [best, oneSe] = CHOICES.map(({ field }) => Number(result[field]));
    const notch = LAMBDAS.indexOf(lambda);
    const useless = path.map(({ kept }) => kept.filter((name) => !matters(name)).length);
    const keeps = (/** @type {number} */ at) => `λ = ${LAMBDAS[at]}, which keeps ${path[at].kept.length}`;
    const reach = Number(errors[best]) + Number(result.candidates[best].se);
    const steps = range(1, features);
    const alongLambda = { x: LAMBDA_AXIS, xs: LAMBDAS, picks: LAMBDAS, cursor: lambda };
    return {
      error,
      answer: `Let cross-validation set it. 10-fold is lowest, ${fixed(errors[best])}, at ${keeps(best)} of the ${features} features. The one-SE choice is ${oneSe === best ? "the same" : keeps(oneSe)}.`,
      stats: [
        { label: "Cross-validated error", value: fixed(errors[notch]), tone: "validation" },
        { label: "True error", value: fixed(path[notch].trueError), tone: "test" },
        { label: "Real features kept", value: String(path[notch].kept.length - useless[notch]), tone: "a" },
        { label: "Useless features kept", value: String(useless[notch]) },
        { label: "Penalty for these four", value: `λ = ${lambda}` },
      ],
      figures: [
        {
          title: `${method === "lasso" ? "The lasso's" : "Ridge's"} slopes; useless features are grey`,
          controls: ["method", "lambda", "n", "features", "seed"],
          span: 7,
          height: 250,
          picks: "lambda",
          chart: errorCurve({
            ...alongLambda,
            y: { label: "slope", domain: [-2.6, 3] },
            series: names
              .map((name, i) => ({ name, ys: path.map(({ slopes }) => slopes[i]) }))
              .sort((a, b) => Number(matters(a.name)) - Number(matters(b.name)))
              .map(({ name, ys }) =>
                matters(name)
                  ? { ys, tone: "a", style: "plain", marks: [{ index: 0, label: name }] }
                  : { ys, tone: "muted", style: "faint" },
              ),
            levels: [{ at: 0, label: "no effect" }],
          }),
          working: () => ({
            head: ["λ", "useless features kept", ...names],
            rows: LAMBDAS.map((own, i) => [own, useless[i], ...path[i].slopes]),
          }),
        },
        {
          title: "No penalty: adding features one at a time",
          controls: ["n", "features", "seed"],
          span: 5,
          height: 250,
          chart: errorCurve({
            x: {
              label: "features",
              domain: [0.4, features + 0.6],
              ticks: steps.filter((step) => step === 1 || step % 5 === 0),
            },
            y: ERROR_AXIS,
            xs: steps,
            series: [
              { ys: forward.trueErrors, tone: "test", style: "plain", label: "true" },
              {
                ys: forward.errors,
                tone: "validation",
                label: "LOO",
                marks: [{ index: forward.best, label: "minimum" }],
              },
            ],
          }),
          working: () => ({
            head: ["features", "added", "leave-one-out", "true"],
            rows: steps.map((step, i) => [step, forward.order[i], forward.errors[i], forward.trueErrors[i]]),
          }),
        },
        {
          title: `Shuffle ${shuffle}: error against λ`,
          span: 7,
          height: 270,
          picks: "lambda",
          warnings: worded(result.warnings),
          chart: errorCurve({
            ...alongLambda,
            y: ERROR_AXIS,
            levels: [{ at: reach, label: "min + SE", tone: "b" }],
            series: [
              { ys: path.map(({ trueError }) => trueError), tone: "test", style: "plain", label: "true" },
              { ys: errors, tone: "validation", label: "10-fold", marks: [{ index: best, label: CHOICES[0].name }] },
              {
                ys: errors.map((error, i) => (i === oneSe ? error : null)),
                tone: "b",
                marks: [{ index: oneSe, label: CHOICES[1].name }],
              },
            ],
          }),
          working: () => ({
            head: ["λ", "10-fold", "SE", "true"],
            rows: LAMBDAS.map((own, i) => [own, errors[i], result.candidates[i].se, path[i].trueError]),
          }),
        },
        {
          title: `The λ chosen on each of ${SHUFFLES} shuffles`,
          controls: ["method", "n", "features", "seed"],
          span: 5,
          height: 270,
          chart: histogram({
            summary: spread,
            label: LAMBDA_AXIS.label,
            format: (at) => String(LAMBDAS[at]),
            axis: { ticks: [2, 7, 12, 17, 22] },
            series: CHOICES.map(({ name, tone }, i) => ({
              label: hasShuffles ? `${name}: SD ${fixed(spread.series[i].sd)} notches` : name,
              tone,
            })),
          }),
          working: () => ({
            head: ["choice", "SD in notches", ...shuffles.map((_, i) => `shuffle ${i + 1}`)],
            rows: CHOICES.map(({ name, field }, i) => [
              name,
              spread.series[i].sd,
              ...shuffles.map((own) => LAMBDAS[Number(own[field])]),
            ]),
          }),
        },
      ],
      text: [
        `These ${n} rows are made up, so we know that only ${listed(Object.keys(EFFECTS))} matter, and can work out each fit's true error. The penalty pulls the slopes towards zero. Features are first put on one scale, so that it treats them alike.`,
        `Reshuffling the folds can move both choices along the slider.${hasShuffles ? ` ${stillness(spread).words}` : ""} Neither is always the steadier, and steady is not the same as right: on this shuffle, the minimum's true error is ${fixed(path[best].trueError)}, and the one-SE choice's is ${fixed(path[oneSe].trueError)}.`,
        `Forward selection stops at ${counted(forward.best + 1, "feature")}, where leave-one-out says ${fixed(forward.errors[forward.best])} and the true error is ${fixed(forward.trueErrors[forward.best])}. A score that made the choice tends to flatter it, so report one from a test set or from nested cross-validation.`,
      ],
    };
  },
  formulas: [
    tex`\text{lasso: } \sum_i (y_i - \hat y_i)^2 + 2 n \lambda \sum_j |\beta_j|`,
    tex`\text{ridge: } \sum_i (y_i - \hat y_i)^2 + n \lambda \sum_j \beta_j^2`,
  ],
  tries: [
    "Play the penalty upwards. Do all the useless features go before the first real one does?",
    "Draw several new seeds, with each method. How often does the one-SE choice hold stiller?",
  ],
});
