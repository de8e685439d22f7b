/** One split's fit, among the rows of a regression. */
import { scatter } from "../charts/scatter.js";
import { originOf } from "../engine/sources.js";
import { pointsOf } from "./regression.js";
import { all } from "./shared.js";
import { worded } from "./warnings.js";

/** @import { Regression } from "./regression.js" */

/**
 * @param {import("../engine/session.js").Session} lab
 * @param {Regression} regression
 * @param {Omit<import("../../pkg/engine.js").PredictRequest, "target" | "features">} request
 */
export const splitFit = (lab, regression, request) =>
  all({
    points: pointsOf(lab, regression),
    fit: lab.run("predict", regression.source, { ...regression.roles, ...request, grid: { points: 120 } }),
  });

/**
 * @param {string} title
 * @param {Regression} regression
 * @param {Awaited<ReturnType<typeof splitFit>>} fitted
 * @param {Partial<Parameters<typeof scatter>[0]>} [extras] whose rows count the drawn ones
 * @returns {import("./lesson.js").Figure}
 */
export function splitFigure(title, { figureAxes, roles, drawn, source }, { points: { xs, ys }, fit }, extras = {}) {
  const [{ fitted, losses, grid }] = fit.candidates;
  const hidden = new Set(fit.test);
  const ofDrawn = (/** @type {number[]} */ values) => drawn.map((row) => values[row]);
  return {
    title,
    warnings: worded(fit.warnings),
    chart: scatter({
      ...figureAxes,
      key: [
        { label: "training", tone: "train", shape: "dot" },
        { label: "held out", tone: "validation" },
      ],
      xs: ofDrawn(xs),
      ys: ofDrawn(ys),
      fitted: ofDrawn(fitted),
      heldOut: drawn.flatMap((row, place) => (hidden.has(row) ? place : [])),
      ...extras,
      // A wide band, so that another curve shows even where the two coincide.
      curves: [{ xs: fit.axes[0], ys: grid, tone: "train", wide: !!extras.curves }, ...(extras.curves ?? [])],
    }),
    working: () => ({
      head: ["held-out row (from 0)", roles.features[0], roles.target, "predicted", "squared error"],
      rows: fit.test.map((row) => [originOf(source, row), xs[row], ys[row], fitted[row], losses[row]]),
    }),
  };
}
