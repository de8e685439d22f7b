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
paired_tests <- function(item, first, second, test_sizes, overlap, repeat_of) {
  gaps <- ifelse(abs(first - second) <= 1e-12 * first, 0, first - second)
  if (anyNA(gaps)) return(show(item, list()))
  d <- (gaps / test_sizes)[test_sizes > 0]
  se <- corrected_se(d, overlap)
  t <- if (mean(d) == 0) 0 else mean(d) / se
  if (!is.finite(t)) t <- NA
  pooled <- rowsum(gaps, repeat_of) / rowsum(test_sizes, repeat_of)
  wilcoxon <- signed_rank(pooled[is.finite(pooled)])
  # A rough p may move as far as the tolerance of t takes it.
  p <- 2 * pt(-pmax(abs(t) + c(0, -1, 1) * max(item$within[["t"]], 0), 0), length(d) - 1)
  found <- list(mean = mean(d), se = se, t = t, p = p[1], wilcoxon = wilcoxon[1], wilcoxonP = wilcoxon[2])
  show(item, found, list(p = max(abs(p - p[1]))))
}
