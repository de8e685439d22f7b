import { ESTIMATES, pythonEstimates, rEstimates } from "../scripts/bootstrap-estimates.js";
import { PYTHON, R } from "../scripts/languages.js";
import { pythonMixture, rMixture } from "../scripts/mixture.js";
import { ownDraws } from "../scripts/notes.js";
import { RUNNERS } from "./explore.js";

/** @import { Scheme } from "../../../pkg/engine.js" */

/** Fewer than the page's, to finish in a few seconds. */
const DATASETS = 50;

const CLASSES = {
  python: { draw: pythonMixture(), loss: "np.not_equal", metric: "zero_one_loss" },
  r: { draw: rMixture(), loss: "as.numeric(y != guess)" },
};
const NUMBERS = {
  python: {
    draw: "def draw(n):\n    X = rng.normal(size=(n, 2))\n    return X, rng.normal(X.sum(axis=1))",
    loss: "lambda y, guess: (y - guess) ** 2",
    metric: "mean_squared_error",
  },
  r: {
    draw: "draw <- function(n) transform(data.frame(a = rnorm(n), b = rnorm(n)), y = rnorm(n, a + b))",
    loss: "(y - guess)^2",
  },
};

/** @type {Record<string, { module: string, name: string, options: string, r: string }>} */
const MODELS = {
  tree: {
    module: "tree",
    name: "DecisionTreeClassifier",
    options: "max_leaf_nodes=6, random_state=0",
    r: `{  # Grows a whole tree, and cuts it back to 6 leaves.
  tree <- rpart::rpart(y ~ ., train, cp = -1, minsplit = 2, xval = 0)
  cp <- min(tree$cptable[tree$cptable[, "nsplit"] < 6, "CP"])
  predict(rpart::prune(tree, cp), test, type = "class")
}`,
  },
  knn: {
    module: "neighbors",
    name: "KNeighborsClassifier",
    options: "5",
    r: "class::knn(train[1:2], test[1:2], train$y, 5)",
  },
  lda: {
    module: "discriminant_analysis",
    name: "LinearDiscriminantAnalysis",
    options: "",
    r: "predict(MASS::lda(y ~ ., train), test)$class",
  },
  line: { module: "linear_model", name: "LinearRegression", options: "", r: "predict(lm(y ~ ., train), test)" },
};

/**
 * `r` lists the held-out rows.
 * @type {(scheme: Scheme, n: number) => { splitter: string, options: string, r: string }}
 */
function splitsOf(scheme, n) {
  if (scheme.method === "kfold")
    return { splitter: "KFold", options: String(scheme.k), r: `split(1:${n}, rep_len(1:${scheme.k}, ${n}))` };
  if (scheme.method !== "holdout" && scheme.method !== "monteCarlo")
    return { splitter: "LeaveOneOut", options: "", r: `1:${n}` };
  const [repeats, hidden] = ["repeats" in scheme ? scheme.repeats : 1, Math.round(scheme.test * n)];
  return {
    splitter: "ShuffleSplit",
    options: `${repeats}, test_size=${hidden}, random_state=0`,
    r: `replicate(${repeats}, sample(${n}, ${hidden}), simplify = FALSE)`,
  };
}

/**
 * @param {string} key
 * @param {number} n
 * @param {string} metric
 * @returns {Record<"imports" | "python" | "r" | "pythonCall" | "rCall", string>}
 */
function estimatorOf(key, n, metric) {
  const [, runner] = RUNNERS[key];
  if (runner.type !== "crossValidation") {
    const [place, repeats] = [ESTIMATES.indexOf(key), "repeats" in runner ? runner.repeats : 0];
    return {
      imports: "",
      python: pythonEstimates(repeats),
      r: rEstimates(repeats),
      pythonCall: `estimates(X, y)[${place}]`,
      rCall: `estimates(data)[${place + 1}]`,
    };
  }
  const { splitter, options, r } = splitsOf(runner.scheme, n);
  return {
    imports: `\
from sklearn.metrics import make_scorer, ${metric}
from sklearn.model_selection import ${splitter}, cross_val_score
`,
    python: `\
def estimate(X, y):  # The rows are in random order already.
    splits = ${splitter}(${options})
    scorer = make_scorer(${metric})
    return cross_val_score(model, X, y, cv=splits, scoring=scorer).mean()`,
    r: `\
estimate <- function(data) {  # The rows are in random order already.
  tests <- ${r}
  losses <- function(test) loss(data$y[test], predictor(data[-test, ], data[test, ]))
  mean(unlist(lapply(tests, losses)))
}`,
    pythonCall: "estimate(X, y)",
    rCall: "estimate(data)",
  };
}

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { model, n, estimator, seed }, stats: [bias, , rmse] }) {
  const world = model === "line" ? NUMBERS : CLASSES;
  const { module, name, options, r: predictor } = MODELS[model];
  const own = estimatorOf(estimator, n, world.python.metric);
  const drawn = `data sets (only ${DATASETS}, to be quick)`;
  const [label] = RUNNERS[estimator];
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
from sklearn.${module} import ${name}
${own.imports}
${ownDraws(PYTHON, drawn)}
${PYTHON.seed(seed)}
${world.python.draw}
model = ${name}(${options})
loss = ${world.python.loss}

${own.python}

samples = [draw(${n}) for _ in range(${DATASETS})]
X_new, y_new = draw(5000)
truths = np.array([loss(y_new, model.fit(X, y).predict(X_new)).mean() for X, y in samples])
guesses = np.array([${own.pythonCall} for X, y in samples])
${PYTHON.print(bias, "np.mean(guesses - truths)")}
${PYTHON.print(rmse, "np.sqrt(np.mean((guesses - truths) ** 2))")}

plt.hist([truths, guesses], bins=15, color=["deeppink", "darkorange"],
         label=["true error", "${label}"])
plt.xlabel("error, in each data set")
plt.legend()
plt.show()
`;
  const r = `\
${ownDraws(R, drawn)}
${R.seed(seed)}
${world.r.draw}
predictor <- function(train, test) ${predictor}
loss <- function(y, guess) ${world.r.loss}

${own.r}

samples <- replicate(${DATASETS}, draw(${n}), simplify = FALSE)
fresh <- draw(5000)
truths <- sapply(samples, \\(data) mean(loss(fresh$y, predictor(data, fresh))))
guesses <- sapply(samples, \\(data) ${own.rCall})
${R.print(bias, "mean(guesses - truths)")}
${R.print(rmse, "sqrt(mean((guesses - truths)^2))")}

boxplot(truths, guesses, names = c("true error", "${label}"),
        col = c("deeppink3", "darkorange"), ylab = "error, in each data set")
`;
  return { python, r };
}
