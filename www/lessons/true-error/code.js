import { pythonCurve, rCurve } from "../scripts/curves.js";
import { PYTHON, R } from "../scripts/languages.js";
import { ownDraws } from "../scripts/notes.js";
import { DFS } from "./explore.js";

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { shape, df, n, seed }, stats: [truth, , folds] }) {
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import brentq
from sklearn.model_selection import KFold
from sklearn.preprocessing import SplineTransformer

${ownDraws(PYTHON, "rows and folds")}
${PYTHON.seed(seed)}
${pythonCurve(shape)}
x, grid = rng.uniform(size=${n}), np.linspace(0, 1, 400)
y = rng.normal(truth(x))

# A smoothing spline: many knots, and a penalty on bending.
basis = SplineTransformer(n_knots=100).fit(grid[:, None]).transform
B, bends = basis(x[:, None]), np.diff(np.eye(102), 2, axis=0)
def smoother(B, penalty):  # Turns y into the spline's weights.
    return np.linalg.solve(B.T @ B + 10**penalty * bends.T @ bends, B.T)

true_errors, cv_errors = {}, {}
for df in ${PYTHON.list(DFS)}:
    # Seeks the penalty with this df, which is the trace of the hat matrix.
    penalty = brentq(lambda p: np.trace(B @ smoother(B, p)) - df - 0.001, -6, 10)
    fitted = basis(grid[:, None]) @ smoother(B, penalty) @ y
    true_errors[df] = 1 + np.mean((fitted - truth(grid)) ** 2)  # The noise adds 1.
    misses = [y[test] - B[test] @ smoother(B[train], penalty) @ y[train]
              for train, test in KFold(10).split(x)]
    cv_errors[df] = np.mean(np.concatenate(misses) ** 2)
${PYTHON.print(truth, `true_errors[${df}]`)}
${PYTHON.print(folds, `cv_errors[${df}]`)}

plt.semilogx(list(true_errors), list(true_errors.values()), "m", label="true")
plt.semilogx(list(cv_errors), list(cv_errors.values()), "o-C1", label="10-fold")
plt.xticks([2, 5, 10, 20], [2, 5, 10, 20])
plt.xlabel("flexibility (degrees of freedom)")
plt.ylabel("mean squared error")
plt.legend()
plt.show()
`;
  const r = `\
${ownDraws(R, "rows and folds")}
${R.seed(seed)}
${rCurve(shape)}
x <- runif(${n})
y <- rnorm(${n}, truth(x))
grid <- seq(0, 1, length.out = 400)
fold <- rep_len(1:10, ${n})  # The rows are in random order already.

dfs <- ${R.list(DFS)}
errors <- sapply(dfs, function(df) {
  fit <- smooth.spline(x, y, df = df)
  misses <- lapply(1:10, function(j) {
    refit <- smooth.spline(x[fold != j], y[fold != j], lambda = fit$lambda)
    y[fold == j] - predict(refit, x[fold == j])$y
  })
  true_error <- 1 + mean((predict(fit, grid)$y - truth(grid))^2)  # The noise adds 1.
  c(true_error, mean(unlist(misses)^2))
})
${R.print(truth, `errors[1, dfs == ${df}]`)}
${R.print(folds, `errors[2, dfs == ${df}]`)}

colours <- c("deeppink3", "darkorange")
matplot(dfs, t(errors), type = "l", log = "xy", lty = 1, col = colours,
        xlab = "flexibility (degrees of freedom)", ylab = "mean squared error")
legend("top", c("true", "10-fold"), col = colours, lty = 1)
`;
  return { python, r };
}
