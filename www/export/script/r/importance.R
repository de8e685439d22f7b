importance <- function(data, splits, task) {
  cat("\n")
  heading(task)
  y <- data[[task$target]]
  keys <- c("increase", unlist(task$metrics))
  shuffled <- rep(sapply(task$features, function(feature) feature$column), each = task$shuffles)
  sizes <- errors <- numeric(splits$count)
  rises <- array(NA, c(splits$count, length(keys), task$shuffles, length(task$features)))
  for (i in seq_len(splits$count)) {
    test <- splits$test(i)
    m <- sizes[i] <- length(test)
    if (m == 0) next
    partners <- function() {
      cycle <- sample.int(m)  # In a cycle, no row keeps its value.
      replace(test, cycle, test[c(cycle[-1], cycle[1])])
    }
    # Shuffled copies of the test rows go after the table's own rows, so that one fit predicts them all.
    lengthen <- function(x, name) {
      x[c(seq_along(y), sapply(shuffled, function(own) if (own == name) partners() else test))]
    }
    rows <- c(test, length(y) + seq_len(length(shuffled) * m))
    model <- if (is.null(task$picks)) task$model else task$picks[[i]]
    predictions <- predicted(model, Map(lengthen, data, names(data)), y, splits$train(i), rows)
    scores <- rbind(sapply(0:length(shuffled), function(copy) {
      own <- part(predictions, copy * m + 1:m)
      others <- lapply(task$metrics, function(name) score(name, own, y[test], task))
      c(mean(loss(task$loss, own, y[test])), unlist(others))
    }))
    errors[i] <- scores[1, 1]
    rises[i, , , ] <- scores[, -1] - scores[, 1]
  }
  show(task$unshuffled, list(error = weighted.mean(errors, sizes)))

  overlap <- sum(sizes) / sum(sapply(seq_len(splits$count), function(i) length(splits$train(i))))
  for (j in seq_along(task$features)) {
    found <- noise <- list()
    if (!isTRUE(task$features[[j]]$neverShuffled)) for (k in seq_along(keys)) {
      used <- sizes > 1 & (k == 1 | !is.na(rises[, k, 1, j]))
      own <- matrix(rises[used, k, , j], ncol = task$shuffles)
      weights <- sizes[used]^(k == 1)
      found[keys[k]] <- weighted.mean(rowMeans(own), weights)
      noise[keys[k]] <- task$reach * sqrt(sum(weights^2 * (own - rowMeans(own))^2) / (task$shuffles - 1)) / sum(weights)
      if (k == 1) {
        found$se <- corrected_se(rowMeans(own), overlap)
        noise$se <- noise$increase * sqrt(1 + nrow(own) * overlap)
      }
    }
    show(task$features[[j]], found, noise)
  }
}
