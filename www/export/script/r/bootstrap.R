acceleration <- function(jackknife) {
  jackknife <- jackknife[is.finite(jackknife)]
  if (!length(jackknife) || diff(range(jackknife)) <= 2e-15 * max(abs(jackknife))) return(0)
  influences <- mean(jackknife) - jackknife
  sum(influences^3) / (6 * sum(influences^2)^1.5)
}

# An infinite replicate has no part in the bias or the se, but keeps its place in the tails.
intervals <- function(estimate, replicates, a, level) {
  tails <- c(1 - level, 1 + level) / 2
  z <- qnorm(tails)
  ends <- quantile(replicates, tails)
  finite <- replicates[is.finite(replicates)]
  bias <- mean(finite) - estimate
  se <- sd(finite)
  # A replicate that equals the estimate, up to rounding, counts as half below it.
  tied <- abs(replicates - estimate) <= 1e-15 * abs(estimate) + 1e-11 * IQR(finite)
  z0 <- qnorm(mean(ifelse(tied, 0.5, replicates < estimate)))
  stretch <- 1 - a * (z0 + z)
  has_bca <- isTRUE(se > 1e-15 * abs(estimate) && is.finite(z0) && all(stretch > 0))
  list(
    estimate = estimate,
    bias = bias,
    se = se,
    acceleration = a,
    normal = if (all(is.finite(ends))) estimate - bias + z * se,
    basic = 2 * estimate - rev(ends),
    percentile = ends,
    bca = if (has_bca) quantile(replicates, pnorm(z0 + (z0 + z) / stretch))
  )
}

bootstrap <- function(data, splits, task) {
  cat("\n")
  heading(task)
  asked <- task$statistic
  if (asked$type == "coefficients") {
    fitted <- regression(data, asked$target, asked$features)
    statistic <- fitted$coefficients
    formula_se <- fitted$se
  } else {
    own <- statistic_of(data, asked)
    statistic <- function(rows) own$measure(own$x[rows], own$y[rows])
    formula_se <- sd(if (asked$type == "paired") own$x - own$y else own$x) / sqrt(task$rows)
  }
  over <- function(samples) rbind(sapply(seq_len(samples$count), function(i) statistic(samples$train(i))))
  estimates <- statistic(seq_len(task$rows))
  replicates <- over(if (is.null(task$block)) splits else blocks(data, task$rows, task$block))
  jackknife <- if (task$jackknife) over(leave_one_out(task$rows))
  for (j in seq_along(task$terms)) {
    term <- task$terms[[j]]
    found <- list(estimate = estimates[[j]])
    if (is.finite(estimates[[j]]) && any(is.finite(replicates[j, ]))) {
      a <- if (task$jackknife) acceleration(jackknife[j, ]) else term$acceleration
      found <- intervals(estimates[[j]], replicates[j, !is.na(replicates[j, ])], a, task$level)
    }
    show(term, c(found, formulaSe = formula_se[[j]]))
  }
}
