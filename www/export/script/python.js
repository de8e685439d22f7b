/** The Python side of a script. */
import bootstrapError from "./python/bootstrap-error.py" with { type: "text" };
import bootstrap from "./python/bootstrap.py" with { type: "text" };
import common from "./python/common.py" with { type: "text" };
import crossValidate from "./python/cross-validate.py" with { type: "text" };
import models from "./python/models.py" with { type: "text" };
import tree from "./python/tree.py" with { type: "text" };

/** @type {import("./literal.js").Peer} */
export const python = {
  needs: "Python 3.9 or later, with NumPy, SciPy and scikit-learn",
  parts: { common, models, tree, crossValidate, bootstrapError, bootstrap },
  assign: "=",
  quotes: '"""',
  words: { null: "nan", true: "True", false: "False" },
  list: (items) => `[${items}]`,
  record: (entries) => `{${entries.map((entry) => entry.join(": ")).join(", ")}}`,
  table: (names, columns) => `dict(zip(${names}, [\n${columns}]))`,
};
