import { regressionOf } from "../regression.js";
import { PYTHON, R } from "../scripts/languages.js";
import { streamNote } from "../scripts/notes.js";
import { regressionCode } from "../scripts/regression.js";
import { MOST, degreeOf } from "./explore.js";

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings, stats: [monteCarlo, repeated], table, data }) {
  const { splits, share, seed } = settings;
  const parts = regressionCode(table);
  const degree = degreeOf(regressionOf(table));
  const [k, hidden] = [100 / share, data.runs[0].testSizes[0]];
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.model_selection import RepeatedKFold, ShuffleSplit, cross_val_score
${parts.python.imports}

${parts.python.setUp}

def so_far(splits):  # The estimate after each split.
    errors = ${parts.python.errors(`polynomial(${degree})`, "splits", " ".repeat(30))}
    sizes = [len(test) for train, test in splits.split(X)]
    return np.cumsum(errors * sizes) / np.cumsum(sizes)

${streamNote(PYTHON, settings, "splits")}
monte_carlo = so_far(ShuffleSplit(${MOST}, test_size=${hidden}, random_state=${seed}))
repeated = so_far(RepeatedKFold(n_splits=${k}, n_repeats=${MOST / k}, random_state=${seed}))
B = ${splits}
${PYTHON.print(monteCarlo, "monte_carlo[B - 1]")}
${PYTHON.print(repeated, "repeated[B - 1]")}

plt.semilogx(range(1, ${MOST + 1}), monte_carlo, color="darkorange", label="Monte Carlo")
plt.semilogx(range(1, ${MOST + 1}), repeated, color="teal", label="repeated ${k}-fold")
plt.xlabel("splits")
plt.ylabel("${parts.axis}")
plt.legend()
plt.show()
`;
  const r = `\
${parts.r.setUp}
n <- nrow(data)

so_far <- function(tests) {  # The estimate after each set of held-out rows.
  losses <- sapply(tests, function(test) {
    ${parts.r.losses(degree, "-test", "    ")}
    sum(loss[test])
  })
  cumsum(losses) / cumsum(lengths(tests))
}

${streamNote(R, settings, "splits")}
${R.seed(seed)}
monte_carlo <- so_far(lapply(1:${MOST}, \\(i) setdiff(1:n, sample(n, n - ${hidden}))))
${R.seed(seed)}
deal <- function(i) split(1:n, sample(rep(1:${k}, ceiling(n / ${k})), n))
repeated <- so_far(unlist(lapply(1:${MOST / k}, deal), recursive = FALSE))
B <- ${splits}
${R.print(monteCarlo, "monte_carlo[B]")}
${R.print(repeated, "repeated[B]")}

colours <- c("darkorange", "cyan4")
plot(monte_carlo, type = "l", log = "x", ylim = range(monte_carlo, repeated),
     col = colours[1], xlab = "splits", ylab = "${parts.axis}")
lines(repeated, col = colours[2])
legend("topright", c("Monte Carlo", "repeated ${k}-fold"), col = colours, lty = 1)
`;
  return { python, r, file: parts.file };
}
