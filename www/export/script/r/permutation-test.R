# Every distinct order of some values.
orders <- function(values) {
  first <- values == values[1]
  if (all(first)) return(list(values))
  rests <- orders(values[!first])
  placed <- function(places) lapply(rests, function(rest) replace(rep(values[1], length(values)), places, rest))
  do.call(c, combn(length(values), sum(!first), placed, simplify = FALSE))
}

permutation_test <- function(data, splits, task) {
  cat("\n")
  heading(task)
  own <- statistic_of(data, task$statistic)
  kind <- task$statistic$type
  n <- length(own$x)
  strata <- if (is.null(task$strata)) rep(1, n) else match(data[[task$strata]], data[[task$strata]])
  x <- own$x[order(strata)]
  y <- own$y[order(strata)]
  strata <- sort(strata)
  paired <- kind == "paired"
  value <- function(arranged) if (paired) mean((x - y) * arranged) else own$measure(x, arranged)
  values <- if (task$exact) {
    choices <- if (paired) rep(list(list(1, -1)), n) else lapply(unname(split(y, strata)), orders)
    apply(expand.grid(lapply(choices, seq_along)), 1, function(at) value(unlist(Map(`[[`, choices, at))))
  } else {
    replicate(task$repeats, value(if (paired) sample(c(1, -1), n, TRUE) else y[order(strata, runif(n))]))
  }

  # Random arrangements may miss the data's own, so it is added to them.
  estimate <- own$measure(x, y)
  values <- na.omit(c(values, if (!task$exact) estimate))
  slack <- 1e-12 * abs(estimate) + 1e-14 * if (paired || kind == "difference") mean(abs(x)) else 1
  tied <- values == estimate | is.finite(estimate) & abs(values - estimate) <= slack
  greater <- mean(tied | values > estimate)
  less <- mean(tied | values < estimate)
  p <- switch(task$alternative, greater = greater, less = less, min(1, 2 * greater, 2 * less))
  show(task$term, list(estimate = estimate, p = p))
}
