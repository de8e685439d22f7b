import { PYTHON, R } from "../scripts/languages.js";
import { ownDraws } from "../scripts/notes.js";
import { DATASETS } from "./explore.js";

/** @typedef {{ imports: string, python: string, r: string }} Leak Each defines `estimates`, which draws one data set. */

const R_CV = `\
cv <- function(fold, losses) {  # Each fold is held out in turn.
  mean(unlist(lapply(unique(fold), \\(j) losses(fold != j, fold == j))))
}`;

/** @type {Record<string, (features: number) => Leak>} */
const LEAKS = {
  features: (features) => ({
    imports: `\
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline`,
    python: `\
def estimates():
    X, y = rng.normal(size=(50, ${features})), rng.integers(2, size=50)  # Pure noise.
    select, knn = SelectKBest(k=20), KNeighborsClassifier(3)
    # Leaky: every row helps to choose the features, before any is held out.
    leaky = cross_val_score(knn, select.fit_transform(X, y), y, cv=KFold(5))
    # Sound: the pipeline chooses them again inside each fold.
    sound = cross_val_score(make_pipeline(select, knn), X, y, cv=KFold(5))
    return 1 - leaky.mean(), 1 - sound.mean()`,
    r: `\
estimates <- function() {
  X <- matrix(rnorm(50 * ${features}), 50)  # Pure noise.
  y <- rbinom(50, 1, 0.5)
  best <- function(rows) order(-abs(cor(X[rows, ], y[rows])))[1:20]
  wrong <- function(train, test, kept) {
    class::knn(X[train, kept], X[test, kept], y[train], k = 3) != y[test]
  }
  fold <- rep(1:5, 10)
  # Leaky: every row helps to choose the features. Sound: only training rows do.
  c(cv(fold, \\(train, test) wrong(train, test, best(1:50))),
    cv(fold, \\(train, test) wrong(train, test, best(train))))
}`,
  }),
  groups: () => ({
    imports: `\
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier`,
    python: `\
def estimates():
    subject = np.repeat(range(20), 5)  # Each has five near-identical rows.
    X = rng.normal(rng.normal(size=(20, 2))[subject], 0.07)
    y = rng.integers(2, size=20)[subject]  # A coin flip for each subject.
    knn = KNeighborsClassifier(1)
    leaky = cross_val_score(knn, X, y, cv=KFold(5, shuffle=True, random_state=0))
    sound = cross_val_score(knn, X, y, cv=GroupKFold(5), groups=subject)
    return 1 - leaky.mean(), 1 - sound.mean()`,
    r: `\
estimates <- function() {
  subject <- rep(1:20, each = 5)  # Each has five near-identical rows.
  X <- matrix(rnorm(40), 20)[subject, ] + rnorm(200, sd = 0.07)
  y <- rbinom(20, 1, 0.5)[subject]  # A coin flip for each subject.
  wrong <- function(train, test) class::knn(X[train, ], X[test, ], y[train]) != y[test]
  # Leaky: the rows are shuffled. Sound: each subject stays in one fold.
  c(cv(sample(rep(1:5, 20)), wrong), cv(subject %% 5, wrong))
}`,
  }),
  time: () => ({
    imports: `\
from sklearn.model_selection import KFold, TimeSeriesSplit, cross_val_score
from sklearn.neighbors import KNeighborsRegressor`,
    python: `\
def estimates():
    days, y = np.arange(100)[:, None], rng.normal(size=100).cumsum()  # A random walk.
    # The nearest known day predicts. If two are as near, they count alike.
    nearest = KNeighborsRegressor(2, weights=lambda gaps: gaps == gaps[:, :1])
    def error(splits):
        return -cross_val_score(nearest, days, y, cv=splits,
                                scoring="neg_mean_squared_error").mean()
    # Leaky: the days are shuffled. Sound: the past predicts the future.
    return error(KFold(5, shuffle=True, random_state=0)), error(TimeSeriesSplit(9))`,
    r: `\
estimates <- function() {
  y <- cumsum(rnorm(100))  # A random walk.
  nearest <- function(day, known) {  # If two are as near, they count alike.
    gaps <- abs(known - day)
    mean(y[known[gaps == min(gaps)]])
  }
  losses <- function(train, test) (y[test] - sapply(which(test), nearest, which(train)))^2
  block <- rep(1:10, each = 10)
  # Leaky: the days are shuffled. Sound: the past predicts the future.
  c(cv(sample(rep(1:5, 20)), losses),
    mean(sapply(2:10, \\(j) losses(block < j, block == j))))
}`,
  }),
};

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { leak, features, seed }, stats: [leaky, sound] }) {
  const own = LEAKS[leak](features);
  const axis = leak === "time" ? "mean squared error" : "share misclassified";
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
${own.imports}

${ownDraws(PYTHON, "data sets")}
${PYTHON.seed(seed)}
${own.python}

leaky, sound = np.transpose([estimates() for _ in range(${DATASETS})])
${PYTHON.print(leaky, "leaky.mean()")}
${PYTHON.print(sound, "sound.mean()")}

plt.hist([leaky, sound], bins=25, color=["purple", "darkorange"],
         label=["leaky", "sound"])
plt.xlabel("estimated ${axis}")
plt.legend()
plt.show()
`;
  const r = `\
${R_CV}

${ownDraws(R, "data sets")}
${R.seed(seed)}
${own.r}

results <- replicate(${DATASETS}, estimates())
${R.print(leaky, "mean(results[1, ])")}
${R.print(sound, "mean(results[2, ])")}

par(mfrow = c(2, 1))
breaks <- pretty(results, 25)
hist(results[1, ], breaks, col = "purple", main = "leaky", xlab = "")
hist(results[2, ], breaks, col = "darkorange", main = "sound",
     xlab = "estimated ${axis}")
`;
  return { python, r };
}
