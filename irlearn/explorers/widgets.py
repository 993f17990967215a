"""An explorer in a notebook: ipywidgets for its controls, and one widget for all the rest.

They keep no state of their own. page/notebook.js turns what the reader does into events, and moves
the controls to where each view says that they are.
"""

from collections.abc import Callable, Mapping
from typing import Any

import anywidget
import ipywidgets
import traitlets

from irlearn.text import html_text

from .page import STYLE, script

_WIDGET = "application/vnd.jupyter.widget-view+json"


class Widgets(anywidget.AnyWidget):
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

    def __init__(
        self, fixed: dict[str, Any], parts: dict[str, str], hear: Callable[[Any], None]
    ) -> None:
        inputs = [_input(control) for control in fixed["controls"]]
        super().__init__(fixed={**fixed, "inputs": [each.model_id for each in inputs]}, **parts)
        self.on_msg(lambda _, message, __: hear(message))
        top = ipywidgets.Box().add_class("irl-top")
        controls = ipywidgets.Box(inputs).add_class("irl-controls")
        self.box = ipywidgets.VBox([top, controls, self]).add_class("irl-explorer")

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The whole box, with the metadata without which Colab shows no anywidget."""
        data, metadata = self._repr_mimebundle_() or ({}, {})
        return {_WIDGET: data[_WIDGET] | {"model_id": self.box.model_id}}, metadata

    def show(self, parts: dict[str, str]) -> None:
        with self.hold_sync():  # one message carries a whole view, so that it changes at once
            for name, part in parts.items():
                setattr(self, name, part)

    def send_ahead(self, views: list[dict[str, str]]) -> None:
        self.send([self._news(parts) for parts in views])

    def _news(self, parts: dict[str, str]) -> dict[str, str]:
        return {name: part for name, part in parts.items() if part != getattr(self, name)}


def _input(control: Mapping[str, Any]) -> Any:
    kind = ipywidgets.Dropdown if control["isMenu"] else ipywidgets.SelectionSlider
    # A label may be a run's name. ipywidgets would find a formula in it, even in its HTML.
    markup = html_text(control["label"]).replace("$", "&#36;").replace("\\", "&#92;")
    widget = kind(options=control["texts"], index=control["start"], description=markup)
    widget.description_allow_html = True  # as ipywidgets 7 always does
    return widget
