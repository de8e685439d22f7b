"""The caller's table in its own library: its columns for the engine, and its own rows for the caller's code."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.exceptions import DuplicateError
from numpy.typing import NDArray

from .cells import LARGEST_EXACT, Cells, cells_of
from .errors import refusal


class Frame:
    """A pandas, Polars or Arrow frame. Later changes to the caller's do not reach it."""

    def __init__(self, native: Any) -> None:
        self.index = native.index if nw.dependencies.is_pandas_like_dataframe(native) else None
        # By the name that the engine knows it by, each column's own.
        self.names: dict[str, Any] = {}
        try:
            self.frame = nw.from_native(native, eager_only=True).clone()
        except DuplicateError as error:
            raise refusal(
                "repeated-column", "table", f"Columns of the table share a name; rename them. {error}"
            ) from None
        self.own_columns = self.frame.columns
        self.index_places: dict[str, int] = {}
        levels = self._index_levels()
        self.index_names = list(levels)
        if levels:
            self.frame = nw.from_native(self.frame.to_native().assign(**levels), eager_only=True)
        self.names = {str(name): name for name in self.frame.columns}

    def _index_levels(self) -> dict[str, Any]:
        """Subjects and times often stand in the index, where the engine must see them. Bare row numbers say nothing."""
        index, levels = self.index, {}
        for place in range(0 if index is None else index.nlevels):
            assert index is not None
            level = index.get_level_values(place)
            name = str(level.name) if level.name is not None else "index" if index.nlevels == 1 else f"level_{place}"
            is_bare = level.name is None and index.nlevels == 1 and level.dtype.kind in "iu"
            if not is_bare and name not in map(str, self.own_columns):
                levels[name], self.index_places[name] = level.array, place
        return levels

    def cells(self, name: str, is_category: bool = False) -> Cells:
        series = self.frame.get_column(self.names[name])
        is_category = is_category or series.dtype in (nw.Categorical, nw.Enum)
        if not is_category and (series.dtype.is_numeric() or series.dtype in (nw.Datetime, nw.Duration)):
            cells = cells_of(name, series.to_numpy())
            # Whole numbers with gaps come as floats, which may have lost digits.
            if not series.dtype.is_integer() or not (np.abs(cells.values) >= LARGEST_EXACT).any():
                return cells
        return cells_of(name, _objects(series.to_list()), is_category)

    def declared_order(self, name: str) -> list[Any]:
        series = self.frame.get_column(self.names[name])
        if self.index is not None and series.dtype in (nw.Categorical, nw.Enum):
            native = series.to_native()
            return list(native.cat.categories) if native.cat.ordered else []
        return list(series.dtype.categories) if isinstance(series.dtype, nw.Enum) else []

    def take(self, rows: NDArray[Any], names: Sequence[str] | None = None) -> nw.DataFrame[Any]:
        columns = self.own_columns if names is None else [self.names[name] for name in names]
        whole = self.frame if columns == self.frame.columns else self._selection(tuple(columns))
        return whole[rows]

    def _selection(self, columns: tuple[Any, ...]) -> nw.DataFrame[Any]:
        if columns not in self._selections:
            self._selections[columns] = self.frame[:, [self.frame.columns.index(name) for name in columns]]
        return self._selections[columns]

    @cached_property
    def _selections(self) -> dict[tuple[Any, ...], nw.DataFrame[Any]]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return {"native": self.take(np.arange(len(self.frame))).to_native()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Frame.__init__(self, state["native"])


class Columns:
    """A dict of columns, which needs no library of frames until the caller's code does."""

    index = None
    index_names: Sequence[str] = ()

    def __init__(self, columns: Mapping[Any, Any]) -> None:
        self.columns = {str(name): _array(values) for name, values in columns.items()}
        self.names = {name: name for name in self.columns}
        series = {
            str(name): nw.from_native(values, series_only=True, pass_through=True) for name, values in columns.items()
        }
        self.categories = [
            name
            for name, own in series.items()
            if isinstance(own, nw.Series) and own.dtype in (nw.Categorical, nw.Enum)
        ]

    def cells(self, name: str, is_category: bool = False) -> Cells:
        return cells_of(name, self.columns[name], is_category or name in self.categories)

    def as_frame(self) -> Frame:
        import pandas

        return Frame(pandas.DataFrame(self.columns).infer_objects().astype(dict.fromkeys(self.categories, "category")))


def _objects(values: Sequence[Any]) -> NDArray[Any]:
    return np.fromiter(values, object, len(values))


def _array(values: Any) -> NDArray[Any]:
    # NumPy would turn a list of numbers and text into text alone.
    if isinstance(values, list | tuple):
        return _objects(values)
    if isinstance(values, np.ma.MaskedArray):
        return _objects(values.tolist())
    return np.array(values)


def source_of(data: Any) -> Frame | Columns:
    if isinstance(data, Mapping):
        return Columns(data)
    if isinstance(data, list) and all(isinstance(row, Mapping) for row in data):
        names = dict.fromkeys(name for row in data for name in row)
        return Columns({name: [row.get(name) for row in data] for name in names})
    if nw.dependencies.is_into_dataframe(data):
        return Frame(data)
    if hasattr(data, "__arrow_c_stream__") and not nw.dependencies.is_into_series(data):
        return Frame(nw.from_arrow(data, backend="pyarrow").to_native())
    remedy = (
        "call its collect() first"
        if hasattr(data, "collect")
        else "use a pandas, Polars or Arrow frame, or a dict of columns"
    )
    raise refusal(
        "not-table-data", "table", f"The table is a {type(data).__name__}; {remedy}.", found=type(data).__name__
    )
