staged_predictions <- list()

# `stages` lists the trees of candidates that differ in nothing else. The first one's fit serves them all.
fit_ensemble <- function(grow, model, columns, y, train, rows) {
  stages <- unlist(model$stages)
  key <- list(model$type, train, rows)
  kept <- if (model$trees != stages[1]) Find(function(kept) identical(kept$key, key), staged_predictions)
  if (is.null(kept)) {
    X <- data.frame(setNames(columns, paste0("x", seq_along(columns))))
    targets <- if (is.factor(y)) factor(as.integer(y[train])) else y[train]
    kept <- list(key = key, each = grow(model, stages, X[train, , drop = FALSE], targets, X[rows, , drop = FALSE]))
    if (length(stages) > 1) staged_predictions <<- c(list(kept), staged_predictions)
  }
  predictions <- kept$each[[match(model$trees, stages)]]
  if (is.factor(y)) all_classes(predictions, y, train) else predictions
}
