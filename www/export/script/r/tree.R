# CART, written out because rpart cannot grow a tree to a number of leaves, and settles ties in its own way.
# Gini impurity is the squared error of the class indicators, so one gain serves both.

# Of gains that differ only by rounding, the first wins.
first_best <- function(gains) which.max(gains * (1 + 1e-11) >= max(gains))

# Each row is a set of levels to send left. `means` has a row for each level, and a column for each class.
level_subsets <- function(means) {
  levels <- nrow(means)
  classes <- ncol(means)
  if (classes > 2 && levels <= 10) return(outer(seq_len(2^(levels - 1) - 1), 2^(1:levels - 1), "%/%") %% 2 == 1)
  lowest <- function(class) outer(seq_len(levels - 1), rank(means[, class], ties.method = "first"), ">=")
  do.call(rbind, lapply(if (classes > 2) 1:classes else classes, lowest))
}

# The best gain from one feature, and a function that says which of its values go left.
best_cut <- function(x, Y, min_leaf) {
  values <- sort(unique(x))
  if (length(values) == 1) return(list(gain = -1))
  n <- length(x)
  totals <- rowsum(cbind(1, Y), match(x, values))
  if (is.factor(x)) {
    subsets <- level_subsets(totals[, -1, drop = FALSE] / totals[, 1])
    left <- subsets %*% totals
  } else {
    left <- apply(totals, 2, cumsum)[-length(values), , drop = FALSE]
  }
  sizes <- left[, 1]
  gains <- rowSums((left[, -1, drop = FALSE] * n - outer(sizes, colSums(Y)))^2) / (n * sizes * (n - sizes))
  gains[pmin(sizes, n - sizes) < min_leaf] <- -1
  i <- first_best(gains)
  goes_left <- function(v) {
    # A level that this node lacks follows the larger side.
    if (is.factor(x)) return(ifelse(v %in% values, v %in% values[subsets[i, ]], 2 * sizes[i] >= n))
    v <= values[i] / 2 + values[i + 1] / 2 & v < values[i + 1]
  }
  list(gain = gains[i], goes_left = goes_left)
}

fit_tree <- function(model, columns, y, train, rows) {
  Y <- if (is.factor(y)) indicators(y) else cbind(y)
  gains_of <- function(items) vapply(items, function(item) item$gain, 0)

  # Holds its training rows, the positions in `rows` that reach it, and its best cut.
  leaf <- function(train, asked, depth) {
    own <- list(train = train, asked = asked, depth = depth)
    if (depth >= min(model$maxDepth, Inf) || length(train) < model$minSplit || all(y[train] == y[train[1]])) {
      return(c(own, gain = -1))
    }
    targets <- Y[train, , drop = FALSE] - if (is.factor(y)) 0 else y[train[1]]  # The shift keeps digits.
    cuts <- lapply(columns, function(x) best_cut(x[train], targets, model$minLeaf))
    best <- first_best(gains_of(cuts))
    c(own, cuts[[best]], list(x = columns[[best]]))
  }

  leaves <- list(leaf(train, seq_along(rows), 0))
  while (length(leaves) < min(model$maxLeaves, Inf) && max(gains_of(leaves)) >= 0) {
    best <- first_best(gains_of(leaves))
    parent <- leaves[[best]]
    trained <- parent$goes_left(parent$x[parent$train])
    asked <- parent$goes_left(parent$x[rows[parent$asked]])
    child <- function(side) leaf(parent$train[trained == side], parent$asked[asked == side], parent$depth + 1)
    leaves <- c(leaves[-best], list(child(TRUE), child(FALSE)))
  }

  predictions <- matrix(0, length(rows), ncol(Y))
  for (own in leaves) predictions[own$asked, ] <- rep(colMeans(Y[own$train, , drop = FALSE]), each = length(own$asked))
  if (is.factor(y)) predictions else predictions[, 1]
}
