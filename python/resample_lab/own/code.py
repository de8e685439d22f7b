"""The caller's code in one request. The engine is told its position, and a result shows it by name."""

import re
from typing import TYPE_CHECKING, Any

from .. import _engine
from ..errors import refusal
from ..parts import texts_under
from ..protocols import is_estimator
from .estimator import OwnEstimator, OwnFit
from .metric import Metric, OwnMetric
from .statistic import OwnStatistic

if TYPE_CHECKING:
    from ..table import Table

_MODEL = re.compile(r"(?:models\[\d+\]|model|winner)(\.fit)?$")
_METRIC = re.compile(r"(?:metrics\[\d+\]|select_?[bB]y)$")
_LONGEST_NAME = 32


class OwnCode:
    def __init__(self, table: "Table | None", request: Any) -> None:
        self._table = table
        self._target: Any = request.get("target") if isinstance(request, dict) else None
        self.callbacks: list[OwnEstimator | OwnMetric | OwnStatistic] = []
        # A metric of ours keeps its name.
        self.by_name: dict[str, Any] = {name: name for name in texts_under(request, "metrics", "select_by") if table}

    def refer_to(self, value: Any, path: str) -> dict[str, Any] | None:
        """What stands for this part of a request, if it is the caller's code."""
        table = self._table
        if table is None:
            return None
        if (match := _MODEL.search(path)) and is_estimator(value):
            if isinstance(value, type):
                raise refusal(
                    "not-an-estimator",
                    path,
                    f"{path} is the class {value.__name__}; give an instance of it, {value.__name__}().",
                )
            reference = self._add(
                OwnEstimator(self._name(value, _model_name(value)), value, table._frame, self._target)
            )
            return reference if match[1] else {"type": "custom", "fit": reference}
        if _METRIC.search(path) and callable(value):
            metric = value if isinstance(value, Metric) else Metric(value)
            if not path.endswith("]") and metric.higher_is_better is None:
                raise refusal(
                    "no-direction",
                    path,
                    f"{path} does not say which way is better; give Metric(function, higher_is_better=…).",
                )
            return self._add(OwnMetric(self._name(value, metric.name), metric, self.labels))
        if path in ("statistic", "statistic.of") and callable(value):
            reference = self._add(
                OwnStatistic(
                    self._name(value, getattr(value, "__name__", "").strip("<>") or "custom"), value, table._frame
                )
            )
            return reference if path.endswith("of") else {"type": "custom", "of": reference}
        return None

    def _add(self, callback: OwnEstimator | OwnMetric | OwnStatistic) -> dict[str, Any]:
        self.callbacks.append(callback)
        return {"callback": len(self.callbacks) - 1}

    def _name(self, code: Any, wanted: str) -> str:
        """No two objects get the same."""
        name, number = wanted, 1
        while self.by_name.setdefault(name, code) is not code:
            number += 1
            name = f"{wanted} {number}"
        return name

    def _estimators(self) -> list[OwnEstimator]:
        return [own for own in self.callbacks if isinstance(own, OwnEstimator)]

    def traced(self, raw: _engine.Table, table: "Table | None" = None) -> _engine.Table:
        """The engine's side of a table, or of the request's, from which estimators can be handed its own cells."""
        table = table or self._table
        return raw.traced(table._frame) if table and self._estimators() else raw

    def labels(self, classes: list[str]) -> list[Any]:
        """The target's classes as the caller has them."""
        assert self._table is not None
        if not classes or self._table._cells(self._target).labels is not None:
            return [self._table._labels.get(self._target, {}).get(level, level) for level in classes]
        # The engine took two numbers as classes.
        return [int(number) if number.is_integer() else number for number in map(float, classes)]

    def fits(self) -> list[dict[bytes, OwnFit]]:
        """For each estimator, the fits that the engine still holds."""
        return [dict(own.fits) for own in self._estimators()]

    def fitted(self, estimator: Any) -> Any:
        """The clone of it that was fitted to most rows, if the engine holds any."""
        fits = [fit for own in self._estimators() if own.estimator is estimator for fit in own.fits.values()]
        return max(fits, key=lambda fit: fit.rows).estimator if fits else None

    def adopt(self, fits: list[dict[bytes, OwnFit]]) -> None:
        for own, kept in zip(self._estimators(), fits, strict=True):
            own.fits.update(kept)


def _model_name(model: Any) -> str:
    """As it would be typed if that is short, and otherwise by its kind. A pipeline goes by its last step."""
    steps = getattr(model, "steps", None)
    last = steps[-1][1] if isinstance(steps, list) and steps else model
    typed = repr(last).removesuffix("()")
    name = typed if len(typed) <= _LONGEST_NAME and not typed.startswith("<") else type(last).__name__
    return name if last is model else f"{name} pipeline"
