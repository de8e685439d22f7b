/** Numbers and models in words. An undefined number is a dash. */

/** @typedef {number | null | undefined} Maybe */

/** @type {(value: Maybe, write: (value: number) => string) => string} */
const written = (value, write) =>
  value == null || !Number.isFinite(value)
    ? "–"
    : write(value)
        .replace(/^-(?=[0.%]*$)/, "")
        .replace("-", "−");

/** @type {(value: Maybe, digits?: number) => string} */
export const fixed = (value, digits = 2) => written(value, (value) => value.toFixed(digits));

/** @type {(value: Maybe, digits?: number) => string} */
export const percent = (value, digits = 1) => written(value, (value) => `${(value * 100).toFixed(digits)}%`);

/** @type {(value: Maybe) => string} */
export const whole = (value) => written(value, (value) => Math.round(value).toLocaleString("en-US"));

/** @type {(value: Maybe, digits?: number) => string} For numbers of unknown size. */
export const significant = (value, digits = 4) =>
  written(value, (value) => {
    if (value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e12)) return value.toExponential(digits - 1);
    return Math.abs(value) >= 10 ** digits || Number.isInteger(value) ? whole(value) : value.toPrecision(digits);
  });

/** Stands for a number that is still being computed. */
export const PENDING = "…";

/** @type {(p: Maybe) => string} */
export const pValue = (p) => (p != null && p < 0.001 ? "< 0.001" : fixed(p, 3));

/** @type {(interval: [number, number] | null, write?: (value: Maybe) => string) => string} */
export const span = (interval, write = significant) =>
  interval ? interval.map((end) => write(end)).join(" to ") : "–";

/** @type {(count: number, noun: string, plural?: string) => string} */
export const counted = (count, noun, plural = `${noun}s`) => `${whole(count)} ${count === 1 ? noun : plural}`;

/**
 * How one number compares with another as a reader sees them, so that words never part two that look the same.
 * @type {(a: Maybe, b: Maybe, write: (value: Maybe) => string) => "lower" | "same" | "higher"}
 */
export const compared = (a, b, write) => (write(a) === write(b) ? "same" : Number(a) < Number(b) ? "lower" : "higher");

/** @type {(items: string[], most?: number) => string} */
export const listed = (items, most = 12) =>
  new Intl.ListFormat("en-GB").format(
    items.length > most ? [...items.slice(0, most - 1), `${whole(items.length - most + 1)} more`] : items,
  );

/** @type {(text: string, most: number) => string} */
export const shortened = (text, most) => (text.length > most ? `${text.slice(0, Math.max(1, most - 1))}…` : text);

/** @param {import("../../pkg/engine.js").Model} model a candidate */
export function modelName(model) {
  switch (model.type) {
    case "linear":
    case "logistic":
      if (model.type === "logistic" && model.lambda) return `penalized logistic, λ = ${model.lambda}`;
      return model.degree === 1
        ? model.type
        : `degree-${model.degree} ${model.type === "linear" ? "polynomial" : model.type}`;
    case "ridge":
    case "kernelRidge":
      return `${model.type === "ridge" ? "ridge" : "kernel ridge"}, λ = ${model.lambda}`;
    case "penalized":
      return `penalized, λ = ${model.lambda}`;
    case "screened":
      return `screened, ${model.keep} features`;
    case "lasso":
      return `lasso, λ = ${model.lambda}`;
    case "forest":
      return `forest, ${model.trees} trees`;
    case "boost":
      return `${Number(model.maxDepth) > 3 ? "deep " : ""}boosting, ${model.trees} trees`;
    case "spline":
      return model.df ? `spline, ${model.df} df` : `spline, λ = ${model.lambda}`;
    case "knn":
      return `${model.k}-NN`;
    case "custom":
      return String(model.fit);
    case "tree":
      if (!model.maxLeaves) return model.maxDepth ? `tree, depth ${model.maxDepth}` : "tree";
      return `tree, ${model.maxLeaves} ${model.maxLeaves === 1 ? "leaf" : "leaves"}`;
    case "persistence":
      return `"${model.features?.[0]}"`;
    case "lda":
    case "qda":
      return model.type.toUpperCase();
    default:
      return model.type;
  }
}

/** @type {(first: number, last: number) => number[]} The whole numbers from `first` to `last`. */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
