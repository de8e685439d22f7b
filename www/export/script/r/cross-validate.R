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
  overlap <- sum(test_sizes[counted]) / sum(train_sizes[counted])

  summed_losses <- lapply(task$candidates, function(candidate) {
    sums <- train_errors <- NA * each
    row_sums <- times_tested <- 0 * every
    held_out_predictions <- list()
    for (i in each) {
      model <- if (is.null(candidate$picks)) candidate$model else candidate$picks[[i]]
      train <- splits$train(i)
      test <- splits$test(i)
      rows <- c(test, if (!is.null(candidate$page$splitTrainError)) train)
      predictions <- predicted(model, data, y, train, rows)
      both <- loss(task$loss, predictions, y[rows])
      if (length(test) && length(task$metrics)) {
        held_out_predictions[[length(held_out_predictions) + 1]] <- list(part(predictions, seq_along(test)), y[test])
      }
      held_out <- head(both, length(test))
      sums[i] <- sum(held_out)
      train_errors[i] <- mean(both[length(test) + seq_along(train)])
      row_sums[test] <- row_sums[test] + held_out
      times_tested[test] <- times_tested[test] + 1
    }
    folds <- sums / test_sizes
    points <- (row_sums / times_tested)[times_tested > 0]
    error <- sum(sums) / sum(test_sizes)
    centre <- mean(folds[tested])
    evidence <- folds[tested & counted]
    margin <- qt(c(0.025, 0.975), max(length(evidence) - 1, 1)) * corrected_se(evidence, overlap)
    found <- list(
      error = error,
      meanOfFolds = centre,
      interval = centre + margin,
      logInterval = error * exp(margin / max(centre, 1e-300)),
      foldErrors = folds,
      se = mean(tapply(folds[tested & counted], block[tested & counted], standard_error)),
      pointSe = sqrt(sum((points - mean(points))^2)) / length(points),
      splitTrainError = mean(train_errors)
    )
    if (!is.null(candidate$page$trainError)) {
      found$trainError <- mean(loss(task$loss, predicted(candidate$model, data, y, every, every), y))
    }
    for (name in task$metrics) {
      found[paste0(name, c(".mean", ".pooled"))] <- mean_and_pooled(name, held_out_predictions, task)
    }
    show(candidate, found)
    sums[counted]
  })
  if (!is.null(task$tests)) {
    paired_tests(task$tests, summed_losses[[1]], summed_losses[[2]], test_sizes[counted], overlap, repeat_of[counted])
  }
}
