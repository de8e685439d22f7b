/** The R side of a script. */
import bootstrapError from "./r/bootstrap-error.R" with { type: "text" };
import bootstrap from "./r/bootstrap.R" with { type: "text" };
import common from "./r/common.R" with { type: "text" };
import crossValidate from "./r/cross-validate.R" with { type: "text" };
import models from "./r/models.R" with { type: "text" };
import tree from "./r/tree.R" with { type: "text" };

/** @type {import("./literal.js").Peer} */
export const r = {
  needs: "R 4.0 or later, with MASS",
  parts: { common, models, tree, crossValidate, bootstrapError, bootstrap },
  assign: "<-",
  quotes: '"',
  words: { null: "NA", true: "TRUE", false: "FALSE" },
  list: (items) => `list(${items})`,
  record: (entries) => `list(${entries.map((entry) => entry.join(" = ")).join(", ")})`,
  table: (names, columns) => `setNames(nm = unlist(${names}), list(\n${columns}))`,
};
