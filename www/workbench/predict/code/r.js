/** The answer's script in R. */
import { R } from "../../../lessons/scripts/languages.js";

/** @import { Model } from "../../../../pkg/engine.js" */
/** @import { Script } from "./index.js" */

const SCALING = [
  "centre <- colMeans(x)",
  "spread <- pmax(sqrt(colMeans(sweep(x, 2, centre)^2)), 1e-12)",
  "x <- scale(x, centre, spread)",
  "new <- scale(new, centre, spread)",
];
const DISTANCES = "outer(rowSums(new^2), rowSums(x^2), `+`) - 2 * new %*% t(x)";

/** @type {(fit: string, prediction: string) => string[]} Two classes need one fit, and more need one for each. */
const eachAgainstRest = (fit, prediction) => [
  `chance <- function(name) {`,
  `  fit <- ${fit}`,
  `  ${prediction}`,
  `}`,
  "chances <- matrix(sapply(levels(y), chance), nrow(new))",
  "chances / rowSums(chances)",
];

/**
 * The body of a function of `x`, `y` and `new`. It gives a number for each new row, or a column for each class in `y`.
 * @type {(model: Model, hasClasses: boolean) => string[]}
 */
function body(model, hasClasses) {
  switch (model.type) {
    case "linear":
      return [
        "weights <- lm.fit(cbind(1, x), y)$coefficients",
        "cbind(1, new) %*% replace(weights, is.na(weights), 0)",
      ];
    case "logistic":
      return [
        ...SCALING,
        "fit <- nnet::multinom(y ~ x, maxit = 2000, MaxNWts = 1e5, trace = FALSE)",
        "odds <- cbind(0, cbind(1, new) %*% t(rbind(coef(fit))))",
        "odds <- exp(odds - apply(odds, 1, max))",
        "odds / rowSums(odds)",
      ];
    case "ridge":
    case "penalized":
      if (!hasClasses)
        return [
          ...SCALING,
          "s <- svd(x)",
          `mean(y) + new %*% s$v %*% (s$d / (s$d^2 + ${model.lambda}) * crossprod(s$u, y))`,
        ];
      return [
        "# glmnet wants two columns and a path. For two classes, it penalizes each one's half of the log-odds.",
        `lambda <- ${model.lambda} / nrow(x) * (if (nlevels(y) == 2) 2 else 1) * 10^(3:0)`,
        'fit <- suppressWarnings(glmnet::glmnet(cbind(x, 0), y, "multinomial", alpha = 0, lambda = lambda))',
        'matrix(predict(fit, cbind(new, 0), s = min(lambda), type = "response"), nrow(new))',
      ];
    case "lasso":
      return [`predict(glmnet::glmnet(cbind(x, 0), y, lambda = ${model.lambda}, thresh = 1e-12), cbind(new, 0))`];
    case "kernelRidge":
      return [
        ...SCALING,
        `weights <- solve(exp(-${model.gamma} * as.matrix(dist(x))^2) + diag(${model.lambda}, nrow(x)), y - mean(y))`,
        `mean(y) + exp(-${model.gamma} * (${DISTANCES})) %*% weights`,
      ];
    case "screened":
      return [
        `kept <- order(-abs(suppressWarnings(cor(x, as.numeric(y)))))[1:${model.keep}]`,
        "x <- x[, kept]",
        "new <- new[, kept, drop = FALSE]",
        ...body(model.model, hasClasses),
      ];
    case "spline":
      return [`predict(smooth.spline(x, y, df = ${model.df}), new[, 1])$y`];
    case "knn":
      return [
        ...SCALING,
        `distances <- ${DISTANCES}`,
        `is_near <- t(apply(distances, 1, rank, ties.method = "min")) <= ${model.k}`,
        `is_near %*% ${hasClasses ? "outer(y, levels(y), `==`)" : "y"} / rowSums(is_near)`,
      ];
    case "lda":
    case "qda":
      return [
        "varies <- apply(x, 2, function(own) sd(own - ave(own, y)) > 1e-4)",
        `fit <- suppressWarnings(MASS::${model.type}(x[, varies, drop = FALSE], y))`,
        "predict(fit, new[, varies, drop = FALSE])$posterior",
      ];
    case "tree":
      return [
        `tree <- rpart::rpart(y ~ ., data.frame(x, y), cp = -1, minsplit = ${model.minSplit}, minbucket = 1, xval = 0)`,
        `fits <- tree$cptable[, "nsplit"] < ${model.maxLeaves}`,
        'predict(rpart::prune(tree, min(tree$cptable[fits, "CP"])), data.frame(new))',
      ];
    case "forest":
      return [
        `fit <- ranger::ranger(x = x, y = y, num.trees = ${model.trees}, seed = 1, ${hasClasses ? `probability = TRUE, min.node.size = ${2 * Number(model.minLeaf)}` : "min.node.size = 1, mtry = ceiling(ncol(x) / 3)"})`,
        `predict(fit, new)$predictions${hasClasses ? "[, levels(y), drop = FALSE]" : ""}`,
      ];
    case "boost": {
      // gbm counts a tree's cuts, and not its levels.
      const options = `n.trees = ${model.trees}, interaction.depth = ${2 ** Number(model.maxDepth) - 1}, n.minobsinnode = ${model.minLeaf}, shrinkage = ${model.rate}, bag.fraction = 1, verbose = FALSE`;
      /** @type {(y: string, family: string) => string} */
      const fit = (y, family) =>
        `suppressWarnings(gbm::gbm.fit(data.frame(x), ${y}, distribution = "${family}",\n    ${options}))`;
      const prediction = `predict(fit, data.frame(new), ${model.trees}, type = "response")`;
      return hasClasses
        ? eachAgainstRest(fit("as.numeric(y == name)", "bernoulli"), prediction)
        : [`fit <- ${fit("y", "gaussian")}`, prediction];
    }
    case "persistence":
      if (!hasClasses) return ["new[, 1]"];
      return [
        "is_same <- new %*% t(x) + outer(1 - rowSums(new), 1 - rowSums(x)) == 1",
        "counts <- sweep(is_same %*% outer(y, levels(y), `==`), 2, proportions(table(y)), `+`)",
        "counts / rowSums(counts)",
      ];
    default:
      return [
        hasClasses ? "matrix(proportions(table(y)), nrow(new), nlevels(y), byrow = TRUE)" : "rep(mean(y), nrow(new))",
      ];
  }
}

