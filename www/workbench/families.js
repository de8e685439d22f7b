/** The models on offer, each with a default grid from simplest to most flexible. */

/** @import { Model } from "../../pkg/engine.js" */
/** @typedef {{ rows: number, numeric: string[], width: number, split: number, distinct: number }} Shape `width` counts dummies too, and `distinct` the values of a lone numeric feature */
/** @typedef {{ label: string, target?: "number" | "category", option?: string, axis?: string, grid: (shape: Shape) => Model }} Family */

/** @type {(values: number[], most: number) => number[]} Never empty. */
const upTo = (values, most) => values.filter((value) => value <= Math.max(most, Math.min(...values)));

/** @type {(shape: Shape, most: number) => number[]} The degrees that leave eight rows for each term. */
const degrees = ({ rows, numeric, width }, most) => {
  let terms = 1;
  const fits = (/** @type {number} */ degree) =>
    (terms *= (numeric.length + degree) / degree) + width - numeric.length <= Math.min(rows / 8, 130, 1e7 / rows);
  return [1, 2, 3, 4, 5].slice(0, numeric.length > 0 ? most : 1).filter((degree) => fits(degree) || degree === 1);
};

/** @type {Record<string, Family>} */
export const FAMILIES = {
  linear: {
    label: "Linear",
    target: "number",
    option: "degree",
    axis: "degree",
    grid: (shape) => ({ type: "linear", degree: degrees(shape, 5) }),
  },
  logistic: {
    label: "Logistic",
    target: "category",
    option: "degree",
    axis: "degree",
    grid: (shape) => ({ type: "logistic", degree: degrees(shape, 3) }),
  },
  ridge: {
    label: "Ridge",
    target: "number",
    option: "lambda",
    axis: "penalty λ",
    grid: () => ({ type: "ridge", lambda: [1e4, 1000, 100, 10, 1, 0.1, 0.01] }),
  },
  lda: { label: "LDA", target: "category", grid: () => ({ type: "lda" }) },
  qda: { label: "QDA", target: "category", grid: () => ({ type: "qda" }) },
  knn: {
    label: "KNN",
    option: "k",
    axis: "neighbours",
    grid: ({ rows }) => ({ type: "knn", k: upTo([101, 51, 25, 15, 9, 5, 3, 1], rows / 4) }),
  },
  tree: {
    label: "Tree",
    option: "maxLeaves",
    axis: "leaves allowed",
    grid: ({ rows, split }) => ({
      type: "tree",
      minSplit: split,
      maxLeaves: upTo([2, 4, 8, 16, 32, 64, 128, 256, 512], rows / 5),
    }),
  },
  kernelRidge: {
    label: "Kernel ridge",
    target: "number",
    option: "lambda",
    axis: "penalty λ",
    grid: ({ width }) => ({ type: "kernelRidge", lambda: [10, 1, 0.1, 0.01], gamma: 1 / Math.max(1, width) }),
  },
  spline: {
    label: "Spline",
    target: "number",
    option: "df",
    axis: "degrees of freedom",
    grid: ({ rows, distinct }) => ({ type: "spline", df: upTo([2, 3, 4, 5, 7, 10], Math.min(rows / 5, distinct)) }),
  },
};

/** @type {(target: "number" | "category", shape: Shape) => string[]} Those that finish soon. */
export const usualFamilies = (target, { rows, width }) => [
  ...(target === "number" ? ["linear", "ridge"] : ["logistic", "lda"]),
  ...(rows * rows * width < 1e9 ? ["knn"] : []),
  ...(rows <= 200_000 ? ["tree"] : []),
];
