"""What every call does: converts its arguments, runs the engine, and gives the result with its warnings."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

import msgpack

from . import _engine
from .adapting import adapted
from .errors import warn
from .model import FittedModel
from .progress import listening
from .protocols import TableLike
from .record import Record
from .request import UNSET, seeded
from .running import Order
from .table import Table

R = TypeVar("R", bound=Record)

_NOT_FIELDS = ("table", "request", "plan", "values", "n_jobs", "progress")


def call(name: str, kind: type[R], data: TableLike, whole: Any, arguments: Mapping[str, Any]) -> R:
    """`whole` is the request, as far as it did not come by keyword. `arguments` are all that the function was given."""
    request = whole
    if whole is None or isinstance(whole, Mapping):
        request = {
            **(whole or {}),
            **{key: value for key, value in arguments.items() if key not in _NOT_FIELDS and value is not UNSET},
        }
    table: Table | None = None
    if "table" in arguments:
        table, request = adapted(name, data, request)
    if "n_jobs" in arguments:
        request = seeded(request)
    order = Order(name, table, request)
    with listening(arguments.get("progress", False), name) as listener:
        answer = order.run(arguments.get("n_jobs"), listener)
    if isinstance(answer, _engine.Model):
        result = cast(R, FittedModel._of(answer, order))
    else:
        result = kind(msgpack.unpackb(answer), order.code.by_name)
    warn(result._raw.get("warnings", []))
    return result
