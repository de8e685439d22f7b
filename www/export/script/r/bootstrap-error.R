bootstrap_error <- function(data, splits, task) {
  cat("\n")
  heading(task)
  y <- data[[task$target]]
  every <- seq_along(y)
  values <- unique(y)
  for (candidate in task$candidates) {
    fitted <- predicted(candidate$model, data, y, every, every)
    train_error <- mean(loss(task$loss, fitted, y))
    against_each <- sapply(seq_along(values), function(i) mean(loss(task$loss, fitted, rep(values[i], length(y)))))
    no_information <- weighted.mean(against_each, tabulate(match(y, values)))

    optimisms <- bag_errors <- numeric(0)
    row_sums <- times_out <- 0
    for (i in seq_len(splits$count)) {
      train <- splits$train(i)
      losses <- loss(task$loss, predicted(candidate$model, data, y, train, every), y)
      out <- !every %in% train
      optimisms[i] <- mean(losses) - mean(losses[train])
      if (any(out)) bag_errors <- c(bag_errors, mean(losses[out]))
      row_sums <- row_sums + losses * out
      times_out <- times_out + out
    }
    left_out <- mean((row_sums / times_out)[times_out > 0])

    excess <- min(left_out, no_information) - train_error
    overfit_rate <- if (isTRUE(excess > 0)) min(1, (left_out - train_error) / (no_information - train_error)) else 0
    e632 <- 0.368 * train_error + 0.632 * left_out
    show(candidate, list(
      trainError = train_error,
      optimism = mean(optimisms),
      corrected = train_error + mean(optimisms),
      outOfBag = mean(bag_errors),
      leaveOneOut = left_out,
      noInformation = no_information,
      e632 = e632,
      e632plus = e632 + excess * 0.368 * 0.632 * overfit_rate / (1 - 0.368 * overfit_rate)
    ))
  }
}
