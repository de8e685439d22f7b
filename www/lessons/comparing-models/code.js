import { PYTHON, R } from "../scripts/languages.js";
import { ownDraws } from "../scripts/notes.js";

/** Fewer than the page's, to finish in a few seconds. */
const DATASETS = 100;

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { repeats, n, seed }, stats: [difference, , , wilcoxon, corrected] }) {
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
from scipy import stats
from sklearn.model_selection import RepeatedKFold

${ownDraws(PYTHON, `data sets (only ${DATASETS}, to be quick)`)}
${PYTHON.seed(seed)}
n, repeats = ${n}, ${repeats}
folds = list(RepeatedKFold(n_splits=10, n_repeats=repeats, random_state=0).split(range(n)))

def fold_errors(x, y):  # Of a straight line.
    lines = [np.polyfit(x[train], y[train], 1) for train, test in folds]
    return np.array([np.mean((y[test] - np.polyval(line, x[test])) ** 2)
                     for line, (train, test) in zip(lines, folds)])

def compare():
    x1, x2 = rng.normal(size=(2, n))
    y = rng.normal(x1 + x2)  # Each feature is as good as the other.
    d = fold_errors(x1, y) - fold_errors(x2, y)
    wilcoxon = stats.wilcoxon(d.reshape(repeats, 10).mean(axis=1)).pvalue
    # The 1/9, test rows over training rows, allows for the folds' overlap.
    t = d.mean() / np.sqrt((1 / len(d) + 1 / 9) * d.var(ddof=1))
    return d.mean(), wilcoxon, 2 * stats.t.sf(abs(t), len(d) - 1)

gaps, wilcoxon, corrected = np.transpose([compare() for _ in range(${DATASETS})])
${PYTHON.print(difference, "gaps[0]")}  # In the first data set.
${PYTHON.print(wilcoxon, "np.mean(wilcoxon < 0.05)")}
${PYTHON.print(corrected, "np.mean(corrected < 0.05)")}

plt.hist([wilcoxon, corrected], bins=20, range=(0, 1), color=["purple", "teal"],
         label=["Wilcoxon", "corrected t"])
plt.xlabel("p-value")
plt.legend()
plt.show()
`;
  const r = `\
${ownDraws(R, `data sets (only ${DATASETS}, to be quick)`)}
${R.seed(seed)}
n <- ${n}
repeats <- ${repeats}
deal <- function(i) split(sample(n), rep_len(1:10, n))
folds <- unlist(lapply(1:repeats, deal), recursive = FALSE)

fold_errors <- function(x, y) sapply(folds, function(test) {  # Of a straight line.
  line <- lm.fit(cbind(1, x[-test]), y[-test])$coefficients
  mean((y[test] - line[1] - line[2] * x[test])^2)
})

compare <- function() {
  x1 <- rnorm(n)
  x2 <- rnorm(n)
  y <- rnorm(n, x1 + x2)  # Each feature is as good as the other.
  d <- fold_errors(x1, y) - fold_errors(x2, y)
  wilcoxon <- wilcox.test(colMeans(matrix(d, 10)))$p.value
  # The 1/9, test rows over training rows, allows for the folds' overlap.
  t <- mean(d) / sqrt((1 / length(d) + 1 / 9) * var(d))
  c(mean(d), wilcoxon, 2 * pt(-abs(t), length(d) - 1))
}

results <- replicate(${DATASETS}, compare())
${R.print(difference, "results[1, 1]")}  # In the first data set.
${R.print(wilcoxon, "mean(results[2, ] < 0.05)")}
${R.print(corrected, "mean(results[3, ] < 0.05)")}

par(mfrow = c(2, 1))
hist(results[2, ], 0:20 / 20, col = "purple", main = "Wilcoxon", xlab = "p-value")
hist(results[3, ], 0:20 / 20, col = "cyan4", main = "corrected t", xlab = "p-value")
`;
  return { python, r };
}
