"""The calls that give a table."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

from . import _engine
from .adapting import adapted
from .errors import Error, warn
from .model import FittedModel
from .own.code import OwnCode
from .protocols import TableLike
from .request import seeded, to_json
from .request_types import ReadOptions, SimulateFormulasRequest, SimulateRequest
from .table import Table


def read_table(
    source: str | os.PathLike[str] | bytes,
    *,
    encoding: str = "utf-8-sig",
    like: Table | FittedModel | None = None,
    **options: Unpack[ReadOptions],
) -> Table:
    """Reads CSV, TSV or aligned text as the workbench does: past titles, notes, units and totals.

    Parameters
    ----------
    source
        A path, a file's bytes, or its text, which is any string that has a line break.
    like
        A table or a model. The file is read as that one's was.
    """
    if not isinstance(source, bytes) and not (isinstance(source, str) and "\n" in source):
        source = Path(source).read_bytes()
    try:
        text = source if isinstance(source, str) else source.decode(encoding)
    except UnicodeDecodeError:
        message = f'The file is not {encoding.removesuffix("-sig")} text; give its encoding, such as "cp1252" or "utf-16". Read a workbook with pandas.'
        raise Error(message, "unreadable", "invalid-text", "encoding", {"encoding": encoding}) from None
    table = _read(text, to_json(options), like)
    warn(table.describe()._raw["warnings"])
    return table


def _read(text: str, options: str, like: Table | FittedModel | None) -> Table:
    model = like._fitted.table() if isinstance(like, FittedModel) else like._raw if like else None
    return Table._of_engine(_engine.Table.read(text, options, model), _read, text, options, like)


def simulate(**request: Unpack[SimulateRequest]) -> Table:
    """Draws a table from a known population."""
    return _simulate(to_json(seeded(dict(request))))


def _simulate(request: str) -> Table:
    return Table._of_engine(_engine.Table.simulate(request), _simulate, request)


def simulate_formulas(**request: Unpack[SimulateFormulasRequest]) -> Table:
    """Draws a table from formulas, such as "y = x - 2x^2 + noise"."""
    return _simulate_formulas(to_json(seeded(dict(request))))


def _simulate_formulas(request: str) -> Table:
    return Table._of_engine(_engine.Table.simulate_formulas(request), _simulate_formulas, request)


def add_columns(table: TableLike, formulas: Sequence[str]) -> Table:
    """A new table, with a column for each formula, such as "ratio = horsepower / weight"."""
    whole = table if isinstance(table, Table) else Table(table)
    made = _with_formulas(whole, [formulas] if isinstance(formulas, str) else list(formulas))
    warn(made.describe()._raw["warnings"][len(whole.describe().warnings) :])
    return made


def _with_formulas(table: Table, formulas: list[str]) -> Table:
    made = Table._of_engine(table._raw.with_formulas(formulas), _with_formulas, table, formulas)
    made._labels = table._labels
    return made


def plan_table(table: TableLike, plan: Mapping[str, Any]) -> Table:
    """The rows that a plan uses, with the columns that it adds, for the plain calls."""
    whole, request = adapted("planAssessment", table, dict(plan))
    code = OwnCode(whole, request)
    planned = Table._of_engine(whole._raw.for_plan(to_json(request, code), code.callbacks), plan_table, whole, plan)
    # Made anew, so that its rows are numbered by their own positions, by which the caller's code is handed them.
    return Table(planned)
