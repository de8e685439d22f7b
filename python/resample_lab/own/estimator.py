"""A scikit-learn estimator as a learner: cloned for each fit, and handed the frame's own rows."""

import copy
import hashlib
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..cells import Floats, level_of
from ..errors import refusal
from ..frames import Frame
from .rows import Block, assembled, row_numbers


def kind_of(estimator: Any) -> str | None:
    """ "classifier" or "regressor", if it says."""
    if hasattr(estimator, "__sklearn_tags__"):
        kind: str | None = estimator.__sklearn_tags__().estimator_type
        return kind
    return getattr(estimator, "_estimator_type", "classifier" if hasattr(estimator, "predict_proba") else None)


def _fresh(estimator: Any, seed: int) -> Any:
    """A clone, or failing that a copy. One that would draw its own random numbers gets the request's seed, so that a plan repeats."""
    if not hasattr(estimator, "get_params") or "sklearn" not in sys.modules:
        return copy.deepcopy(estimator)
    from sklearn.base import clone

    fresh = clone(estimator)
    for splitter in (own for own in fresh.get_params().values() if hasattr(own, "get_n_splits")):
        if getattr(splitter, "random_state", 0) is None and getattr(splitter, "shuffle", True):
            splitter.random_state = seed
    unseeded = [
        name
        for name, value in fresh.get_params().items()
        if name.rpartition("__")[2] == "random_state" and value is None
    ]
    return fresh.set_params(**dict.fromkeys(unseeded, seed)) if unseeded else fresh


def _check_unfrozen(name: str, estimator: Any) -> None:
    parts = [estimator, *(estimator.get_params().values() if hasattr(estimator, "get_params") else ())]
    if any(type(part).__name__ == "FrozenEstimator" and hasattr(part, "predict") for part in parts):
        message = f"{name} is frozen, so it cannot be kept from the held-out rows. Give it unfitted, or give its predictions of new rows to score."
        raise refusal("frozen-model", "models", message, model=name)


@contextmanager
def _noting(name: str, blocks: list[Block]) -> Iterator[None]:
    """An exception passes through, and says what the model was handed, which the caller cannot otherwise see."""
    try:
        yield
    except Exception as error:
        features = [feature for names, _, _ in blocks for feature in names]
        shown = ", ".join(map(repr, features[:20])) + (", …" if len(features) > 20 else "")
        error.add_note(
            f'resample_lab handed {name} the columns {shown}, as the table has them. Choose them by features=, and drop rows with gaps by missing="drop".'
        )
        raise


class OwnEstimator:
    role = "model"

    def __init__(self, name: str, estimator: Any, frame: Frame, target: str) -> None:
        _check_unfrozen(name, estimator)
        self.name, self.estimator, self._frame, self._target = name, estimator, frame, target
        # By their seed, training rows and features. A pickled model brings its own, so that it need not fit them again.
        self.fits: weakref.WeakValueDictionary[bytes, OwnFit] = weakref.WeakValueDictionary()

    def fit(self, blocks: list[Block], rows: bytes, classes: list[str], seed: int) -> "OwnFit":
        key = hashlib.blake2b(
            b"".join([str(seed).encode(), rows, *(repr(names).encode() + cells for names, _, cells in blocks)])
        ).digest()
        if fit := self.fits.get(key):
            return fit
        if classes and kind_of(self.estimator) == "regressor":
            message = f'{self.name} predicts numbers, but "{self._target}" holds classes; use a classifier.'
            raise refusal("model-needs-numbers", "models", message, model=self.name)
        features = assembled(blocks, self._frame)
        targets = (
            self._frame.take(row_numbers(rows), [self._target]).get_column(self._frame.names[self._target]).to_native()
        )
        estimator = _fresh(self.estimator, seed)
        with _noting(self.name, blocks):
            estimator.fit(features, targets)
        fit = self.fits[key] = OwnFit(self.name, estimator, self._frame, classes, len(features))
        return fit


class OwnFit:
    def __init__(self, name: str, estimator: Any, frame: Frame, classes: list[str], rows: int) -> None:
        self.rows = rows
        self._name, self.estimator, self._frame, self._classes = name, estimator, frame, classes

    def predict(self, blocks: list[Block], wants_probabilities: bool) -> tuple[Floats, Floats]:
        """Each row's number or class, and its probabilities. A classifier is asked for both, since it may have a threshold."""
        features = assembled(blocks, self._frame)
        has_probabilities = self._classes and wants_probabilities and hasattr(self.estimator, "predict_proba")
        with _noting(self._name, blocks):
            predicted = np.asarray(self.estimator.predict(features))
            shares = np.asarray(self.estimator.predict_proba(features), np.float64) if has_probabilities else None
        if predicted.shape not in ((len(features),), (len(features), 1)):
            message = f"{self._name} gave predictions of the shape {predicted.shape} for {len(features)} row(s); give one for each."
            raise refusal("wrong-predictions", "models", message, rows=len(features))
        if not self._classes:
            return predicted.astype(np.float64).ravel(), np.empty(0)
        labels, codes = np.unique(predicted, return_inverse=True)
        values = self._places(labels)[codes.ravel()].astype(np.float64)
        if shares is None:
            return values, np.empty(0)
        # A class that the training rows lacked has no column.
        probabilities = np.zeros((len(values), len(self._classes)))
        probabilities[:, self._places(self.estimator.classes_)] = shares
        # Some libraries round them to single precision.
        totals = probabilities.sum(axis=1, keepdims=True)
        return values, (
            probabilities / np.where((abs(totals - 1) > 1e-9) & (abs(totals - 1) < 1e-4), totals, 1)
        ).ravel()

    def _places(self, labels: Any) -> Any:
        places = []
        for label in np.asarray(labels).tolist():
            # scikit-learn turns nullable booleans into numbers.
            names = [level_of(label), *([level_of(bool(label))] if label in (0, 1) else [])]
            places.append(next((self._classes.index(name) for name in names if name in self._classes), None))
            if places[-1] is None:
                message = (
                    f"{self._name} predicted {label!r}, which is none of the classes {', '.join(self._classes[:10])}."
                )
                raise refusal("prediction-not-a-class", "models", message, value=str(label))
        return np.array(places, np.intp)
