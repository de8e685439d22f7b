# Each round fits a tree to each score's residuals, and gives its leaves a Newton step. Two classes need one score.
fit_boost <- function(model, stages, X, y, new) {
  Y <- if (is.factor(y)) indicators(y) else cbind(y)
  expected <- if (is.factor(y)) softmax else identity
  start <- if (is.factor(y)) log(colMeans(Y)) else mean(y)
  scores <- rep(1, nrow(X)) %o% start
  new_scores <- rep(1, nrow(new)) %o% start
  rate <- model$rate * if (ncol(Y) > 2) 1 - 1 / ncol(Y) else 1
  control <- rpart::rpart.control(
    minsplit = 2 * model$minLeaf, minbucket = model$minLeaf, maxdepth = model$maxDepth,
    cp = 0, xval = 0, maxcompete = 0, maxsurrogate = 0
  )
  # Making the model frames once saves much of the time.
  frame <- model.frame(residual ~ ., cbind(X, residual = 0))
  new <- model.frame(~ ., new)
  each <- list()
  for (round in seq_len(max(stages))) {
    P <- expected(scores)
    for (k in if (ncol(Y) == 2) 2 else seq_len(ncol(Y))) {
      frame$residual <- Y[, k] - P[, k]
      tree <- rpart::rpart(model = frame, method = "anova", control = control, y = FALSE)
      sums <- rowsum(cbind(frame$residual, if (is.factor(y)) P[, k] * (1 - P[, k]) else 1), tree$where)
      steps <- numeric(length(tree$frame$yval))
      steps[sort(unique(tree$where))] <- ifelse(sums[, 2] > 1e-150, rate * sums[, 1] / sums[, 2], 0)
      tree$frame$yval <- steps
      scores[, k] <- scores[, k] + steps[tree$where]
      new_scores[, k] <- new_scores[, k] + predict(tree, new)
    }
    each[which(stages == round)] <- list(if (is.factor(y)) softmax(new_scores) else new_scores[, 1])
  }
  each
}
