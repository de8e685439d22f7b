/** One split's fit, among the rows of a regression. */
import { scatter } from "../charts/scatter.js";
import { originOf } from "../engine/sources.js";
import { all } from "./shared.js";
import { GOLDEN } from "./thinning.js";
import { worded } from "./warnings.js";

/** @import { PredictRequest, PredictResult } from "../../pkg/engine.js" */
/** @import { Regression } from "./regression.js" */
/**
 * @typedef {object} Picture
 * @property {{ xs: number[], ys: number[] }} points where each row's dot lies
 * @property {{ axes: number[][], grid: number[] }} line the curve; or where predictions are exact; or where the class changes
 */

/** @type {(regression: Regression, fit: PredictResult, columns: Record<string, any[]>) => Picture} */
function pictureOf({ isCurve, classes, roles, axes }, fit, columns) {
  const [{ fitted, losses, grid }] = fit.candidates;
  const targets = columns[roles.target];
  if (isCurve) return { points: { xs: columns[roles.features[0]], ys: targets }, line: { axes: fit.axes, grid } };
  if (!classes) return { points: { xs: fitted, ys: targets }, line: { axes: [axes.x.domain], grid: axes.x.domain } };
  const places = targets.map((name) => classes.indexOf(name));
  return {
    points: {
      // A log loss gives the chance of the row's own class.
      xs: losses.map((loss, row) => (places[row] ? Math.exp(-loss) : -Math.expm1(-loss))),
      // Each class is spread over a band, so that its dots do not hide each other.
      ys: places.map((place, row) => place + 0.76 * (((row * GOLDEN) % 1) - 0.5)),
    },
    line: { axes: [[0.5, 0.5]], grid: axes.y.domain },
  };
}

/**
 * @param {import("../engine/session.js").Session} lab
 * @param {Regression} regression
 * @param {Omit<PredictRequest, "target" | "features">} request
 */
export async function splitFit(lab, regression, request) {
  const { source, roles, isCurve, classes } = regression;
  const { columns, fit } = await all({
    columns: lab.run("columns", source, { names: [...roles.features, roles.target] }),
    fit: lab.run("predict", source, {
      ...roles,
      ...request,
      ...(isCurve && { grid: { points: 120 } }),
      ...(classes && { loss: /** @type {const} */ ("log") }),
    }),
  });
  return { fit, columns, ...pictureOf(regression, fit, columns) };
}

/** @type {(regression: Regression, fitted: Awaited<ReturnType<typeof splitFit>>) => import("./lesson.js").Working} */
function heldOutWorking({ source, roles: { features, target }, classes }, { fit, columns, points }) {
  const [{ fitted, losses }] = fit.candidates;
  const names = [...features, target];
  const outcome = (/** @type {number} */ row) =>
    classes ? [points.xs[row], classes[fitted[row]]] : [fitted[row], losses[row]];
  return {
    head: [
      "held-out row (from 0)",
      ...names,
      ...(classes ? [`chance of ${classes[1]}`, "predicted"] : ["predicted", "squared error"]),
    ],
    rows: fit.test.map((row) => [originOf(source, row), ...names.map((name) => columns[name][row]), ...outcome(row)]),
  };
}

/**
 * @param {string} title
 * @param {Regression} regression
 * @param {Awaited<ReturnType<typeof splitFit>>} fitted
 * @param {Partial<Parameters<typeof scatter>[0]>} [extras] whose rows count the drawn ones
 * @returns {import("./lesson.js").Figure}
 */
export function splitFigure(title, regression, fitted, extras = {}) {
  const { figureAxes, drawn, isCurve, classes } = regression;
  const { points, line, fit } = fitted;
  const hidden = new Set(fit.test);
  const ofDrawn = (/** @type {number[]} */ values) => drawn.map((row) => values[row]);
  // A wide band, so that another curve shows even where the two coincide.
  /** @type {{ tone: "train" | "truth", wide?: boolean, dash?: boolean }} */
  const look = isCurve ? { tone: "train", wide: !!extras.curves } : { tone: "truth", dash: true };
  return {
    title,
    note: isCurve
      ? undefined
      : classes
        ? "An upper dot to the left of the dashed line is a mistake, and so is a lower dot to its right."
        : "A dot on the dashed line is predicted exactly.",
    warnings: worded(fit.warnings),
    chart: scatter({
      ...figureAxes,
      key: [
        { label: "training", tone: "train", shape: "dot" },
        { label: "held out", tone: "validation" },
      ],
      xs: ofDrawn(points.xs),
      ys: ofDrawn(points.ys),
      fitted: classes ? undefined : ofDrawn(fit.candidates[0].fitted),
      heldOut: drawn.flatMap((row, place) => (hidden.has(row) ? place : [])),
      ...(classes && drawn.length > 500 && { radius: () => 1.7 }),
      ...extras,
      curves: [{ xs: line.axes[0], ys: line.grid, ...look }, ...(extras.curves ?? [])],
    }),
    working: () => heldOutWorking(regression, fitted),
  };
}
