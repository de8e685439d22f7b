/** The Python side of a script. */
import blocks from "./python/blocks.py" with { type: "text" };
import bootstrap from "./python/bootstrap.py" with { type: "text" };
import common from "./python/common.py" with { type: "text" };
import permutationTest from "./python/permutation-test.py" with { type: "text" };
import regression from "./python/regression.py" with { type: "text" };
import statistic from "./python/statistic.py" with { type: "text" };

/** @type {import("./literal.js").Peer} */
export const python = {
  needs: (packages) => `Python 3.9 or later, and: pip install ${["numpy", ...packages].join(" ")}`,
  packages: { bootstrap: ["scipy"] },
  parts: {
    common,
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
