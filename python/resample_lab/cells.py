"""One column of any library, as the numbers and levels that the engine takes."""

import datetime as dt
import math
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import refusal
from .written_dates import written_dates

Floats = NDArray[np.float64]

# Beyond this a float would merge neighbouring identifiers, and with them two groups.
LARGEST_EXACT = 2**53
_MICROSECONDS_PER_DAY = 86_400e6


@dataclass(frozen=True)
class Cells:
    # Numbers, days since 1970, or positions among the `labels`. NaN is a gap.
    values: Floats
    # A category's values, as the caller has them.
    labels: list[Any] | None = None
    is_date: bool = False

    @property
    def levels(self) -> list[str] | None:
        return None if self.labels is None else [level_of(label) for label in self.labels]


def level_of(label: Any) -> str:
    """The engine's name for a category's value, which is the one that JavaScript would give it."""
    if isinstance(label, bool | np.bool_):
        return "true" if label else "false"
    return str(int(label)) if isinstance(label, float | np.floating) and label.is_integer() else str(label)


def cells_of(name: str, values: NDArray[Any], is_category: bool = False) -> Cells:
    if values.ndim != 1:
        raise refusal(
            "column-not-a-list",
            "table",
            f'Column "{name}" is not a list of values; give one for each row.',
            column=name,
        )
    kind = values.dtype.kind
    if kind in "Mm" and not is_category:
        return Cells(_days(values), is_date=kind == "M")
    if kind in "fiu" and not is_category and (kind == "f" or _are_exact(values)):
        return _finite(name, Cells(values.astype(np.float64)))
    return _finite(name, _of_objects(name, values.tolist(), is_category))


def _are_exact(numbers: NDArray[Any]) -> bool:
    return len(numbers) == 0 or bool(-LARGEST_EXACT < numbers.min() and numbers.max() < LARGEST_EXACT)


def _days(times: NDArray[Any]) -> Floats:
    ticks = times.astype(f"{times.dtype.kind}8[us]").astype(np.int64)
    return np.where(np.isnat(times), np.nan, ticks / _MICROSECONDS_PER_DAY)


def as_times(days: Floats) -> NDArray[Any]:
    ticks = np.round(np.nan_to_num(days) * _MICROSECONDS_PER_DAY / 1000).astype("M8[ms]")
    return np.where(np.isnan(days), np.datetime64("NaT"), ticks).astype("M8[us]")


def _finite(name: str, cells: Cells) -> Cells:
    for row in np.flatnonzero(np.isinf(cells.values))[:1].tolist():
        raise refusal(
            "infinite-cell",
            "table",
            f'Column "{name}" is infinite in row {row}; make that cell missing.',
            column=name,
            row=row,
        )
    return cells


def _is_gap(value: Any) -> bool:
    # pandas' NA is neither equal nor unequal to itself.
    return value is None or (value != value) is not False and (value != value) is not np.False_


def _kind_of(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "truth"
    if isinstance(value, dt.timedelta | np.timedelta64):
        return "duration"
    if isinstance(value, Real | Decimal):
        return "number"
    # A pandas Period has a start.
    if isinstance(value, dt.date | np.datetime64) or hasattr(value, "start_time"):
        return "date"
    return "text" if isinstance(value, str) else type(value).__name__


def _instant(value: Any) -> Any:
    value = getattr(value, "start_time", value)
    return value.astimezone(dt.UTC).replace(tzinfo=None) if getattr(value, "tzinfo", None) else value


def _of_objects(name: str, values: list[Any], is_category: bool) -> Cells:
    """Looks at each distinct value once."""
    try:
        distinct = [value for value in dict.fromkeys(values) if not _is_gap(value)]
    except TypeError:
        message = f'Column "{name}" holds lists or other containers; give one number, text or date for each row.'
        raise refusal("mixed-cells", "table", message, column=name) from None
    places = {value: float(place) for place, value in enumerate(distinct)}
    codes = np.fromiter((places.get(value, math.nan) for value in values), np.float64, len(values))
    kinds = {_kind_of(value): value for value in reversed(distinct)}
    if len(kinds) > 1 and not is_category:
        examples = " and ".join(repr(value)[:40] for value in list(kinds.values())[:2])
        message = (
            f'Column "{name}" holds both {examples}; use numbers only, text only or dates only, with None for missing.'
        )
        raise refusal("mixed-cells", "table", message, column=name)
    kind = next(iter(kinds), "number")
    are_codes = kind == "number" and any(
        isinstance(own, Integral) and abs(int(own)) >= LARGEST_EXACT for own in distinct
    )
    written = written_dates(name, distinct) if kind == "text" and not is_category else None
    if written is not None:
        kind, numbers = "date", written
    elif is_category or are_codes or kind not in ("number", "date", "duration"):
        return Cells(codes, distinct)
    elif kind == "number":
        numbers = np.array(distinct, np.float64)
    else:
        numbers = _days(np.array([_instant(value) for value in distinct], "M8[us]" if kind == "date" else "m8[us]"))
    return Cells(
        np.append(numbers, np.nan)[np.nan_to_num(codes, nan=len(distinct)).astype(np.intp)], is_date=kind == "date"
    )
