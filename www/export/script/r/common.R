numbers <- function(text) scan(text = text, quiet = TRUE)
category <- function(levels, codes) factor(codes, labels = make.unique(unlist(levels)))

# A split has one mark for each row: a dot if the row is tested, or else its number of copies in training.
unpack <- function(n, lines) {
  marks <- matrix(utf8ToInt(paste(lines, collapse = "")) - utf8ToInt("0"), n)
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
independent <- function(X) with(qr(X, 1e-9), pivot[seq_len(rank)])

heading <- function(item) cat(item$name, if (isTRUE(item$note != "")) c("\n  Note: ", item$note), "\n", sep = "")

# Prints the numbers found here beside the page's.
show <- function(item, found) {
  heading(item)
  text <- function(v) paste(c(sprintf("%.7g", head(v, 3)), if (length(v) > 3) "..."), collapse = " ")
  for (key in names(item$page)) {
    mine <- as.numeric(c(found[[key]], if (is.null(found[[key]])) NA))
    page <- as.numeric(unlist(item$page[[key]]))
    same <- isTRUE(all(is.na(mine) & is.na(page) | abs(mine - page) <= 1e-12 + 1e-5 * abs(page)))
    cat(sprintf("  %-16s script %-26s page %-26s %s\n", key, text(mine), text(page), if (same) "same" else "DIFFERS"))
  }
}
