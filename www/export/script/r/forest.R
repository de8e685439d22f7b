fit_forest <- function(model, stages, X, y, new) {
  tries <- c(model$tries, max(1, floor(if (is.factor(y)) sqrt(ncol(X)) else ncol(X) / 3)))[1]
  # ranger limits the nodes that it cuts and not the leaves. This limit gives leaves of about the page's size.
  forest <- ranger::ranger(
    x = X, y = y, num.trees = max(stages), mtry = min(tries, ncol(X)), min.node.size = 3 * model$minLeaf - 2,
    probability = is.factor(y), respect.unordered.factors = "order", oob.error = FALSE, verbose = FALSE
  )
  lapply(stages, function(trees) {
    predictions <- predict(forest, new, num.trees = trees, verbose = FALSE)$predictions
    if (is.factor(y)) predictions[, levels(y), drop = FALSE] else predictions
  })
}
