import { PYTHON, R } from "../scripts/languages.js";
import { ownDraws } from "../scripts/notes.js";
import { LAMBDAS } from "./farm.js";

/** The slopes on standardized features `Z`, for each method. Base R has neither, and both are short. */
const R_SLOPES = {
  lasso: `\
slopes_on <- function(Z, y, lambda) {  # The lasso, one slope at a time.
  G <- crossprod(Z) / nrow(Z)
  pull <- crossprod(Z, y) / nrow(Z)
  b <- numeric(ncol(Z))
  for (sweep in 1:100) for (j in seq_along(b)) {
    free <- pull[j] - sum(G[j, -j] * b[-j])
    b[j] <- sign(free) * max(abs(free) - lambda, 0) / G[j, j]
  }
  b
}`,
  ridge: `\
slopes_on <- function(Z, y, lambda) {  # Ridge.
  solve(crossprod(Z) + nrow(Z) * lambda * diag(ncol(Z)), crossprod(Z, y))
}`,
};

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { method, lambda, n, features, shuffle, seed }, stats: [error] }) {
  const isLasso = method === "lasso";
  const notch = LAMBDAS.indexOf(lambda);
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import ${isLasso ? "Lasso" : "Ridge"}
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

${ownDraws(PYTHON, "rows and folds")}
${PYTHON.seed(seed)}
n = ${n}
X = rng.normal(size=(n, ${features}))
y = rng.normal(2 * X[:, 1] - 1.5 * X[:, 4] + X[:, 7], 2)  # Only B, E and H matter.

folds = KFold(10, shuffle=True, random_state=${shuffle})
def fold_errors(penalty):
    model = make_pipeline(StandardScaler(), ${isLasso ? "Lasso(penalty, max_iter=10000)" : "Ridge(n * penalty)"})
    return -cross_val_score(model, X, y, cv=folds, scoring="neg_mean_squared_error")

penalties = 10 ** (np.arange(-17, 8) / 10)
scores = np.array([fold_errors(penalty) for penalty in penalties])
errors, ses = scores.mean(axis=1), scores.std(axis=1, ddof=1) / np.sqrt(10)
best = errors.argmin()
one_se = penalties[errors <= errors[best] + ses[best]].max()
${PYTHON.print(error, `errors[${notch}]`)}  # At a penalty of ${lambda}.
print(f"Lowest, {errors[best]:.2f}, at {penalties[best]:.2g}")
print(f"The one-SE choice is {one_se:.2g}")

plt.errorbar(penalties, errors, ses, fmt="o-", color="darkorange")
plt.axvline(one_se, color="purple", label="one-SE choice")
plt.xscale("log")
plt.xlabel("penalty")
plt.ylabel("10-fold mean squared error")
plt.legend()
plt.show()
`;
  const r = `\
${ownDraws(R, "rows and folds")}
${R.seed(seed)}
n <- ${n}
X <- matrix(rnorm(n * ${features}), n)
y <- rnorm(n, 2 * X[, 2] - 1.5 * X[, 5] + X[, 8], 2)  # Only B, E and H matter.

# In your own work, use the glmnet package for this.
${R_SLOPES[isLasso ? "lasso" : "ridge"]}

${R.seed(shuffle)}
folds <- split(sample(n), rep_len(1:10, n))
fold_errors <- function(lambda) sapply(folds, function(test) {
  Z <- scale(X, colMeans(X[-test, ]), apply(X[-test, ], 2, sd))
  guess <- mean(y[-test]) + Z[test, ] %*% slopes_on(Z[-test, ], y[-test], lambda)
  mean((y[test] - guess)^2)
})

penalties <- 10^(-17:7 / 10)
scores <- sapply(penalties, fold_errors)
errors <- colMeans(scores)
best <- which.min(errors)
one_se <- max(penalties[errors <= errors[best] + sd(scores[, best]) / sqrt(10)])
${R.print(error, `errors[${notch + 1}]`)}  # At a penalty of ${lambda}.
cat(sprintf("Lowest, %.2f, at %.2g\\n", errors[best], penalties[best]))
cat(sprintf("The one-SE choice is %.2g\\n", one_se))

plot(penalties, errors, type = "o", log = "x", pch = 16, col = "darkorange",
     xlab = "penalty", ylab = "10-fold mean squared error")
abline(v = one_se, col = "purple")  # The one-SE choice.
`;
  return { python, r };
}
