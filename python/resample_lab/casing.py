"""The engine's names are in camel case, and Python's in snake case."""

import re
from functools import cache

from .names import CAMEL_CASE

_QUOTED_OR_NAME = re.compile(rf'"[^"]*"|\b({"|".join(CAMEL_CASE)})\b')


@cache
def snake(name: str) -> str:
    return re.sub("[A-Z]", lambda match: f"_{match[0].lower()}", name)


@cache
def camel(name: str) -> str:
    return re.sub("(?<=.)_([a-z])", lambda match: match[1].upper(), name)


def reworded(text: str) -> str:
    """A message or a path, with the names of fields as Python has them. What it quotes is the caller's, and stays."""
    return _QUOTED_OR_NAME.sub(lambda match: snake(match[1]) if match[1] else match[0], text)
