import { PYTHON, R } from "../scripts/languages.js";
import { R_TREE } from "../scripts/models.js";
import { ownDraws } from "../scripts/notes.js";
import { exampleReading, pythonXy, rData, tableReading } from "../scripts/tables.js";
import { HELD_OUT, leavesFor } from "./explore.js";

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { leaves, splits, seed }, stats: [training, validation], table }) {
  const reading = table ? tableReading(table) : exampleReading("OJ", ["LoyalCH", "PriceDiff"], "Purchase");
  const hasClasses = !table || !!table.y.levels;
  const hasCategories = table?.features.some(({ levels }) => levels);
  const kind = hasClasses ? "Classifier" : "Regressor";
  const axis = hasClasses ? "share misclassified" : "mean squared error";
  const sizes = leavesFor(table);
  const python = `\
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.dummy import Dummy${kind}
from sklearn.metrics import make_scorer, ${hasClasses ? "zero_one_loss" : "mean_squared_error"}
from sklearn.model_selection import ShuffleSplit, cross_validate
from sklearn.tree import DecisionTree${kind}

${pythonXy(reading)}${hasCategories ? "\nX = pd.get_dummies(X)" : ""}

${ownDraws(PYTHON, "splits")}
splits = ShuffleSplit(${splits}, test_size=${HELD_OUT}, random_state=${seed})
loss = make_scorer(${hasClasses ? "zero_one_loss" : "mean_squared_error"})

sizes = ${PYTHON.list(sizes)}
training, validation = {}, {}
for leaves in sizes:
    tree = DecisionTree${kind}(max_leaf_nodes=leaves, random_state=0)
    model = tree if leaves > 1 else Dummy${kind}()  # One leaf ignores X.
    scores = cross_validate(model, X, y, cv=splits, scoring=loss,
                            return_train_score=True)
    training[leaves] = scores["train_score"].mean()
    validation[leaves] = scores["test_score"].mean()
${PYTHON.print(training, `training[${leaves}]`)}
${PYTHON.print(validation, `validation[${leaves}]`)}

plt.semilogx(sizes, list(training.values()), "o-", label="training")
plt.semilogx(sizes, list(validation.values()), "o-", label="validation")
plt.xlabel("leaves allowed")
plt.ylabel("${axis}")
plt.legend()
plt.show()
`;
  const r = `\
${rData(reading, hasClasses)}${hasCategories ? "\ndata <- type.convert(data, as.is = FALSE)  # Text becomes categories." : ""}${hasCategories && hasClasses ? "\ndata$y <- factor(data$y)" : ""}

# rpart grows a whole tree and cuts it back, where the page stops growing.
${R_TREE}
error <- function(tree, rows) ${hasClasses ? 'mean(predict(tree, rows, type = "class") != rows$y)' : "mean((predict(tree, rows) - rows$y)^2)"}

${ownDraws(R, "splits")}
${R.seed(seed)}
sizes <- ${R.list(sizes)}
errors <- replicate(${splits}, {
  hidden <- sample(nrow(data), round(${HELD_OUT} * nrow(data)))
  whole <- grow(data[-hidden, ])
  sapply(sizes, function(leaves) {
    tree <- cut_back(whole, leaves)
    c(error(tree, data[-hidden, ]), error(tree, data[hidden, ]))
  })
})
curves <- apply(errors, c(2, 1), mean)  # A row for each size.
${R.print(training, `curves[sizes == ${leaves}, 1]`)}
${R.print(validation, `curves[sizes == ${leaves}, 2]`)}

colours <- c("steelblue", "darkorange")
matplot(sizes, curves, type = "o", log = "x", pch = 16, lty = 1, col = colours,
        xlab = "leaves allowed", ylab = "${axis}")
legend("bottomleft", c("training", "validation"), col = colours, lty = 1)
`;
  return { python, r, file: reading.file };
}
