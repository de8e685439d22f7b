"""Dates that are still text, as `pandas.read_csv` leaves them. Taken as labels, they would hide a series' order."""

import csv
import io
import json
import re

import msgpack
import numpy as np
from numpy.typing import NDArray

from . import _engine
from .errors import Error, caution

# Spares the reader most other text: a date has a year, or three numbers.
_MAY_BE_A_DATE = re.compile(r"\d{4}\D|\D\d{4}|\d\D\w+\D\d")
_ONE_COLUMN = json.dumps({"delimiter": ",", "header": True, "skipTop": 0, "skipBottom": 0})


def written_dates(name: str, texts: list[str]) -> NDArray[np.float64] | None:
    """Their days since 1970, if the engine's reader takes every one for a date and has no doubt of it."""
    if not all(len(text) < 40 and _MAY_BE_A_DATE.search(text) for text in texts):
        return None
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(zip(["text", *texts]))
    try:
        table = _engine.Table.read(file.getvalue(), _ONE_COLUMN, None)
    except Error:
        return None
    _, cells, _, is_date = table.cells("text")
    days = np.frombuffer(cells)
    doubts = [own["code"] for own in msgpack.unpackb(table.describe())["warnings"]]
    if is_date and not doubts and len(days) == len(texts) and not np.isnan(days).any():
        return days
    if is_date or any("date" in code for code in doubts):
        message = f'"{name}" seems to hold dates, but was taken as text, since their form is unclear. Convert it, as with pandas.to_datetime.'
        caution("dates-as-text", "table", message, column=name)
    return None
