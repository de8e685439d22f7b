import { PYTHON, R } from "../scripts/languages.js";
import { NOTHING_RANDOM } from "../scripts/notes.js";
import { SHUFFLES, groupsOf } from "./experiments.js";

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { statistic, experiment, seed }, stats: [gap, , p], data }) {
  const [fed, unfed] = groupsOf(data.plants);
  const { isExact } = data.test;
  const note = (/** @type {typeof R} */ { name }) =>
    isExact ? NOTHING_RANDOM : `# ${name} draws its own shuffles, so p differs from the page's by chance.`;
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
from scipy.stats import permutation_test

# The heights in experiment ${experiment}, in cm.
fed = ${PYTHON.list(fed)}
unfed = ${PYTHON.list(unfed)}

def gap(fed, unfed):
    return np.${statistic}(fed) - np.${statistic}(unfed)

${note(PYTHON)}
result = permutation_test([fed, unfed], gap, n_resamples=${isExact ? "np.inf" : `${SHUFFLES}, rng=${seed}`})
${PYTHON.print(gap, "result.statistic")}
${PYTHON.print(p, "result.pvalue")}

plt.hist(result.null_distribution, bins=40)
plt.axvline(result.statistic, color="black", label="real gap")
plt.xlabel("gap with shuffled labels, in cm")
plt.legend()
plt.show()
`;
  const r = `\
# The heights in experiment ${experiment}, in cm.
fed <- ${R.list(fed)}
unfed <- ${R.list(unfed)}
heights <- c(fed, unfed)

gap <- function(rows) ${statistic}(heights[rows]) - ${statistic}(heights[-rows])
real <- gap(seq_along(fed))

${note(R)}
${
  isExact
    ? "gaps <- combn(length(heights), length(fed), gap)  # Every way to deal the labels."
    : `${R.seed(seed)}
shuffled <- replicate(${SHUFFLES}, gap(sample(length(heights), length(fed))))
gaps <- c(real, shuffled)  # The real labels count as one more shuffle.`
}
tails <- c(mean(gaps >= real - 1e-9), mean(gaps <= real + 1e-9))  # Ties are in both.
${R.print(gap, "real")}
${R.print(p, "min(1, 2 * tails)")}

hist(gaps, 40, col = "steelblue", main = "", xlab = "gap with shuffled labels, in cm")
abline(v = real, lwd = 2)  # The real gap.
`;
  return { python, r };
}
