"""A function of a frame as a statistic."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..cells import Floats
from ..errors import refusal
from ..frames import Frame
from .rows import row_numbers
from .samples import resample, shuffled


class OwnStatistic:
    """It is handed each sample as the frame's own rows, and gives a number, a list, a dict or a Series."""

    role = "statistic"

    def __init__(self, name: str, function: Callable[[Any], Any], frame: Frame) -> None:
        self.name, self._function, self._frame = name, function, frame
        # Learnt from all the rows. A sample that lacks a level may give fewer, or give them in another order.
        self._keys: list[Any] | None = None
        # The column of subjects, if they are resampled whole.
        self.groups: str | None = None

    def terms(self, rows: bytes) -> list[str] | None:
        value = self._function(self._frame.take(row_numbers(rows)).to_native())
        if hasattr(value, "keys"):
            self._keys = list(value.keys())
            return [str(key) for key in self._keys]
        count = len(self._numbers(value))
        return [f"term {place + 1}" for place in range(count)] if count > 1 else None

    def values(self, rows: bytes) -> Floats:
        return self._numbers(self._function(resample(self._frame, row_numbers(rows), self.groups)))

    def shuffled(self, rows: bytes, column: str, donors: bytes) -> Floats:
        return self._numbers(self._function(shuffled(self._frame, row_numbers(rows), column, row_numbers(donors))))

    def _numbers(self, value: Any) -> Floats:
        terms = value if self._keys is None else [value.get(key, np.nan) for key in self._keys]
        numbers = np.asarray(terms).ravel()
        if numbers.dtype.kind not in "fiub" or len(numbers) == 0:
            message = f"statistic returned {value!r:.60}; return a number or several, with NaN where one is undefined."
            raise refusal("statistic-not-a-number", "statistic", message, found=type(value).__name__)
        return numbers.astype(np.float64)
