import { PYTHON, R } from "../scripts/languages.js";
import { streamNote } from "../scripts/notes.js";
import { exampleReading, pythonRead, rRead, tableReading } from "../scripts/tables.js";
import { subjectOf } from "./subject.js";

/** @type {Record<string, { python: string, r: string }>} The body of each statistic's function. */
const STATISTICS = {
  mean: { python: "return np.mean(x)", r: "mean(data$x[rows])" },
  correlation: { python: "return np.corrcoef(x, y)[0, 1]", r: "cor(data$x[rows], data$y[rows])" },
  portfolio: {
    python: "(var_x, cov), (_, var_y) = np.cov(x, y)\n    return (var_y - cov) / (var_x + var_y - 2 * cov)",
    r: "v <- cov(data[rows, ])\n  (v[2, 2] - v[1, 2]) / (v[1, 1] + v[2, 2] - 2 * v[1, 2])",
  },
};

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings, stats: [estimate, se], table }) {
  const { repeats, seed } = settings;
  const { statistic, noun } = subjectOf(table);
  const reading = table ? tableReading(table) : exampleReading("Portfolio", ["X"], "Y");
  const columns = [...reading.features, reading.target ?? []].flat();
  const names = ["x", "y"].slice(0, columns.length);
  const own = STATISTICS[statistic.type];
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import bootstrap

${pythonRead(reading)}
data = [${columns.map((column) => `table[${PYTHON.text(column)}]`).join(", ")}]

def statistic(${names.join(", ")}):
    ${own.python}

${streamNote(PYTHON, settings, "resamples")}
result = bootstrap(data, statistic, paired=True, n_resamples=${Math.max(2, repeats)},
                   method="percentile", rng=${seed})
replicates = result.bootstrap_distribution${repeats > 1 ? "" : "[:1]  # SciPy draws at least two."}
${PYTHON.print(estimate, "statistic(*data)")}
${repeats > 1 ? PYTHON.print(se, "np.nanstd(replicates, ddof=1)") : "# One resample has no spread."}

plt.hist(replicates, bins=35)
plt.axvline(statistic(*data), color="black", label="estimate")
plt.xlabel("the ${noun} in each resample")
plt.legend()
plt.show()
`;
  const r = `\
${rRead(reading)}
data <- data.frame(${columns.map((column, i) => `${names[i]} = table[[${R.text(column)}]]`).join(", ")})

statistic <- function(data, rows) {
  ${own.r}
}

${streamNote(R, settings, "resamples")}
${R.seed(seed)}
result <- boot::boot(data, statistic, R = ${repeats})
${R.print(estimate, "result$t0")}
${repeats > 1 ? R.print(se, "sd(result$t, na.rm = TRUE)") : "# One resample has no spread."}

hist(result$t, 35, col = "steelblue", main = "", xlab = "the ${noun} in each resample")
abline(v = result$t0, lwd = 2)  # The estimate.
`;
  return { python, r, file: reading.file };
}
