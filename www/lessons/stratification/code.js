import { PYTHON, R } from "../scripts/languages.js";
import { pythonMixture, rMixture } from "../scripts/mixture.js";
import { ownDraws } from "../scripts/notes.js";
import { pythonXy, rData, tableReading } from "../scripts/tables.js";
import { ROWS, SHUFFLES } from "./explore.js";

/** The lines that make the lesson's own data, by its target. */
const MADE_UP = {
  rare: {
    python: `${pythonMixture(0.1)}\nX, y = draw(${ROWS})`,
    r: `${rMixture(0.1)}\ndata <- draw(${ROWS})`,
  },
  skewed: {
    python: `z = rng.normal(size=${ROWS})\nX, y = rng.normal(z / 2, 0.87)[:, None], np.expm1(0.6 * z) / 0.6`,
    r: `z <- rnorm(${ROWS})\ndata <- data.frame(x = rnorm(${ROWS}, z / 2, 0.87), y = expm1(0.6 * z) / 0.6)`,
  },
};

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { target, k, seed }, stats: [plain, stratified], table }) {
  const reading = table && tableReading(table);
  const hasClasses = table ? !!table.y.levels : target === "rare";
  const madeUp = MADE_UP[/** @type {keyof typeof MADE_UP} */ (target)];
  const drawn = table ? "folds" : "data and folds";
  const axis = hasClasses ? "share misclassified" : "mean absolute error";
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
${reading || !hasClasses ? "import pandas as pd\n" : ""}\
${hasClasses ? "from sklearn.discriminant_analysis import LinearDiscriminantAnalysis" : "from sklearn.linear_model import LinearRegression"}
from sklearn.model_selection import (RepeatedKFold, RepeatedStratifiedKFold,
                                     cross_val_score)

${ownDraws(PYTHON, drawn)}
${reading ? pythonXy(reading) : `${PYTHON.seed(seed)}\n${madeUp.python}`}
strata = ${hasClasses ? "y" : 'pd.qcut(pd.Series(y).rank(method="first"), len(y) // ' + Math.max(k, 20) + ", labels=False)"}

def fold_errors(Splitter):
    folds = Splitter(n_splits=${k}, n_repeats=${SHUFFLES}, random_state=${seed}).split(X, strata)
${
  hasClasses
    ? "    return 1 - cross_val_score(LinearDiscriminantAnalysis(), X, y, cv=folds)"
    : `    return -cross_val_score(LinearRegression(), X, y, cv=folds,
                            scoring="neg_mean_absolute_error")`
}

plain = fold_errors(RepeatedKFold)
stratified = fold_errors(RepeatedStratifiedKFold)
${PYTHON.print(plain, "np.std(plain, ddof=1)")}
${PYTHON.print(stratified, "np.std(stratified, ddof=1)")}

plt.hist([plain, stratified], bins=20, color=["grey", "darkorange"],
         label=["plain", "stratified"])
plt.xlabel("one fold's ${axis}")
plt.legend()
plt.show()
`;
  const r = `\
${ownDraws(R, drawn)}
${R.seed(seed)}
${reading ? rData(reading, hasClasses) : madeUp.r}
n <- nrow(data)

fold_errors <- function(rows) {  # Deals the rows round like cards, in this order.
  sapply(split(rows, rep_len(1:${k}, n)), function(test) {
${
  hasClasses
    ? `    fit <- MASS::lda(y ~ ., data[-test, ])
    mean(predict(fit, data[test, ])$class != data$y[test])`
    : `    fit <- lm(y ~ ., data[-test, ])
    mean(abs(predict(fit, data[test, ]) - data$y[test]))`
}
  })
}

strata <- ${hasClasses ? "data$y" : `ceiling(rank(data$y) / ${Math.max(k, 20)})  # Rows with alike values.`}
plain <- replicate(${SHUFFLES}, fold_errors(sample(n)))
stratified <- replicate(${SHUFFLES}, fold_errors(order(strata, runif(n))))
${R.print(plain, "sd(plain)")}
${R.print(stratified, "sd(stratified)")}

par(mfrow = c(2, 1))
breaks <- pretty(c(plain, stratified), 20)
hist(plain, breaks, xlab = "one fold's ${axis}")
hist(stratified, breaks, col = "darkorange", xlab = "one fold's ${axis}")
`;
  return { python, r, file: reading?.file };
}
