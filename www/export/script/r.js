/** The R side of a script. */
import blocks from "./r/blocks.R" with { type: "text" };
import bootstrap from "./r/bootstrap.R" with { type: "text" };
import common from "./r/common.R" with { type: "text" };
import permutationTest from "./r/permutation-test.R" with { type: "text" };
import regression from "./r/regression.R" with { type: "text" };
import statistic from "./r/statistic.R" with { type: "text" };

/** @type {import("./literal.js").Peer} */
export const r = {
  needs: () => "R 4.0 or later",
  packages: {},
  parts: {
    common,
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
