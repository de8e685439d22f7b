/** The workbench's controls, and the good-practice defaults that depend on the table. */
import { TABLES, isExample } from "../data/examples.js";
import { counted, range, whole } from "../text/format.js";
import { choice, seed, slider, stream, toggle, typedNumber } from "../settings/settings.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Control } from "../settings/settings.js" */

/** @type {(label: string) => Control<string>} A column, or "" for the default. */
const column = (label) => ({ kind: "choice", label, value: "" });
/** @type {(label: string) => Control<string[] | null, string>} Null stands for the default. */
const several = (label) => ({ kind: "several", label, value: null });

/** No column can have this name, as names are trimmed. */
export const NONE = " ";

/** @param {string} text */
function isObject(text) {
  try {
    return JSON.parse(text || "{}").constructor === Object;
  } catch {
    return false;
  }
}

/** @type {(label: string) => Control<string>} A value for each of some features, as JSON. */
const fields = (label) => ({ kind: "fields", label, value: "", accepts: isObject, partOf: ["features"] });

/** Leaves a setting to the table. */
export const AUTO = "auto";

/** @type {(label: string, values: number[], name?: (value: number) => string) => Control<number | typeof AUTO>} */
const sliderOrAuto = (label, values, name) => ({ kind: "slider", label, values: [AUTO, ...values], value: AUTO, name });

export const FOLDS = range(2, 20);
export const ORIGINS = [...FOLDS, 30];
export const REPEATS = [1, 2, 3, 5, 10, 20];
/** The last stands for the whole record, cut into equal blocks. */
export const HORIZONS = [1, 2, 3, 4, 6, 7, 12, 24, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 50_000, 0];
export const THRESHOLDS = [0.1, 0.2, 0.5, ...range(1, 99)];

