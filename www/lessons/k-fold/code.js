import { range } from "../../text/format.js";
import { regressionOf } from "../regression.js";
import { PYTHON, R } from "../scripts/languages.js";
import { ERROR_AXIS } from "../scripts/models.js";
import { NOTHING_RANDOM, slowNote, streamNote, unstableNote } from "../scripts/notes.js";
import { regressionCode } from "../scripts/regression.js";
import { errorsOf } from "../shared.js";

const MANY_FOLDS = 90;

/** @type {(rows: number, k: number) => boolean} `cv.glm` changes any other k to the nearest of these. */
const suitsCvGlm = (rows, k) => range(1, Math.floor(rows / 2)).some((size) => Math.abs(rows / size - k) < 0.5);

/**
 * Defines `cv_error`.
 * @type {(rows: number, settings: import("../../settings/settings.js").Settings, r: ReturnType<typeof regressionCode>["r"]) => string}
 */
function rErrorOf(rows, { k, shuffle, seed }, r) {
  if (shuffle && suitsCvGlm(rows, k) && r.isPlain)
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
  held_out <- lapply(unique(fold), function(j) {
    ${r.losses("d", "fold != j", "    ")}
    loss[fold == j]
  })
  mean(unlist(held_out))
}`;
}

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings, stats: [error], table, data }) {
  const { k, degree, shuffle, seed } = settings;
  const { rows, degrees } = regressionOf(table);
  const parts = regressionCode(table);
  const errors = errorsOf(data.curve);
  const note = (/** @type {typeof R} */ language) =>
    unstableNote(data.curve, [errors[degree - 1]], errors[0]) ??
    (shuffle && k < rows ? streamNote(language, settings, "folds") : NOTHING_RANDOM);
  const slow = slowNote(k >= MANY_FOLDS);
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, cross_val_score
${parts.python.imports}

${parts.python.setUp}

${note(PYTHON)}
folds = KFold(${k}${shuffle && k < rows ? `, shuffle=True, random_state=${seed}` : ""})
sizes = [len(test) for train, test in folds.split(X)]
degrees, errors = range(1, ${degrees.length + 1}), []
for degree in degrees:${slow}
    scores = ${parts.python.errors("polynomial(degree)", "folds", " ".repeat(30))}
    errors.append(np.average(scores, weights=sizes))  # Larger folds count more.
${PYTHON.print(error, `errors[${degree - 1}]`)}
print("Lowest at degree", degrees[np.argmin(errors)])

plt.plot(degrees, errors, "o-", color="darkorange")${table ? `\n${ERROR_AXIS.python}` : ""}
plt.xlabel("degree")
plt.ylabel("${k}-fold ${parts.axis}")
plt.show()
`;
  const r = `\
${parts.r.setUp}

${note(R)}
k <- ${k}
${rErrorOf(rows, { ...settings, shuffle: shuffle && k < rows }, parts.r)}
degrees <- 1:${degrees.length}
errors <- sapply(degrees, cv_error)${slow}
${R.print(error, `errors[${degree}]`)}
cat("Lowest at degree", which.min(errors), "\\n")

plot(degrees, errors, type = "o", pch = 16, col = "darkorange",${table ? `\n     ${ERROR_AXIS.r}` : ""}
     xlab = "degree", ylab = "${k}-fold ${parts.axis}")
`;
  return { python, r, file: parts.file };
}
