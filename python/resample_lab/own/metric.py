"""The caller's own metric."""

import inspect
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from ..errors import refusal

# scikit-learn's, which would take classes without complaint and give a number that looks right.
_OF_PROBABILITIES = (
    "roc_auc_score",
    "average_precision_score",
    "log_loss",
    "brier_score_loss",
    "top_k_accuracy_score",
    "d2_log_loss_score",
)


@dataclass
class Metric:
    """A function `score(y_true, y_pred)`, such as one of `sklearn.metrics`, with what else a call must know of it.

    A plain function will do among `metrics`, if it takes predicted numbers or classes.

    Parameters
    ----------
    name
        Its key in a result; the function's name unless given.
    higher_is_better
        Needed for `select_by`.
    probabilities
        Whether it takes probabilities. As in scikit-learn, it gets those of the greater of two classes, or else a column
        for each class in sorted order. A function that takes `pos_label` is told the `positive` class, and gets its.
    """

    score: Callable[..., Any]
    _: KW_ONLY
    name: str = ""
    higher_is_better: bool | None = None
    probabilities: bool = False

    def __post_init__(self) -> None:
        function = getattr(self.score, "func", self.score)
        if hasattr(function, "_score_func"):
            raise refusal(
                "not-a-metric",
                "metrics",
                f"{function!r} is a scorer, which takes an estimator; give the function of y_true and y_pred.",
            )
        own_name = getattr(function, "__name__", "").strip("<>")
        self.name = self.name or own_name or "custom"
        self.probabilities = self.probabilities or own_name in _OF_PROBABILITIES

    def __call__(self, truth: Any, predicted: Any) -> Any:
        return self.score(truth, predicted)


class OwnMetric:
    role = "metric"

    def __init__(self, name: str, metric: Metric, labels_of: Callable[[list[str]], list[Any]]) -> None:
        self.name, self._metric, self._labels_of = name, metric, labels_of
        self.higher_is_better, self.probabilities = metric.higher_is_better, metric.probabilities
        self._takes_positive = _leaves_positive_open(metric.score)

    def score(self, targets: bytes, values: bytes, shares: bytes, classes: list[str], positive: int) -> float:
        truth, predicted = np.frombuffer(targets), np.frombuffer(values)
        if not classes:
            return float(self._metric(truth, predicted))
        labels = np.array(self._labels_of(classes))
        truth, predicted = labels[truth.astype(np.intp)], labels[predicted.astype(np.intp)]
        is_told = len(classes) == 2 and self._takes_positive
        if self.probabilities:
            # As text, 10 sorts before 2.
            order = np.argsort(labels)
            columns = positive if is_told else order[1] if len(classes) == 2 else order
            predicted = np.frombuffer(shares).reshape(-1, len(classes))[:, columns]
        return float(
            self._metric.score(truth, predicted, **({"pos_label": labels.tolist()[positive]} if is_told else {}))
        )


def _leaves_positive_open(score: Callable[..., Any]) -> bool:
    try:
        return "pos_label" in inspect.signature(score).parameters and "pos_label" not in getattr(score, "keywords", ())
    except ValueError:
        # A function written in C may have no signature.
        return False
