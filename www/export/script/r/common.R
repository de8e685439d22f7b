set.seed(1)
numbers <- function(text) scan(text = text, quiet = TRUE)

# A gap is one more level.
category <- function(levels, codes) {
  labels <- make.unique(c(unlist(levels), if (anyNA(codes)) "(missing)"))
  factor(replace(codes, is.na(codes), length(levels)), labels = labels)
}

# A split has one mark for each row: a dot if the row is tested, or else its number of copies in training.
unpack <- function(n, lines) {
  marks <- matrix(utf8ToInt(paste(unlist(lines), collapse = "")) - utf8ToInt("0"), n)
  list(count = ncol(marks), train = function(i) rep(1:n, pmax(marks[, i], 0)), test = function(i) which(marks[, i] < 0))
}
leave_one_out <- function(n) list(count = n, train = function(i) (1:n)[-i], test = identity)

indicators <- function(x) diag(nlevels(x))[as.integer(x), , drop = FALSE]

# One column for each level but the first. A level that training lacks counts as an average row.
dummies <- function(x, train) {
  if (!is.factor(x)) return(x)
  D <- indicators(x)
  unseen <- !x %in% x[train]
  D[unseen, ] <- rep(colMeans(D[train, , drop = FALSE]), each = sum(unseen))
  D[, -1, drop = FALSE]
}

# The columns that earlier ones do not explain.
independent <- function(X) {
  factored <- qr(X, 1e-9)
  kept <- factored$pivot[seq_len(factored$rank)]
  # qr judges by running estimates, which can let such a column through.
  weak <- kept[abs(diag(factored$qr))[seq_along(kept)] <= 1e-9 * sqrt(colSums(X^2))[kept]]
  if (!length(weak)) return(kept)
  X[, weak[1]] <- 0
  independent(X)
}

# Ties keep their order, as all rows do if no column holds the time.
in_time_order <- function(data, time, rows) if (is.null(time)) rows else rows[order(data[[time]][rows])]

heading <- function(item) cat(item$name, if (isTRUE(item$note != "")) c("\n  Note: ", item$note), "\n", sep = "")

# Prints the numbers found here beside the page's. A rough one's tolerance is its `within` plus its `noise`.
show <- function(item, found, noise = list()) {
  heading(item)
  absent <- Filter(function(name) !requireNamespace(name, quietly = TRUE), item$packages)
  if (length(absent)) return(cat(sprintf('  Not run: first call install.packages("%s").\n', absent), sep = ""))
  text <- function(v) paste(c(sprintf("%.7g", head(v, 3)), if (length(v) > 3) "..."), collapse = " ")
  for (key in names(item$page)) {
    mine <- as.numeric(found[[key]])
    page <- as.numeric(unlist(item$page[[key]]))
    if (!length(mine) || length(page) == 1 && !all(is.finite(mine))) mine <- NA_real_
    within <- sum(item$within[[key]], noise[[key]], na.rm = TRUE)
    agrees <- function(most) isTRUE(all(is.na(mine) & is.na(page) | abs(mine - page) <= most))
    verdict <- paste0(if (agrees(within)) "close" else "DIFFERS", if (within) sprintf(" (tolerance %.2g)", within))
    if (agrees(1e-12 + 1e-5 * abs(page))) verdict <- "same"
    cat(sprintf("  %-23s script %-26s page %-26s %s\n", key, text(mine), text(page), verdict))
  }
}
