"""The page's own JavaScript, which draws the figures and works the lessons out."""

import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import msgpack

from . import _engine


def static(name: str) -> str:
    return files(__package__).joinpath("static", name).read_text("utf-8")


@cache
def _script(name: str) -> _engine.Script:
    return _engine.Script(static(name))


def run_script(name: str, function: str, argument: Any, ask: Callable[[str], bytes] | None = None) -> Any:
    return json.loads(_script(name).call(function, msgpack.packb(argument), ask))
