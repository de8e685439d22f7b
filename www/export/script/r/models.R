# Each fit learns from the rows `train`, and gives for `rows` either numbers or each class's probability.
# Features may have rows beyond the last of y, which are only ever predicted.

softmax <- function(scores) {
  odds <- exp(scores - scores[cbind(seq_len(nrow(scores)), max.col(scores, "first"))])
  odds / rowSums(odds)
}

# Gives the classes that training lacks a probability of 0.
all_classes <- function(probabilities, y, train) probabilities %*% diag(nlevels(y))[levels(y) %in% y[train], ]

# The numeric features, the dummies, and then the higher powers and products of the scaled features.
design_matrix <- function(model, columns, y, train) {
  numeric <- Filter(Negate(is.factor), columns)
  numeric <- lapply(numeric, function(x) if (all(abs(x - x[1]) <= 2^-50 * abs(x[1]))) x[1] + 0 * x else x)
  X <- do.call(cbind, c(numeric, lapply(Filter(is.factor, columns), dummies, train)))
  if (!identical(model$scale, "none")) for (j in seq_len(ncol(X))) {
    seen <- X[if (identical(model$scale, "all")) seq_along(y) else train, j]
    X[, j] <- (X[, j] - mean(seen)) / if (all(seen == seen[1])) 1 else sqrt(mean((seen - mean(seen))^2))
  }
  last_factor <- seq_along(numeric)
  products <- X[, last_factor, drop = FALSE]
  if (length(numeric)) for (degree in seq_len(max(model$degree, 1) - 1)) {
    products <- products[, rep(seq_along(last_factor), length(numeric) - last_factor + 1), drop = FALSE]
    last_factor <- unlist(lapply(last_factor, seq, length(numeric)))
    products <- products * X[, last_factor]
    X <- cbind(X, products)
  }
  X
}

fit_baseline <- function(y, train, rows) {
  if (is.factor(y)) rep(1, length(rows)) %o% colMeans(indicators(y[train])) else rep(mean(y[train]), length(rows))
}

# Logistic coefficients, with a column for each class. Where classes separate there is no best fit, so this takes
# the page's steps, and stops as it does: at the third that gains nothing.
newton <- function(A, Y, penalty) {
  others <- 2:ncol(Y)
  # Beyond two classes, the penalty is on each class's distance from their mean.
  penalty <- (diag(length(others)) - if (ncol(Y) > 2) 1 / ncol(Y) else 0) %x% diag(penalty)
  by_class <- function(beta) cbind(0, matrix(beta, ncol(A)))
  objective <- function(beta) sum(beta * penalty %*% beta) / 2 - sum(log(softmax(A %*% by_class(beta))[Y > 0]))
  beta <- numeric(ncol(penalty))
  idle_steps <- 0
  for (i in 1:100) {
    P <- softmax(A %*% by_class(beta))
    downhill <- c(crossprod(A, Y - P)[, others]) - penalty %*% beta
    blocks <- function(a) do.call(cbind, lapply(others, function(b) crossprod(A, P[, a] * ((a == b) - P[, b]) * A)))
    hessian <- svd(do.call(rbind, lapply(others, blocks)) + penalty)
    step <- with(hessian, drop(v %*% (ifelse(d > 1e-15 * d[1], 1 / d, 0) * t(u)) %*% downhill))
    gain <- sum(step * downhill)
    idle_steps <- idle_steps + (gain <= 1e-10)
    most <- objective(beta) * (1 + 1e-12) + if (gain < 1e-7) 1e-7 else 0
    share <- Find(function(share) objective(beta + share * step) <= most, 0.5^(0:29))
    if (idle_steps > 2 || is.null(share)) break
    beta <- beta + share * step
  }
  by_class(beta)
}

