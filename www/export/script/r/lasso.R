# Coordinate descent, until solving for the coefficients that are not 0 gives the optimum.
fit_lasso <- function(model, X, y, train, rows) {
  l1 <- model$lambda * model$mix
  if (l1 == 0) return(fit_linear(list(lambda = model$lambda * length(train)), X, y, train, rows))
  X <- sweep(X, 2, colMeans(X[train, , drop = FALSE]))
  A <- X[train, , drop = FALSE]
  gram <- crossprod(A) / length(train) + diag(model$lambda - l1, ncol(A))
  covariances <- drop(crossprod(A, y[train] - mean(y[train]))) / length(train)
  beta <- 0 * covariances
  for (pass in 1:1e5) {
    for (j in which(diag(gram) > 0)) {
      pull <- covariances[j] - sum(gram[, j] * beta) + gram[j, j] * beta[j]
      beta[j] <- sign(pull) * max(abs(pull) - l1, 0) / gram[j, j]
    }
    on <- beta != 0
    solved <- 0 * beta
    if (any(on)) solved[on] <- qr.coef(qr(gram[on, on], 1e-12), covariances[on] - l1 * sign(beta[on]))
    solved[is.na(solved)] <- 0
    if (all(solved * beta >= 0, abs(covariances - gram %*% solved) <= l1 * (1 + 1e-7))) {
      return(mean(y[train]) + drop(X[rows, , drop = FALSE] %*% solved))
    }
  }
  stop("the lasso did not converge")
}
