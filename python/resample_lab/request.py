"""A request in Python's terms as the engine's JSON, and the parts of requests in a result back again."""

import datetime as dt
import json
import math
import secrets
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from .casing import camel, snake
from .cells import cells_of, level_of
from .errors import refusal
from .names import KEYED_BY_CALLER

if TYPE_CHECKING:
    from .own.code import OwnCode

# A deeper request could overflow the engine's stack. One that holds itself ends here too.
_DEEPEST = 64
# For what scikit-learn would take there.
_REMEDIES = {
    "models": "put it in a list",
    "scheme": 'use a dict, such as {"method": "kfold", "k": 5}',
    "metric": 'use a name, such as "rmse" or "auc". For a function of your own, give estimate a statistic',
}


class _Unset:
    def __repr__(self) -> str:
        return "..."


# Stands for a field that is left out. None may say more: `groups=None` says that there are no groups.
UNSET: Any = _Unset()


class Fields(dict[str, Any]):
    """A dict whose keys can be read as attributes too. A result's plan and models are these, so they can be given back."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def seeded(request: dict[str, Any]) -> dict[str, Any]:
    """With a seed that R accepts too, so that a copy of the call, or a pickle of it, repeats it."""
    return request if request.get("seed") is not None else {**request, "seed": secrets.randbits(31)}


def to_json(request: Any, code: "OwnCode | None" = None) -> str:
    return json.dumps(_plain(request, "", code, 0))


def _plain(value: Any, path: str, code: "OwnCode | None", depth: int) -> Any:
    if isinstance(value, np.generic) and not isinstance(value, np.datetime64):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        raise refusal(
            "not-finite", path, f"{path or 'The request'} is {value}; use an ordinary finite number.", found=str(value)
        )
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if depth > _DEEPEST:
        raise refusal(
            "nested-too-deep", "", f"The request is nested more than {_DEEPEST} deep; flatten it.", limit=_DEEPEST
        )
    if code and (reference := code.refer_to(value, path)):
        return reference
    if isinstance(value, dt.date | np.datetime64):
        return cells_of(path, np.array([value], object)).values.item()
    if isinstance(value, Mapping):
        key_of = level_of if path.rpartition(".")[2] in KEYED_BY_CALLER else lambda key: camel(str(key))
        return {key_of(key): _plain(own, f"{path}.{key}".lstrip("."), code, depth + 1) for key, own in value.items()}
    if isinstance(value, list | tuple | range) or hasattr(value, "__array__") and hasattr(value, "__len__"):
        items = value if isinstance(value, list | tuple | range) else np.asarray(value)
        return [_plain(own, f"{path}[{place}]", code, depth + 1) for place, own in enumerate(items)]
    found = type(value).__name__
    remedy = _REMEDIES.get(path, "use plain data, such as a column's name or a list")
    raise refusal("not-plain-data", path, f"{path or 'The request'} is a {found}; {remedy}.", found=found)


def from_result(value: Any, code: Mapping[str, Any]) -> Any:
    """`code` has the caller's models, metrics and statistics, which a result shows by name."""
    if isinstance(value, list):
        return [from_result(own, code) for own in value]
    if not isinstance(value, dict):
        return value
    fields = Fields(
        {snake(key): own if key in KEYED_BY_CALLER else from_result(own, code) for key, own in value.items()}
    )
    for key in ("fit", "of") if fields.get("type") == "custom" else ("select_by",):
        if fields.get(key) in code:
            fields[key] = code[fields[key]]
    return fields
