"""What every call's result can do: print itself, show its figures, and become a frame or a report."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .record import Record
from .scripts import run_script
from .tabulating import as_text, rows_of

if TYPE_CHECKING:
    import pandas

_NOTICES = {"questions": "Still open", "warnings": "Take care", "decisions": "Decided"}


@dataclass(frozen=True)
class Figure:
    """One of a result's figures. `svg` is the text of a whole SVG file."""

    title: str
    note: str
    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Figure: {self.title}>"


class Result(Record):
    """The result of a call."""

    def plots(self, width: int = 420) -> list[Figure]:
        """The figures that a notebook shows, each so many pixels wide."""
        return [Figure(**own) for own in run_script("results.js", "figures", {"result": self._raw, "width": width})]

    def to_pandas(self) -> "pandas.DataFrame":
        """Its main list, such as the candidates or the terms, with a row for each and a column for each single value."""
        import pandas

        return pandas.DataFrame(rows_of(self))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the workbench's report: one printable HTML file, with no script and none of the table's rows."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError(
                f"A report is HTML, so {os.fspath(path)!r} should end in .html. To keep the result itself, pickle it."
            )
        page = run_script("results.js", "report", self._raw)
        if page is None:
            raise TypeError(f"A {type(self).__name__} has no figures, and so no report; use its to_pandas().")
        Path(path).write_text(page, "utf-8")

    def __repr__(self) -> str:
        summary = self._raw.get("summary")
        is_one_number = summary and ("verdict" in self._raw or len(rows_of(self)) == 1)
        notices = [
            f"{title}: {notice.message}" for field, title in _NOTICES.items() for notice in getattr(self, field, [])
        ]
        caption = f"The {self._raw['subject']}:" if "subject" in self._raw else None
        table = [] if is_one_number else [caption, as_text(rows_of(self))]
        return "\n".join(filter(None, [summary, *table, *notices]))

    def _repr_html_(self) -> Any:
        return run_script("results.js", "html", self._raw)
