"""An explorer's state: events go in, in order, and a view comes out.

An event is a small dict, the same from a page and from code:

    {"set": control, "place": index}    {"move": id, "to": rank}    {"move": id, "by": ranks}
    {"fetch": id}                       {"regrade": id, "to": grade}    {"reset": True}
    {"open": query}                     {"open": None}, to go back to all the queries
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from irlearn.errors import InputError, shown, suggestion

from . import live
from .controls import Control
from .goal import Goal, progress
from .scene import Scene, Settings, State, View

Event = Mapping[str, Any]


@dataclass(frozen=True)
class Moment:
    """A scene, with whatever the reader has done to it, at some settings."""

    scene: Scene
    settings: Settings

    @cached_property
    def view(self) -> View:
        return self.scene.view(self.settings)

    @property
    def state(self) -> State:
        return State(self.view, self.settings)


class Exploration:
    def __init__(self, scene: Scene, goal: Goal | None = None) -> None:
        if not isinstance(goal, Goal | None):
            raise InputError(f"goal={shown(goal)} must be made with irlearn.Goal(text, test).")
        self.goal, self.controls = goal, {control.name: control for control in scene.controls}
        self.start = Moment(scene, {name: each.start for name, each in self.controls.items()})
        self.now, self.goal_status = self.start, self._goal_status(self.start)

    def control(self, name: str) -> Control:
        if name not in self.controls:
            raise InputError(
                f"This explorer has no control {shown(name)}.{suggestion(name, self.controls)} "
                f"It has {', '.join(self.controls) or 'none'}."
            )
        return self.controls[name]

    def take(self, events: Iterable[Event]) -> None:
        """Apply some events. If one of them fails, none has happened."""
        moment = self.now
        for event in events:
            moment = self._after(moment, event)
        self.goal_status, self.now = self._goal_status(moment), moment

    def fixed_parts(self) -> dict[str, Any]:
        """What a page is told once."""
        return live.fixed_parts(self.start.scene, self.start.settings, self.goal)

    def parts(self) -> dict[str, str]:
        """What a page shows now."""
        return self._parts(self.now, self.goal_status)

    def answer(self, events: Iterable[Event]) -> dict[str, str]:
        """What a page shows after its events. It has nowhere else to learn of an error."""
        try:
            self.take(events)
        except Exception as error:  # a goal's test is anyone's code
            cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
            return {**self.parts(), "trouble": f"That was not done. {cause}"}
        return {**self.parts(), "trouble": ""}

    def parts_ahead(self, slider: str) -> list[dict[str, str]]:
        """What a step or a leap to either side would show, so that a page need not wait for it."""
        control = self.control(slider)
        place = control.place(self.now.settings[slider])
        last, found = len(control.choices) - 1, []
        for likely in sorted({0, max(place - 1, 0), min(place + 1, last), last} - {place}):
            with suppress(Exception):  # it is reported if the reader does take that step
                moment = self._after(self.now, {"set": slider, "place": likely})
                found.append(self._parts(moment, self._goal_status(moment)))
        return found

    def _after(self, moment: Moment, event: Event) -> Moment:
        scene, settings = moment.scene, moment.settings
        match event:
            case {"reset": True}:
                return self.start
            case {"set": str(name), "place": int(place)}:
                _, value = self.control(name).choices[place]
                if value == settings[name]:
                    return moment
                return Moment(scene.after_setting(name), {**settings, name: value})
            case {"move": str(document), "to": rank}:
                return Moment(scene.moved(document, rank, settings), settings)
            # Relative, since key presses can come faster than the list is redrawn.
            case {"move": str(document), "by": int(step)}:
                ids = [row.id for row in moment.view.results.rows] if moment.view.results else []
                if document not in ids:
                    return moment
                rank = min(max(ids.index(document) + 1 + step, 1), len(ids))
                return Moment(scene.moved(document, rank, settings), settings)
            case {"fetch": str(document)}:
                return Moment(scene.fetched(document, settings), settings)
            case {"regrade": str(document), "to": grade}:
                return Moment(scene.regraded(document, grade), settings)
            case {"open": str(query)}:
                return Moment(scene.opened(query, settings), settings)
            case {"open": None}:
                return Moment(scene.closed(), settings)
        raise InputError(f"An explorer has no event {shown(event)}.")

    def _goal_status(self, moment: Moment) -> str:
        state = moment.state  # with or without a goal, a view that fails must do so here
        if self.goal is None:
            return ""
        if moment.view.opened:  # the goal is still about all the queries
            return self._goal_status(Moment(moment.scene.closed(), moment.settings))
        return progress(self.goal, state, self.start.state, moment.scene.edits(moment.settings))

    def _parts(self, moment: Moment, goal_status: str) -> dict[str, str]:
        places = [control.place(moment.settings[name]) for name, control in self.controls.items()]
        return {
            **live.changing_parts(moment.view, goal_status),
            "places": ",".join(map(str, places)),
        }
