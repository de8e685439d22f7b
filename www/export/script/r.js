/** The R side of a script. */

const library = String.raw`
numbers <- function(text) scan(text = text, quiet = TRUE)
category <- function(levels, codes) factor(codes, labels = unlist(levels))

unpack <- function(n, lines) {
  marks <- matrix(utf8ToInt(paste(lines, collapse = "")) - 48L, n)
  list(count = ncol(marks), train = function(i) rep(1:n, pmax(marks[, i], 0)), test = function(i) which(marks[, i] < 0))
}
leave_one_out <- function(n) list(count = n, train = function(i) (1:n)[-i], test = identity)

show <- function(task, mine, page) {
  cat(task$name, if (isTRUE(task$note != "")) c("\n  Note: ", task$note), "\n", sep = "")
  text <- function(v) paste(c(sprintf("%.7g", head(v, 3)), if (length(v) > 3) "..."), collapse = " ")
  for (key in names(page)) {
    a <- as.numeric(mine[[key]])
    b <- as.numeric(unlist(page[[key]]))
    same <- isTRUE(all(is.na(a) & is.na(b) | abs(a - b) <= 1e-12 + 1e-5 * abs(b)))
    cat(sprintf("  %-16s script %-26s page %-26s %s\n", key, text(a), text(b), if (same) "same" else "DIFFERS"))
  }
}

hits <- function(x) diag(nlevels(x))[as.integer(x), , drop = FALSE]
dummies <- function(x, train) {
  if (!is.factor(x)) return(x)
  D <- hits(x)
  unseen <- !x %in% x[train]
  D[unseen, ] <- rep(colMeans(D[train, , drop = FALSE]), each = sum(unseen))
  D[, -1, drop = FALSE]
}
independent <- function(X) with(qr(X, 1e-9), pivot[seq_len(rank)])
softmax <- function(S) proportions(exp(S - do.call(pmax, data.frame(S))), 1)

# Kernel ridge with unpenalized terms Z. With the kernel |x - x'|^3 / 12, it is the smoothing spline.
smoother <- function(K, Z, at, y, lambda, rows) {
  A <- rbind(cbind(K[at, ] + diag(lambda, length(y)), Z[at, ]), cbind(t(Z[at, , drop = FALSE]), diag(0, ncol(Z))))
  drop(cbind(K, Z)[rows, , drop = FALSE] %*% solve(A, c(y, numeric(ncol(Z))), tol = 0))
}
spline_lambda <- function(x, df) {
  u <- unique(x)
  if (df >= length(u)) return(0)
  w <- sqrt(tabulate(match(x, u)))
  Q <- MASS::Null(cbind(w, w * (u - mean(u)))) * w
  e <- pmax(eigen(t(Q) %*% abs(outer(u, u, "-"))^3 %*% Q / 12, TRUE, TRUE)$values, 1e-300)
  exp(uniroot(function(t) 2 + sum(e / (e + exp(t))) - df, c(-200, 200), tol = 1e-12)$root)
}

# Predicts numbers, or each class's probability.
fit <- function(m, data, y, train, rows) {
  kind <- m$type
  lambda <- c(m$lambda, 0)[1]
  Y <- y[train]
  classify <- is.factor(y)
  if (kind == "tuned" || !is.null(m$maxLeaves)) stop("no equal model")
  if (kind == "baseline" || classify && all(Y == Y[1])) {
    return(if (classify) rep(1, length(rows)) %o% colMeans(hits(Y)) else rep(mean(Y), length(rows)))
  }
  columns <- unname(data[unlist(m$features)])
  if (kind == "screened") {
    seen <- if (m$leak) TRUE else train
    m$model$features <- m$features[order(-abs(sapply(columns, function(x) cor(x[seen], as.numeric(y[seen])))))[1:m$keep]]
    return(fit(m$model, data, y, train, rows))
  }
  if (kind == "spline" && !isTRUE(m$df == 2)) {
    x <- columns[[1]]
    if (!is.null(m$df)) lambda <- spline_lambda(x, m$df)
    u <- unique(x[train])
    at <- match(x[train], u)
    w <- tabulate(at)
    return(smoother(abs(outer(x, u, "-"))^3 / 12, cbind(1, x - mean(x)), match(u, x), rowsum(Y, at) / w, lambda / w, rows))
  }
  P <- matrix(0, length(rows), nlevels(y))
  classes <- sort(unique(as.integer(Y)))
  if (classify) Y <- factor(as.integer(Y))
  if (kind == "tree") {
    frame <- data.frame(setNames(columns, paste0("x", seq_along(columns))))
    p <- predict(rpart::rpart(Y ~ ., frame[train, , drop = FALSE], cp = -1, xval = 0, maxsurrogate = 0,
      minsplit = m$minSplit, minbucket = m$minLeaf, maxdepth = min(m$maxDepth, 30)), frame[rows, , drop = FALSE])
    if (!classify) return(p)
    P[, classes] <- p
    return(P)
  }
  numeric <- !sapply(columns, is.factor)
  X <- do.call(cbind, lapply(columns[order(!numeric)], dummies, train))
  if (!identical(m$scale, "none")) X <- apply(X, 2, function(x) {
    v <- if (identical(m$scale, "all")) x else x[train]
    (x - mean(v)) / if (all(v == v[1])) 1 else sqrt(mean((v - mean(v))^2))
  })
  terms <- last <- which(sort(numeric, TRUE))
  Z <- X[, terms, drop = FALSE]
  if (any(numeric)) for (degree in seq_len(max(m$degree, 1) - 1)) {
    Z <- Z[, rep(seq_along(last), max(terms) - last + 1), drop = FALSE]
    last <- unlist(lapply(last, seq, max(terms)))
    Z <- Z * X[, last]
    X <- cbind(X, Z)
  }
  distances <- function(i, to) colSums((to - X[i, ])^2)
  if (kind == "kernelRidge") {
    K <- exp(-m$gamma * sapply(train, distances, t(X)))
    return(smoother(K, matrix(1, nrow(X), m$intercept), train, Y, lambda, rows))
  }
  if (kind == "knn") {  # Rows tied at the last distance share a vote, which class::knn does not do.
    k <- min(m$k, length(Y))
    to <- t(X[train, , drop = FALSE])
    p <- sapply(rows, function(i) {
      d <- distances(i, to)
      edge <- sort(d, partial = k)[k]
      tied <- abs(d - edge) <= 1e-11 * edge
      w <- d < edge & !tied
      w <- (w + tied * (k - sum(w)) / sum(tied)) / k
      if (!classify) return(sum(w * Y))
      round(rowsum(w, Y), 10) * (1 - 1e-12 * rank(signif(tapply(d, Y, min), 10)))
    })
    if (!classify) return(p)
    P[, classes] <- t(p)
    return(P)
  }
  if (kind %in% c("lda", "qda")) {
    X <- X[, independent(round(apply(X[train, , drop = FALSE], 2, function(x) x - ave(x, Y)), 14)), drop = FALSE]
    model <- (if (kind == "lda") MASS::lda else MASS::qda)(X[train, , drop = FALSE], Y)
    P[, classes] <- predict(model, X[rows, , drop = FALSE])$posterior
    return(P)
  }
  X <- cbind(1, X)
  if (lambda == 0) {  # Orthonormal terms give the same fit, with less rounding.
    X <- X[, independent(X[train, ]), drop = FALSE]
    X <- X %*% solve(qr.R(qr(X[train, ], 0)), tol = 0)
  }
  A <- X[train, , drop = FALSE]
  penalty <- lambda * (seq_len(ncol(X)) > 1)
  if (!classify) {
    b <- lm.fit(rbind(A, diag(sqrt(penalty), ncol(X))), c(Y, 0 * penalty), tol = 0)$coefficients
    return(drop(X[rows, , drop = FALSE] %*% b))
  }
  if (lambda == 0 && nlevels(Y) == 2) {
    B <- cbind(0, glm.fit(A, Y, family = binomial(), control = list(epsilon = 1e-12))$coefficients)
  } else {
    H <- hits(Y)
    if (nlevels(Y) == 2) penalty <- 2 * penalty
    p <- function(B) softmax(A %*% matrix(B, ncol(A)))
    B <- optim(0 * crossprod(A, H), function(B) sum(penalty * B^2) / 2 - sum(log(p(B)[H > 0])),
      function(B) penalty * B + crossprod(A, p(B) - H), method = "BFGS", control = list(reltol = 0, maxit = 5000))$par
  }
  P[, classes] <- softmax(X[rows, , drop = FALSE] %*% B)
  P
}

predicted <- function(m, data, y, train, rows) {
  if (length(rows)) tryCatch(fit(m, data, y, train, rows), error = function(error) {
    warning("A fit failed: ", conditionMessage(error), call. = FALSE)
    NA * rows
  })
}

loss <- function(kind, p, y) {
  if (!is.matrix(p)) return(abs(p - as.numeric(y))^(1 + (kind == "squared")))
  switch(kind, log = -log(pmax(rowSums(p * hits(y)), 2^-52)), brier = rowSums((p - hits(y))^2) / 2,
    1 * (max.col(p, "first") != as.integer(y)))
}

signed_rank <- function(d) {
  d <- round(d / max(abs(d), 1e-300), 10)
  d <- d[d != 0]
  ranks <- rank(abs(d))
  W <- sum(ranks[d > 0])
  low <- min(W, sum(ranks) - W)
  if (length(d) > 200) return(c(W, 2 * pnorm(low, sum(ranks) / 2, sqrt(sum(ranks^2)) / 2)))
  chance <- 1  # Exact even with ties, unlike wilcox.test.
  for (rank in 2 * ranks) chance <- (c(chance, numeric(rank)) + c(numeric(rank), chance)) / 2
  c(W, min(1, 2 * sum(chance[0:(2 * low) + 1])))
}

cross_validate <- function(data, splits, task) {
  cat("\n", task$name, "\n", sep = "")
  y <- data[[task$target]]
  every <- seq_along(y)
  each <- 1:splits$count
  sizes <- sapply(each, function(i) length(splits$test(i)))
  block <- ceiling(each * task$repeats / splits$count)
  score <- function(m, train, rows) loss(task$loss, predicted(m, data, y, train, rows), y[rows])
  found <- lapply(task$candidates, function(c) {
    sums <- own <- NA * each
    by_row <- times <- 0 * every
    for (i in each) {
      m <- if (is.null(c$picks)) c$model else c$picks[[i]]
      train <- splits$train(i)
      test <- splits$test(i)
      L <- score(m, train, test)
      sums[i] <- sum(L)
      by_row[test] <- by_row[test] + L
      times[test] <- times[test] + 1
      if (!is.null(c$page$splitTrainError)) own[i] <- mean(score(m, train, train))
    }
    folds <- sums / sizes
    points <- (by_row / times)[times > 0]
    show(c, list(
      trainError = if (is.null(c$picks)) mean(score(c$model, every, every)),
      error = sum(sums) / sum(sizes), meanOfFolds = mean(folds[sizes > 0]), foldErrors = folds,
      se = mean(tapply(folds[sizes > 0], (block * anyDuplicated(block))[sizes > 0], function(e) sd(e) / sqrt(length(e)))),
      pointSe = sqrt(sum((points - mean(points))^2)) / length(points), splitTrainError = mean(own)), c$page)
    sums
  })
  if (!is.null(task$tests)) {
    gaps <- found[[1]] - found[[2]]
    gaps[abs(gaps) <= 1e-12 * found[[1]]] <- 0
    d <- (gaps / sizes)[sizes > 0]
    trained <- sapply(each, function(i) length(splits$train(i)))
    t <- if (isTRUE(mean(d) == 0)) 0 else mean(d) / sqrt((1 / length(d) + sum(sizes) / sum(trained)) * var(d))
    pooled <- rowsum(gaps, block) / rowsum(sizes, block)
    W <- if (anyNA(d)) NA else signed_rank(pooled[is.finite(pooled)])
    mine <- list(t = t, p = 2 * pt(-abs(t), length(d) - 1), wilcoxon = W[1], wilcoxonP = W[2])
    show(list(name = "First minus second"), mine, task$tests)
  }
}

bootstrap_error <- function(data, splits, task) {
  cat("\n", task$name, "\n", sep = "")
  y <- data[[task$target]]
  every <- seq_along(y)
  for (c in task$candidates) {
    p <- predicted(c$model, data, y, every, every)
    err <- mean(loss(task$loss, p, y))
    first <- match(y, y)
    gamma <- weighted.mean(sapply(unique(first), function(i) mean(loss(task$loss, p, y[i + 0 * every]))), table(first))
    optimism <- bags <- NULL
    by_row <- times <- 0
    for (i in 1:splits$count) {
      train <- splits$train(i)
      L <- loss(task$loss, predicted(c$model, data, y, train, every), y)
      out <- !every %in% train
      optimism[i] <- mean(L) - mean(L[train])
      bags <- c(bags, if (any(out)) mean(L[out]))
      by_row <- by_row + L * out
      times <- times + out
    }
    err1 <- mean((by_row / times)[times > 0])
    R <- if (isTRUE(min(err1, gamma) > err)) min(1, (err1 - err) / (gamma - err)) else 0
    e632 <- 0.368 * err + 0.632 * err1
    show(c, list(
      trainError = err, optimism = mean(optimism), corrected = err + mean(optimism), outOfBag = mean(bags),
      leaveOneOut = err1, noInformation = gamma, e632 = e632,
      e632plus = e632 + (min(err1, gamma) - err) * 0.368 * 0.632 * R / (1 - 0.368 * R)), c$page)
  }
}

bootstrap <- function(data, splits, task) {
  cat("\n", task$name, " ", task$note, "\n", sep = "")
  s <- task$statistic
  x <- data[[c(s$column, s$x, s$target)]]
  x <- as.numeric(x) - is.factor(x)
  y <- as.numeric(unlist(data[c(s$y, s$by)]))
  X <- do.call(cbind, c(list(1 + 0 * x), lapply(unname(data[unlist(s$features)]), dummies, TRUE)))
  kept <- independent(X)
  statistic <- function(i) switch(s$type,
    mean = mean(x[i]), median = median(x[i]), sd = sd(x[i]),
    quantile = quantile(x[i], s$p), proportion = mean(x[i] == s$value),
    difference = mean(x[i][y[i] == min(y)]) - mean(x[i][y[i] == max(y)]),
    correlation = cor(x[i], y[i]), portfolio = cov(y[i], y[i] - x[i]) / var(x[i] - y[i]),
    coefficients = with(lm.fit(X[i, , drop = FALSE], x[i], tol = 1e-9), coefficients * if (rank < length(kept)) NA else 1))
  over <- function(plan) rbind(sapply(1:plan$count, function(i) statistic(plan$train(i))))
  estimates <- statistic(seq_along(x))
  replicates <- over(splits)
  jackknife <- if (task$jackknife) over(leave_one_out(length(x)))
  tails <- c(1 - task$level, 1 + task$level) / 2
  z <- qnorm(tails)
  for (j in seq_along(task$terms)) {
    term <- task$terms[[j]]
    t0 <- estimates[[j]]
    t <- Filter(is.finite, replicates[j, ])
    a <- term$page$acceleration
    if (!is.finite(t0) || !length(t)) {
      show(term, list(estimate = t0), term$page["estimate"])
      next
    }
    if (task$jackknife) {
      u <- Filter(is.finite, jackknife[j, ])
      u <- mean(u) - u
      a <- if (diff(range(u)) > 1e-15 * abs(t0)) sum(u^3) / (6 * sum(u^2)^1.5) else 0
    }
    bias <- mean(t) - t0
    se <- sd(t)
    q <- quantile(t, tails)
    z0 <- qnorm(mean(ifelse(abs(t - t0) <= 1e-15 * abs(t0) + 1e-11 * se, 0.5, t < t0)))
    stretch <- 1 - a * (z0 + z)
    defined <- isTRUE(se > 1e-15 * abs(t0) && is.finite(z0) && all(stretch > 0))
    show(term, list(
      estimate = t0, bias = bias, se = se, acceleration = a, normal = t0 - bias + z * se, basic = 2 * t0 - rev(q),
      percentile = q, bca = if (defined) quantile(t, pnorm(z0 + (z0 + z) / stretch)) else NA), term$page)
  }
}
`;

/** @type {import("./literal.js").Peer} */
export const r = {
  library,
  assign: "<-",
  quotes: '"',
  words: { null: "NA", true: "TRUE", false: "FALSE" },
  list: (items) => `list(${items})`,
  record: (entries) => `list(${entries.map((entry) => entry.join(" = ")).join(", ")})`,
  table: (names, columns) => `setNames(nm = unlist(${names}), list(\n${columns}))`,
  caveat({ type, maxLeaves }) {
    if (maxLeaves) return "No equal model: rpart cannot grow a tree best first to a number of leaves.";
    if (type === "tree") return "rpart breaks ties differently, so the numbers may differ.";
  },
};
