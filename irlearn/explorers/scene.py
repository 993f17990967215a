"""The parts that every explorer is made of: settings go in, and a view comes out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from irlearn.display.chart import Chart
from irlearn.display.working import Step
from irlearn.errors import InputError, shown

from .controls import Control

Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Row:
    """One document in a result list, or among those that the list missed."""

    id: str
    title: str
    grade: float | None
    relevant: bool
    rank: int | None = None  # as the measure counts it
    moved: str = ""  # since the start: "▲2", "▼1" or "new"
    adds: str = ""  # its contribution to the score
    share: float = 0  # the same, from 0 to 1, for its bar
    about: str = ""  # its text, shown when it is pointed at


@dataclass(frozen=True)
class Results:
    rows: Sequence[Row]
    missed: Sequence[Row]
    missed_count: int
    cutoff: int | None
    grades: Sequence[float] = ()  # those that a reader may give; none if the list is read-only
    room: int = 0  # the most rows that it can have, if that is more than it has now

    @property
    def below_cutoff(self) -> int:
        """How many relevant results are in the list, but too late to count."""
        return 0 if self.cutoff is None else sum(row.relevant for row in self.rows[self.cutoff :])


@dataclass(frozen=True)
class Opened:
    """What a page needs to show one of many queries in their place."""

    query: str
    title: str
    subtitle: str
    longest_steps: Sequence[Step]


@dataclass(frozen=True)
class View:
    """All that an explorer shows below its controls.

    `scores` is {label: number}: the first is the headline, and an int is a count. `table` is HTML,
    so escape any text in it. `charts` are `Chart`s, `steps` are lines of working, and `caption` is
    one line of plain text. A goal sees each of `facts` as an attribute of the state.
    """

    scores: Mapping[str, float]
    results: Results | None = None
    table: str = ""
    charts: Sequence[Chart] = ()
    steps: Sequence[Step] = ()
    caption: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)
    lookup: Callable[[str], float] | None = None  # for goals: any measure that is not in `scores`
    tiles: Sequence[str] = ()  # the query that each tile in the table opens
    opened: Opened | None = None


class State:
    """An explorer at one moment, as a goal sees it.

    `state["P@5"]` is the score on screen with that label, or else the measure with that name.
    `state.value` is the headline score, and `state.settings` holds the controls by name. One list
    also has `.ranking`, `.judgments` and `.rival`, and many queries have `.per_query`.
    """

    def __init__(self, scene: "Scene", settings: Settings) -> None:
        self._scene, self._settings, self._view = scene, settings, scene.view(settings)
        self.settings = dict(settings)
        self.value = next(iter(self._view.scores.values()))
        vars(self).update(self._view.facts)

    def __getitem__(self, label: str) -> float:
        if label in self._view.scores:
            return self._view.scores[label]
        if self._view.lookup is None:
            raise InputError(
                f"There is no score {shown(label)}. The scores are {', '.join(self._view.scores)}."
            )
        return self._view.lookup(label)


class Scene(ABC):
    """What one kind of explorer shows. It knows nothing of widgets, and never changes.

    A subclass gives a `title`, some `controls`, and a method `view(settings)`, which gets the
    controls' values by name and returns a `View`. `irlearn.experiment(scene)` makes it live.
    """

    title: str
    subtitle: str = ""
    controls: Sequence[Control] = ()

    @abstractmethod
    def view(self, settings: Settings) -> View: ...

    def longest_steps(self, settings: Settings) -> Sequence[Step]:
        """The longest that the working can get. Room is kept for it, so that nothing jumps."""
        return self.view(settings).steps

    def opened(self, query: str, settings: Settings) -> "Scene":
        raise InputError("This explorer has no tiles of queries to open.")

    def closed(self) -> "Scene":
        """The scene that this one was opened from, if any."""
        return self

    # Only a scene with a list that a reader may edit needs the rest. An edit gives a new scene.

    def moved(self, document: str, rank: int, settings: Settings) -> "Scene":
        raise InputError("This explorer has no list to reorder.")

    def fetched(self, document: str, settings: Settings) -> "Scene":
        raise InputError("This explorer has no list to fetch a document into.")

    def regraded(self, document: str, grade: float | None) -> "Scene":
        raise InputError("This explorer has no grades to change.")

    def after_setting(self, name: str) -> "Scene":
        return self

    def edits(self, settings: Settings) -> set[str]:
        """What the reader has changed by hand: "order", "grades", both or neither."""
        return set()
