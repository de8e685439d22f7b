"""A lesson's or the workbench's numbers and figures, worked out here with no browser."""

import csv
import io
import json
import re
from typing import Any

import msgpack
import numpy as np

from . import _engine
from .errors import Error, refusal
from .scripts import run_script
from .table import Table

_LIKE_A_GAP = re.compile(r"\?|#.{1,6}|<NA>|n/?a|nan|null", re.IGNORECASE)


def as_file(table: Table) -> dict[str, Any]:
    """As the page takes a table, with options that leave its reader nothing to guess."""
    columns = table.describe().columns
    cells = []
    for column in columns:
        if column.date:
            cells.append(
                [text.replace("NaT", "") for text in np.datetime_as_string(table._array(column.name), "auto").tolist()]
            )
        else:
            cells.append(
                [int(own) if isinstance(own, float) and own.is_integer() else own for own in table.column(column.name)]
            )
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([[column.name for column in columns], *zip(*cells, strict=True)])
    categories = [column.name for column in columns if column.type == "category"]
    levels = {level for name in categories for level in table._cells(name).levels or [] if _LIKE_A_GAP.fullmatch(level)}
    options = {"delimiter": ",", "decimal": "point", "header": True, "skipTop": 0, "skipBottom": 0}
    options |= {"types": dict.fromkeys(categories, "category"), "notMissing": sorted(levels)}
    return {"name": "Your table", "content": text.getvalue(), "options": options}


def settle(lesson: str, given: dict[str, Any]) -> dict[str, Any]:
    """The lesson's whole `settings`, and apart from them the `attributes` that say how to show it."""
    return _unless_faulty(run_script("lab.js", "settle", {"lesson": lesson, "given": given}))


def look(lesson: str, settings: dict[str, Any], file: dict[str, Any] | None) -> dict[str, Any]:
    """The `result` at these settings, and its figures in `html`."""
    return _unless_faulty(
        run_script("lab.js", "look", {"lesson": lesson, "settings": settings, "file": file}, _Answering().answer)
    )


def _unless_faulty(reply: dict[str, Any]) -> dict[str, Any]:
    if reply.get("fault"):
        raise refusal("unsuitable-settings", "", reply["fault"])
    return reply


class _Answering:
    """Stands in for the page's workers."""

    def __init__(self) -> None:
        self._tables: dict[str | None, _engine.Table] = {None: _engine.Table.empty()}

    def answer(self, question: str) -> bytes:
        try:
            reply = {"result": self._result(**json.loads(question))}
        except Error as error:
            reply = {"error": vars(error)}
        packed: bytes = msgpack.packb(reply)
        return packed

    def _result(self, call: str, request: Any, key: str | None = None, recipe: Any = None) -> Any:
        if key not in self._tables:
            self._tables[key] = _table_of(recipe)
        raw = self._tables[key]
        if call == "lines":
            return raw.lines()
        if call == "columns":
            return {name: Table._of_engine(raw, Table).column(name)[: request.get("most")] for name in request["names"]}
        answer = (
            raw.describe()
            if call == "describe"
            else _engine.run(call, raw, json.dumps(request), 0, lambda done, units: None)
        )
        return msgpack.unpackb(answer.summary() if isinstance(answer, _engine.Model) else answer)


def _table_of(recipe: dict[str, Any]) -> _engine.Table:
    if "population" in recipe:
        return _engine.Table.simulate(json.dumps(recipe))
    if "n" in recipe:
        return _engine.Table.simulate_formulas(json.dumps(recipe))
    if "columns" in recipe:
        return Table(recipe["columns"])._raw
    table = _engine.Table.read(recipe["content"], json.dumps(recipe["options"]), None)
    table = table.with_formulas(recipe.get("formulas", []))
    return table.for_plan(json.dumps(recipe["plan"]), []) if recipe.get("plan") else table
