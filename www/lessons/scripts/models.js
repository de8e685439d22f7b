/** Code for the models that several lessons fit. */

export const PYTHON_POLYNOMIAL = {
  imports: `\
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler`,
  code: `\
def polynomial(degree):
    # Scaling, and a small tol, keep the high powers from being rounded away.
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree),
                         StandardScaler(), LinearRegression(tol=1e-15))`,
};

/** The lines that keep one wild fit from flattening a curve of `errors` by degree. */
export const ERROR_AXIS = {
  python: "plt.ylim(0.95 * min(errors), 1.05 * min(max(errors), 2 * errors[0]))  # Crops wild fits.",
  r: "ylim = range(pmin(errors, 2 * errors[1]), na.rm = TRUE),  # Crops wild fits.",
};

/** With no more values of x than this, a training set may have too few for degree 10. */
const FEW_VALUES = 40;

/** @param {import("../../data/needs.js").LessonTable} [table] */
export const hasFewValues = (table) => !!table && table.x.distinct <= FEW_VALUES;

/**
 * R's lines for the `misses` of a `fit` of lm, which drops a power that it cannot fit, as the page does.
 * @param {boolean} mayDropPowers
 * @param {string} indent
 */
export const rMisses = (mayDropPowers, indent) =>
  mayDropPowers
    ? `# lm drops a power that these rows cannot fit, and would warn of it.\n${indent}misses <- data$y - suppressWarnings(predict(fit, data))`
    : "misses <- data$y - predict(fit, data)";

/** rpart cannot stop at a number of leaves, so it grows a whole tree and cuts it back. */
export const R_TREE = `\
grow <- function(train) rpart::rpart(y ~ ., train, cp = -1, minsplit = 2, xval = 0)
cut_back <- function(tree, leaves) {
  fits <- tree$cptable[, "nsplit"] < leaves
  rpart::prune(tree, min(tree$cptable[fits, "CP"]))
}`;
