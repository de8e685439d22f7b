"""What the package takes from other libraries."""

from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias

# A pandas, Polars or Arrow frame, a dict of columns, a list of rows as dicts, or a `Table`.
TableLike: TypeAlias = Any


class Estimates(Protocol):
    """A scikit-learn estimator or pipeline, or any model that follows its protocol."""

    def fit(self, X: Any, y: Any, /) -> Any: ...


def is_estimator(value: Any) -> bool:
    return callable(getattr(value, "fit", None)) and not isinstance(value, Mapping)
