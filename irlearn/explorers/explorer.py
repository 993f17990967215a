"""An explorer: events go in, in order, and a view comes out.

An event is a small dict, the same from a page and from code:

    {"set": control, "place": index}    {"move": id, "to": rank}    {"move": id, "by": ranks}
    {"fetch": id}                       {"regrade": id, "to": grade}    {"reset": True}
    {"open": query}                     {"open": None}, to go back to all the queries
"""

import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from irlearn.errors import InputError, shown, suggestion
from irlearn.text import printable

from . import live, still
from .controls import Control
from .goal import REACHED, Goal, progress
from .scene import Scene, Settings, State, View

Event = Mapping[str, Any]


class Explorer:
    """A live view of a measure. Whatever a reader can do with it, code can do too."""

    def __init__(self, scene: Scene, goal: Goal | None = None) -> None:
        if not isinstance(goal, Goal | None):
            raise InputError(f"goal={shown(goal)} must be made with irlearn.Goal(text, test).")
        self._goal, self._controls = goal, {control.name: control for control in scene.controls}
        self._start = State(scene, {name: each.start for name, each in self._controls.items()})
        self._now, self._status = self._start, self._status_at(self._start)
        self._on_change: Callable[[State], None] = lambda state: None
        self._widgets: Any = None  # made when a notebook first shows it
        self._turn = threading.RLock()  # a kernel may hear the page on a thread of its own

    @property
    def state(self) -> State:
        """The scores and settings now, in the form that a `Goal` sees."""
        return self._now

    @property
    def goal_met(self) -> bool:
        return self._status == REACHED

    def set(self, /, **settings: Any) -> None:
        """Move controls, by name: `explorer.set(popularity=0.8, k=5)`."""
        places = {name: self._control(name).place(value) for name, value in settings.items()}
        self._do(*({"set": name, "place": place} for name, place in places.items()))

    def move(self, document: object, rank: int) -> None:
        """Move a result to a rank, counted from 1. A missed document pushes the last one out."""
        self._do({"move": str(document), "to": rank})

    def fetch(self, document: object) -> None:
        """Put a missed document in place of the lowest result that is not relevant."""
        self._do({"fetch": str(document)})

    def grade(self, document: object, grade: float | None) -> None:
        """Change a document's grade. None leaves it unjudged."""
        self._do({"regrade": str(document), "to": grade})

    def open(self, query: str | int | None) -> None:
        """Show the list of one of many queries, by its id. None goes back to them all."""
        self._do({"open": None if query is None else str(query)})

    def reset(self) -> None:
        """Put back the controls, the order and the grades."""
        self._do({"reset": True})

    def __repr__(self) -> str:
        return printable(still.as_text(self._now._scene, self._view))

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """A running notebook shows the widget. A saved or exported one falls back on the HTML."""
        from .widgets import Widgets

        self._widgets = self._widgets or Widgets(self._fixed_parts(), self._parts(), self._hear)
        data, metadata = self._widgets.bundle()
        return data | {"text/html": self._still(), "text/plain": repr(self)}, metadata

    @property
    def _view(self) -> View:
        return self._now._view

    def _still(self) -> str:
        return still.as_html(self._now._scene, self._now._settings, self._view, self._goal)

    # What a notebook and a web page call.

    def _fixed_parts(self) -> dict[str, Any]:
        """What a page is told once."""
        return live.fixed_parts(self._start._scene, self._start._settings, self._goal)

    def _parts(self) -> dict[str, str]:
        """What a page shows now."""
        return live.changing_parts(self._view, self._status, self._places(self._now))

    def _answer(self, events: Iterable[Event]) -> dict[str, str]:
        """What a page shows after its events. It has nowhere else to learn of an error."""
        try:
            self._take(events)
        except Exception as error:  # a goal's test is anyone's code
            cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
            return {**self._parts(), "trouble": f"That was not done. {cause}"}
        return {**self._parts(), "trouble": ""}

    def _foresee(self, event: Event) -> dict[str, str]:
        """What an event would show, so that a page need not wait for it. Nothing is done."""
        state = self._after([event])
        return live.changing_parts(state._view, self._status_at(state), self._places(state))

    def _ahead(self, slider: str) -> list[dict[str, str]]:
        """What a step or a leap to either side would show."""
        control = self._control(slider)
        place = control.place(self._now._settings[slider])
        last, found = len(control.choices) - 1, []
        for likely in sorted({0, max(place - 1, 0), min(place + 1, last), last} - {place}):
            with suppress(Exception):  # it is reported if the reader does take that step
                found.append(self._foresee({"set": slider, "place": likely}))
        return found

    def _hear(self, message: Mapping[str, Any]) -> None:
        with self._turn:
            self._widgets.show({**self._answer(message["events"]), "answered": message["id"]})
            if message["near"]:
                self._widgets.send_ahead(self._ahead(message["near"]))

    # From events to a state.

    def _do(self, *events: Event) -> None:
        with self._turn:
            self._take(events)
            if self._widgets:
                self._widgets.show(self._parts())

    def _take(self, events: Iterable[Event]) -> None:
        """Apply some events. If one of them fails, none has happened."""
        state = self._after(events)
        status = self._status_at(state)
        self._on_change(state)
        self._now, self._status = state, status

    def _after(self, events: Iterable[Event]) -> State:
        scene, settings = self._now._scene, self._now._settings
        for event in events:
            scene, settings = self._step(scene, settings, event)
        known = (
            s for s in (self._now, self._start) if (s._scene, s._settings) == (scene, settings)
        )
        return next(known, None) or State(scene, settings)

    def _step(self, scene: Scene, settings: Settings, event: Event) -> tuple[Scene, Settings]:
        match event:
            case {"reset": True}:
                return self._start._scene, self._start._settings
            case {"set": str(name), "place": int(place)}:
                _, value = self._control(name).choices[place]
                if value == settings[name]:
                    return scene, settings
                return scene.after_setting(name), {**settings, name: value}
            case {"move": str(document), "to": rank}:
                return scene.moved(document, rank, settings), settings
            # Relative, since key presses can come faster than the list is redrawn.
            case {"move": str(document), "by": int(step)}:
                results = scene.view(settings).results
                ids = [row.id for row in results.rows] if results else []
                if document not in ids:
                    return scene, settings
                rank = min(max(ids.index(document) + 1 + step, 1), len(ids))
                return scene.moved(document, rank, settings), settings
            case {"fetch": str(document)}:
                return scene.fetched(document, settings), settings
            case {"regrade": str(document), "to": grade}:
                return scene.regraded(document, grade), settings
            case {"open": str(query)}:
                return scene.opened(query, settings), settings
            case {"open": None}:
                return scene.closed(), settings
        raise InputError(f"An explorer has no event {shown(event)}.")

    def _status_at(self, state: State) -> str:
        if self._goal is None:
            return ""
        if state._view.opened:  # the goal is still about all the queries
            state = State(state._scene.closed(), state._settings)
        return progress(self._goal, state, self._start, state._scene.edits(state._settings))

    def _places(self, state: State) -> list[int]:
        return [control.place(state._settings[name]) for name, control in self._controls.items()]

    def _control(self, name: str) -> Control:
        if name not in self._controls:
            raise InputError(
                f"This explorer has no control {shown(name)}.{suggestion(name, self._controls)} "
                f"It has {', '.join(self._controls) or 'none'}."
            )
        return self._controls[name]
