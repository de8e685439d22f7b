/** Code for the models that several lessons fit. */

export const PYTHON_POLYNOMIAL = {
  imports: `\
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler`,
  code: `\
def polynomial(degree):
    # Scaling keeps the high powers within the computer's digits.
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree),
                         StandardScaler(), LinearRegression())`,
};

/** rpart cannot stop at a number of leaves, so it grows a whole tree and cuts it back. */
export const R_TREE = `\
grow <- function(train) rpart::rpart(y ~ ., train, cp = -1, minsplit = 2, xval = 0)
cut_back <- function(tree, leaves) {
  fits <- tree$cptable[, "nsplit"] < leaves
  rpart::prune(tree, min(tree$cptable[fits, "CP"]))
}`;
