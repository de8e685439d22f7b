# Resamples made of runs of rows, each from a random start, which wrap from the last row to the first.
blocks <- function(data, n, block) {
  by_time <- in_time_order(data, block$time, 1:n)
  list(count = block$repeats, train = function(i) {
    is_start <- if (block$type == "stationary") runif(n) < 1 / block$length else (1:n - 1) %% block$length == 0
    start <- cummax(pmax(1:n * is_start, 1))
    by_time[(sample.int(n, replace = TRUE)[start] + 1:n - start) %% n + 1]
  })
}
