"""An exploration in a notebook: ipywidgets for its controls, and one widget for all the rest.

They keep no state of their own. page/notebook.js turns what the reader does into events, and moves
the controls to where each view says that they are.
"""

from contextlib import AbstractContextManager
from typing import Any

import anywidget
import ipywidgets
import traitlets

from irlearn.text import html_text

from .controls import Control
from .exploration import Exploration
from .page import STYLE, script


class Screen(anywidget.AnyWidget):
    _esm = script("notebook.js")
    _css = STYLE
    fixed = traitlets.Dict().tag(sync=True)
    # Traits, so that only what has changed is sent, and a reloaded page finds it all again.
    view = traitlets.Unicode().tag(sync=True)
    frames = traitlets.Unicode().tag(sync=True)
    documents = traitlets.Unicode().tag(sync=True)
    places = traitlets.Unicode().tag(sync=True)
    trouble = traitlets.Unicode().tag(sync=True)
    answered = traitlets.Unicode().tag(sync=True)  # the last message that this view accounts for

    def show(self, parts: dict[str, str]) -> None:
        with self.hold_sync():  # one message carries a whole view, so that it changes at once
            for name, part in parts.items():
                setattr(self, name, part)

    def send_ahead(self, views: list[dict[str, str]]) -> None:
        self.send([self._news(parts) for parts in views])

    def _news(self, parts: dict[str, str]) -> dict[str, str]:
        return {name: part for name, part in parts.items() if part != getattr(self, name)}


class Widgets(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, exploration: Exploration, turn: AbstractContextManager[Any]) -> None:
        self.exploration, self.turn = exploration, turn
        inputs = [_input(control) for control in exploration.controls.values()]
        fixed = {**exploration.fixed_parts(), "inputs": [each.model_id for each in inputs]}
        self.screen = Screen(fixed=fixed, **exploration.parts())
        self.screen.on_msg(self._hear)
        top = ipywidgets.Box().add_class("irl-top")
        super().__init__([top, ipywidgets.Box(inputs).add_class("irl-controls"), self.screen])
        self.add_class("irl-explorer")

    def _hear(self, screen: Screen, message: dict[str, Any], _: Any) -> None:
        with self.turn:
            screen.show({**self.exploration.answer(message["events"]), "answered": message["id"]})
            if message["near"]:
                screen.send_ahead(self.exploration.parts_ahead(message["near"]))


def _input(control: Control) -> Any:
    kind = ipywidgets.Dropdown if control.is_menu else ipywidgets.SelectionSlider
    texts = [text for text, _ in control.choices]
    # A label may be a run's name. ipywidgets would find a formula in it, even in its HTML.
    markup = html_text(control.label).replace("$", "&#36;").replace("\\", "&#92;")
    label = {"description": markup, "description_allow_html": True}
    return kind(options=texts, index=control.place(control.start), **label)
