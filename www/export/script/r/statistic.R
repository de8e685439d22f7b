# The statistic as a function of two columns, and those columns. One that needs only x is given it twice.
statistic_of <- function(data, asked) {
  column <- function(name) if (is.factor(data[[name]])) as.integer(data[[name]]) - 1 else data[[name]]
  x <- column(c(asked$column, asked$x))
  y <- if (is.null(c(asked$y, asked$by))) x else column(c(asked$y, asked$by))
  if (!is.null(asked$value)) x <- 1 * (x == asked$value)
  if (!is.null(asked$by)) y <- y == asked$first
  summary <- if (identical(asked$of, "median")) median else mean
  measure <- function(x, y) switch(asked$type,
    mean = , proportion = mean(x),
    median = median(x),
    sd = sd(x),
    quantile = quantile(x, asked$p),
    difference = summary(x[y]) - summary(x[!y]),
    ratio = summary(x[y]) / summary(x[!y]),
    paired = mean(x - y),
    correlation = cor(x, y),
    portfolio = cov(y, y - x) / var(x - y)
  )
  list(measure = measure, x = x, y = y)
}
