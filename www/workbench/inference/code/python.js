/** An interval's or a test's script in Python. Each recipe leaves `value`, `low` and `high`. */
import { PYTHON } from "../../../lessons/scripts/languages.js";

/** @import { Script } from "./index.js" */

/** @type {Record<string, [string, string]>} A statistic on the scale that is nearest normal, and the way back. */
const JACKKNIFED = {
  mean: ["np.average(rows.y, weights=rows.weight)", ""],
  sd: ["np.log(rows.y.std())", "np.exp"],
  correlation: ["np.arctanh(rows.x.corr(rows.y))", "np.tanh"],
  portfolio: ["(rows.y.var() - rows.x.cov(rows.y)) / (rows.x - rows.y).var()", ""],
};

/** @type {(script: Script) => string} */
const inflated = ({ inflation }) =>
  inflation > 1 ? `\nse *= np.sqrt(${inflation})  # Neighbouring blocks are still a little alike.` : "";

/** @type {(script: Script) => string} */
const sharing = ({ contrasts = 1 }) =>
  contrasts > 1 ? `alpha = 1 - (1 - alpha) ** (1 / ${contrasts})  # So that the intervals hold together.\n` : "";

const ARMS = "reference, *others = [arm.to_numpy() for _, arm in rows.y.groupby(rows.arm)]";

/** @type {(script: Script) => string} */
function studentized({ statistic, seed }) {
  const spread = `\
    variance = (squares.sum() - total.sum() * mean) / (size.sum() - 1)
    parts = squares - 2 * mean * total + size * (2 * mean**2 - squares.sum() / size.sum())
    return variance, np.linalg.norm(parts) / size.sum()`;
  const isSd = statistic === "sd";
  return `\
sums = pd.DataFrame({power: rows.weight * rows.y**power for power in range(${isSd ? 3 : 2})})
units = sums.groupby(rows.unit).sum().to_numpy()

def with_se(units):
    size, total${isSd ? ", squares" : ""} = units.T
    mean = total.sum() / size.sum()
${isSd ? spread : "    return mean, np.linalg.norm(total - mean * size) / size.sum()"}

${PYTHON.seed(seed)}
value, se = with_se(units)
values, ses = np.transpose([with_se(rng.choice(units, len(units))) for _ in range(9999)])
low, high = value - se * np.quantile((values - value) / ses, [1 - alpha / 2, alpha / 2])${isSd ? "\nvalue, low, high = np.sqrt([value, max(low, 0), high])" : ""}`;
}

/** @type {(script: Script) => string} */
function jackknife(script) {
  const [statistic, back] = JACKKNIFED[script.statistic];
  const ends = "statistic(rows) + np.array([0, -margin, margin])";
  return `\
def statistic(rows):
    return ${statistic}

left_out = [statistic(rows[rows.unit != unit]) for unit in rows.unit.unique()]
se = np.std(left_out) * np.sqrt(len(left_out) - 1)${inflated(script)}
margin = stats.t.ppf(1 - alpha / 2, ${script.dfs[0]}) * se
value, low, high = ${back ? `${back}(${ends})` : ends}`;
}

/** @type {(script: Script) => string} */
function designOf({ contrasts, isWithin }) {
  if (!contrasts)
    return 'X = pd.concat([pd.Series(1.0, rows.index, name="intercept"), rows.iloc[:, 3:]], axis=1)\ny, weight = rows.y, rows.weight';
  const within = `\
own_sum = lambda values: values.groupby(rows.unit).transform("sum")
less_own_mean = lambda values: values - own_sum(weight * values) / own_sum(weight)
X, y = X.apply(less_own_mean).round(12), less_own_mean(y)`;
  return `\
X = pd.concat([pd.get_dummies(rows.arm, prefix="arm", dtype=float).iloc[:, 1:], rows.iloc[:, 4:]], axis=1)
y, weight = rows.y, rows.weight
${isWithin ? within : 'X.insert(X.shape[1], "intercept", 1.0, allow_duplicates=True)'}`;
}

const LOGISTIC = `\
value = np.zeros(X.shape[1])
for _ in range(25):  # Logistic regression is weighted least squares, repeated.
    chance = special.expit(X @ value)
    weight = rows.weight * chance * (1 - chance)
    y = X @ value + (rows.y - chance) / (chance * (1 - chance))
    value, basis, to_terms, residuals = least_squares(X, y, weight)`;

const SANDWICH = `\
parts = []  # Each unit's part in the error, corrected for its leverage.
for own in rows.groupby("unit").indices.values():
    left, axes = np.linalg.eigh(np.eye(basis.shape[1]) - basis[own].T @ basis[own])
    parts.append(axes / np.sqrt(left.clip(1e-9)) @ axes.T @ basis[own].T @ residuals[own])
se = np.linalg.norm(to_terms @ np.transpose(parts), axis=1)`;

