import { PYTHON, R } from "../scripts/languages.js";
import { ownDraws, ownWays } from "../scripts/notes.js";
import { recipeOf } from "./explore.js";

/** Fewer than the page's, to finish in a few seconds. */
const DATASETS = 200;

/** @type {Record<string, string>} As both languages write them. */
const TRUTHS = {
  mean: "expm1(skew**2 / 2) / skew",
  median: "0",
  sd: "sqrt(expm1(skew**2) * exp(skew**2)) / skew",
};
/** @type {Record<string, string>} */
const PYTHON_STATISTICS = { mean: "np.mean(y, axis)", median: "np.median(y, axis)", sd: "np.std(y, axis, ddof=1)" };
/** @type {Record<string, string>} */
const BOOT_TYPES = { percentile: "perc", bca: "bca", basic: "basic", normal: "norm", studentized: "stud" };

/** @param {string} method The body of `interval`. SciPy makes three of the five itself. */
function pythonInterval(method) {
  if (method === "studentized")
    return `\
    resamples = rng.choice(y, (1000, n))
    resamples = resamples[np.ptp(resamples, axis=1) > 0]  # With no spread there is no t.
    t = (resamples.mean(axis=1) - y.mean()) / stats.sem(resamples, axis=1)
    return y.mean() - np.quantile(t, [0.975, 0.025]) * stats.sem(y)`;
  const isNormal = method === "normal";
  const ends = isNormal
    ? `centre = 2 * statistic(y) - result.bootstrap_distribution.mean()  # Less the bias.
    return stats.norm.interval(0.95, centre, result.standard_error)`
    : "return result.confidence_interval";
  return `\
    result = stats.bootstrap([y], statistic, n_resamples=1000, rng=rng,
                             method="${isNormal ? "percentile" : method}")
    ${ends}`;
}

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { method: chosen, statistic, n, skew, seed }, stats: [coverage], data }) {
  const { method } = recipeOf(data.methods, chosen);
  const truth = skew === 0 ? String(Number(statistic === "sd")) : TRUTHS[statistic];
  const drawn = `samples (only ${DATASETS}, to be quick)`;
  // Many resamples share the sample's median. The page and SciPy count half of them as lower, and boot.ci none.
  const isSwayedByTies = method === "bca" && statistic === "median";
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

${ownDraws(PYTHON, drawn)}
${PYTHON.seed(seed)}
n, skew = ${n}, ${skew}
truth = ${truth.replace(/expm1|sqrt|exp/g, "np.$&")}
def draw():
    return ${skew === 0 ? "rng.normal(size=n)" : "np.expm1(skew * rng.normal(size=n)) / skew"}

${method === "studentized" ? "" : `def statistic(y, axis=None):\n    return ${PYTHON_STATISTICS[statistic]}\n`}\
def interval(y):
${pythonInterval(method)}

low, high = np.transpose([interval(draw()) for _ in range(${DATASETS})])
holds = (low <= truth) & (truth <= high)
${PYTHON.print(coverage, "holds.mean()")}

colours = np.where(holds, "steelblue", "deeppink")
plt.vlines(range(len(low)), low, high, colors=colours)
plt.axhline(truth, color="black", linestyle="--", label="truth")
plt.ylim(np.nanquantile(low, 0.02), np.nanquantile(high, 0.95))  # Crops the longest.
plt.xlabel("sample")
plt.ylabel("95% interval")
plt.legend()
plt.show()
`;
  const r = `\
${isSwayedByTies ? ownWays(R, drawn, "its BCa takes no account of ties") : ownDraws(R, drawn)}
${R.seed(seed)}
n <- ${n}
skew <- ${skew}
truth <- ${truth.replaceAll("**", "^")}
draw <- function() ${skew === 0 ? "rnorm(n)" : "expm1(skew * rnorm(n)) / skew"}

statistic <- function(y, rows) ${method === "studentized" ? "c(mean(y[rows]), var(y[rows]) / n)" : `${statistic}(y[rows])`}
interval <- function(y) {
  result <- boot::boot(y, statistic, R = 1000)
  made <- try(suppressWarnings(boot::boot.ci(result, type = "${BOOT_TYPES[method]}")), silent = TRUE)
  if (length(made) < 4) c(NA, NA) else tail(c(made[[4]]), 2)  # Ties can leave none.
}

ends <- replicate(${DATASETS}, interval(draw()))
holds <- !is.na(ends[1, ]) & ends[1, ] <= truth & truth <= ends[2, ]
${R.print(coverage, "mean(holds)")}

plot(NULL, xlim = c(1, ${DATASETS}), ylim = quantile(ends, c(0.01, 0.975), na.rm = TRUE),
     xlab = "sample", ylab = "95% interval")
segments(1:${DATASETS}, ends[1, ], y1 = ends[2, ], lwd = 2,
         col = ifelse(holds, "steelblue", "deeppink3"))
abline(h = truth, lty = 2)
`;
  return { python, r };
}
