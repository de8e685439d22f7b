import { MOST_DRAWN, regressionOf } from "../regression.js";
import { PYTHON, R } from "../scripts/languages.js";
import { ERROR_AXIS } from "../scripts/models.js";
import { NOTHING_RANDOM, slowNote, unstableNote } from "../scripts/notes.js";
import { regressionCode } from "../scripts/regression.js";
import { exampleReading, pythonXy, rData, tableReading } from "../scripts/tables.js";
import { errorsOf } from "../shared.js";
import { KERNEL, RIDGE_PENALTY } from "./explore.js";

/** @import { Stat } from "../scripts/languages.js" */
/** @import { Reading } from "../scripts/tables.js" */
/** @typedef {{ reading: Reading, closed: Stat, refits?: Stat, note: string }} Common A long table has no refits, which would take minutes. */

/**
 * @param {Common} common
 * @param {{ isRidge: boolean, degree: number, degrees: number }} choice
 * @returns {{ python: string, r: string }}
 */
function polynomialCode({ reading, closed, refits, note }, { isRidge, degree, degrees }) {
  const pythonRefits = `
model = ${isRidge ? `Ridge(alpha=${RIDGE_PENALTY}, solver="svd")` : "LinearRegression(tol=1e-15)"}
scores = cross_val_score(model, powers(${degree})[:, 1:], y, cv=LeaveOneOut(),
                         scoring="neg_mean_squared_error")
${refits && PYTHON.print(refits, "-scores.mean()")}
`;
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import ${isRidge ? "Ridge" : "LinearRegression"}
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.preprocessing import PolynomialFeatures, scale

${pythonXy(reading)}

def powers(degree):
    return PolynomialFeatures(degree).fit_transform(scale(X))

${note}
def closed_form(degree):  # One fit, and each row's leverage.
${
  isRidge
    ? `    penalty = np.sqrt(${RIDGE_PENALTY}) * np.eye(degree + 1)[1:]  # The intercept goes free.
    Q = np.linalg.qr(np.vstack([powers(degree), penalty])).Q[: len(y)]`
    : "    Q = np.linalg.qr(powers(degree)).Q"
}
    fitted, leverage = Q @ (Q.T @ y), (Q**2).sum(axis=1)
    return np.mean(((y - fitted) / (1 - leverage)) ** 2)
${PYTHON.print(closed, `closed_form(${degree})`)}
${refits ? pythonRefits : ""}
degrees = range(1, ${degrees + 1})
errors = [closed_form(d) for d in degrees]
plt.plot(degrees, errors, "o-", color="darkorange")
${ERROR_AXIS.python}
plt.xlabel("degree")
plt.ylabel("leave-one-out mean squared error")
plt.show()
`;
  const rLeastSquares = `\
fit_of <- function(degree) glm(y ~ poly(x, degree), data = data)
closed_form <- function(degree) {  # One fit, and each row's leverage.
  fit <- fit_of(degree)
  mean((residuals(fit) / (1 - hatvalues(fit)))^2)
}`;
  const rRidge = `\
z <- (data$x - mean(data$x)) / sqrt(mean((data$x - mean(data$x))^2))
design <- function(degree) {  # Extra rows carry the penalty. The intercept goes free.
  rbind(outer(z, 0:degree, "^"), sqrt(${RIDGE_PENALTY}) * diag(degree + 1)[-1, ])
}
closed_form <- function(degree) {  # One fit, and each row's leverage.
  fit <- lm(c(data$y, rep(0, degree)) ~ design(degree) - 1)
  mean((residuals(fit) / (1 - hatvalues(fit)))[seq_along(z)]^2)
}`;
  const rRefits = isRidge
    ? `
X <- design(${degree})
y <- c(data$y, rep(0, ${degree}))
misses <- sapply(seq_along(z), \\(i) y[i] - X[i, ] %*% qr.solve(X[-i, ], y[-i]))
${refits && R.print(refits, "mean(misses^2)")}
`
    : `
refits <- boot::cv.glm(data, glm(y ~ poly(x, ${degree}), data = data))
${refits && R.print(refits, "refits$delta[1]")}
`;
  const r = `\
${rData(reading)}

${note}
${isRidge ? rRidge : rLeastSquares}
${R.print(closed, `closed_form(${degree})`)}
${refits ? rRefits : ""}
degrees <- 1:${degrees}
errors <- sapply(degrees, closed_form)
plot(degrees, errors, type = "o", pch = 16, col = "darkorange",
     ${ERROR_AXIS.r}
     xlab = "degree", ylab = "leave-one-out mean squared error")
`;
  return { python, r };
}

/** @type {(common: Common, refits: Stat) => { python: string, r: string }} */
function kernelCode({ reading, closed }, refits) {
  const { gamma, lambda } = KERNEL;
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.preprocessing import scale

${pythonXy(reading)}
K = rbf_kernel(scale(X), gamma=${gamma}) + 1e7  # A large constant acts as an intercept.

${NOTHING_RANDOM}
hat = np.linalg.solve(K + ${lambda} * np.eye(len(y)), K)
fitted, leverage = hat @ y, np.diag(hat)
${PYTHON.print(closed, "np.mean(((y - fitted) / (1 - leverage)) ** 2)")}

model = KernelRidge(alpha=${lambda}, kernel="precomputed")
scores = cross_val_score(model, K, y, cv=LeaveOneOut(),
                         scoring="neg_mean_squared_error")
${PYTHON.print(refits, "-scores.mean()")}

plt.scatter(X, y, s=500 * leverage, label="larger dots have more leverage")
plt.plot(X, fitted, ".", color="black", label="fitted")
plt.legend()
plt.show()
`;
  const r = `\
${rData(reading)}
n <- nrow(data)
z <- (data$x - mean(data$x)) / sqrt(mean((data$x - mean(data$x))^2))
K <- exp(-${gamma} * outer(z, z, "-")^2) + 1e7  # A large constant acts as an intercept.
penalized <- K + ${lambda} * diag(n)

${NOTHING_RANDOM}
hat <- solve(penalized, K)
fitted <- drop(hat %*% data$y)
leverage <- diag(hat)
misses <- (data$y - fitted) / (1 - leverage)
${R.print(closed, "mean(misses^2)")}

refit <- function(i) K[i, -i] %*% solve(penalized[-i, -i], data$y[-i])
${R.print(refits, "mean((data$y - sapply(1:n, refit))^2)")}

plot(data, cex = 6 * sqrt(leverage), col = "steelblue",
     main = "Larger dots have more leverage")
lines(sort(data$x), fitted[order(data$x)])
`;
  return { python, r };
}