/** @param {Script} script The lines that make a fold's terms, from its training rows alone. */
function termLines({ model, hasGaps }) {
  const degree = "degree" in model ? Number(model.degree) : 1;
  const filling = [
    "for (j in which(colSums(is.na(numbers)) > 0)) {",
    "  gaps <- is.na(numbers[, j])",
    "  numbers[gaps, j] <- median(numbers[train, j], na.rm = TRUE)",
    "  if (any(gaps[train])) numbers <- cbind(numbers, gaps)",
    "}",
  ];
  return [
    ...(hasGaps ? filling : []),
    `x <- cbind(${degree > 1 ? `poly(scale(numbers), degree = ${degree}, raw = TRUE)` : "numbers"}, dummies)`,
    'colnames(x) <- paste0("x", seq_len(ncol(x)))',
  ];
}

/** @type {Record<Script["loss"], [string, string]>} Each row's loss, and their mean in its own units. */
const LOSSES = {
  squared: ["(y[test] - predicted)^2", "sqrt(mean(losses))"],
  absolute: ["abs(y[test] - predicted)", "mean(losses)"],
  log: ["-log(pmax(rowSums(chances * truth), 2e-16))", "mean(losses)"],
  brier: ["rowSums((chances - truth)^2) / 2", "mean(losses)"],
  misclassification: ['max.col(chances, "first") != as.integer(y[test])', "mean(losses)"],
};

/** @param {Script} script */
function loopBody({ classes, loss }) {
  const call = (/** @type {string} */ y) => `predicts(x[train, , drop = FALSE], ${y}, x[test, , drop = FALSE])`;
  const record = `losses <- c(losses, ${LOSSES[loss][0]})`;
  if (classes === 0) return [`predicted <- ${call("y[train]")}`, record];
  return [
    "truth <- outer(y[test], levels(y), `==`)",
    "chances <- 0 * truth",
    `chances[, table(y[train]) > 0] <- ${call("droplevels(y[train])")}`,
    record,
    "aucs <- rbind(aucs, sapply(seq_len(nlevels(y)), function(j) auc(chances[, j], truth[, j])))",
  ];
}

/** @type {(lines: string[], depth: number) => string} */
const indented = (lines, depth) => lines.join("\n").replace(/^/gm, "  ".repeat(depth));

/** @param {Script} script */
export function r(script) {
  const { file, repeats, categories, classes, model, loss, isForecast, headline, note, stats } = script;
  const hasClasses = classes > 0;
  const auc = "auc <- function(chance, is) (mean(rank(chance)[is]) - (sum(is) + 1) / 2) / sum(!is)\n";
  return `\
# Each row has its line, the fold that holds it out (0 for none), its target and its features.
table <- read.csv(${R.text(file)}, check.names = FALSE, encoding = "UTF-8", colClasses = "character", na.strings = NULL)
folds <- lapply(table[2:${repeats + 1}], as.numeric)
y <- ${hasClasses ? "factor" : "as.numeric"}(table[[${repeats + 2}]])
features <- table[-(1:${repeats + 2})]
is_category <- names(features) %in% ${R.list(categories)}
all_numbers <- vapply(features[!is_category], as.numeric, numeric(nrow(table)))
dummies <- do.call(cbind, lapply(features[is_category], function(own) outer(own, sort(unique(own))[-1], \`==\`) + 0))

predicts <- function(x, y, new) {
${indented(body(model, hasClasses), 1)}
}
${hasClasses ? auc : ""}
losses <- ${hasClasses ? "aucs <- " : ""}NULL
for (fold in folds) for (number in setdiff(fold, 0)) {
  test <- fold == number
  train <- ${isForecast ? "fold < number  # Only the past." : "!test"}
  numbers <- all_numbers
${indented([...termLines(script), ...loopBody(script)], 1)}
}

# ${note}
${R.print(stats[0], LOSSES[loss][1])}
${hasClasses ? `${R.print(stats[1], "mean(colMeans(aucs, na.rm = TRUE), na.rm = TRUE)")}\n` : ""}\
# Its headline also allows for the luck in picking this model.
cat("The page says:", ${R.text(headline)}, "\\n")
`;
}
