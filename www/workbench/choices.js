/** The workbench's controls, and the good-practice defaults that depend on the table. */
import { range } from "../format.js";
import { choice, seed, slider, stream, toggle } from "../settings.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Control } from "../settings.js" */

/** @type {(label: string) => Control<string>} A column, or "" for the default. */
const column = (label) => ({ kind: "choice", label, value: "" });
/** @type {(label: string) => Control<string[] | null>} Null stands for the default. */
const several = (label) => ({ kind: "several", label, value: null });

/** No column can have this name, as names are trimmed. */
export const NONE = " ";

export const CONTROLS = {
  data: {
    ...choice("Table", { Auto: "Auto", Carseats: "Carseats", OJ: "OJ", Portfolio: "Portfolio", own: "own" }),
    absent: true,
  },
  /** The name of the user's file that these settings were made for. */
  file: { ...column("File"), absent: true },
  task: choice("Task", { models: "Compare models", bootstrap: "Bootstrap a statistic" }),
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
  }),
  target: column("Target"),
  other: column("And"),
  value: column("Value"),
  quantile: slider(
    "Quantile",
    range(1, 19).map((step) => step / 20),
    0.9,
  ),
  scheme: choice("Scheme", {
    kfold: "k-fold",
    holdout: "Hold-out",
    monteCarlo: "Monte Carlo",
    loo: "Leave-one-out",
    bootstrap: "Out-of-bag",
    rollingOrigin: "Rolling origin",
    custom: "Fold column",
  }),
  k: slider("Folds, k", range(2, 20), 10),
  test: slider(
    "Held out",
    range(1, 18).map((step) => step * 5),
    30,
    (share) => `${share}%`,
  ),
  repeats: slider("Repeats", [1, 2, 3, 5, 10, 20], 1),
  splits: slider("Splits", [5, 10, 25, 50, 100, 200], 25),
  resamples: slider("Resamples, B", [200, 500, 1000, 2000, 5000, 10000], 2000),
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
  balance: toggle("Balance classes"),
  features: several("Features"),
  models: several("Models"),
  split: slider("Least rows to split", [2, 5, 10, 20, 50], 10),
  shown: column("Look closer at"),
  deep: choice("Nested and bootstrap estimates", { auto: "If the table is small", on: "Run", off: "Skip" }),
  seed: seed(),
  rng: stream(),
};

/** @typedef {{ [Name in keyof typeof CONTROLS]: (typeof CONTROLS)[Name]["value"] }} Choices */
/** @typedef {Partial<Record<keyof Choices, Partial<Control<any>>>>} Offers */

/** @type {Record<string, string>} */
const EXAMPLE_TARGETS = { Auto: "mpg", Carseats: "Sales", OJ: "Purchase", Portfolio: "Y" };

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
 * By convention the target comes last, unless that column is a name or a date.
 * @param {Choices} choices
 * @param {Engine.Description} table
 * @param {string[]} eligible
 */
export function offerTarget({ data, target }, { columns, rows }, eligible) {
  const plausible = namesOf(
    columns,
    (column) => eligible.includes(column.name) && !column.date && column.levels <= 20 && column.missing * 2 < rows,
  );
  const named = plausible.find(
    (name) => name === EXAMPLE_TARGETS[data] || /^(y|target|label|class|outcome)$/i.test(name),
  );
  return offer(target, eligible, named ?? plausible.at(-1));
}

/** @type {(offers: Offers, shown: string[]) => Offers} Marks every other control as absent. */
export const only = (offers, shown) =>
  Object.fromEntries(
    Object.keys(CONTROLS).map((name) => [
      name,
      { ...offers[/** @type {keyof Choices} */ (name)], absent: !shown.includes(name) },
    ]),
  );

/** @type {(offered: { value: string }) => string | undefined} */
export const named = ({ value }) => (value === NONE ? undefined : value);

/**
 * The features on offer. By default, all but the suspect and the mostly missing.
 * @param {import("../engine/session.js").Session} lab
 * @param {import("../engine/sources.js").Source} source
 * @param {Engine.Description} table
 * @param {{ target: string, asked: string[] | null, reserved: (string | undefined)[] }} roles
 */
export async function offerFeatures(lab, source, { columns, rows }, { target, asked, reserved }) {
  const values = namesOf(columns, ({ name }) => name !== target);
  const check = await lab.run("checkFeatures", source, { target, features: values });
  const usual = namesOf(
    columns,
    ({ name, missing, levels }) =>
      !check.suspects.includes(name) && !reserved.includes(name) && missing * 2 < rows && levels <= 100,
  );
  const value = values.filter((name) => (asked ?? usual).includes(name));
  const warnings = check.warnings.map((warning, i) => {
    const isLeftOut = i < check.suspects.length && !value.includes(check.suspects[i]);
    return isLeftOut
      ? {
          ...warning,
          message: `${warning.message.split(". ").slice(0, -1).join(". ")}, so it is not among the features.`,
        }
      : warning;
  });
  return { features: { values, value }, warnings };
}
