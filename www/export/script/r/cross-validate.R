# Wilcoxon's statistic and p. Up to 200 pairs it is exact even with ties, unlike wilcox.test.
signed_rank <- function(differences) {
  differences <- round(differences / max(abs(differences), 1e-300), 10)
  differences <- differences[differences != 0]
  ranks <- rank(abs(differences))
  statistic <- sum(ranks[differences > 0])
  lesser <- min(statistic, sum(ranks) - statistic)
  if (length(ranks) > 200) return(c(statistic, 2 * pnorm(lesser, sum(ranks) / 2, sqrt(sum(ranks^2)) / 2)))
  chances <- 1
  for (rank in 2 * ranks) chances <- (c(chances, numeric(rank)) + c(numeric(rank), chances)) / 2
  c(statistic, min(1, 2 * sum(chances[0:(2 * lesser) + 1])))
}

# The corrected t-test and Wilcoxon's, from two models' summed losses on each split.
paired_tests <- function(first, second, train_sizes, test_sizes, repeat_of) {
  gaps <- ifelse(abs(first - second) <= 1e-12 * first, 0, first - second)
  if (anyNA(gaps)) return(list())
  d <- (gaps / test_sizes)[test_sizes > 0]
  t <- if (mean(d) == 0) 0 else mean(d) / sqrt((1 / length(d) + sum(test_sizes) / sum(train_sizes)) * var(d))
  if (!is.finite(t)) t <- NA
  pooled <- rowsum(gaps, repeat_of) / rowsum(test_sizes, repeat_of)
  wilcoxon <- signed_rank(pooled[is.finite(pooled)])
  list(t = t, p = 2 * pt(-abs(t), length(d) - 1), wilcoxon = wilcoxon[1], wilcoxonP = wilcoxon[2])
}

standard_error <- function(values) sd(values) / sqrt(length(values))

cross_validate <- function(data, splits, task) {
  cat("\n")
  heading(task)
  y <- data[[task$target]]
  every <- seq_along(y)
  each <- seq_len(splits$count)
  train_sizes <- sapply(each, function(i) length(splits$train(i)))
  test_sizes <- sapply(each, function(i) length(splits$test(i)))
  tested <- test_sizes > 0
  repeat_of <- ceiling(each * task$repeats / splits$count)
  counted <- if (is.null(task$isNew)) TRUE else unlist(task$isNew)[repeat_of]
  # Independent hold-outs count as one repeat in the standard error, as each alone has no spread.
  block <- if (task$repeats == splits$count) 0 * each else repeat_of
  losses <- function(model, train, rows) loss(task$loss, predicted(model, data, y, train, rows), y[rows])

  summed_losses <- lapply(task$candidates, function(candidate) {
    sums <- train_errors <- NA * each
    row_sums <- times_tested <- 0 * every
    for (i in each) {
      model <- if (is.null(candidate$picks)) candidate$model else candidate$picks[[i]]
      train <- splits$train(i)
      test <- splits$test(i)
      both <- losses(model, train, c(test, if (!is.null(candidate$page$splitTrainError)) train))
      held_out <- head(both, length(test))
      sums[i] <- sum(held_out)
      train_errors[i] <- mean(both[length(test) + seq_along(train)])
      row_sums[test] <- row_sums[test] + held_out
      times_tested[test] <- times_tested[test] + 1
    }
    folds <- sums / test_sizes
    points <- (row_sums / times_tested)[times_tested > 0]
    show(candidate, list(
      trainError = if (is.null(candidate$picks)) mean(losses(candidate$model, every, every)),
      error = sum(sums) / sum(test_sizes),
      meanOfFolds = mean(folds[tested]),
      foldErrors = folds,
      se = mean(tapply(folds[tested & counted], block[tested & counted], standard_error)),
      pointSe = sqrt(sum((points - mean(points))^2)) / length(points),
      splitTrainError = mean(train_errors)
    ))
    sums[counted]
  })
  if (!is.null(task$tests)) {
    show(task$tests, paired_tests(
      summed_losses[[1]], summed_losses[[2]], train_sizes[counted], test_sizes[counted], repeat_of[counted]
    ))
  }
}
