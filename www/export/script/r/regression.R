# Logistic regression by Newton's method from `beta`, and its covariance, which is vast where classes separate.
log_odds <- function(A, y, beta) {
  objective <- function(beta) -sum(plogis((2 * y - 1) * A %*% beta, log.p = TRUE))
  for (i in 1:100) {
    p <- drop(plogis(A %*% beta))
    covariance <- solve(crossprod(A * sqrt(p * (1 - p))) + diag(1e-13, ncol(A)), tol = 0)
    downhill <- crossprod(A, y - p)
    most <- objective(beta) + 1e-9
    step <- drop(covariance %*% downhill)
    beta <- beta + step * max(Find(function(share) objective(beta + share * step) <= most, 0.5^(0:49)), 0)
    if (sum(step * downhill) < 1e-11) break
  }
  list(beta = beta, covariance = covariance)
}

# The coefficients as a function of the rows that they are fitted to, and their textbook standard errors.
regression <- function(data, target, features) {
  y <- data[[target]]
  X <- do.call(cbind, c(list(rep(1, length(y))), lapply(unname(data[unlist(features)]), dummies, TRUE)))
  # Centred terms keep their digits when a feature is far from zero, as a date is.
  centres <- c(0, apply(X, 2, median)[-1])
  X <- sweep(X, 2, centres)
  kept <- independent(X)
  uncentre <- matrix(NA_real_, ncol(X), length(kept))
  uncentre[kept, ] <- diag(length(kept))
  uncentre[1, ] <- uncentre[1, ] - centres[kept]
  # The orthonormal terms Q have coefficients that `to_units` turns into the features' own.
  X <- X[, kept, drop = FALSE]
  factored <- qr(X, 0)
  Q <- qr.Q(factored)
  to_units <- uncentre %*% solve(qr.R(factored), tol = 0)
  unit <- sqrt(rowSums(to_units^2))

  # All are undefined on rows that lose a term.
  least_squares <- function(rows) drop(uncentre %*% lm.fit(X[rows, , drop = FALSE], y[rows], tol = 1e-9)$coefficients)
  if (!is.factor(y)) {
    noise <- sqrt(sum(qr.resid(factored, y)^2) / (length(y) - length(kept)))
    return(list(coefficients = least_squares, se = unit * noise))
  }

  # A coefficient of vast variance is infinite if it ran away from its start, and otherwise undefined.
  logistic <- function(rows, start) with(log_odds(Q[rows, , drop = FALSE], as.integer(y)[rows] - 1, start), {
    se <- sqrt(abs(rowSums(to_units %*% covariance * to_units)))
    moved <- to_units %*% (beta - start) / (unit * sqrt(length(rows)))
    known <- se < 1e3 * unit
    values <- ifelse(known, to_units %*% beta, ifelse(abs(moved) > 1, moved * Inf, NA))
    list(values = values, se = ifelse(known, se, NA), beta = beta)
  })
  whole <- logistic(seq_along(y), numeric(length(kept)))
  start <- whole$beta * !any(is.infinite(whole$values))
  list(coefficients = function(rows) logistic(rows, start)$values, se = whole$se)
}
