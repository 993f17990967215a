"""An assessment in a notebook. sheet.js paints each view, and sends back keys and clicks."""

import json
from collections.abc import Callable
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from irlearn.explorers.page import script

_FOLDER = files(__package__)


class Sheet(anywidget.AnyWidget):
    _esm = script() + (_FOLDER / "sheet.js").read_text(encoding="utf-8")
    _css = (_FOLDER / "sheet.css").read_text(encoding="utf-8")
    view = traitlets.Unicode().tag(sync=True)

    def __init__(self, view: dict[str, Any], answer: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(view=json.dumps(view))
        self.on_msg(lambda _, event, __: answer(event))

    def show(self, view: dict[str, Any]) -> None:
        self.view = json.dumps(view)

    def show_again(self, view: dict[str, Any]) -> None:
        self.send(view)  # a trait is sent only when it changes

    def bundle(self, html: str, text: str) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self._repr_mimebundle_() or ({}, {})
        return data | {"text/html": html, "text/plain": text}, metadata
