/** Held-out and training error against the number of training rows, with its working. */
import { errorCurve } from "./error-curve.js";

/**
 * @param {{ sizes: number[], errors: (number | null)[], trainErrors: (number | null)[] }} curve
 * @param {string} label of the error
 * @param {number[]} ends of its axis, which stops short of a wild error on few rows
 */
export const learningCurve = ({ sizes, errors, trainErrors }, label, [floor, most]) => ({
  chart: errorCurve({
    x: { label: "training rows", domain: [0, 1.04 * Math.max(...sizes)] },
    y: { label, domain: [floor, Math.min(most, 10 * Number(errors.at(-1)) || most)] },
    xs: sizes,
    series: [
      { ys: trainErrors, tone: "train", label: "training" },
      { ys: errors, tone: "validation", label: "held out" },
    ],
  }),
  working: () => ({
    head: ["training rows", "held-out error", "training error"],
    rows: sizes.map((size, i) => [size, errors[i], trainErrors[i]]),
  }),
});
