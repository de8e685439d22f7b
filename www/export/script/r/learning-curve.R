learning_curve <- function(data, splits, task) {
  cat("\n")
  heading(task)
  y <- data[[task$target]]
  ordered <- function(train) switch(task$takes,
    random = train[sample.int(length(train))],
    first = in_time_order(data, task$time, train),
    latest = rev(in_time_order(data, task$time, train))
  )
  each <- rep(seq_len(splits$count), task$draws)
  draws <- lapply(each, function(i) list(train = ordered(splits$train(i)), test = splits$test(i)))
  sizes <- sapply(draws, function(draw) length(draw$test))
  for (point in task$points) {
    scores <- sapply(draws, function(draw) {
      rows <- c(draw$test, sort(head(draw$train, point$size)))
      tested <- seq_along(rows) <= length(draw$test)
      predictions <- predicted(point$model, data, y, rows[!tested], rows)
      losses <- loss(task$loss, predictions, y[rows])
      others <- lapply(task$metrics, function(name) score(name, part(predictions, tested), y[draw$test], task))
      c(mean(losses[tested]), mean(losses[!tested]), unlist(others))
    })
    rownames(scores) <- c("error", "trainError", unlist(task$metrics))
    found <- as.list(rowMeans(scores, na.rm = TRUE))
    found$error <- weighted.mean(scores[1, ], sizes)
    found$trainError <- mean(scores[2, ])
    if (is.na(found$error)) found <- list()  # A fit failed.
    show(point, found, as.list(task$reach * apply(scores, 1, sd, na.rm = TRUE)))
  }
}
