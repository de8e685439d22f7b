# AUC or average precision. Probabilities that differ only by rounding are tied.
ranking_score <- function(name, p, event) {
  if (all(event) || !any(event)) return(NA)
  p <- ifelse(p < 1 - 1e-9, signif(p, 11), p)
  if (name == "auc") return((mean(rank(p)[event]) - (sum(event) + 1) / 2) / sum(!event))
  mean(rank(-p[event], ties.method = "max") / rank(-p, ties.method = "max")[event])
}

score <- function(name, predictions, y, task) {
  if (!length(y) || anyNA(predictions)) return(NA)
  varies <- any(y != y[1])
  switch(name,
    rmse = sqrt(mean((predictions - y)^2)),
    mae = mean(abs(predictions - y)),
    r2 = if (varies) 1 - sum((predictions - y)^2) / sum((y - mean(y))^2) else NA,
    balancedAccuracy = if (varies) {
      1 - mean(tapply(loss("misclassification", predictions, y), y, mean), na.rm = TRUE)
    } else NA,
    auc = , averagePrecision = {
      classes <- if (ncol(predictions) == 2) task$positive + 1 else seq_len(ncol(predictions))
      mean(sapply(classes, function(class) ranking_score(name, predictions[, class], as.integer(y) == class)))
    }
  )
}

# From each split's predictions and targets. The mean is over the splits where the metric is defined.
mean_and_pooled <- function(name, held_out, task) {
  predictions <- lapply(held_out, `[[`, 1)
  if (anyNA(predictions, recursive = TRUE)) return(c(NA, NA))
  folds <- sapply(held_out, function(own) score(name, own[[1]], own[[2]], task))
  pooled <- do.call(if (is.matrix(predictions[[1]])) rbind else c, predictions)
  c(mean(folds, na.rm = TRUE), score(name, pooled, unlist(lapply(held_out, `[[`, 2)), task))
}
