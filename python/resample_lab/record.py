"""The parts of a result, as typed and read-only objects."""

from collections.abc import Callable, Mapping
from functools import cache
from types import UnionType
from typing import TYPE_CHECKING, Any, Union, get_args, get_origin, get_type_hints, is_typeddict

import cloudpickle
import msgpack

from .casing import camel, reworded
from .request import from_result

# Takes what the engine gave, and the caller's code by name.
Converter = Callable[[Any, Mapping[str, Any]], Any]

# Of a pickle.
VERSION = 1
_LONGEST_REPR = 6


class Record:
    """A result, or a part of one. Its fields are made as they are first read, since most of a large one never are."""

    def __init__(self, raw: dict[str, Any], code: Mapping[str, Any] | None = None) -> None:
        self.__dict__.update(_raw=raw, _code=code or {})

    _raw: dict[str, Any]
    _code: Mapping[str, Any]

    # Hidden from type checkers, which would otherwise allow any name.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            convert = _converters(type(self)).get(name)
            if convert is None:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}", name=name, obj=self)
            value = self._raw.get(camel(name))
            if name in ("message", "path"):
                value = reworded(value)
            return self.__dict__.setdefault(name, None if value is None else convert(value, self._code))

        def __setattr__(self, name, value):
            raise AttributeError(f"{type(self).__name__} is read-only")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._names()]

    def _names(self) -> list[str]:
        kind: type = type(self)
        return list(_converters(kind))

    def _fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._names()}

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain dicts and lists."""
        return {name: _plain(value) for name, value in self._fields().items()}

    def __eq__(self, other: object) -> bool:
        # As bytes, in which NaN equals itself.
        return type(other) is type(self) and bool(msgpack.packb(other._raw) == msgpack.packb(self._raw))

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({', '.join(f'{name}={_brief(value)}' for name, value in self._fields().items())})"
        )

    def _state(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name.startswith("_")}

    def __getstate__(self) -> tuple[int, bytes]:
        # It may hold a lambda of the caller's, which pickle itself refuses.
        return VERSION, cloudpickle.dumps(self._state())

    def __setstate__(self, state: tuple[int, bytes]) -> None:
        version, packed = state
        if version > VERSION:
            raise ValueError(f"This pickle has version {version}; load it with a newer resample-lab.")
        self.__dict__.update(cloudpickle.loads(packed))


def _brief(value: Any) -> str:
    return f"<{len(value):,} values>" if isinstance(value, list) and len(value) > _LONGEST_REPR else repr(value)


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, dict):
        return {key: _plain(own) for key, own in value.items()}
    return [_plain(own) for own in value] if isinstance(value, list) else value


@cache
def _converters(kind: type) -> dict[str, Converter]:
    return {name: _converter(hint) for name, hint in get_type_hints(kind).items() if not name.startswith("_")}


def _as_it_is(value: Any, _: Mapping[str, Any]) -> Any:
    return value


def _converter(hint: Any) -> Converter:
    origin, parts = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        return from_result
    if origin in (Union, UnionType):
        first = _converter(parts[0])
        return first if first is _as_it_is else lambda value, code: None if value is None else first(value, code)
    if origin in (list, dict):
        each = _converter(parts[-1])
        if each is _as_it_is:
            return each
        if origin is dict:
            return lambda value, code: {key: each(own, code) for key, own in value.items()}
        return lambda value, code: [each(own, code) for own in value]
    if hint is int:
        return lambda value, _: int(value)
    return hint if isinstance(hint, type) and issubclass(hint, Record) else _as_it_is
