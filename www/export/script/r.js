/** The R side of a script. */
import blocks from "./r/blocks.R" with { type: "text" };
import boost from "./r/boost.R" with { type: "text" };
import bootstrap from "./r/bootstrap.R" with { type: "text" };
import bootstrapError from "./r/bootstrap-error.R" with { type: "text" };
import common from "./r/common.R" with { type: "text" };
import crossValidate from "./r/cross-validate.R" with { type: "text" };
import ensembles from "./r/ensembles.R" with { type: "text" };
import forest from "./r/forest.R" with { type: "text" };
import importance from "./r/importance.R" with { type: "text" };
import impute from "./r/impute.R" with { type: "text" };
import lasso from "./r/lasso.R" with { type: "text" };
import learningCurve from "./r/learning-curve.R" with { type: "text" };
import metrics from "./r/metrics.R" with { type: "text" };
import models from "./r/models.R" with { type: "text" };
import pairedTests from "./r/paired-tests.R" with { type: "text" };
import permutationTest from "./r/permutation-test.R" with { type: "text" };
import regression from "./r/regression.R" with { type: "text" };
import statistic from "./r/statistic.R" with { type: "text" };
import tree from "./r/tree.R" with { type: "text" };

/** @type {import("./literal.js").Peer} */
export const r = {
  needs: (packages) =>
    `R 4.0 or later${packages.length > 0 ? `, and: install.packages(c("${packages.join('", "')}"))` : ""}`,
  packages: { lda: ["MASS"], qda: ["MASS"], forest: ["ranger"], boost: ["rpart"] },
  parts: {
    common,
    models,
    impute,
    tree,
    lasso,
    ensembles,
    forest,
    boost,
    metrics,
    pairedTests,
    crossValidate,
    bootstrapError,
    importance,
    learningCurve,
    statistic,
    regression,
    blocks,
    bootstrap,
    permutationTest,
  },
  assign: "<-",
  quotes: '"',
  words: { null: "NA", true: "TRUE", false: "FALSE" },
  list: (items) => `list(${items})`,
  record: (entries) => `list(${entries.map((entry) => entry.join(" = ")).join(", ")})`,
  table: (names, columns) => `setNames(nm = unlist(${names}), list(\n${columns}))`,
};
