import { pythonEstimates, rEstimates } from "../scripts/bootstrap-estimates.js";
import { PYTHON, R } from "../scripts/languages.js";
import { pythonMixture, rMixture } from "../scripts/mixture.js";
import { ownDraws } from "../scripts/notes.js";
import { ROWS } from "./explore.js";

/** Fewer than the page's, to finish in a few seconds. */
const DATASETS = 20;

const COIN_FLIPS = {
  python: `\
def draw(n):  # The classes are coin flips.
    return rng.normal(size=(n, 2)), rng.integers(2, size=n)`,
  r: `\
draw <- function(n) {  # The classes are coin flips.
  data.frame(x1 = rnorm(n), x2 = rnorm(n), y = factor(rbinom(n, 1, 0.5)))
}`,
};

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { labels, k, repeats, seed }, stats: [truth, e632, plus] }) {
  const isNoise = labels === "noise";
  const drawn = `data sets (only ${DATASETS}, to be quick)`;
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
from sklearn.neighbors import KNeighborsClassifier

${ownDraws(PYTHON, drawn)}
${PYTHON.seed(seed)}
${isNoise ? COIN_FLIPS.python : pythonMixture()}
model, loss = KNeighborsClassifier(${k}), np.not_equal

${pythonEstimates(repeats)}

samples = [draw(${ROWS}) for _ in range(${DATASETS})]
truth = np.mean([1 - model.fit(X, y).score(*draw(2000)) for X, y in samples])
results = np.array([estimates(X, y) for X, y in samples])
${PYTHON.print(truth, "truth")}
${PYTHON.print(e632, "results[:, 3].mean()")}
${PYTHON.print(plus, "results[:, 4].mean()")}

names = ["training", "corrected", "LOO bootstrap", ".632", ".632+"]
plt.errorbar(names, results.mean(axis=0), results.std(axis=0), fmt="oC1")
plt.axhline(truth, color="deeppink", label="true error")
plt.ylabel("share misclassified: mean and SD")
plt.legend()
plt.show()
`;
  const r = `\
${ownDraws(R, drawn)}
${R.seed(seed)}
${isNoise ? COIN_FLIPS.r : rMixture()}
predictor <- function(train, test) class::knn(train[1:2], test[1:2], train$y, ${k})
loss <- function(y, guess) as.numeric(y != guess)

${rEstimates(repeats)}

samples <- replicate(${DATASETS}, draw(${ROWS}), simplify = FALSE)
fresh <- draw(5000)
truth <- mean(sapply(samples, \\(data) loss(fresh$y, predictor(data, fresh))))
results <- t(sapply(samples, estimates))
${R.print(truth, "truth")}
${R.print(e632, "mean(results[, 4])")}
${R.print(plus, "mean(results[, 5])")}

boxplot(results, names = c("training", "corrected", "LOO boot", ".632", ".632+"),
        col = "darkorange", ylab = "share misclassified")
abline(h = truth, col = "deeppink3")  # The true error.
`;
  return { python, r };
}
