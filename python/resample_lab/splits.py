"""Splits one at a time, and as scikit-learn's `cv=`."""

import warnings
from collections.abc import Iterator, Mapping
from typing import Any, Unpack

import msgpack
import numpy as np
from numpy.typing import NDArray

from . import _engine
from .adapting import adapted
from .errors import refusal, warn
from .frames import Frame, source_of
from .own.rows import row_numbers
from .protocols import TableLike
from .request import seeded, to_json
from .request_types import Rng, Scheme, SplitRequest
from .table import Table

Split = tuple[NDArray[np.intp], NDArray[np.intp]]

# A scheme's options that name a column.
_ROLES = ("groups", "strata", "time", "column")


def _open(data: TableLike, request: Mapping[str, Any]) -> _engine.Splits:
    table, fields = adapted("split", data, dict(request))
    return _engine.Splits(table._raw, to_json(fields))


def _each(splits: _engine.Splits) -> Iterator[Split]:
    warn(msgpack.unpackb(splits.usage())["warnings"])
    return ((row_numbers(train), row_numbers(test)) for train, test in iter(splits.take, None))


def each_split(table: TableLike, **request: Unpack[SplitRequest]) -> Iterator[Split]:
    """Gives the training and the test rows of each split of `split` in turn, so that no more than one is held."""
    return _each(_open(table, request))


class Splitter:
    """Any scheme as scikit-learn's `cv=`, with the splits that our own calls make from the same seed.

    A column that the scheme names is taken from `X`. If `X` lacks it, the scheme's `strata` are `y`, and its `groups`,
    `time` or `column` is the `groups` that scikit-learn passes on. Those are kept whole even if the scheme names none.
    """

    def __init__(self, scheme: Scheme, seed: int | None = None, rng: Rng = "default") -> None:
        self.scheme, self.rng = scheme, rng
        # Drawn now, since a search expects the same splits each time that it asks.
        self.seed: int = seeded({"seed": seed})["seed"]

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """Gives each split's training and test rows, as positions."""
        return _each(self._open(X, y, groups))

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Leave-one-out and folds from a column need `X`."""
        scheme: Mapping[str, Any] = self.scheme
        if X is not None:
            return self._open(X, y, groups).remaining
        if scheme["method"] in ("loo", "custom") and "splits" not in scheme:
            raise refusal("missing-table", "X", "This scheme's number of splits depends on the rows; give X.")
        return int(len(scheme["splits"]) if "splits" in scheme else scheme.get("k", 1) * scheme.get("repeats", 1))

    def get_metadata_routing(self) -> Any:
        """Asks scikit-learn for `groups`, where it routes metadata."""
        from sklearn.model_selection import GroupKFold

        return GroupKFold().get_metadata_routing()

    def _open(self, X: Any, y: Any, groups: Any) -> _engine.Splits:
        scheme: dict[str, Any] = dict(self.scheme)
        if groups is not None and not any(scheme.get(role) for role in ("groups", "time", "column")):
            if scheme.get("method") in ("rollingOrigin", "custom") or "groups" in scheme:
                warnings.warn(f"The groups are ignored by {self!r}.", UserWarning, stacklevel=3)
            else:
                scheme["groups"] = "\0groups"
        frame = source_of(X) if hasattr(X, "columns") else None
        columns: dict[str, Any] = {"\0rows": np.zeros(X.shape[0] if hasattr(X, "shape") else len(X))}
        categories = []
        for role, name in ((role, scheme[role]) for role in _ROLES if scheme.get(role)):
            passed = y if role == "strata" else groups
            if isinstance(frame, Frame) and name in frame.names:
                columns[name] = frame.frame.get_column(frame.names[name]).to_native()
            elif passed is not None:
                columns[name] = passed
                # scikit-learn's classes are most often whole numbers.
                categories += (
                    [name]
                    if role == "strata" and np.asarray(passed).dtype.kind in "iu" and len(np.unique(passed)) <= 20
                    else []
                )
            else:
                message = f'scheme.{role} is "{name}", which X lacks; add that column, or pass {"y" if role == "strata" else "groups"}.'
                raise refusal("unknown-column", f"scheme.{role}", message, column=name)
        return _open(
            Table(columns, categories=tuple(categories)), {"scheme": scheme, "seed": self.seed, "rng": self.rng}
        )

    def __repr__(self) -> str:
        return f"Splitter({self.scheme!r}, seed={self.seed})"
