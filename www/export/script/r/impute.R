# A number's gaps take the training median. If training has any, a further feature marks them.
imputed <- function(columns, train) {
  fill <- function(x) if (anyNA(x)) replace(x, is.na(x), sum(median(x[train], na.rm = TRUE), na.rm = TRUE)) else x
  marks <- lapply(Filter(function(x) anyNA(x[train]), columns), function(x) 1 * is.na(x))
  columns <- c(lapply(columns, fill), marks)
  setNames(columns, seq_along(columns))
}
