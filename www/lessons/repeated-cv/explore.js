import { errorCurve } from "../../charts/error-curve.js";
import { foldMatrix } from "../../charts/fold-matrix.js";
import { columns } from "../../charts/histogram.js";
import { fixed, range } from "../../format.js";
import { process, seed, slider, stream } from "../../settings.js";
import { lesson, tex } from "../lesson.js";
import { AUTO, MPG, all, assignments, foldWorking, listWorking, polynomials } from "../shared.js";
import { worded } from "../warnings.js";

const MOST = 200;
const NAMES = ["Monte Carlo", "k-fold"];

export default lesson({
  controls: {
    splits: process("Splits, B", [1, 2, 3, 5, 10, 20, 40, 60, 80, 100, 140, MOST], 20),
    share: slider("Held out, p", [5, 10, 20, 25, 50], 10, (share) => `${share}%`),
    seed: seed(),
    rng: stream(),
  },

  compute({ splits, share, seed, rng }, lab) {
    const k = 100 / share;
    /** @type {(count: number) => import("../../../pkg/engine.js").Scheme[]} */
    const schemes = (count) => [
      { method: "monteCarlo", test: share / 100, repeats: count },
      { method: "kfold", k, repeats: Math.ceil(count / k) },
    ];
    const request = { ...MPG, models: polynomials(2), seed, rng };
    return all({
      runs: Promise.all(
        schemes(MOST).map((scheme) => lab.run("crossValidate", AUTO, { ...request, scheme, keep: ["runningErrors"] })),
      ),
      plans: Promise.all(
        schemes(splits).map((scheme) => lab.run("describeSplits", AUTO, { scheme, splits, seed, rng })),
      ),
      sofar: lab.run("crossValidate", AUTO, { ...request, scheme: schemes(splits)[0] }),
      folds: assignments(lab, AUTO, { scheme: schemes(splits)[0], seed, rng }),
    });
  },

  view({ runs, plans, sofar, folds }, { splits, share }) {
    const running = runs.map(({ candidates }) => candidates[0].runningErrors);
    const [now, last] = [splits, MOST].map((count) => running.map((errors) => fixed(errors[count - 1])));
    const never = plans[0].timesTested[0];
    const most = Math.max(...plans.map(({ timesTested }) => timesTested.length));
    const tones = /** @type {const} */ (["validation", "a"]);
    return {
      answer: `After ${splits} ${splits === 1 ? "fit" : "fits"} each, Monte Carlo says ${now[0]} and repeated ${100 / share}-fold says ${now[1]}.${splits < MOST ? ` After ${MOST} they say ${last[0]} and ${last[1]}.` : ""}`,
      stats: [
        ...NAMES.map((name, i) => ({ label: i ? "Repeated k-fold" : name, value: now[i], tone: tones[i] })),
        { label: "Rows Monte Carlo never tested", value: String(never) },
      ],
      figures: [
        {
          title: "The estimate so far",
          span: 7,
          height: 280,
          warnings: worded(runs[1].warnings),
          chart: errorCurve({
            x: { label: "splits, which is also fits", domain: [1, MOST], log: true },
            y: { label: "mean squared error", domain: [12, 28] },
            xs: range(1, MOST),
            cursor: splits,
            series: running.flatMap((ys, i) => [
              { ys, tone: tones[i], style: "faint", label: NAMES[i] },
              { ys: ys.slice(0, splits), tone: tones[i], style: i ? "dash" : "plain", marks: [{ index: splits - 1 }] },
            ]),
          }),
          working: () => listWorking(["splits", ...NAMES], running),
        },
        {
          title: "Monte Carlo's splits",
          span: 5,
          height: 280,
          chart: foldMatrix({ plan: plans[0], unit: "split" }),
          working: () => foldWorking(sofar, 0),
          data: folds,
        },
        ...plans.map(({ timesTested }, i) => ({
          title: `How often ${i ? "repeated k-fold" : NAMES[0]} tested each row`,
          height: 200,
          chart: columns({
            x: { label: "times tested", domain: [-0.6, most - 0.4], ticks: most < 14 ? range(0, most) : undefined },
            y: { label: "rows", domain: [0, 450] },
            first: 0,
            key: [{ label: "", tone: tones[i] }],
            stacks: timesTested.map((rows) => [rows]),
          }),
          working: () => ({ head: ["times tested", "rows"], rows: timesTested.map((rows, times) => [times, rows]) }),
        })),
      ],
      text: [
        `Monte Carlo cross-validation holds out a fresh random ${share}% of the cars, ${splits === 1 ? "once" : `${splits} times over`}, and averages the errors of a parabola. Luck decides who is tested: so far a row's count of tests runs from ${plans[0].timesTested.findIndex((rows) => rows > 0)} to ${plans[0].timesTested.length - 1}.`,
        "Repeated k-fold spends the same fits in rounds that test every row once, so it tends to settle sooner. Repeating either removes only the luck of the split. The luck of which cars are in the data remains.",
      ],
    };
  },
  formulas: [
    tex`\text{CV}_{\text{MC}} = \frac{1}{B} \sum_{b=1}^{B} \text{MSE}_b`,
    tex`P(\text{never tested}) = (1 - p)^B`,
  ],
  tries: [
    "Reset, then play. At which B does the k-fold line first go quiet, and why there?",
    "Hold out half the rows. Why does the level barely move, for a model this simple?",
  ],
});
