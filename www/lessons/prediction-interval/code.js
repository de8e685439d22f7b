import { PYTHON, R } from "../scripts/languages.js";
import { ownDraws } from "../scripts/notes.js";
import { exampleReading, pythonRead, rData } from "../scripts/tables.js";
import { LEAST_SIZE, rankFor } from "./bands.js";
import { TRAINING_CARS } from "./explore.js";

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { level, width, hidden, seed }, stats: [inside, , meanWidth] }) {
  const reading = exampleReading("Auto", ["horsepower"], "mpg");
  const [isAdaptive, rank, end] = [width === "adaptive", rankFor(hidden, level), TRAINING_CARS + hidden];
  const why = `${level}% of ${hidden} + 1 places, rounded up.`;
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from numpy.polynomial import Polynomial

${pythonRead(reading)}
x, y = table["horsepower"].to_numpy(), table["mpg"].to_numpy()

${ownDraws(PYTHON, "split")}
${PYTHON.seed(seed)}
train, hidden, new = np.split(rng.permutation(len(y)), [${TRAINING_CARS}, ${end}])
fitted = Polynomial.fit(x[train], y[train], 2)(x)
misses = abs(y - fitted)
${isAdaptive ? `size = Polynomial.fit(fitted[train], misses[train], 1)(fitted)  # The miss to expect.\nsize = np.maximum(size, ${LEAST_SIZE} * misses[train].mean())` : "size = np.ones(len(y))"}
scores = misses / size
margin = np.sort(scores[hidden])[${rank} - 1]  # ${why}
${PYTHON.print(inside, "np.mean(scores[new] <= margin)")}
${PYTHON.print(meanWidth, "2 * margin * size[new].mean()")}

order = np.argsort(x)
low, high = fitted - margin * size, fitted + margin * size
plt.fill_between(x[order], low[order], high[order], color="moccasin")
plt.plot(x[new], y[new], ".", color="deeppink")
plt.xlabel("horsepower")
plt.ylabel("miles per gallon")
plt.show()
`;
  const r = `\
${rData(reading)}

${ownDraws(R, "split")}
${R.seed(seed)}
dealt <- sample(nrow(data))
train <- dealt[1:${TRAINING_CARS}]
hidden <- dealt[${TRAINING_CARS + 1}:${end}]
new <- dealt[-(1:${end})]
fitted <- predict(lm(y ~ poly(x, 2), data[train, ]), data)
data <- cbind(data, fitted, miss = abs(data$y - fitted))
${isAdaptive ? `size <- predict(lm(miss ~ fitted, data[train, ]), data)  # The miss to expect.\nsize <- pmax(size, ${LEAST_SIZE} * mean(data$miss[train]))` : "size <- rep(1, nrow(data))"}
scores <- data$miss / size
margin <- sort(scores[hidden])[${rank}]  # ${why}
${R.print(inside, "mean(scores[new] <= margin)")}
${R.print(meanWidth, "2 * margin * mean(size[new])")}

plot(y ~ x, data[new, ], pch = 16, col = "deeppink",
     xlab = "horsepower", ylab = "miles per gallon")
along <- order(data$x)
edges <- fitted + outer(margin * size, c(-1, 1))
matlines(data$x[along], edges[along, ], col = "darkorange", lty = 1)
`;
  return { python, r, file: reading.file };
}
