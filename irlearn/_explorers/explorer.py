"""An explorer: a scene, its controls and its goal, kept up to date in the notebook."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from irlearn._errors import InputError, shown, suggestion

from . import live, still
from .goal import Goal, progress
from .scene import Scene, Settings, State, View

_PAGE = Path(__file__).with_name("page")


class _Screen(anywidget.AnyWidget):
    """Everything below the controls. One message carries a whole view, so it changes at once."""

    _esm = "\n".join(script.read_text(encoding="utf-8") for script in sorted(_PAGE.glob("*.js")))
    _css = (_PAGE / "screen.css").read_text(encoding="utf-8")
    fixed = traitlets.Dict().tag(sync=True)
    view = traitlets.Unicode().tag(sync=True)
    frames = traitlets.Unicode().tag(sync=True)
    documents = traitlets.Unicode().tag(sync=True)
    places = traitlets.Unicode().tag(sync=True)  # where the sliders stood for this view


class Explorer:
    """A live view of a measure. Whatever a reader can do with it, code can do too."""

    def __init__(self, scene: Scene, goal: Goal | None = None) -> None:
        if not isinstance(goal, Goal | None):
            raise InputError(f"goal={shown(goal)} must be made with irlearn.Goal(text, test).")
        self._scene, self._goal, self._paused = scene, goal, False
        self._controls = {control.name: control for control in scene.controls}
        self._inputs = {control.name: control.build() for control in scene.controls}
        self._sliders = [control.name for control in scene.controls if not control.is_menu]
        self._start = State(scene.view(self._settings()), self._settings())
        self._screen = _Screen(fixed=live.fixed_parts(scene, self._settings(), goal))
        self._refresh()
        self._screen.on_msg(self._on_message)
        for name, widget in self._inputs.items():
            widget.observe(lambda _, name=name: self._on_setting(name), "index")
        self._reset_button = ipywidgets.Button(description="Reset", tooltip="Back to the start")
        self._reset_button.on_click(lambda _: self.reset())
        self._box = self._lay_out()

    @property
    def state(self) -> State:
        """The scores and settings now, in the form that a `Goal` sees."""
        return State(self._view, self._settings())

    @property
    def goal_met(self) -> bool:
        return self._goal_met

    def set(self, **settings: Any) -> None:
        """Move controls, by name: `explorer.set(popularity=0.8, k=5)`."""
        for name in settings.keys() - self._controls.keys():
            raise InputError(
                f"This explorer has no control {shown(name)}.{suggestion(name, self._controls)} "
                f"It has {', '.join(self._controls) or 'none'}."
            )
        places = {name: self._controls[name].place(value) for name, value in settings.items()}
        with self._one_change():
            for name, place in places.items():
                self._inputs[name].index = place

    def move(self, document: object, rank: int) -> None:
        """Move a result to a rank, counted from 1. A missed document pushes the last one out."""
        self._scene.move(str(document), rank, self._settings())
        self._refresh()

    def grade(self, document: object, grade: float | None) -> None:
        """Change a document's grade. None leaves it unjudged."""
        self._scene.grade(str(document), grade)
        self._refresh()

    def reset(self) -> None:
        """Put back the controls, the order and the grades."""
        self._scene.undo_edits()
        self.set(**self._start.settings)

    def _settings(self) -> dict[str, Any]:
        return {
            name: control.choices[self._inputs[name].index][1]
            for name, control in self._controls.items()
        }

    @contextmanager
    def _one_change(self) -> Iterator[None]:
        self._paused = True
        try:
            yield
        finally:
            self._paused = False
        self._refresh()

    def _on_setting(self, name: str) -> None:
        self._scene.setting_changed(name)
        if not self._paused:
            self._refresh()
            if name in self._sliders:
                self._send_ahead(name)

    def _on_message(self, _: Any, message: dict[str, Any], __: Any) -> None:
        results = self._view.results
        ids = [row.id for row in results.rows] if results else []
        match message:
            case {"touched": slider}:
                self._send_ahead(self._sliders[slider])
            case {"id": document, "grade": grade}:
                self.grade(document, grade)
            case {"id": document, "to": rank}:
                self.move(document, rank)
            # Relative, since key presses can come faster than the list is redrawn.
            case {"id": document, "by": step} if document in ids:
                self.move(document, min(max(ids.index(document) + 1 + step, 1), len(ids)))

    def _look(self, scene: Scene, settings: Settings) -> tuple[View, bool, dict[str, str]]:
        """The view at some settings, whether it meets the goal, and the page's form of it."""
        view, (met, status) = scene.view(settings), (False, "")
        if self._goal:
            met, status = progress(self._goal, State(view, settings), self._start, scene.edits())
        places = ",".join(str(self._controls[name].place(settings[name])) for name in self._sliders)
        return view, met, {**live.changing_parts(view, met, status), "places": places}

    def _refresh(self) -> None:
        self._view, self._goal_met, parts = self._look(self._scene, self._settings())
        with self._screen.hold_sync():
            for name, part in parts.items():
                setattr(self._screen, name, part)

    def _send_ahead(self, slider: str) -> None:
        """Send the views one step to either side, so that the page need not wait to show one."""
        scene, place = copy.copy(self._scene), self._inputs[slider].index
        scene.setting_changed(slider)
        for beside, (_text, value) in enumerate(self._controls[slider].choices):
            if abs(beside - place) == 1:
                *_, parts = self._look(scene, {**self._settings(), slider: value})
                news = {
                    name: part
                    for name, part in parts.items()
                    if part != getattr(self._screen, name)
                }
                self._screen.send(news)

    def _lay_out(self) -> Any:
        heading = ipywidgets.HTML(live.heading(self._scene))
        top = ipywidgets.Box([heading, self._reset_button]).add_class("irl-top")
        controls = ipywidgets.Box(list(self._inputs.values())).add_class("irl-controls")
        return ipywidgets.VBox([top, controls, self._screen]).add_class("irl-explorer")

    def __repr__(self) -> str:
        return still.as_text(self._scene, self._view)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        # A running notebook shows the widget. A saved or exported one falls back on the HTML.
        return {
            **self._box._repr_mimebundle_(),
            "text/html": still.as_html(self._scene, self._settings(), self._view, self._goal),
            "text/plain": repr(self),
        }
