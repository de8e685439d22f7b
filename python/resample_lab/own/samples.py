"""A resample as a frame on which pandas' habits give the right number."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray

from ..frames import Frame

Rows = NDArray[np.intp]


def resample(frame: Frame, rows: Rows, groups: str | None) -> Any:
    """A copy of a row gets its own label in the index, and a copy of a subject its own name in `groups`.

    Otherwise aligning two columns would multiply the copies, and `groupby` would merge a subject that was drawn twice.
    """
    sample, copies = frame.take(rows), _copy_numbers(rows)
    if not copies.any():
        return sample.to_native()
    if groups:
        sample = _replaced(frame, sample, groups, _told_apart(_column(frame, groups, rows), copies))
    native = sample.to_native()
    if frame.index is None or native.index.is_unique:
        return native
    if not frame.index_names:
        return native.reset_index(drop=True)
    if not frame.index.is_unique:
        return native
    name = frame.index_names[-1]
    return _replaced(frame, sample, name, _told_apart(_column(frame, name, rows), copies)).to_native()


def shuffled(frame: Frame, rows: Rows, column: str, donors: Rows) -> Any:
    return _replaced(frame, frame.take(rows), column, _column(frame, column, donors)).to_native()


def _column(frame: Frame, name: str, rows: Rows) -> nw.Series[Any]:
    column: nw.Series[Any] = frame.frame.get_column(frame.names[name])
    return column[rows]


def _replaced(frame: Frame, sample: nw.DataFrame[Any], name: str, cells: nw.Series[Any]) -> nw.DataFrame[Any]:
    if name not in frame.index_names:
        return sample.with_columns(cells)
    import pandas

    native = sample.to_native()
    levels = [native.index.get_level_values(place) for place in range(native.index.nlevels)]
    place = frame.index_places[name]
    levels[place] = pandas.Index(cells.to_native().array, name=levels[place].name)
    index = pandas.MultiIndex.from_arrays(levels) if len(levels) > 1 else levels[0]
    relabelled: nw.DataFrame[Any] = nw.from_native(native.set_axis(index), eager_only=True)
    return relabelled


def _copy_numbers(rows: Rows) -> Rows:
    """0 for a row's first place in the sample, 1 for its second, and so on."""
    order = np.argsort(rows, kind="stable")
    copies = np.empty_like(rows)
    copies[order] = np.arange(len(rows)) - np.searchsorted(rows[order], rows[order])
    return copies


def _told_apart(labels: nw.Series[Any], copies: Rows) -> nw.Series[Any]:
    """A number or a time moves by the least that shows, since it may also be a measurement. Text gains primes."""

    def series(values: Any) -> nw.Series[Any]:
        return nw.new_series(labels.name, values, backend=labels.implementation)

    if labels.dtype.is_numeric():
        numbers = labels.to_numpy().astype(np.float64)
        return series(numbers + copies * np.spacing(np.maximum(1, abs(numbers))))
    if labels.dtype == nw.Datetime:
        return labels.cast(nw.Datetime("us", getattr(labels.dtype, "time_zone", None))) + series(
            copies.astype("m8[us]")
        )
    return series([str(label) + "\u2032" * copy for label, copy in zip(labels.to_list(), copies.tolist(), strict=True)])
