"""A progress bar that shows only once a call has proved long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from .casing import snake

Listener: TypeAlias = Callable[[int, int], object]
Progress: TypeAlias = bool | Listener

_SECONDS_UNSEEN = 1.0


@contextmanager
def listening(progress: Progress, call: str) -> Iterator[Listener]:
    """Gives a function of the units done and their number, which is 0 until that is known."""
    started = time.monotonic()
    bar: Any = None

    def listen(done: int, units: int) -> None:
        nonlocal bar
        if callable(progress):
            progress(done, units)
        elif progress and time.monotonic() - started > _SECONDS_UNSEEN:
            if bar is None:
                from tqdm import tqdm

                # As text, since a widget would leave an error in a saved notebook. Jupyter paints stderr red.
                stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
                bar = tqdm(
                    desc=snake(call),
                    total=units or None,
                    initial=done,
                    leave=False,
                    unit="unit",
                    file=stream,
                    mininterval=0.5,
                )
            bar.total = units or None
            bar.update(done - bar.n)

    try:
        yield listen
    finally:
        if bar is not None:
            bar.close()
