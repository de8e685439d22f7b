import { range } from "../../text/format.js";
import { regressionOf } from "../regression.js";
import { PYTHON, R } from "../scripts/languages.js";
import { PYTHON_POLYNOMIAL } from "../scripts/models.js";
import { NOTHING_RANDOM, streamNote } from "../scripts/notes.js";
import { pythonXy, rData, regressionReading } from "../scripts/tables.js";

/** @type {(rows: number, k: number) => boolean} `cv.glm` changes any other k to the nearest of these. */
const suitsCvGlm = (rows, k) => range(1, Math.floor(rows / 2)).some((size) => Math.abs(rows / size - k) < 0.5);

/** @type {(rows: number, settings: import("../../settings/settings.js").Settings) => string} Defines `cv_error`. */
function rErrorOf(rows, { k, shuffle, seed }) {
  if (shuffle && suitsCvGlm(rows, k))
    return `\
cv_error <- function(d) {
  ${R.seed(seed)}  # Every degree gets the same folds.
  fit <- glm(y ~ poly(x, d), data = data)
  boot::cv.glm(data, fit, K = k)$delta[1]
}`;
  const folds = shuffle
    ? `${R.seed(seed)}\nfold <- sample(rep(1:k, ceiling(nrow(data) / k)), nrow(data))`
    : "fold <- sort(rep_len(1:k, nrow(data)))  # The rows stay in order.";
  return `\
${folds}
cv_error <- function(d) {
  misses <- lapply(unique(fold), function(j) {
    fit <- lm(y ~ poly(x, d), data, subset = fold != j)
    (data$y - predict(fit, data))[fold == j]
  })
  mean(unlist(misses)^2)
}`;
}

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings, stats: [error], table }) {
  const { k, degree, shuffle, seed } = settings;
  const { rows, degrees } = regressionOf(table);
  const reading = regressionReading(table);
  const note = (/** @type {typeof R} */ language) =>
    shuffle && k < rows ? streamNote(language, settings, "folds") : NOTHING_RANDOM;
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
${PYTHON_POLYNOMIAL.imports}

${pythonXy(reading)}

${PYTHON_POLYNOMIAL.code}

${note(PYTHON)}
folds = KFold(${k}${shuffle && k < rows ? `, shuffle=True, random_state=${seed}` : ""})
sizes = [len(test) for train, test in folds.split(X)]
errors = {}
for degree in range(1, ${degrees.length + 1}):
    scores = cross_val_score(polynomial(degree), X, y, cv=folds,
                             scoring="neg_mean_squared_error")
    errors[degree] = -np.average(scores, weights=sizes)  # Larger folds count more.
${PYTHON.print(error, `errors[${degree}]`)}
print("Lowest at degree", min(errors, key=errors.get))

plt.plot(list(errors), list(errors.values()), "o-", color="darkorange")
plt.xlabel("degree")
plt.ylabel("${k}-fold mean squared error")
plt.show()
`;
  const r = `\
${rData(reading)}

${note(R)}
k <- ${k}
${rErrorOf(rows, { ...settings, shuffle: shuffle && k < rows })}
degrees <- 1:${degrees.length}
errors <- sapply(degrees, cv_error)
${R.print(error, `errors[${degree}]`)}
cat("Lowest at degree", which.min(errors), "\\n")

plot(degrees, errors, type = "o", pch = 16, col = "darkorange",
     xlab = "degree", ylab = "${k}-fold mean squared error")
`;
  return { python, r, file: reading.file };
}
