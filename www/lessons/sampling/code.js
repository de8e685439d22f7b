import { PYTHON, R } from "../scripts/languages.js";
import { ownDraws } from "../scripts/notes.js";

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { n, samples, seed }, stats: [se, mean] }) {
  const python = `\
import matplotlib.pyplot as plt
import numpy as np

${ownDraws(PYTHON, "town and samples")}
${PYTHON.seed(seed)}
town = 30 * rng.lognormal(sigma=0.3, size=400) - 6  # Minutes to get to work.

n = ${n}
means = [rng.choice(town, n, replace=False).mean() for _ in range(${samples})]
${PYTHON.print(se, "np.std(means, ddof=1)")}
${PYTHON.print(mean, "np.mean(means)")}
print(f"The town's SD over the root of n: {town.std(ddof=1) / np.sqrt(n):.2f}")

plt.hist(means, bins=60, range=(0, 60))
plt.axvline(town.mean(), color="black", linestyle="--", label="the town's mean")
plt.xlabel(f"mean of {n} answers")
plt.legend()
plt.show()
`;
  const r = `\
${ownDraws(R, "town and samples")}
${R.seed(seed)}
town <- 30 * rlnorm(400, sdlog = 0.3) - 6  # Minutes to get to work.

n <- ${n}
means <- replicate(${samples}, mean(sample(town, n)))
${R.print(se, "sd(means)")}
${R.print(mean, "mean(means)")}
cat(sprintf("The town's SD over the root of n: %.2f\\n", sd(town) / sqrt(n)))

hist(means, xlim = c(0, 60), xlab = paste("mean of", n, "answers"), main = "")
abline(v = mean(town), lty = 2)  # The town's mean.
`;
  return { python, r };
}
