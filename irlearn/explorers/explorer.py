"""An explorer as code and a notebook hold it."""

import threading
from typing import TYPE_CHECKING, Any

from irlearn.text import printable

from . import still
from .exploration import Event, Exploration
from .goal import REACHED, Goal
from .scene import Scene, State, View

if TYPE_CHECKING:
    from .widgets import Widgets


class Explorer:
    """A live view of a measure. Whatever a reader can do with it, code can do too."""

    def __init__(self, scene: Scene, goal: Goal | None = None) -> None:
        self._exploration = Exploration(scene, goal)
        self._widgets: Widgets | None = None  # made when a notebook first shows it
        self._turn = threading.Lock()  # a kernel may hear the page on a thread of its own

    @property
    def state(self) -> State:
        """The scores and settings now, in the form that a `Goal` sees."""
        return self._exploration.now.state

    @property
    def goal_met(self) -> bool:
        return self._exploration.goal_status == REACHED

    def set(self, /, **settings: Any) -> None:
        """Move controls, by name: `explorer.set(popularity=0.8, k=5)`."""
        control = self._exploration.control
        self._take(
            *({"set": name, "place": control(name).place(settings[name])} for name in settings)
        )

    def move(self, document: object, rank: int) -> None:
        """Move a result to a rank, counted from 1. A missed document pushes the last one out."""
        self._take({"move": str(document), "to": rank})

    def fetch(self, document: object) -> None:
        """Put a missed document in place of the lowest result that is not relevant."""
        self._take({"fetch": str(document)})

    def grade(self, document: object, grade: float | None) -> None:
        """Change a document's grade. None leaves it unjudged."""
        self._take({"regrade": str(document), "to": grade})

    def open(self, query: str | int | None) -> None:
        """Show the list of one of many queries, by its id. None goes back to them all."""
        self._take({"open": None if query is None else str(query)})

    def reset(self) -> None:
        """Put back the controls, the order and the grades."""
        self._take({"reset": True})

    @property
    def _view(self) -> View:
        return self._exploration.now.view

    def _take(self, *events: Event) -> None:
        with self._turn:
            self._exploration.take(events)
            if self._widgets:
                self._widgets.screen.show(self._exploration.parts())

    def __repr__(self) -> str:
        return printable(still.as_text(self._exploration.now.scene, self._view))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from .widgets import Widgets

        self._widgets = self._widgets or Widgets(self._exploration, self._turn)
        now, goal = self._exploration.now, self._exploration.goal
        # A running notebook shows the widget. A saved or exported one falls back on the HTML.
        return {
            **self._widgets._repr_mimebundle_(),
            "text/html": still.as_html(now.scene, now.settings, self._view, goal),
            "text/plain": repr(self),
        }
