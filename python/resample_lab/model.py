"""A fitted model, and its predictions of new rows."""

from typing import TYPE_CHECKING, Any, Self

import msgpack

from . import _engine
from .errors import warn
from .protocols import TableLike
from .request import to_json
from .result_types import FitSummary, NewPredictions
from .running import Order
from .table import as_table

if TYPE_CHECKING:
    import pandas


class Predictions(NewPredictions):
    """What a model predicts. Its lists have an entry for each row, or else are empty."""

    _index: Any
    # Each class as the caller has it.
    _labels: list[Any]

    @property
    def labels(self) -> list[Any]:
        """Each row's class as the target has it, where `values` has its position in `classes`. Empty for numbers."""
        return [None if value != value else self._labels[int(value)] for value in self.values if self._labels]

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each new row, under its own index, with classes as the target has them."""
        import pandas

        labels = self._labels
        columns: dict[str, Any] = {"prediction": self.values}
        if labels:
            columns["prediction"] = self.labels
            for place, label in enumerate(labels):
                columns[f"probability of {label}"] = [shares and shares[place] for shares in self.probabilities]
        if self.sets:
            columns["set"] = [None if own is None else [labels[place] for place in own] for own in self.sets]
        if self.low:
            columns |= {"low": self.low, "high": self.high}
        return pandas.DataFrame({**columns, "note": self.notes}, index=self._index)


class FittedModel(FitSummary):
    """One model, fitted to all rows.

    A pickle of it holds its table. The caller's own estimators are kept as they were fitted, and ours are fitted again,
    from the same seed, when it first predicts.
    """

    _order: Order

    @classmethod
    def _of(cls, fitted: _engine.Model, order: Order) -> Self:
        model = cls(msgpack.unpackb(fitted.summary()), order.code.by_name)
        model.__dict__.update(_order=order, _engine_model=fitted)
        return model

    @property
    def _fitted(self) -> _engine.Model:
        if "_engine_model" not in self.__dict__:
            self._order.code.adopt(self.__dict__["_own_fits"])
            self.__dict__["_engine_model"] = self._order.run(None, lambda done, units: None)
        fitted: _engine.Model = self.__dict__["_engine_model"]
        return fitted

    @property
    def estimator(self) -> Any:
        """The caller's estimator, fitted to all rows. None if the model is one of ours."""
        model: Any = self.chosen.model if self.chosen else self.model
        return self._fitted and self._order.code.fitted(model.get("fit"))

    def _state(self) -> dict[str, Any]:
        state = super()._state()
        return {**state, "_own_fits": self._order.code.fits()} if state.pop("_engine_model", None) else state

    def predict(self, table: TableLike, *, level: float | None = None) -> Predictions:
        """Predicts new rows, whose columns and levels are matched by name.

        Parameters
        ----------
        level
            Asks for a prediction interval of this level or, from `fit_plan`, for a set of classes.
        """
        new, order = as_table(table), self._order
        for name in self.features:
            if name in new._unusable:
                raise new._unusable[name]
        raw = msgpack.unpackb(self._fitted.predict(order.code.traced(new._raw, new), to_json({"level": level})))
        if self.classes:
            # Positions, which a list can be indexed by.
            raw["values"] = [value if value != value else int(value) for value in raw["values"]]
        predictions = Predictions(raw)
        predictions.__dict__.update(_index=new._given and new._given.index, _labels=order.code.labels(self.classes))
        warn(raw["warnings"])
        return predictions
