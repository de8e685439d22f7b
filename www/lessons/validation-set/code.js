import { regressionOf } from "../regression.js";
import { PYTHON, R } from "../scripts/languages.js";
import { streamNote, unstableNote } from "../scripts/notes.js";
import { regressionCode } from "../scripts/regression.js";
import { SPLITS } from "./explore.js";

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings, stats, table, data }) {
  const { split, degree, seed } = settings;
  const { rows, degrees } = regressionOf(table);
  const parts = regressionCode(table);
  const hidden = Math.floor(rows / 2);
  const shown = [...new Set([...degrees.slice(0, 3), degree])];
  const own = stats[shown.indexOf(degree)];
  const [least, most] = ["Least", "Most"].map((end) => ({ ...own, label: `${end} over the splits` }));
  const errorAt = (/** @type {number} */ d) => data.curves.candidates[d - 1].foldErrors[split - 1];
  const unstable = unstableNote(data.curves, shown.map(errorAt), errorAt(1));
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.model_selection import ShuffleSplit, cross_val_score
${parts.python.imports}

${parts.python.setUp}

${unstable ?? streamNote(PYTHON, settings, "splits")}
splits = ShuffleSplit(${SPLITS.length}, test_size=${hidden}, random_state=${seed})
degrees = range(1, ${degrees.length + 1})
errors = np.array([  # A row for each degree, and a column for each split.
    ${parts.python.errors("polynomial(d)", "splits", " ".repeat(21))}
    for d in degrees
])
split, degree = ${split}, ${degree}
${shown.map((d, i) => PYTHON.print(stats[i], `errors[${d - 1}, split - 1]`)).join("\n")}
${PYTHON.print(least, "errors[degree - 1].min()")}
${PYTHON.print(most, "errors[degree - 1].max()")}

plt.plot(degrees, errors, color="lightgrey")
plt.plot(degrees, errors[:, split - 1], "o-", color="darkorange")
plt.ylim(0.9 * errors.min(), 1.2 * errors[0].max())  # Wild fits go off the top.
plt.xlabel("degree")
plt.ylabel("${parts.axis}")
plt.show()
`;
  const r = `\
${parts.r.setUp}

${unstable ?? streamNote(R, settings, "splits")}
${R.seed(seed)}
degrees <- 1:${degrees.length}
errors <- rbind(replicate(${SPLITS.length}, {  # A row for each degree, and a column for each split.
  train <- sample(nrow(data), ${rows - hidden})
  sapply(degrees, function(d) {
    ${parts.r.losses("d", "train", "    ")}
    mean(loss[-train])
  })
}))
split <- ${split}
degree <- ${degree}
${shown.map((d, i) => R.print(stats[i], `errors[${d}, split]`)).join("\n")}
${R.print(least, "min(errors[degree, ])")}
${R.print(most, "max(errors[degree, ])")}

matplot(degrees, errors, type = "l", lty = 1, col = "grey",
        ylim = c(0.9 * min(errors), 1.2 * max(errors[1, ])),  # Wild fits go off the top.
        xlab = "degree", ylab = "${parts.axis}")
lines(degrees, errors[, split], type = "o", pch = 16, col = "darkorange")
`;
  return { python, r, file: parts.file };
}
