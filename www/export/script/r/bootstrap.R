regression <- function(data, target, features) {
  y <- data[[target]]
  X <- do.call(cbind, c(list(1 + 0 * y), lapply(unname(data[unlist(features)]), dummies, TRUE)))
  # Centred terms keep their digits when a feature is far from zero, as a date is.
  centres <- c(0, apply(X, 2, median)[-1])
  X <- sweep(X, 2, centres)
  terms <- length(independent(X))
  function(rows) {
    fitted <- lm.fit(X[rows, , drop = FALSE], y[rows], tol = 1e-9)
    beta <- unname(fitted$coefficients)
    beta[1] <- beta[1] - sum(beta * centres, na.rm = TRUE)
    if (fitted$rank < terms) NA * beta else beta  # All are undefined on rows that lose a term.
  }
}

# The statistic, as a function of the rows that it is measured on.
statistic_of <- function(data, asked) {
  if (asked$type == "coefficients") return(regression(data, asked$target, asked$features))
  x <- data[[c(asked$column, asked$x)]]
  if (is.factor(x)) x <- as.integer(x) - 1
  y <- as.numeric(unlist(data[c(asked$y, asked$by)], use.names = FALSE))
  function(i) switch(asked$type,
    mean = mean(x[i]),
    median = median(x[i]),
    sd = sd(x[i]),
    quantile = quantile(x[i], asked$p),
    proportion = mean(x[i] == asked$value),
    difference = mean(x[i][y[i] == min(y)]) - mean(x[i][y[i] == max(y)]),
    correlation = cor(x[i], y[i]),
    portfolio = cov(y[i], y[i] - x[i]) / var(x[i] - y[i])
  )
}

acceleration <- function(jackknife) {
  jackknife <- jackknife[is.finite(jackknife)]
  if (!length(jackknife) || diff(range(jackknife)) <= 2e-15 * max(abs(jackknife))) return(0)
  influences <- mean(jackknife) - jackknife
  sum(influences^3) / (6 * sum(influences^2)^1.5)
}

intervals <- function(estimate, replicates, a, level) {
  tails <- c(1 - level, 1 + level) / 2
  z <- qnorm(tails)
  ends <- quantile(replicates, tails)
  bias <- mean(replicates) - estimate
  se <- sd(replicates)
  # A replicate that equals the estimate, up to rounding, counts as half below it.
  tied <- abs(replicates - estimate) <= 1e-15 * abs(estimate) + 1e-11 * IQR(replicates)
  z0 <- qnorm(mean(ifelse(tied, 0.5, replicates < estimate)))
  stretch <- 1 - a * (z0 + z)
  has_bca <- isTRUE(se > 1e-15 * abs(estimate) && is.finite(z0) && all(stretch > 0))
  list(
    estimate = estimate,
    bias = bias,
    se = se,
    acceleration = a,
    normal = estimate - bias + z * se,
    basic = 2 * estimate - rev(ends),
    percentile = ends,
    bca = if (has_bca) quantile(replicates, pnorm(z0 + (z0 + z) / stretch))
  )
}

bootstrap <- function(data, splits, task) {
  cat("\n")
  heading(task)
  statistic <- statistic_of(data, task$statistic)
  over <- function(samples) rbind(sapply(seq_len(samples$count), function(i) statistic(samples$train(i))))
  estimates <- statistic(seq_len(task$rows))
  replicates <- over(splits)
  jackknife <- if (task$jackknife) over(leave_one_out(task$rows))
  for (j in seq_along(task$terms)) {
    term <- task$terms[[j]]
    defined <- replicates[j, is.finite(replicates[j, ])]
    if (is.finite(estimates[[j]]) && length(defined)) {
      a <- if (task$jackknife) acceleration(jackknife[j, ]) else term$acceleration
      show(term, intervals(estimates[[j]], defined, a, task$level))
    } else {
      show(term, list(estimate = estimates[[j]]))
    }
  }
}
