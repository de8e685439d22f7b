/** How much resampling a table gets. It follows from the table's size alone, so every machine gives the same answer. */

/** @typedef {ReturnType<typeof effortFor>} Effort */

/** By kind of model or by figure, the most work at which it runs unasked. 5,000 rows of 20 features are 120,000. */
const MOST_WORK = {
  deepBoost: 250_000,
  forest: 500_000,
  learningCurve: 500_000,
  boost: 3e6,
  importance: 3e6,
  tree: 1e7,
};
/** Of all the splits together. */
const MOST_REPEATED_WORK = 400_000;

/** @param {number} rows The fewer they are, the more one shuffle's luck matters. */
const repeatsWanted = (rows) => (rows <= 100 ? 10 : rows <= 300 ? 5 : rows <= 700 ? 3 : rows <= 1500 ? 2 : 1);

/**
 * @param {import("../choices.js").Choices} choices
 * @param {{ rows: number, features: number, width: number, classSizes: number[] }} shape `width` counts dummies
 */
export function effortFor({ effort }, { rows, features, width, classSizes }) {
  // Boosting grows a tree for each class, unless there are two.
  const trees = classSizes.length > 2 ? classSizes.length : 1;
  const work = rows * (features + 4) * trees;
  const isSmall = work <= 30_000;
  // An AUC needs several rows of each class in each fold.
  const folds = isSmall && classSizes.every((size) => size >= 100) ? 10 : 5;
  const affordable = Math.floor(MOST_REPEATED_WORK / (folds * work));
  /** @type {Record<string, boolean>} */
  const isSlow = {
    ...Object.fromEntries(Object.entries(MOST_WORK).map(([name, most]) => [name, work > most])),
    knn: rows * rows * width > 1e8,
    penalized: rows * (width * trees) ** 2 > 5e8,
  };
  return {
    folds,
    repeats: Math.min((repeatsWanted(rows) * 10) / folds, affordable),
    innerFolds: rows <= 200 ? 5 : work <= 300_000 ? 3 : 2,
    mostOrigins: isSmall ? 30 : 5,
    /** @param {string} name a kind of model, or a figure */
    skips: (name) => effort === "quick" && !!isSlow[name],
  };
}
