"""Named columns, held by the engine."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgpack
import numpy as np

from . import _engine
from .cells import Cells, as_times
from .errors import Error, refusal
from .frames import Columns, Frame, source_of
from .protocols import TableLike
from .result_types import Description

if TYPE_CHECKING:
    import pandas


class Table:
    """A table in the engine's memory. Every call makes one of a frame; make it once to spare many calls that work.

    Text, booleans and categoricals are categories, and dates are days since 1970. A pandas index, unless it only numbers
    the rows, is seen as further columns.
    """

    def __init__(self, data: TableLike, *, categories: tuple[str, ...] = ()) -> None:
        """`categories` names columns whose numbers are only labels."""
        source = data._source if isinstance(data, Table) else source_of(data)
        self._recipe: tuple[Callable[..., Table], tuple[Any, ...]] = (_of_source, (source, categories))
        self._convert(source, categories)

    def _convert(self, source: Frame | Columns, categories: tuple[str, ...]) -> None:
        self.__dict__["_source"] = source
        # A column that the engine cannot hold stands in the way only of a call that uses it.
        self._unusable: dict[str, Error] = {}
        # By column and level, each category's values as the caller has them.
        self._labels: dict[str, dict[str, Any]] = {}
        columns = []
        for name in source.names:
            try:
                cells = source.cells(name, name in categories)
            except Error as error:
                self._unusable[name] = error
                continue
            levels = cells.levels
            columns.append((name, cells.values, levels, cells.is_date))
            if levels is not None:
                self._labels[name] = dict(zip(levels, cells.labels or [], strict=True))
        if not columns:
            raise next(
                iter(self._unusable.values()),
                refusal("no-columns", "table", "The table has no columns; give at least one."),
            )
        self._raw = _engine.Table(columns)

    @classmethod
    def _of_engine(cls, raw: _engine.Table, make: Callable[..., "Table"], *arguments: Any) -> "Table":
        """`make(*arguments)` gives it again, which is how it is pickled."""
        table = cls.__new__(cls)
        table._raw, table._recipe, table._unusable, table._labels = raw, (make, arguments), {}, {}
        return table

    def __reduce__(self) -> tuple[Callable[..., "Table"], tuple[Any, ...]]:
        return self._recipe

    @cached_property
    def _source(self) -> Frame | Columns:
        return Columns(self._arrays())

    @cached_property
    def _frame(self) -> Frame:
        """Whose rows the caller's code is handed."""
        return self._source.as_frame() if isinstance(self._source, Columns) else self._source

    @property
    def _given(self) -> Frame | Columns | None:
        """What it was made of, unless the engine made it."""
        return self.__dict__.get("_source")

    @property
    def _index_names(self) -> Sequence[str]:
        return self._given.index_names if self._given else ()

    def _declared_order(self, name: Any) -> list[Any]:
        """The levels that occur in an ordered category, and none for any other column."""
        source = self._given
        if not isinstance(source, Frame) or not isinstance(name, str) or name not in self._labels:
            return []
        return [label for label in source.declared_order(name) if label in self._labels[name].values()]

    def _cells(self, name: str) -> Cells:
        _, values, levels, is_date = self._raw.cells(name)
        return Cells(np.frombuffer(values), levels, is_date)

    def _array(self, name: str) -> Any:
        cells = self._cells(name)
        if cells.labels is not None:
            return np.array([*cells.labels, None], object)[
                np.nan_to_num(cells.values, nan=len(cells.labels)).astype(np.intp)
            ]
        return as_times(cells.values) if cells.is_date else cells.values.copy()

    def _arrays(self) -> dict[str, Any]:
        return {column.name: self._array(column.name) for column in self.describe().columns}

    def describe(self) -> Description:
        """Its number of rows, each column's type and gaps, and how a file was read."""
        return Description(msgpack.unpackb(self._raw.describe()))

    def column(self, name: str) -> list[Any]:
        """The cells as the engine holds them: numbers, or a category's levels. A gap is None."""
        cells = self._cells(name)
        return [
            None if value != value else cells.labels[int(value)] if cells.labels else value
            for value in cells.values.tolist()
        ]

    def lines(self) -> list[int]:
        """Each row's line in its file, from 1. Without a file, its position from 1."""
        return self._raw.lines()

    def to_pandas(self) -> "pandas.DataFrame":
        """The columns as the engine holds them."""
        import pandas

        return pandas.DataFrame(self._arrays()).infer_objects()

    def __repr__(self) -> str:
        description = self.describe()
        return f"<Table of {description.rows:,} rows: {', '.join(column.name for column in description.columns[:20])}>"


def _of_source(source: Frame | Columns, categories: tuple[str, ...]) -> Table:
    table = Table.__new__(Table)
    table._recipe = (_of_source, (source, categories))
    table._convert(source, categories)
    return table


def as_table(data: TableLike, categories: tuple[str, ...] = ()) -> Table:
    if isinstance(data, Table) and all(data._cells(name).labels is not None for name in categories):
        return data
    return Table(data, categories=categories)