# Least squares, ridge or logistic regression.
fit_linear <- function(model, X, y, train, rows) {
  lambda <- max(model$lambda, 0)
  X <- cbind(1, X)
  if (lambda == 0) {  # Orthonormal terms give the same fit, with less rounding.
    X <- X[, independent(X[train, , drop = FALSE]), drop = FALSE]
    if (ncol(X) == 1) return(fit_baseline(y, train, rows))
    X <- X %*% solve(qr.R(qr(X[train, ], 0)), tol = 0)
  }
  A <- X[train, , drop = FALSE]
  penalty <- lambda * (seq_len(ncol(X)) > 1)
  if (is.factor(y)) {
    classes <- droplevels(y[train])
    B <- if (nlevels(classes) == 2 && lambda == 0 && !isTRUE(model$maySeparate)) {
      cbind(0, glm.fit(A, classes, family = binomial(), control = list(epsilon = 1e-12))$coefficients)
    } else {
      newton(A, indicators(classes), penalty)
    }
    return(all_classes(softmax(X[rows, , drop = FALSE] %*% B), y, train))
  }
  beta <- lm.fit(rbind(A, diag(sqrt(penalty))), c(y[train], 0 * penalty), tol = 0)$coefficients
  drop(X[rows, , drop = FALSE] %*% beta)
}

# Kernel ridge with unpenalized terms Z. K has a column for each of the rows `at`.
kernel_smoother <- function(K, Z, at, targets, lambda, rows) {
  free <- Z[at, , drop = FALSE]
  A <- rbind(cbind(K[at, , drop = FALSE] + diag(lambda, length(at)), free), cbind(t(free), diag(0, ncol(Z))))
  drop(cbind(K, Z)[rows, , drop = FALSE] %*% solve(A, c(targets, numeric(ncol(Z))), tol = 0))
}

fit_kernel_ridge <- function(model, X, y, train, rows) {
  points <- t(X)
  K <- exp(-model$gamma * sapply(train, function(i) colSums((points - X[i, ])^2)))
  kernel_smoother(K, matrix(1, nrow(X), model$intercept), train, y[train], model$lambda, rows)
}

# The lambda at which the smoother's trace, on all rows, is `df`.
spline_penalty <- function(x, df) {
  knots <- unique(x)
  if (df >= length(knots)) return(0)
  roots <- sqrt(tabulate(match(x, knots)))
  Q <- qr.Q(qr(cbind(roots, roots * (knots - mean(knots)))), complete = TRUE)[, -(1:2), drop = FALSE] * roots
  eigenvalues <- pmax(eigen(t(Q) %*% abs(outer(knots, knots, "-"))^3 %*% Q / 12, TRUE, TRUE)$values, 1e-300)
  exp(uniroot(function(t) 2 + sum(eigenvalues / (eigenvalues + exp(t))) - df, c(-200, 200), tol = 1e-12)$root)
}

# A smoothing spline is kernel ridge with the kernel |x - x'|^3 / 12 and a free line.
fit_spline <- function(model, x, y, train, rows) {
  knots <- unique(x[train])
  if (isTRUE(model$df == 2) || length(knots) <= 2) return(fit_linear(list(), x - mean(x), y, train, rows))
  lambda <- if (is.null(model$df)) model$lambda else spline_penalty(x[seq_along(y)], model$df)
  at <- match(x[train], knots)
  counts <- tabulate(at)
  K <- abs(outer(x, knots, "-"))^3 / 12
  kernel_smoother(K, cbind(1, x - mean(x)), match(knots, x), rowsum(y[train], at) / counts, lambda / counts, rows)
}

