"""Predictions that `score` is given as arrays."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .errors import refusal
from .table import Table


def with_predictions(table: Table, request: dict[str, Any]) -> tuple[Table, dict[str, Any]]:
    """Predictions may come as arrays, in place of the names of columns."""
    columns = table._arrays()
    count, index = len(columns), table._given.index if table._given else None

    def named(wanted: str, values: Any) -> Any:
        if values is None or isinstance(values, str):
            return values
        own_index = getattr(values, "index", None)
        if index is not None and hasattr(own_index, "equals") and not index.equals(own_index):
            raise refusal(
                "other-index",
                "predictions",
                "The predictions have another index than the table; reindex them, or give their to_numpy().",
            )
        name = next(
            name for name in (wanted + "'" * primes for primes in range(len(columns) + 1)) if name not in columns
        )
        # A network gives a table of one column.
        columns[name] = np.ravel(values) if getattr(values, "shape", ())[1:] == (1,) else values
        return name

    request = {**request, "predictions": named("prediction", request.get("predictions"))}
    if "probabilities" in request:
        if not isinstance(request["probabilities"], Mapping):
            raise refusal(
                "wrong-type",
                "probabilities",
                'probabilities must say whose they are: give a dict by class, such as {"yes": shares}.',
            )
        request["probabilities"] = {
            label: named(f"probability of {label}", own) for label, own in request["probabilities"].items()
        }
    return (Table(columns) if len(columns) > count else table), request
