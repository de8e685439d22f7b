import { range } from "../../text/format.js";
import { PYTHON, R } from "../scripts/languages.js";
import { streamNote } from "../scripts/notes.js";
import { exampleReading, pythonRead, rRead, tableReading } from "../scripts/tables.js";
import { subjectOf } from "./subject.js";

/** @type {(count: number, hasClasses: boolean) => { python: string, r: string }} Of the first of so many features. */
const coefficientCode = (count, hasClasses) => ({
  python: `\
X = np.column_stack([${featureNames(count).join(", ")}])
    model = ${hasClasses ? 'LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-10)' : "LinearRegression()"}
    return model.fit(X / X.std(axis=0), y).coef_.flat[0] / X[:, 0].std()`,
  r: hasClasses ? "coef(glm(factor(y) ~ ., binomial, data[rows, ]))[2]" : "coef(lm(y ~ ., data[rows, ]))[2]",
});

/** @param {number} count */
const featureNames = (count) => range(1, count).map((i) => (count > 1 ? `x${i}` : "x"));

/** @type {(p: number) => Record<string, { python: string, r: string }>} The body of each other statistic's function. */
const statisticsAt = (p) => ({
  mean: { python: "return np.mean(x)", r: "mean(data$x[rows])" },
  median: { python: "return np.median(x)", r: "median(data$x[rows])" },
  quantile: { python: `return np.quantile(x, ${p})`, r: `quantile(data$x[rows], ${p})` },
  correlation: { python: "return np.corrcoef(x, y)[0, 1]", r: "cor(data$x[rows], data$y[rows])" },
  portfolio: {
    python: "(var_x, cov), (_, var_y) = np.cov(x, y)\n    return (var_y - cov) / (var_x + var_y - 2 * cov)",
    r: "v <- cov(data[rows, ])\n  (v[2, 2] - v[1, 2]) / (v[1, 1] + v[2, 2] - 2 * v[1, 2])",
  },
});

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings, stats: [estimate, se], table }) {
  const { repeats, seed } = settings;
  const { kind, noun } = subjectOf(settings, table);
  const reading = table ? tableReading(table) : exampleReading("Portfolio", ["X"], "Y");
  const columns = [...reading.features, reading.target ?? []].flat();
  const names = [...featureNames(reading.features.length), "y"].slice(0, columns.length);
  const hasClasses = !!table?.y?.levels;
  const own = statisticsAt(settings.quantile)[kind] ?? coefficientCode(reading.features.length, hasClasses);
  const model = `\nfrom sklearn.linear_model import ${hasClasses ? "Logistic" : "Linear"}Regression`;
  const cells = columns.map((column) => `table[${PYTHON.text(column)}]`);
  // SciPy resamples only numbers.
  if (hasClasses) cells.push(`pd.factorize(${cells.pop()}.astype(str), sort=True)[0]`);
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import bootstrap${kind === "coefficient" ? model : ""}

${pythonRead(reading)}
data = [${cells.join(", ")}]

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
