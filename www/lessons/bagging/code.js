import { PYTHON, R } from "../scripts/languages.js";
import { ownDraws } from "../scripts/notes.js";
import { exampleReading, pythonRead, rRead } from "../scripts/tables.js";
import { FEATURES } from "./forests.js";

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { trees, tries, seed }, stats: [outOfBag, , training] }) {
  const reading = exampleReading("Auto", FEATURES, "mpg");
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor

${pythonRead(reading)}
features = ${PYTHON.list(FEATURES)}
X, y = table[features].to_numpy(), table["mpg"].to_numpy()

${ownDraws(PYTHON, "resamples")}
forest = RandomForestRegressor(${trees}, max_features=${tries}, random_state=${seed}).fit(X, y)
guesses = np.array([tree.predict(X) for tree in forest.estimators_])
in_bag = [np.isin(range(len(y)), bag) for bag in forest.estimators_samples_]
unseen = np.ma.array(guesses, mask=in_bag)  # Each tree on the cars that it missed.

counts = range(1, ${trees + 1})
training = [np.mean((guesses[:count].mean(axis=0) - y) ** 2) for count in counts]
out_of_bag = [np.mean((unseen[:count].mean(axis=0) - y) ** 2) for count in counts]
${PYTHON.print(outOfBag, "out_of_bag[-1]")}
${PYTHON.print(training, "training[-1]")}

plt.semilogx(counts, training, ".-", label="training")
plt.semilogx(counts, out_of_bag, ".-", label="out of bag")
plt.xlabel("trees")
plt.ylabel("mean squared error")
plt.legend()
plt.show()
`;
  const r = `\
${rRead(reading)}
features <- ${R.list(FEATURES)}
X <- as.matrix(table[features])
y <- table$mpg

# Base R has no forest, so here is one. In your own work, use the ranger package.
best_cut <- function(x, y) {  # Its gain, and where it is.
  sums <- cumsum(y[order(x)] - mean(y))
  x <- sort(x)
  i <- which(diff(x) > 0)
  gain <- sums[i]^2 / (i * (length(x) - i))
  if (length(i)) c(max(gain), mean(x[i[which.max(gain)] + 0:1])) else c(-1, NA)
}
tree <- function(train, test) {  # Grows on some rows, and predicts others.
  offered <- sample(ncol(X), ${tries})
  cuts <- sapply(offered, \\(j) best_cut(X[train, j], y[train]))
  if (max(cuts[1, ]) <= 0) return(rep(mean(y[train]), length(test)))
  left <- X[, offered[which.max(cuts[1, ])]] < cuts[2, which.max(cuts[1, ])]
  sides <- lapply(c(FALSE, TRUE), \\(s) tree(train[left[train] == s], test[left[test] == s]))
  unsplit(sides, factor(left[test], c(FALSE, TRUE)))
}

${ownDraws(R, "resamples")}
${R.seed(seed)}
bags <- replicate(${trees}, sample(length(y), replace = TRUE))
guesses <- apply(bags, 2, tree, test = seq_along(y))
unseen <- replace(guesses, cbind(c(bags), c(col(bags))), NA)  # Only the cars missed.
errors <- function(guesses) sapply(1:${trees}, function(count) {
  mean((rowMeans(guesses[, 1:count, drop = FALSE], na.rm = TRUE) - y)^2, na.rm = TRUE)
})
curves <- cbind(errors(guesses), errors(unseen))
${R.print(outOfBag, `curves[${trees}, 2]`)}
${R.print(training, `curves[${trees}, 1]`)}

colours <- c("steelblue", "darkorange")
matplot(curves, type = "o", log = "x", pch = 20, lty = 1, col = colours,
        xlab = "trees", ylab = "mean squared error")
legend("topright", c("training", "out of bag"), col = colours, lty = 1)
`;
  return { python, r, file: reading.file };
}
