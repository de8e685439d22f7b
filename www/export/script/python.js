/** The Python side of a script. */
import blocks from "./python/blocks.py" with { type: "text" };
import boost from "./python/boost.py" with { type: "text" };
import bootstrap from "./python/bootstrap.py" with { type: "text" };
import bootstrapError from "./python/bootstrap-error.py" with { type: "text" };
import common from "./python/common.py" with { type: "text" };
import crossValidate from "./python/cross-validate.py" with { type: "text" };
import ensembles from "./python/ensembles.py" with { type: "text" };
import forest from "./python/forest.py" with { type: "text" };
import importance from "./python/importance.py" with { type: "text" };
import impute from "./python/impute.py" with { type: "text" };
import lasso from "./python/lasso.py" with { type: "text" };
import learningCurve from "./python/learning-curve.py" with { type: "text" };
import metrics from "./python/metrics.py" with { type: "text" };
import models from "./python/models.py" with { type: "text" };
import pairedTests from "./python/paired-tests.py" with { type: "text" };
import permutationTest from "./python/permutation-test.py" with { type: "text" };
import regression from "./python/regression.py" with { type: "text" };
import statistic from "./python/statistic.py" with { type: "text" };
import tree from "./python/tree.py" with { type: "text" };

/** @type {import("./literal.js").Peer} */
export const python = {
  needs: (packages) => `Python 3.9 or later, and: pip install ${["numpy", ...packages].join(" ")}`,
  packages: { models: ["scipy", "scikit-learn"], bootstrap: ["scipy"] },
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
  assign: "=",
  quotes: '"""',
  words: { null: "nan", true: "True", false: "False" },
  list: (items) => `[${items}]`,
  record: (entries) => `{${entries.map((entry) => entry.join(": ")).join(", ")}}`,
  table: (names, columns) => `dict(zip(${names}, [\n${columns}]))`,
};
