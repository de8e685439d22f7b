import { regressionOf } from "../regression.js";
import { PYTHON, R } from "../scripts/languages.js";
import { PYTHON_POLYNOMIAL, hasFewValues, rMisses } from "../scripts/models.js";
import { streamNote, unstableNote } from "../scripts/notes.js";
import { pythonXy, rData, regressionReading } from "../scripts/tables.js";
import { SPLITS } from "./explore.js";

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings, stats, table, data }) {
  const { split, degree, seed } = settings;
  const { rows, degrees } = regressionOf(table);
  const reading = regressionReading(table);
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
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import ShuffleSplit, cross_val_score
${PYTHON_POLYNOMIAL.imports}

${pythonXy(reading)}

${PYTHON_POLYNOMIAL.code}

${unstable ?? streamNote(PYTHON, settings, "splits")}
splits = ShuffleSplit(${SPLITS.length}, test_size=${hidden}, random_state=${seed})
degrees = range(1, ${degrees.length + 1})
errors = -np.array([  # A row for each degree, and a column for each split.
    cross_val_score(polynomial(d), X, y, cv=splits, scoring="neg_mean_squared_error")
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
plt.ylabel("mean squared error")
plt.show()
`;
  const r = `\
${rData(reading)}

${unstable ?? streamNote(R, settings, "splits")}
${R.seed(seed)}
degrees <- 1:${degrees.length}
errors <- replicate(${SPLITS.length}, {  # A row for each degree, and a column for each split.
  train <- sample(nrow(data), ${rows - hidden})
  sapply(degrees, function(d) {
    fit <- lm(y ~ poly(x, d), data, subset = train)
    ${rMisses(hasFewValues(table), "    ")}
    mean(misses[-train]^2)
  })
})
split <- ${split}
degree <- ${degree}
${shown.map((d, i) => R.print(stats[i], `errors[${d}, split]`)).join("\n")}
${R.print(least, "min(errors[degree, ])")}
${R.print(most, "max(errors[degree, ])")}

matplot(degrees, errors, type = "l", lty = 1, col = "grey",
        ylim = c(0.9 * min(errors), 1.2 * max(errors[1, ])),  # Wild fits go off the top.
        xlab = "degree", ylab = "mean squared error")
lines(degrees, errors[, split], type = "o", pch = 16, col = "darkorange")
`;
  return { python, r, file: reading.file };
}