/** Each name is also an attribute, so it has no capitals. */
export const CONTROLS = {
  data: {
    ...column("Table"),
    value: "Auto",
    values: [...Object.keys(TABLES), "simulated", "own"],
    absent: true,
  },
  /** What makes the simulated table: its formulas, its size and its own seed. */
  simulate: { ...column("Formulas"), value: "y = x − 2x² + noise", absent: true },
  rows: { ...slider("Rows", [20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000], 100, whole), absent: true },
  draw: { ...seed(), label: "Seed of the table", absent: true },
  /** The columns that are added to the table. */
  formulas: { ...column("Added columns"), absent: true },
  /** The name of the user's file that these settings were made for. */
  file: { ...column("File"), absent: true },
  /** Corrections to how the table is read, as JSON. */
  reading: { ...column("Reading"), absent: true, accepts: isObject },
  task: choice("Question", {
    models: "How well can I predict this?",
    bootstrap: "How sure is this number?",
    groups: "Do these groups differ?",
  }),
  statistic: choice("Statistic", {
    mean: "Mean",
    median: "Median",
    quantile: "Quantile",
    sd: "SD",
    proportion: "Proportion",
    difference: "Group difference",
    correlation: "Correlation",
    portfolio: "Portfolio share",
    coefficients: "Coefficients",
    prediction: "Prediction at a point",
  }),
  target: column("Target"),
  other: column("And"),
  value: column("Value"),
  quantile: slider(
    "Quantile",
    range(1, 19).map((step) => step / 20),
    0.9,
  ),
  against: { ...typedNumber("Test against"), partOf: ["statistic"] },
  degree: { ...slider("Degree", range(1, 5), 1), partOf: ["features"] },
  at: fields("Predict at"),
  references: fields("Reference levels"),
  adjust: { ...several("Allow for"), partOf: ["other"] },
  codes: {
    ...choice("Numbered levels are", { labels: "Labels", amounts: "Amounts" }),
    partOf: ["other"],
  },
  of: {
    ...choice("Compare", { "": "", mean: "Means", median: "Medians", proportion: "Proportions", paired: "Pairs" }),
    partOf: ["statistic"],
  },
  arm: { ...column("Group"), partOf: ["other"] },
  reference: { ...column("Reference"), partOf: ["other"] },
  effect: { ...choice("As", { difference: "Difference", ratio: "Ratio" }), partOf: ["statistic"] },
  term: { ...column("Term"), partOf: ["statistic"] },
  binary: { ...choice("Two numbers are", { classes: "Classes", numbers: "Amounts" }), partOf: ["target"] },
  missing: {
    ...choice("Gaps in features", { impute: "Fill them in", drop: "Leave the row out" }),
    partOf: ["features"],
  },
  dependence: {
    ...choice("Resample", { auto: "Automatic", rows: "Rows, or Groups", blocks: "Blocks of a series" }),
    partOf: ["groups"],
  },
  scheme: choice("Scheme", {
    auto: "Automatic",
    kfold: "k-fold",
    holdout: "Hold-out",
    monteCarlo: "Monte Carlo",
    loo: "Leave-one-out",
    bootstrap: "Out-of-bag",
    rollingOrigin: "Rolling origin",
    custom: "Fold column",
  }),
  k: sliderOrAuto("Folds, k", ORIGINS),
  horizon: {
    ...sliderOrAuto("Looking ahead", HORIZONS, (steps) => (steps ? counted(steps, "step") : "equal blocks")),
    partOf: ["scheme"],
  },
  test: slider(
    "Held out",
    range(1, 18).map((step) => step * 5),
    30,
    (share) => `${share}%`,
  ),
  repeats: sliderOrAuto("Repeats", REPEATS),
  splits: slider("Splits", [5, 10, 25, 50, 100, 200], 25),
  resamples: sliderOrAuto("Resamples, B", [200, 500, 1000, 2000, 5000, 10000]),
  level: slider("Level", [80, 90, 95, 99], 95, (level) => `${level}%`),
  loss: {
    ...choice("Loss", {
      "": "",
      squared: "Squared",
      absolute: "Absolute",
      misclassification: "Misclassification",
      log: "Log",
      brier: "Brier",
    }),
  },
  strata: column("Strata"),
  groups: column("Groups"),
  time: column("Time"),
  folds: column("Fold labels"),
  counts: { ...column("Counts"), partOf: ["groups"] },
  weights: { ...column("Survey weights"), partOf: ["groups"] },
  copies: {
    ...choice("Rows that are the same", { auto: "Automatic", together: "Keep together", apart: "Are separate cases" }),
    partOf: ["groups"],
  },
  /** Two columns of coordinates, by which whole areas are held out. */
  places: { ...several("Coordinates"), absent: true, partOf: ["groups"] },
  seasons: { ...several("Seasons"), partOf: ["scheme"] },
  lags: { ...toggle("Earlier values as features", true), partOf: ["features"] },
  /** The codes of the questions that the reader has answered as the headline assumed. */
  settled: { ...several("Settled questions"), absent: true },
  by: column("Break down by"),
  balance: toggle("Balance classes"),
  /** A link may fix the whole list. The control changes only `with` and `without`, so the rest follow the target. */
  features: several("Features"),
  with: { ...several("Added features"), absent: true, partOf: ["features"] },
  without: { ...several("Removed features"), absent: true, partOf: ["features"] },
  models: several("Models"),
  split: slider("Least rows to split", [2, 5, 10, 20, 50], 10),
  threshold: { ...sliderOrAuto("Threshold", THRESHOLDS, (share) => `${share}%`), partOf: ["loss"] },
  effort: { ...choice("On a large table", { quick: "Skip what is slow", full: "Run everything" }), partOf: ["deep"] },
  show: { ...choice("Show", { answer: "The answer", comparison: "Every estimate of error" }), partOf: ["task"] },
  shown: column("Look closer at"),
  deep: choice("Nested and bootstrap estimates", { auto: "If the table is small", on: "Run", off: "Skip" }),
  seed: seed(),
  rng: stream(),
};

/** @typedef {{ [Name in keyof typeof CONTROLS]: (typeof CONTROLS)[Name]["value"] }} Choices */
/** @typedef {Partial<Record<keyof Choices, Partial<Control>>>} Offers */

