import { PYTHON, R } from "../scripts/languages.js";
import { ownDraws } from "../scripts/notes.js";

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { n, right, coins, seed }, stats: [exact, , share] }) {
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
from scipy.stats import binom

n, right = ${n}, ${right}
${PYTHON.print(exact, "binom.sf(right - 1, n, 0.5)")}

${ownDraws(PYTHON, "coins")}
${PYTHON.seed(seed)}
scores = rng.binomial(n, 0.5, size=${coins})
${PYTHON.print(share, "np.mean(scores >= right)")}

plt.bar(range(n + 1), np.bincount(scores, minlength=n + 1), color="grey")
plt.axvline(right - 0.5, color="darkorange")
plt.xlabel("cups right")
plt.ylabel("coins")
plt.show()
`;
  const r = `\
n <- ${n}
right <- ${right}
${R.print(exact, "pbinom(right - 1, n, 0.5, lower.tail = FALSE)")}

${ownDraws(R, "coins")}
${R.seed(seed)}
scores <- rbinom(${coins}, n, 0.5)
${R.print(share, "mean(scores >= right)")}

barplot(table(factor(scores, 0:n)), col = ifelse(0:n >= right, "darkorange", "grey"),
        xlab = "cups right", ylab = "coins")
`;
  return { python, r };
}
