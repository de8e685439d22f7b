import { PYTHON, R } from "../scripts/languages.js";
import { pythonMixture, rMixture } from "../scripts/mixture.js";
import { ownWays, slowNote } from "../scripts/notes.js";
import { pythonXy, rData, tableReading } from "../scripts/tables.js";
import { ROWS, degreesFor, neighboursFor } from "./scores.js";

const MANY_ROWS = 3000;

/** Each model as a function of `level`. LDA has no flexibility, so it is set beside the logistic curve. */
const MODELS = {
  logistic: {
    ownWay: "adds a faint penalty",
    imports: `\
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler`,
    python: `\
def model(degree):  # A faint penalty keeps the fit finite where classes separate.
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree),
                         StandardScaler(), LogisticRegression(C=1e4, max_iter=9999))`,
    r: `\
classify <- function(train, test, degree) {
  X <- cbind(1, scale(do.call(polym, c(rbind(train, test)[features], degree = degree))))
  own <- seq_len(nrow(train))
  # glm can diverge where classes separate, so this fit has a faint penalty.
  Z <- X[own, ] * ifelse(as.integer(train$y) == 2, 1, -1)
  fit <- nlminb(0 * Z[1, ], \\(b) 5e-5 * sum(b^2) - sum(plogis(Z %*% b, log.p = TRUE)),
    gradient = \\(b) 1e-4 * b - crossprod(Z, plogis(-Z %*% b)),
    hessian = \\(b) 1e-4 * diag(ncol(Z)) + crossprod(Z * sqrt(dlogis(c(Z %*% b)))))
  odds <- X[-own, ] %*% fit$par
  levels(train$y)[1 + (odds > 0)]
}`,
  },
  knn: {
    ownWay: "breaks ties in its own way",
    imports: `\
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler`,
    python: `\
def model(neighbours):
    return make_pipeline(StandardScaler(), KNeighborsClassifier(neighbours))`,
    r: `\
classify <- function(train, test, neighbours) {
  spread <- sapply(train[features], sd)
  scaled <- function(rows) scale(rows[features], FALSE, spread)
  class::knn(scaled(train), scaled(test), train$y, neighbours)
}`,
  },
};

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { model, level, seed }, stats: [training, folds], table }) {
  const reading = table && tableReading(table);
  const isLda = model === "lda";
  const own = MODELS[model === "knn" ? "knn" : "logistic"];
  const levels = model === "knn" ? neighboursFor(table) : degreesFor(table);
  const axis = model === "knn" ? "neighbours" : "degree";
  const drawn = table ? "folds" : "points and folds";
  const python = `\
import matplotlib.pyplot as plt
${reading ? "import pandas as pd" : "import numpy as np"}
${isLda ? "from sklearn.discriminant_analysis import LinearDiscriminantAnalysis\n" : ""}\
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
${own.imports}

${ownWays(PYTHON, drawn, own.ownWay)}
${reading ? pythonXy(reading) : `${PYTHON.seed(seed)}\n${pythonMixture()}\nX, y = draw(${ROWS})`}
folds = KFold(10, shuffle=True, random_state=${seed})

${own.python}
def errors(model):
    held_out = 1 - cross_val_score(model, X, y, cv=folds).mean()
    return 1 - model.fit(X, y).score(X, y), held_out

training, held_out = errors(${isLda ? "LinearDiscriminantAnalysis()" : `model(${levels[level - 1]})`})
${PYTHON.print(training, "training")}
${PYTHON.print(folds, "held_out")}

levels = ${PYTHON.list(levels)}
curves = [errors(model(level)) for level in levels]
plt.plot([str(level) for level in levels], curves, "o-", label=["training", "10-fold"])
plt.xlabel("${axis}")
plt.ylabel("share misclassified")
plt.legend()
plt.show()
`;
  const r = `\
${ownWays(R, drawn, own.ownWay)}
${R.seed(seed)}
${reading ? rData(reading, true) : `${rMixture()}\ndata <- draw(${ROWS})`}
features <- setdiff(names(data), "y")
fold <- sample(rep_len(1:10, nrow(data)))

${own.r}
errors <- function(classify, ...) {
  wrong <- function(train, test) classify(train, test, ...) != test$y
  held_out <- lapply(1:10, \\(j) wrong(data[fold != j, ], data[fold == j, ]))
  c(mean(wrong(data, data)), mean(unlist(held_out)))
}

chosen <- errors(${isLda ? "\\(train, test) predict(MASS::lda(y ~ ., train), test)$class" : `classify, ${levels[level - 1]}`})
${R.print(training, "chosen[1]")}
${R.print(folds, "chosen[2]")}

tried <- ${R.list(levels)}
curves <- sapply(tried, \\(level) errors(classify, level))${slowNote(Number(table?.rows) > MANY_ROWS)}
colours <- c("steelblue", "darkorange")
matplot(tried, t(curves), type = "o", pch = 16, lty = 1, col = colours,${model === "knn" ? ' log = "x",' : ""}
        xlab = "${axis}", ylab = "share misclassified")
legend("top", c("training", "10-fold"), col = colours, lty = 1)
`;
  return { python, r, file: reading?.file };
}