# Rows tied for the last place share it, where class::knn would give each a whole vote.
fit_knn <- function(model, X, y, train, rows) {
  X <- X[, apply(X[train, , drop = FALSE], 2, function(x) any(x != x[1])), drop = FALSE]
  points <- t(X[train, , drop = FALSE])
  k <- min(model$k, length(train))
  tie <- 1 + 1e-10
  Y <- if (is.factor(y)) indicators(y[train]) else cbind(y[train])
  predictions <- sapply(rows, function(i) {
    distances <- colSums((points - X[i, ])^2)
    edge <- sort(distances, partial = k)[k]
    near <- which(distances <= edge * tie)
    inside <- distances[near] * tie < edge
    prediction <- colSums(ifelse(inside, 1, (k - sum(inside)) / sum(!inside)) * Y[near, , drop = FALSE]) / k
    if (!is.factor(y)) return(prediction)
    # A nudge gives a tied vote to the class whose member is nearest.
    nearest <- vapply(seq_len(ncol(Y)), function(class) min(distances[near][Y[near, class] > 0], Inf), 0)
    round(prediction, 10) * (1 - 1e-13 * rowSums(outer(nearest, nearest * tie, ">")))
  })
  if (is.factor(y)) t(predictions) else predictions
}

fit_discriminant <- function(model, X, y, train, rows) {
  classes <- factor(as.integer(y[train]))
  residuals <- apply(X[train, , drop = FALSE], 2, function(x) x - ave(x, classes))
  X <- X[, independent(round(residuals, 14)), drop = FALSE]
  if (ncol(X) == 0) return(fit_baseline(y, train, rows))
  learner <- if (model$type == "lda") MASS::lda else MASS::qda
  fitted <- learner(X[train, , drop = FALSE], classes, tol = 1e-8)
  all_classes(predict(fitted, X[rows, , drop = FALSE])$posterior, y, train)
}

fit <- function(model, data, y, train, rows) {
  kind <- model$type
  if (kind == "tuned") stop("the page's choice of model is not known")
  if (kind == "baseline" || is.factor(y) && all(y[train] == y[train[1]])) return(fit_baseline(y, train, rows))
  if (kind == "lastValue") return(fit_baseline(y, tail(in_time_order(data, model$time, train), 1), rows))
  if (isTRUE(model$impute)) {
    data <- imputed(data[unlist(model$features)], train)
    model$features <- names(data)
  }
  columns <- unname(data[unlist(model$features)])
  if (kind == "tree") return(fit_tree(model, columns, y, train, rows))
  if (kind == "forest") return(fit_ensemble(fit_forest, model, columns, y, train, rows))
  if (kind == "boost") return(fit_ensemble(fit_boost, model, columns, y, train, rows))
  if (kind == "spline") return(fit_spline(model, columns[[1]], y, train, rows))
  X <- design_matrix(model, columns, y, train)
  if (ncol(X) == 0) return(fit_baseline(y, train, rows))
  learner <- switch(kind,
    linear = , ridge = , logistic = fit_linear, lasso = fit_lasso, kernelRidge = fit_kernel_ridge, knn = fit_knn,
    lda = , qda = fit_discriminant, stop("this script has no model ", kind)
  )
  learner(model, X, y, train, rows)
}

predicted <- function(model, data, y, train, rows) {
  if (length(rows)) tryCatch(fit(model, data, y, train, rows), error = function(error) {
    warning("A fit failed: ", conditionMessage(error), call. = FALSE)
    NA * rows
  })
}

# Some rows of predictions, whether those are numbers or probabilities.
part <- function(predictions, at) if (is.matrix(predictions)) predictions[at, , drop = FALSE] else predictions[at]

loss <- function(kind, predictions, y) {
  if (!is.matrix(predictions)) return(abs(predictions - as.numeric(y))^(if (kind == "squared") 2 else 1))
  switch(kind,
    log = -log(pmax(rowSums(predictions * indicators(y)), 2^-52)),
    brier = rowSums((predictions - indicators(y))^2) / 2,
    misclassification = 1 * (max.col(predictions, "first") != as.integer(y))
  )
}

# Of a mean over splits whose training sets share rows. `overlap` is the test rows over the training rows.
corrected_se <- function(values, overlap) sqrt((1 / length(values) + overlap) * var(values))
