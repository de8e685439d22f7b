/** The answer's script in Python. */
import { PYTHON } from "../../../lessons/scripts/languages.js";

/** @import { Model } from "../../../../pkg/engine.js" */
/** @import { Script } from "./index.js" */

/** @type {Record<string, string>} By the start of a name, its module in scikit-learn. */
const MODULES = {
  make_column_transformer: "compose",
  "(Linear|Quadratic)Discriminant": "discriminant_analysis",
  Dummy: "dummy",
  "RandomForest|GradientBoosting": "ensemble",
  "SelectKBest|f_(classif|regression)": "feature_selection",
  SimpleImputer: "impute",
  KernelRidge: "kernel_ridge",
  "LinearRegression|LogisticRegression|Ridge|Lasso": "linear_model",
  roc_auc_score: "metrics",
  KNeighbors: "neighbors",
  make_pipeline: "pipeline",
  "StandardScaler|PolynomialFeatures|SplineTransformer": "preprocessing",
  DecisionTree: "tree",
};

/** @param {string} code without the user's text */
const importsOf = (code) =>
  Object.entries(MODULES).flatMap(([start, module]) => {
    const names = new Set(code.match(new RegExp(`\\b(${start})\\w*`, "g")));
    return names.size > 0 ? `from sklearn.${module} import ${[...names].sort().join(", ")}` : [];
  });

/** @type {(model: Model, hasClasses: boolean) => string[]} The steps after the gaps are filled. */
function steps(model, hasClasses) {
  const kind = hasClasses ? "Classifier" : "Regressor";
  const scaled = (/** @type {string} */ estimator) => ["StandardScaler()", estimator];
  const logistic = (/** @type {unknown} */ c) => `LogisticRegression(C=${c}, tol=1e-6, max_iter=5000)`;
  switch (model.type) {
    case "linear":
      return scaled("LinearRegression()");
    case "logistic":
      return scaled(logistic(model.lambda ? `1 / ${model.lambda}` : "np.inf"));
    case "ridge":
    case "penalized":
      return scaled(hasClasses ? logistic(`1 / ${model.lambda}`) : `Ridge(alpha=${model.lambda})`);
    case "lasso":
      return scaled(`Lasso(alpha=${model.lambda}, max_iter=100_000)`);
    case "kernelRidge":
      return scaled(`KernelRidge(alpha=${model.lambda}, kernel="rbf", gamma=${model.gamma})`);
    case "screened":
      return [
        `SelectKBest(${hasClasses ? "f_classif" : "f_regression"}, k=${model.keep})`,
        ...steps(model.model, hasClasses),
      ];
    case "spline":
      return [
        `SplineTransformer(n_knots=${Math.max(2, Number(model.df) - 2)}, extrapolation="linear")`,
        "LinearRegression()",
      ];
    case "knn":
      return scaled(`KNeighbors${kind}(${model.k})`);
    case "lda":
      return ["LinearDiscriminantAnalysis()"];
    case "qda":
      return ["QuadraticDiscriminantAnalysis()"];
    case "tree":
      return [
        `DecisionTree${kind}(max_leaf_nodes=${model.maxLeaves}, min_samples_split=${model.minSplit}, random_state=0)`,
      ];
    case "forest":
      return [
        `RandomForest${kind}(${model.trees}, min_samples_leaf=${model.minLeaf}, max_features=${hasClasses ? '"sqrt"' : "1 / 3"}, random_state=0)`,
      ];
    case "boost":
      return [
        `GradientBoosting${kind}(n_estimators=${model.trees}, max_depth=${model.maxDepth}, min_samples_leaf=${model.minLeaf}, random_state=0)`,
      ];
    case "persistence":
      // On one category, a tree gives the shares of the classes that followed each level.
      return [`DecisionTree${kind}()`];
    default:
      return [`Dummy${kind}()`];
  }
}

