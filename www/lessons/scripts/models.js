/** Code for the models that several lessons fit. */

/** The lines that keep one wild fit from flattening a curve of `errors` by degree. */
export const ERROR_AXIS = {
  python: "plt.ylim(0.95 * min(errors), 1.05 * min(max(errors), 2 * errors[0]))  # Crops wild fits.",
  r: "ylim = range(pmin(errors, 2 * errors[1]), na.rm = TRUE),  # Crops wild fits.",
};

/** rpart cannot stop at a number of leaves, so it grows a whole tree and cuts it back. */
export const R_TREE = `\
grow <- function(train) rpart::rpart(y ~ ., train, cp = -1, minsplit = 2, xval = 0)
cut_back <- function(tree, leaves) {
  fits <- tree$cptable[, "nsplit"] < leaves
  rpart::prune(tree, min(tree$cptable[fits, "CP"]))
}`;
