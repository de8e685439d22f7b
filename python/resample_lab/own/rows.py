"""The caller's own rows, from the engine's account of where each feature's cells came from."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray

from ..cells import as_times
from ..frames import Frame

# Features that are the same rows of one frame, with that frame and those rows; or one feature that the engine made, such
# as a lag, with its values.
Block = tuple[list[str], Frame | None, bytes]


def row_numbers(packed: bytes) -> NDArray[np.intp]:
    return np.frombuffer(packed, np.uint32).astype(np.intp)


def assembled(blocks: list[Block], known: Frame) -> Any:
    """A frame in the library of the `known` one, which the model was fitted on."""
    traced = [(names, frame, rows) for names, frame, rows in blocks if frame]
    if len(blocks) == len(traced) == 1:
        names, frame, rows = traced[0]
        return frame.take(row_numbers(rows), names).to_native()
    backend = traced[0][1].frame.implementation if traced else known.frame.implementation
    columns: list[Any] = []
    for names, source, packed in blocks:
        if source:
            columns += source.take(row_numbers(packed), names).iter_columns()
        else:
            values = np.frombuffer(packed).copy()
            is_date = names[0] in known.names and known.frame.schema[known.names[names[0]]] in (nw.Datetime, nw.Date)
            columns.append(
                nw.new_series(
                    known.names.get(names[0], names[0]), as_times(values) if is_date else values, backend=backend
                )
            )
    # Only one feature is ever shuffled, so the widest block has the rows' own index.
    widest = max(traced, key=lambda block: len(block[0]), default=None)
    base = widest[1].take(row_numbers(widest[2]), widest[0]) if widest else columns[0].to_frame()
    whole = base.with_columns(column for column in columns if column.name not in base.columns)
    return whole[:, [whole.columns.index(column.name) for column in columns]].to_native()
