/** Code for a lesson's regression at any degree, whichever table it is on. */
import { regressionOf } from "../regression.js";
import { PYTHON } from "./languages.js";
import { exampleReading, pythonXy, rData, tableReading } from "./tables.js";

/** @import { LessonTable } from "../../data/needs.js" */

/** With no more values of x than this, a training set may have too few for degree 10. */
const FEW_VALUES = 40;

const PYTHON_CURVE = `\
def polynomial(degree):
    # Scaling, and a small tol, keep the high powers from being rounded away.
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree),
                         StandardScaler(), LinearRegression(tol=1e-15))`;

/** @type {(numbers: string[], hasCategories: boolean, model: string) => string} */
function pythonPolynomial(numbers, hasCategories, model) {
  const powers = "StandardScaler(), PolynomialFeatures(degree, include_bias=False)";
  if (!hasCategories) return `def polynomial(degree):\n    return make_pipeline(${powers},\n${" ".repeat(25)}${model})`;
  return `\
X = pd.get_dummies(X, drop_first=True)
def polynomial(degree):  # Only the numbers get powers.
    powers = make_pipeline(${powers})
    terms = make_column_transformer((powers, ${PYTHON.list(numbers)}), remainder="passthrough")
    return make_pipeline(terms, ${model})`;
}

/**
 * Python gets `X`, `y` and `polynomial(degree)`, and R gets `data`.
 * @param {LessonTable} [table]
 */
export function regressionCode(table) {
  const { isCurve, classes, errorAxis } = regressionOf(table);
  const reading = table ? tableReading(table) : exampleReading("Auto", ["horsepower"], "mpg");
  const isNumber = reading.features.map((_, i) => !table?.features[i].levels);
  const hasCategories = isNumber.includes(false);
  const numbers = reading.features.filter((_, i) => isNumber[i]);
  const model = classes ? 'LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-10)' : "LinearRegression()";
  const inR = reading.features.map((_, i, { length }) => (length > 1 ? `x${i + 1}` : "x"));
  const mayDropPowers = !!table?.features.some(({ levels, distinct }) => !levels && distinct <= FEW_VALUES);
  /** @param {number | string} degree */
  const formula = (degree) => {
    const powers = isCurve
      ? `poly(x, ${degree})`
      : `polym(${inR.filter((_, i) => isNumber[i]).join(", ")}, degree = ${degree}, raw = TRUE)`;
    return `y ~ ${[...(numbers.length > 0 ? [powers] : []), ...inR.filter((_, i) => !isNumber[i])].join(" + ")}`;
  };
  return {
    file: reading.file,
    axis: classes ? "share misclassified" : errorAxis.label,
    python: {
      imports: [
        hasCategories && "from sklearn.compose import make_column_transformer",
        `from sklearn.linear_model import ${classes ? "Logistic" : "Linear"}Regression`,
        "from sklearn.pipeline import make_pipeline",
        "from sklearn.preprocessing import PolynomialFeatures, StandardScaler",
      ]
        .filter(Boolean)
        .join("\n"),
      setUp: `${pythonXy(reading)}\n${hasCategories ? "" : "\n"}${isCurve ? PYTHON_CURVE : pythonPolynomial(numbers, hasCategories, model)}`,
      /** @type {(model: string, splits: string, indent: string) => string} Each split's error. */
      errors: (model, splits, indent) =>
        classes
          ? `1 - cross_val_score(${model}, X, y, cv=${splits})`
          : `-cross_val_score(${model}, X, y, cv=${splits},\n${indent}scoring="neg_mean_squared_error")`,
    },
    r: {
      setUp: rData(reading, !!classes),
      /** Whether `cv.glm` can do the work as it comes. */
      isPlain: isCurve && !mayDropPowers,
      /** @type {(degree: number | string, rows: string, indent: string) => string} Fits to `rows`, and gives every row's `loss`. */
      losses(degree, rows, indent) {
        const predicted = mayDropPowers ? "suppressWarnings(predict(fit, data))" : "predict(fit, data)";
        return [
          classes && "# glm would warn of any chance that is all but 0 or 1.",
          `fit <- ${classes ? `suppressWarnings(glm(${formula(degree)}, binomial, data, subset = ${rows}))` : `lm(${formula(degree)}, data, subset = ${rows})`}`,
          mayDropPowers && "# A power that these rows cannot fit is dropped, and R would warn of it.",
          `loss <- ${classes ? `(${predicted} > 0) != (as.integer(data$y) == 2)` : `(data$y - ${predicted})^2`}`,
        ]
          .filter(Boolean)
          .join(`\n${indent}`);
      },
    },
  };
}