/** The settings that name one column each. */
export const ROLES = /** @type {const} */ ([
  "target",
  "other",
  "strata",
  "groups",
  "time",
  "folds",
  "counts",
  "weights",
]);

/** Puts back to its default each setting that suits only one table. */
export const FOR_ANY_TABLE = Object.fromEntries(
  [
    ...ROLES,
    "file",
    "reading",
    "formulas",
    "value",
    "features",
    "with",
    "without",
    "models",
    "shown",
    "arm",
    "reference",
    "term",
    "against",
    "at",
    "references",
    "adjust",
    "codes",
    "of",
    "threshold",
    "copies",
    "places",
    "seasons",
    "settled",
    "by",
  ].map((name) => [name, undefined]),
);

/** @type {(settings: import("../settings/settings.js").Settings) => string[]} */
export const namedColumns = (settings) =>
  [...ROLES, "features", "with", "without", "adjust"]
    .flatMap((name) => settings[name] ?? [])
    .filter((name) => name.trim());

/** @param {string} data */
const usualTarget = (data) => (isExample(data) ? TABLES[data].y[0] : "");

/**
 * A saved example opens as the reader's own table, which would not know its usual target.
 * @type {(settings: import("../settings/settings.js").Settings) => import("../settings/settings.js").Settings}
 */
export const withTarget = (settings) => ({
  ...settings,
  target: settings.target || usualTarget(settings.data),
});

/** @type {(name: string, data: string) => boolean} */
export const isNamedAsTarget = (name, data) =>
  name === usualTarget(data) || /^(y|target|label|class|outcome)$/i.test(name);

/**
 * Whether a column counts the cases, in a table with a row for each combination of levels.
 * @type {(name: string, columns: Engine.ColumnDescription[], rows: number) => boolean}
 */
export const holdsCounts = (name, columns, rows) =>
  /^(freq|frequency|counts?|n)$/i.test(name) &&
  columns.reduce((cells, column) => cells * (column.name === name ? 1 : column.levels), 1) === rows;

const WHEN_OR_WHERE = /^(year|month|weeks?|days?|hour|time|visit|occasion|id|site|store|subject|fold)$/i;

/**
 * A column control's options, and the value in force.
 * @param {string} asked
 * @param {string[]} names
 * @param {string} fallback
 */
export function offer(asked, names, fallback = names[0]) {
  return {
    values: names,
    value: names.includes(asked) ? asked : fallback,
    name: (/** @type {string} */ name) => (name === NONE ? "None" : name),
  };
}

/** @type {(columns: Engine.ColumnDescription[], passes?: (column: Engine.ColumnDescription) => boolean) => string[]} */
export const namesOf = (columns, passes = () => true) => columns.filter(passes).map(({ name }) => name);

/** @type {(column: Engine.ColumnDescription) => boolean} */
export const isNumber = ({ type }) => type === "number";

/**
 * By convention the target comes last, unless that column is a name, or says when or where.
 * @param {Choices} choices
 * @param {Engine.Description} table
 * @param {string[]} eligible
 */
export function offerTarget({ data, target }, { columns, rows }, eligible) {
  const isEligible = new Set(eligible);
  const plausible = namesOf(
    columns,
    (column) => isEligible.has(column.name) && !column.date && column.levels <= 20 && column.missing * 2 < rows,
  );
  const named = plausible.find((name) => isNamedAsTarget(name, data));
  const measured = plausible.filter((name) => !WHEN_OR_WHERE.test(name) && !holdsCounts(name, columns, rows));
  return offer(target, eligible, named ?? measured.at(-1) ?? plausible.at(-1));
}

/** @type {(offers: Offers, shown: (string | false)[]) => Offers} Marks every other control as absent. */
export const only = (offers, shown) =>
  Object.fromEntries(
    Object.keys(CONTROLS).map((name) => [
      name,
      { ...offers[/** @type {keyof Choices} */ (name)], absent: !shown.includes(name) },
    ]),
  );
