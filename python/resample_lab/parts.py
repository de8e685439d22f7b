"""Looks through a request, at any depth."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from .casing import snake

# No request is deeper, and one that holds itself is refused later.
_DEEPEST = 16


def leaves(part: Any, field: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Each value that is no dict or list, with the name of the field that holds it."""
    if not isinstance(part, Mapping | list | tuple):
        yield field, part
    elif depth < _DEEPEST:
        for key, own in part.items() if isinstance(part, Mapping) else ((field, own) for own in part):
            yield from leaves(own, snake(str(key)), depth + 1)


def texts_under(part: Any, *fields: str) -> set[str]:
    return {value for field, value in leaves(part) if field in fields and isinstance(value, str)}


def copied(part: Any) -> Any:
    """With dicts, lists and arrays of its own, so that the caller may go on changing theirs."""
    if isinstance(part, Mapping):
        return {key: copied(own) for key, own in part.items()}
    if isinstance(part, list):
        return [copied(own) for own in part]
    return part.copy() if isinstance(part, np.ndarray) else part
