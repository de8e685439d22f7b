import { errorCurve } from "../../charts/error-curve.js";
import { foldMatrix } from "../../charts/fold-matrix.js";
import { columns } from "../../charts/histogram.js";
import { listWorking } from "../../charts/workings.js";
import { range, whole } from "../../text/format.js";
import { process, seed, slider, stream } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { NEEDS, errorDomain, introductionTo, regressionOf } from "../regression.js";
import { all, assignments, foldWorking } from "../shared.js";
import { worded } from "../warnings.js";

export const MOST = 200;
const NAMES = ["Monte Carlo", "k-fold"];
const USUAL_SHARE = 10;
const NEVER_TESTED = tex`P(\text{never tested}) = (1 - p)^B`;
const QUIET = "Reset, then play. At which B does the k-fold line first go quiet, and why there?";

/** @param {import("../regression.js").Regression} regression */
export const degreeOf = ({ isCurve }) => (isCurve ? 2 : 1);

/**
 * Each way, for at least so many splits.
 * @type {(share: number, count: number) => import("../../../pkg/engine.js").Scheme[]}
 */
const schemesAt = (share, count) => [
  { method: "monteCarlo", test: share / 100, repeats: count },
  { method: "kfold", k: 100 / share, repeats: Math.ceil(count / (100 / share)) },
];

/**
 * Room for a single split's luck.
 * @param {import("../regression.js").Regression} regression
 * @param {import("../../../pkg/engine.js").Candidate} settled
 * @returns {number[]}
 */
const domainAbout = (regression, { error, pointSe }) =>
  errorDomain(regression, [error], error, (5 * Number(pointSe)) / Number(error));

/**
 * @param {import("../../settings/settings.js").Settings} settings
 * @param {import("../../engine/session.js").Session} lab
 * @param {import("../../data/needs.js").LessonTable | undefined} table
 */
export function compute({ splits, share, seed, rng }, lab, table) {
  const regression = regressionOf(table);
  const { source, roles, models } = regression;
  const schemes = (/** @type {number} */ count) => schemesAt(share, count);
  const request = { ...roles, models: models(degreeOf(regression)), seed, rng };
  const run = (/** @type {import("../../../pkg/engine.js").Scheme} */ scheme) =>
    lab.run("crossValidate", source, { ...request, scheme, keep: ["runningErrors"] });
  return all({
    runs: Promise.all(schemes(MOST).map(run)),
    // It sets another table's axis, which must hold while the share changes.
    usual: table && run(schemesAt(USUAL_SHARE, MOST)[1]),
    plans: Promise.all(
      schemes(splits).map((scheme) => lab.run("describeSplits", source, { scheme, splits, seed, rng })),
    ),
    sofar: lab.run("crossValidate", source, { ...request, scheme: schemes(splits)[0] }),
    folds: assignments(lab, source, { scheme: schemes(splits)[0], seed, rng }),
  });
}

export default lesson({
  needs: NEEDS,
  controls: {
    splits: process("Splits, B", [1, 2, 3, 5, 10, 20, 40, 60, 80, 100, 140, MOST], 20),
    share: slider("Held out, p", [5, 10, 20, 25, 50], USUAL_SHARE, (share) => `${share}%`),
    seed: seed(),
    rng: stream(),
  },

  compute,

  view({ runs, usual, plans, sofar, folds }, { splits, share }, table) {
    const regression = regressionOf(table);
    const { noun, rows, write } = regression;
    const domain = usual ? domainAbout(regression, usual.candidates[0]) : [12, 28];
    const offScale = (/** @type {number | null} */ error) =>
      Number(error) < domain[0] || Number(error) > domain[1] ? write(error) : undefined;
    const running = runs.map(({ candidates }) => candidates[0].runningErrors);
    const [now, last] = [splits, MOST].map((count) => running.map((errors) => write(errors[count - 1])));
    const never = plans[0].timesTested[0];
    const most = Math.max(...plans.map(({ timesTested }) => timesTested.length));
    const tones = /** @type {const} */ (["validation", "a"]);
    return {
      answer: `After ${splits} ${splits === 1 ? "fit" : "fits"} each, Monte Carlo says ${now[0]} and repeated ${100 / share}-fold says ${now[1]}.${splits < MOST ? ` After ${MOST} they say ${last[0]} and ${last[1]}.` : ""}`,
      stats: [
        ...NAMES.map((name, i) => ({ label: i ? "Repeated k-fold" : name, value: now[i], tone: tones[i] })),
        { label: "Rows Monte Carlo never tested", value: whole(never) },
      ],
      figures: [
        {
          title: "The estimate so far",
          span: 7,
          height: 280,
          warnings: worded(runs[1].warnings),
          chart: errorCurve({
            x: { label: "splits, which is also fits", domain: [1, MOST], log: true },
            y: { ...regression.errorAxis, domain },
            xs: range(1, MOST),
            cursor: splits,
            series: running.flatMap((ys, i) => [
              { ys, tone: tones[i], style: "faint", label: NAMES[i] },
              {
                ys: ys.slice(0, splits),
                tone: tones[i],
                style: i ? "dash" : "plain",
                marks: [{ index: splits - 1, label: offScale(ys[splits - 1]) }],
              },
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
            y: { label: "rows", domain: [0, Math.floor(1.15 * rows)] },
            first: 0,
            key: [{ label: "", tone: tones[i] }],
            stacks: timesTested.map((count) => [count]),
          }),
          working: () => ({ head: ["times tested", "rows"], rows: timesTested.map((count, times) => [times, count]) }),
        })),
      ],
      text: [
        `Monte Carlo cross-validation holds out a fresh random ${share}% of the ${noun}s, ${splits === 1 ? "once" : `${splits} times over`}, and averages the errors of a ${regression.isCurve ? "parabola" : regression.model}. Luck decides who is tested: so far a row's count of tests runs from ${plans[0].timesTested.findIndex((count) => count > 0)} to ${plans[0].timesTested.length - 1}.`,
        `Repeated k-fold spends the same fits in rounds that test every row once, so it tends to settle sooner. Repeating either removes only the luck of the split. The luck of which ${noun}s are in the data remains.`,
        ...introductionTo(regression),
      ],
      formulas: regression.classes && [
        tex`\text{CV}_{\text{MC}} = \frac{1}{B} \sum_{b=1}^{B} \text{Err}_b`,
        NEVER_TESTED,
      ],
      tries: table && [
        QUIET,
        "Hold out half the rows. Does the level move, now that each fit has fewer to learn from?",
      ],
    };
  },
  formulas: [tex`\text{CV}_{\text{MC}} = \frac{1}{B} \sum_{b=1}^{B} \text{MSE}_b`, NEVER_TESTED],
  tries: [QUIET, "Hold out half the rows. Why does the level barely move, for a model this simple?"],
});