/** @type {(script: Script) => string} */
function regression(script) {
  const { isLogistic, isWald, isPrediction, dfs } = script;
  const critical = isWald ? "stats.norm.ppf(1 - alpha / 2)" : "stats.t.ppf(1 - alpha / 2, df)";
  const back = isLogistic ? (isPrediction ? "special.expit" : "np.exp") : "np.array";
  return `\
def least_squares(X, y, weight):
    root = np.sqrt(weight.to_numpy())
    scale = np.linalg.norm(X, axis=0).clip(1e-300)
    basis, sizes, turn = np.linalg.svd(X.to_numpy() / scale * root[:, None], full_matrices=False)
    kept = sizes > 1e-11 * sizes[0]
    basis, to_terms, y = basis[:, kept], turn[kept].T / sizes[kept] / scale[:, None], y.to_numpy() * root
    return to_terms @ (basis.T @ y), basis, to_terms, y - basis @ (basis.T @ y)

${designOf(script)}
${isLogistic ? LOGISTIC : "value, basis, to_terms, residuals = least_squares(X, y, weight)"}
${isWald ? "se = np.linalg.norm(to_terms, axis=1)" : SANDWICH}${inflated(script)}
names, value, se = X.columns[:${dfs.length}], value[:${dfs.length}], se[:${dfs.length}]
${isWald ? "" : `df = ${PYTHON.list(dfs)}  # Satterthwaite's, from the page.\n`}\
${isPrediction ? "" : `print("p, for each alone:", *(f"{own:.3g}" for own in 2 * stats.t.sf(abs(value / se), ${isWald ? "np.inf" : "df"})))\n`}\
${sharing(script)}critical = ${critical}
value, low, high = ${back}([value, value - critical * se, value + critical * se])`;
}

/** @type {(script: Script) => string} */
const shuffling = ({ seed }) => `\
${PYTHON.seed(seed)}
shuffles = rng.permuted(np.tile(rows.y, (1999, 1)), axis=1)
shuffled = [shuffles[:, rows.arm == arm] for arm in range(len(others) + 1)]
least_p = np.min([welch(arm, shuffled[0], axis=1).pvalue for arm in shuffled[1:]], axis=0)
alpha = min(alpha, np.nanquantile(least_p, alpha))  # Stricter, if shuffles pass too often.
`;

/** @type {(script: Script, together: string) => string} `together` gives both margins for one arm. */
const newcombe = (script, together) => `\
${sharing(script)}
def margins(arm):  # To the ends of Wilson's interval.
    return abs(np.array(stats.binomtest(int(arm.sum()), len(arm)).proportion_ci(1 - alpha, "wilson")) - arm.mean())

below, above = np.transpose([${together} for arm in others])
value = np.array([arm.mean() - reference.mean() for arm in others])
low, high = value - below, value + above
# An interval never excludes what the exact test allows.
low, high = np.where(p > alpha, low.clip(max=0), low), np.where(p > alpha, high.clip(min=0), high)`;

/** @type {Record<Script["recipe"], (script: Script) => string>} */
const RECIPES = {
  studentized,
  jackknife,
  regression,
  student: () => "value = rows.y.mean()\nlow, high = stats.ttest_1samp(rows.y, 0).confidence_interval(1 - alpha)",
  binomial: ({ worth }) => `\
size = ${worth}  # How many independent rows these are worth.
value = np.average(rows.y, weights=rows.weight)
events = value * size
low = stats.beta.ppf(alpha / 2, events, size - events + 1) if value > 0 else 0
high = stats.beta.ppf(1 - alpha / 2, events + 1, size - events) if value < 1 else 1`,
  ranks: ({ worth, p }) => `\
p, size = ${p}, ${Math.floor(Number(worth) + 1e-6)}  # How many independent rows these are worth.
y = np.sort(rows.y)
shares = np.array([p, 1 - p])
least = (1 - shares) ** size  # The chance that even the least, or the greatest, value misses.
allowed = alpha / 2
if least.max() > alpha / 2 and least.sum() <= alpha:  # One end borrows from the other.
    allowed = np.where(least > alpha / 2, least * 1.000001, alpha - least.max())
lower, upper = stats.binom.ppf(allowed, size, shares).astype(int) * (len(y) + 1) // (size + 1)
value = np.quantile(y, p)
low, high = y[lower - 1] if lower else np.nan, y[-upper] if upper else np.nan`,
  welch: (script) => `\
def welch(arm, reference, axis=0):
    return stats.ttest_ind(arm, reference, axis=axis, equal_var=False)

${ARMS}
${script.isShuffled ? shuffling(script) : sharing(script)}\
print("Welch's p, for each pair alone:", *(f"{welch(arm, reference).pvalue:.3g}" for arm in others))
value = [arm.mean() - reference.mean() for arm in others]
low, high = np.transpose([welch(arm, reference).confidence_interval(1 - alpha) for arm in others])`,
  fisher: (script) => `\
${ARMS}
counts = lambda arm: [arm.sum(), len(arm) - arm.sum()]
p = np.array([stats.fisher_exact([counts(arm), counts(reference)]).pvalue for arm in others])
print("Fisher's p, for each pair alone:", *(f"{own:.3g}" for own in p))\
${Number(script.contrasts) > 1 ? `\nprint(f"Chi-squared p, of all: {stats.chi2_contingency(pd.crosstab(rows.arm, rows.y)).pvalue:.3g}")` : ""}
${newcombe(script, "np.hypot(margins(arm), margins(reference)[::-1])")}`,
  mcnemar: (script) => `\
${script.contrasts ? 'reference, *others = rows.pivot(index="unit", columns="arm", values="y").to_numpy().T' : "reference, others = rows.y.to_numpy(), [rows.x.to_numpy()]"}
p = np.array([min(1, 2 * stats.binom.cdf(min(sum(arm > reference), sum(arm < reference)), sum(arm != reference), 0.5)) for arm in others])
print("McNemar's p, for each pair alone:", *(f"{own:.3g}" for own in p))

def together(arm):
    covariance = np.cov(arm, reference, bias=True)[0, 1]
    covariance -= np.clip(covariance, 0, 0.5 / len(arm))  # Newcombe's correction.
    correlation = covariance and covariance / arm.std() / reference.std()
    own, other = margins(arm), margins(reference)[::-1]
    return np.sqrt(own**2 + other**2 - 2 * correlation * own * other)

${newcombe(script, "together(arm)")}`,
  medians: (script) => `\
${ARMS}
${sharing(script)}z = stats.norm.ppf(1 - alpha / 2)

def margins(arm, z):  # From the median to the values that lie z standard errors away in rank.
    wanted = z * np.sqrt(len(arm)) / 2 / (len(arm) - 1)
    share = min(wanted, 0.5)
    return abs(np.quantile(arm, [0.5 - share, 0.5 + share]) - np.median(arm)) * wanted / share

def together(arm):  # Each arm takes a part of z, by its spread.
    spreads = np.array([margins(arm, z).sum(), margins(reference, z).sum()]) + 1e-100
    own, other = spreads / np.hypot(*spreads)
    return np.hypot(margins(arm, own * z) / own, margins(reference, other * z)[::-1] / other)

below, above = np.transpose([together(arm) for arm in others])
value = np.array([np.median(arm) - np.median(reference) for arm in others])
low, high = value - below, value + above`,
  resampled: (script) => `\
def contrasts(rows):
    arms = [rows[rows.arm == arm] for arm in range(${Number(script.contrasts) + 1})]
    values = np.array([${script.statistic === "median" ? "arm.y.median()" : "(arm.y * arm.weight).sum() / arm.weight.sum()"} for arm in arms])
    return values[1:] ${script.isRatio ? "/" : "-"} values[0]

${PYTHON.seed(script.seed)}
units = list(rows.groupby("unit").indices.values())
resample = lambda: rows.iloc[np.concatenate([units[i] for i in rng.choice(len(units), len(units))])]
${sharing(script)}value = contrasts(rows)
low, high = np.nanquantile([contrasts(resample()) for _ in range(1000)], [alpha / 2, 1 - alpha / 2], axis=0)`,
};

/** @param {Script} script */
export function python(script) {
  const { file, legend, alpha, recipe, contrasts, note, summary } = script;
  const body = RECIPES[recipe](script);
  const used = ["special", "stats"].filter((module) => body.includes(`${module}.`));
  const names =
    recipe === "regression" ? "names" : contrasts ? `[f"arm_{arm + 1}" for arm in range(${contrasts})]` : '[""]';
  return `\
import numpy as np
import pandas as pd
${used.length > 0 ? `from scipy import ${used.join(", ")}\n` : ""}
# ${legend}
rows = pd.read_csv(${PYTHON.text(file)})
alpha = ${alpha}

${body}

# ${note}
print(pd.DataFrame({"value": value, "low": low, "high": high}, ${names}).to_string(float_format="{:.7g}".format))
print("The page says:", ${PYTHON.text(summary)})
`;
}
