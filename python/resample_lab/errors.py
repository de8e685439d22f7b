"""The engine's errors and warnings, as Python's own."""

import sys
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import FrameType
from typing import Any

import msgpack

from .casing import reworded


class _Diagnostic(Exception):
    def __init__(
        self, message: str, code: str = "", reason: str = "", path: str = "", values: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.reason = reason
        self.path = path
        self.values = dict(values or {})


class Error(_Diagnostic, ValueError):
    """A refused call. Read its fields in code, since the message may be reworded.

    Attributes
    ----------
    code
        The kind of failure: "invalid-request", "unknown-column", "unreadable" or "limit".
    reason
        The rule that was broken, such as "more-folds-than-rows".
    path
        The field at fault, such as "scheme.k"; empty if no one field is.
    values
        The numbers and names in the message.
    """


class ResampleWarning(_Diagnostic, UserWarning):
    """A cause for care in reading a result. It has an error's fields, and the `column` that it concerns, if one."""

    @property
    def column(self) -> str | None:
        return self.values.get("column")


def refusal(reason: str, path: str, message: str, **values: Any) -> Error:
    """One that the package makes itself."""
    return Error(message, "invalid-request", reason, path, values)


def _arguments(fields: Mapping[str, Any]) -> tuple[str, str, str, str, Any]:
    return reworded(fields["message"]), fields["code"], fields["reason"], reworded(fields["path"]), fields["values"]


def from_engine(packed: bytes) -> Error:
    return Error(*_arguments(msgpack.unpackb(packed)))


def caution(code: str, path: str, message: str, **values: Any) -> None:
    """A warning that the package makes itself."""
    warn([{"message": message, "code": code, "reason": code, "path": path, "values": values}])


def warn(found: Iterable[Mapping[str, Any]]) -> None:
    """Gives each of a result's warnings, at the line that called the package."""
    package = str(Path(__file__).parent)
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    for fields in found:
        warnings.warn(ResampleWarning(*_arguments(fields)), stacklevel=level)
