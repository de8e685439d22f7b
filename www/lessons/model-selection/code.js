import { PYTHON, R } from "../scripts/languages.js";
import { pythonMixture, rMixture } from "../scripts/mixture.js";
import { R_TREE } from "../scripts/models.js";
import { ownDraws } from "../scripts/notes.js";
import { LEAVES, NEIGHBOURS, ROWS, TEST, TRIALS } from "./explore.js";

/** @type {import("../lesson.js").WriteCode} */
export default function code({ settings: { validation, seed }, stats: [onValidation, onTest] }) {
  const python = `\
import matplotlib.pyplot as plt
import numpy as np
from sklearn.discriminant_analysis import (LinearDiscriminantAnalysis,
                                           QuadraticDiscriminantAnalysis)
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

${ownDraws(PYTHON, "rows and splits")}
${PYTHON.seed(seed)}
${pythonMixture()}
X, y = draw(${ROWS})

candidates = [LinearDiscriminantAnalysis(), QuadraticDiscriminantAnalysis()]
candidates += [KNeighborsClassifier(k) for k in ${PYTHON.list(NEIGHBOURS)}]
candidates += [DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0)
               for leaves in ${PYTHON.list(LEAVES)}]
def error(model, train, test):
    return 1 - model.fit(X[train], y[train]).score(X[test], y[test])

on_validation, on_test = [], []
for trial in range(${TRIALS}):
    rest, test = train_test_split(range(${ROWS}), test_size=${TEST}, random_state=trial)
    train, validation = train_test_split(rest, test_size=${validation}, random_state=trial)
    errors = [error(model, train, validation) for model in candidates]
    on_validation.append(min(errors))
    on_test.append(error(candidates[np.argmin(errors)], rest, test))  # Refitted.
${PYTHON.print(onValidation, "np.mean(on_validation)")}
${PYTHON.print(onTest, "np.mean(on_test)")}

plt.hist([on_validation, on_test], bins=12, range=(0, 0.4),
         color=["darkorange", "deeppink"], label=["validation", "test"])
plt.xlabel("the winner's share misclassified")
plt.legend()
plt.show()
`;
  const r = `\
${ownDraws(R, "rows and splits")}
${R.seed(seed)}
${rMixture()}
data <- draw(${ROWS})

${R_TREE}
errors <- function(train, test) {  # Of every candidate.
  whole <- grow(train)
  guesses <- c(
    lapply(c(MASS::lda, MASS::qda), \\(f) predict(f(train[1:2], train$y), test[1:2])$class),
    lapply(${R.list(NEIGHBOURS)}, \\(k) class::knn(train[1:2], test[1:2], train$y, k)),
    lapply(${R.list(LEAVES)}, \\(size) predict(cut_back(whole, size), test, "class"))
  )
  sapply(guesses, \\(guess) mean(guess != test$y))
}

scores <- replicate(${TRIALS}, {
  part <- split(data, sample(rep(1:3, c(${ROWS - TEST - validation}, ${validation}, ${TEST}))))  # Train, validation, test.
  on_validation <- errors(part[[1]], part[[2]])
  refitted <- errors(rbind(part[[1]], part[[2]]), part[[3]])
  c(min(on_validation), refitted[which.min(on_validation)])
})
${R.print(onValidation, "mean(scores[1, ])")}
${R.print(onTest, "mean(scores[2, ])")}

boxplot(t(scores), names = c("validation", "test"), horizontal = TRUE,
        col = c("darkorange", "deeppink3"), xlab = "the winner's share misclassified")
`;
  return { python, r };
}