/** @param {Script} script */
function modelLines({ model, classes, hasGaps }) {
  const filling = hasGaps ? ['SimpleImputer(strategy="median", add_indicator=True)'] : [];
  const degree = "degree" in model ? Number(model.degree) : 1;
  const powers = `make_pipeline(${[...filling, "StandardScaler()", `PolynomialFeatures(${degree})`].join(", ")})`;
  const first = degree > 1 ? ['make_column_transformer((powers, X.dtypes != bool), remainder="passthrough")'] : filling;
  const lines = [...first, ...steps(model, classes > 0)].map((step) => `    ${step},\n`).join("");
  return `${degree > 1 ? `powers = ${powers}\n` : ""}model = make_pipeline(\n${lines})`;
}

/** @type {Record<Script["loss"], [string, string]>} Each row's loss, and their mean in its own units. */
const LOSSES = {
  squared: ["(y[test] - predicted) ** 2", "np.mean(losses) ** 0.5"],
  absolute: ["abs(y[test] - predicted)", "np.mean(losses)"],
  log: ["-np.log((chances * truth).sum(axis=1).clip(2e-16))", "np.mean(losses)"],
  brier: ["((chances - truth) ** 2).sum(axis=1) / 2", "np.mean(losses)"],
  misclassification: ["chances.idxmax(axis=1).to_numpy() != y[test]", "np.mean(losses)"],
};

/** @param {Script} script */
function loopBody({ model, classes, loss }) {
  const fit = "model.fit(X[train], y[train])";
  const record = `losses.extend(${LOSSES[loss][0]})`;
  if (classes === 0)
    return [`predicted = ${model.type === "persistence" ? "X[test].iloc[:, 0]" : `${fit}.predict(X[test])`}`, record];
  return [
    fit,
    "chances = pd.DataFrame(model.predict_proba(X[test]), y.index[test], model.classes_)",
    "chances, truth = chances.reindex(columns=classes.columns, fill_value=0), classes[test]",
    record,
    "aucs.append({name: roc_auc_score(truth[name], chances[name])",
    "             for name in truth if truth[name].nunique() == 2})",
  ];
}

/** @param {Script} script */
export function python(script) {
  const { file, repeats, categories, classes, model, loss, isForecast, headline, note, stats } = script;
  const hasClasses = classes > 0;
  const fitting = model.type === "persistence" && !hasClasses ? "" : `${modelLines(script)}\n`;
  const loop = `\
losses${hasClasses ? ", aucs = [], []" : " = []"}
for _, fold in folds.items():
    for number in sorted(set(fold) - {0}):
        test = fold == number
        train = ${isForecast ? "fold < number  # Only the past." : "~test"}
${loopBody(script)
  .map((line) => `        ${line}`)
  .join("\n")}`;
  return `\
import numpy as np
import pandas as pd
${importsOf(fitting + loop).join("\n")}

# Each row has its line, the fold that holds it out (0 for none), its target and its features.
categories = ${PYTHON.list(categories)}
table = pd.read_csv(${PYTHON.text(file)}, keep_default_na=False, na_values="",
                    dtype=dict.fromkeys(categories${hasClasses ? ` + [${repeats + 1}]` : ""}, str))
folds, y = table.iloc[:, 1:${repeats + 1}], table.iloc[:, ${repeats + 1}]
table[categories] = table[categories].fillna("(missing)")
X = pd.get_dummies(table.iloc[:, ${repeats + 2}:], columns=categories, drop_first=True)
${hasClasses ? "classes = pd.get_dummies(y)\n" : ""}
${fitting}${loop}

# ${note}
${PYTHON.print(stats[0], LOSSES[loss][1])}
${hasClasses ? `${PYTHON.print(stats[1], "pd.DataFrame(aucs).mean().mean()")}\n` : ""}\
# Its headline also allows for the luck in picking this model.
print("The page says:", ${PYTHON.text(headline)})
`;
}