/** @type {(table: import("../../data/needs.js").LessonTable, degree: number, error: Stat, note: string) => import("../lesson.js").Code} */
function refitCode(table, degree, error, note) {
  const parts = regressionCode(table);
  const slow = slowNote(table.rows > MOST_DRAWN);
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.model_selection import LeaveOneOut, cross_val_score
${parts.python.imports}

${parts.python.setUp}

${note}
losses = ${parts.python.errors(`polynomial(${degree})`, "LeaveOneOut()", " ".repeat(26))}${slow}
${PYTHON.print(error, "losses.mean()")}

plt.plot(losses.cumsum() / np.arange(1, len(y) + 1), color="darkorange")
plt.xlabel("rows left out so far")
plt.ylabel("${parts.axis}")
plt.show()
`;
  const r = `\
${parts.r.setUp}

${note}
losses <- sapply(seq_len(nrow(data)), function(i) {${slow}
  ${parts.r.losses(degree, "-i", "  ")}
  loss[i]
})
${R.print(error, "mean(losses)")}

plot(cumsum(losses) / seq_along(losses), type = "l", col = "darkorange",
     xlab = "rows left out so far", ylab = "${parts.axis}")
`;
  return { python, r, file: parts.file };
}

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { degree }, stats: [closed], table, data: { model, curve } }) {
  const { rows, degrees, isCurve } = regressionOf(table);
  const reading = table ? tableReading(table) : exampleReading("Auto", ["horsepower"], "mpg");
  const refits = { ...closed, label: `${rows} refits` };
  const errors = errorsOf(curve);
  const note = unstableNote(curve, [errors[degree - 1]], errors[0]) ?? NOTHING_RANDOM;
  if (table && !isCurve) return refitCode(table, degree, closed, note);
  const common = { reading, closed, note, refits: rows <= MOST_DRAWN ? refits : undefined };
  const scripts =
    model === "kernel"
      ? kernelCode(common, refits)
      : polynomialCode(common, { isRidge: model === "ridge", degree, degrees: degrees.length });
  return { ...scripts, file: reading.file };
}
