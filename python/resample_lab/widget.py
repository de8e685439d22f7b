"""A lesson or the workbench in a notebook."""

import html
import json
import uuid
from typing import Any

import anywidget
import traitlets

from .casing import camel
from .errors import refusal
from .request import Fields, to_json
from .scripts import static
from .still import as_file, look, settle
from .table import as_table


class Lab(anywidget.AnyWidget):
    """Made by `resample_lab.lab`.

    Attributes
    ----------
    settings
        They follow the reader. Assigning replaces them all, and what is left out takes its default.
    """

    _esm = static("resample-lab.js") + static("widget.js")

    lesson = traitlets.Unicode().tag(sync=True)
    settings = traitlets.Dict().tag(sync=True)
    _attributes = traitlets.Dict().tag(sync=True)
    _file = traitlets.Dict(None, allow_none=True).tag(sync=True)
    # What the browser last showed.
    _shown = traitlets.Dict().tag(sync=True)
    # The class of the still picture, which the live widget hides.
    _still = traitlets.Unicode().tag(sync=True)

    def __init__(self, lesson: str, data: Any = None, **settings: Any) -> None:
        file = None if data is None or isinstance(data, str) else as_file(as_table(data))
        given = settings if data is None else {**settings, "data": "own" if file else data}
        settled = settle(lesson, _as_text(given))
        if data is not None and not settled["takesData"]:
            raise refusal("takes-no-table", "data", f'"{lesson}" makes its own data; leave data out.')
        self._looked = (settled["settings"], look(lesson, settled["settings"], file))
        super().__init__(
            lesson=lesson, _attributes=settled["attributes"], _file=file, _still=f"resample-lab-{uuid.uuid4().hex}"
        )
        self.settings = settled["settings"]

    @traitlets.validate("settings")
    def _whole_settings(self, proposal: Any) -> Any:
        given = proposal["value"]
        if given in (self._shown.get("settings"), self._looked[0]):
            return given
        return settle(self.lesson, _as_text({"data": "own", **given} if self._file else given))["settings"]

    def _look(self) -> dict[str, Any]:
        if self._looked[0] != self.settings:
            self._looked = (dict(self.settings), look(self.lesson, self.settings, self._file))
        return self._looked[1]

    @property
    def result(self) -> Fields:
        """The `answer`, `stats`, `estimate`, `warnings` and `code` at these settings, whether or not a browser shows them."""
        return Fields(self._shown if self._shown.get("settings") == self.settings else self._look()["result"])

    def _still_html(self) -> str:
        return f'<div class="{self._still}">{self._look()["html"]}</div>'

    def __repr__(self) -> str:
        return f"Resample Lab: {self.lesson}"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**bundle, "text/html": self._still_html()}, metadata

    def _ipython_display_(self) -> None:
        """The still is an output of its own, since a notebook whose widget cannot run shows an error in place of that whole output."""
        from IPython.display import display

        bundle, _ = self._repr_mimebundle_()
        caption = f'<div class="{self._still}">{html.escape(repr(self))}. Run this cell to move its controls.</div>'
        display({**bundle, "text/html": caption}, raw=True)  # type: ignore[no-untyped-call]
        display({"text/html": bundle["text/html"], "text/plain": self.result["answer"]}, raw=True)  # type: ignore[no-untyped-call]


def _as_text(settings: dict[str, Any]) -> dict[str, Any]:
    """`ask_about` is the attribute `ask-about`, and `lock=["k", "seed"]` a list split by commas."""
    plain = {name: json.loads(to_json(value)) for name, value in settings.items() if value is not None}
    return {
        name.replace("_", "-") if name.startswith("ask_") else camel(name): ",".join(value)
        if name in ("lock", "hide", "questions") and isinstance(value, list)
        else value
        for name, value in plain.items()
    }
