import { pythonCurve, rCurve } from "../scripts/curves.js";
import { PYTHON, R } from "../scripts/languages.js";
import { R_TREE } from "../scripts/models.js";
import { ownDraws } from "../scripts/notes.js";
import { SIZES } from "./explore.js";

/** Fewer than the page's, to finish in a few seconds. */
const SAMPLES = 50;

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { n, leaves, noise, seed }, stats: [treeTrue, treeTraining, lineTrue] }) {
  const drawn = `samples (only ${SAMPLES} of each size, to be quick)`;
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

${ownDraws(PYTHON, drawn)}
${PYTHON.seed(seed)}
noise, grid = ${noise}, np.linspace(0, 1, 400)
${pythonCurve("moderate")}

def errors(model, n):  # True and training, on one fresh sample.
    x = rng.uniform(size=n)
    y = rng.normal(truth(x), noise)
    model.fit(x[:, None], y)
    off = np.mean((model.predict(grid[:, None]) - truth(grid)) ** 2)
    return noise**2 + off, np.mean((model.predict(x[:, None]) - y) ** 2)

sizes = ${PYTHON.list(SIZES)}
def curve(model):
    return {n: np.mean([errors(model, n) for _ in range(${SAMPLES})], axis=0) for n in sizes}
line = curve(LinearRegression())
tree = curve(DecisionTreeRegressor(max_leaf_nodes=${leaves}))
${PYTHON.print(treeTrue, `tree[${n}][0]`)}
${PYTHON.print(treeTraining, `tree[${n}][1]`)}
${PYTHON.print(lineTrue, `line[${n}][0]`)}

plt.semilogx(sizes, list(tree.values()), label=["tree, true", "tree, training"])
plt.semilogx(sizes, list(line.values()), "--", label=["line, true", "line, training"])
plt.xlabel("training rows")
plt.ylabel("mean squared error")
plt.legend()
plt.show()
`;
  const r = `\
${ownDraws(R, drawn)}
${R.seed(seed)}
noise <- ${noise}
${rCurve("moderate")}
grid <- data.frame(x = seq(0, 1, length.out = 400))

# rpart grows a whole tree and cuts it back, where the page stops growing.
${R_TREE}

errors <- function(n) {  # True and training, of each model on one fresh sample.
  data <- transform(data.frame(x = runif(n)), y = rnorm(n, truth(x), noise))
  fits <- list(cut_back(grow(data), ${leaves}), lm(y ~ x, data))
  c(sapply(fits, function(fit) {
    off <- mean((predict(fit, grid) - truth(grid$x))^2)
    c(noise^2 + off, mean(residuals(fit)^2))
  }))
}

sizes <- ${R.list(SIZES)}
curves <- t(sapply(sizes, \\(n) rowMeans(replicate(${SAMPLES}, errors(n)))))
${R.print(treeTrue, `curves[sizes == ${n}, 1]`)}
${R.print(treeTraining, `curves[sizes == ${n}, 2]`)}
${R.print(lineTrue, `curves[sizes == ${n}, 3]`)}

colours <- c("deeppink3", "steelblue", "grey40", "grey40")
matplot(sizes, curves, type = "l", log = "x", lty = 1:2, col = colours,
        xlab = "training rows", ylab = "mean squared error")
legend("bottomright", c("tree, true", "tree, training", "line, true", "line, training"),
       lty = 1:2, col = colours)
`;
  return { python, r };
}
