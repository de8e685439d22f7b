/** The figures of held-out probabilities: a threshold's verdicts, the ROC curve and calibration. */
import { least, sum } from "d3-array";
import { confusion } from "../../charts/confusion.js";
import { scatter } from "../../charts/scatter.js";
import { percent, whole } from "../../text/format.js";
import { AUTO, THRESHOLDS } from "../choices.js";
import { FEWEST_ROWS } from "../report/small-cells.js";
import { HEIGHT } from "./words.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { Shown } from "./answer-view.js" */

const MOST_POINTS = 400;
const SHARE = { domain: [-0.02, 1.02], format: (/** @type {number} */ share) => percent(share, 0) };
const DIAGONAL = /** @type {const} */ ({ tone: "muted", dash: true });

/**
 * A rare event seldom reaches 50%, so the threshold starts at its share of the rows.
 * @param {Shown["choices"]} choices
 * @param {Engine.Figures} figures
 */
export function offerThreshold({ threshold }, { curves, heldOut }) {
  const share = (100 * (curves?.truePositives.at(-1) ?? 0)) / heldOut.rows.length;
  const usual = Number(least(THRESHOLDS, (stop) => Math.abs(stop - share)));
  return { values: THRESHOLDS, value: threshold === AUTO ? usual : threshold };
}

/**
 * @param {Engine.Curves} curves
 * @param {number} threshold in per cent
 */
function countsAt({ thresholds, truePositives, falsePositives }, threshold) {
  const last = thresholds.findLastIndex((own) => own >= threshold / 100);
  const [events, others] = [truePositives, falsePositives].map((counts) => Number(counts.at(-1)));
  return { events, others, caught: truePositives[last] ?? 0, falseAlarms: falsePositives[last] ?? 0 };
}

/** @param {Engine.Curves} curves */
const hasFewOfAClass = ({ truePositives, falsePositives }) =>
  [truePositives, falsePositives].some((counts) => Number(counts.at(-1)) < FEWEST_ROWS.proportion);

/** @type {(classes: string[], counts: number[][]) => import("../../lessons/lesson.js").Working} */
export const confusionWorking = (classes, counts) => ({
  head: ["true class", ...classes],
  rows: counts.map((line, i) => [classes[i], ...line]),
});

/** @type {(answer: Shown, figures: Engine.Figures, curves: Engine.Curves) => Figure} */
export function thresholdFigure({ choices, result }, figures, curves) {
  const event = String(result.plan.positive);
  const threshold = offerThreshold(choices, figures);
  const { events, others, caught, falseAlarms } = countsAt(curves, threshold.value);
  const classes = [
    event,
    result.classes.length === 2 ? String(result.classes.find((name) => name !== event)) : "any other",
  ];
  const counts = [
    [caught, events - caught],
    [falseAlarms, others - falseAlarms],
  ];
  return {
    title: `When to call a row "${event}"`,
    height: HEIGHT - 50,
    control: "threshold",
    showsRows: hasFewOfAClass(curves),
    note: `Calling it at a probability of ${threshold.value}% or more catches ${whole(caught)} of the ${whole(events)} "${event}" rows, with false alarms on ${whole(falseAlarms)} of the ${whole(others)} others.`,
    chart: confusion({ classes, counts }),
    working: () => confusionWorking(classes, counts),
  };
}

/** @type {(answer: Shown, figures: Engine.Figures, curves: Engine.Curves) => Figure} */
export function rocFigure({ choices, result: { plan } }, figures, curves) {
  const threshold = offerThreshold(choices, figures);
  const { thresholds, falsePositiveRate, truePositiveRate } = curves;
  const { events, others, caught, falseAlarms } = countsAt(curves, threshold.value);
  const stride = Math.ceil(thresholds.length / MOST_POINTS);
  const thinned = (/** @type {number[]} */ rates) => [0, ...rates.filter((_, i) => i % stride === 0), 1];
  return {
    title: "ROC curve: every threshold at once",
    height: HEIGHT,
    showsRows: hasFewOfAClass(curves),
    note: "A lower threshold catches more, with more false alarms. The further the curve is above guessing, the better. The band is its 95% range at each point.",
    chart: scatter({
      x: { ...SHARE, label: "false alarms, of the other rows" },
      y: { ...SHARE, label: `"${plan.positive}" rows caught` },
      key: [
        { label: "held out", tone: "validation", shape: "line" },
        { label: "guessing", tone: "muted", shape: "dash" },
        { label: `at ${threshold.value}%`, tone: "truth", shape: "dot" },
      ],
      xs: [falseAlarms / others],
      ys: [caught / events],
      tone: "truth",
      radius: () => 7,
      band: figures.rocBand,
      curves: [
        { ...DIAGONAL, xs: [0, 1], ys: [0, 1] },
        { xs: thinned(falsePositiveRate), ys: thinned(truePositiveRate), tone: "validation" },
      ],
    }),
    working: () => ({
      head: ["threshold", "false-positive rate", "true-positive rate"],
      rows: thresholds.map((own, i) => [own, falsePositiveRate[i], truePositiveRate[i]]),
      note: "The curve pools each row's first held-out probability. The answer's AUC averages the splits, so the two can differ.",
    }),
  };
}

/** @type {(answer: Shown, figures: Engine.Figures, curves: Engine.Curves) => Figure} */
export function calibrationFigure({ result: { plan } }, { calibrationBands: bands }, curves) {
  const bins = curves.calibration;
  const xs = bins.map(({ predicted }) => predicted);
  const ys = bins.map(({ observed }) => observed);
  const most = Math.min(1, 1.1 * Math.max(0.05, ...xs, ...bands.map(({ high }) => high)));
  const axis = { ...SHARE, domain: [-0.02 * most, 1.02 * most] };
  return {
    title: "Calibration: are the probabilities right?",
    height: HEIGHT,
    showsRows: hasFewOfAClass(curves) || bins.some(({ rows }) => rows < FEWEST_ROWS.proportion),
    note: "Each dot is a batch of held-out rows with similar probabilities, and its bar a 95% range. Near the line, they can be taken at their word.",
    chart: scatter({
      x: { ...axis, label: "predicted probability" },
      y: { ...axis, label: `share that were "${plan.positive}"` },
      xs,
      ys,
      tone: "validation",
      radius: () => 5,
      whiskers: bands,
      curves: [{ ...DIAGONAL, xs: [0, most], ys: [0, most] }],
    }),
    working: () => ({
      head: ["rows", "mean predicted probability", "share of events", "low", "high"],
      rows: bins.map(({ rows, predicted, observed }, i) => [rows, predicted, observed, bands[i].low, bands[i].high]),
    }),
  };
}

/** @type {(result: Engine.AssessResult, figures: Engine.Figures) => Figure} */
export const confusionFigure = ({ classes }, { confusion: counts }) => ({
  title: "Which classes are mistaken for which",
  height: HEIGHT,
  showsRows: counts.some((line) => sum(line) < FEWEST_ROWS.proportion),
  note: "Each held-out row is given its most probable class.",
  chart: confusion({ classes, counts }),
  working: () => confusionWorking(classes, counts),
});
