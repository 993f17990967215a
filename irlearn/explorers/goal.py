"""A task that an explorer confirms."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from irlearn.errors import InputError

STATUSES = ("✓ Reached", "Not yet", "Put the grades back", "Use the sliders only")
REACHED, NOT_YET, REGRADED, MOVED = STATUSES


@dataclass(frozen=True)
class Goal:
    """Something to achieve in an explorer: `text` asks for it, and `test(now, start)` checks it.

    `now` and `start` are states of the explorer: `now["P@5"]` is any score, `now.value` the
    headline one, and `now.settings`, `now.ranking` and `now.judgments` are what they say.
    Changing a grade does not count unless `regrading` is true, nor moving a result by hand if
    `sliders_only` is.

    >>> goal = Goal("Raise AP, keeping P@5", lambda now, start: (
    ...     now["AP"] > start["AP"] and now["P@5"] == start["P@5"]))
    """

    text: str
    test: Callable[[Any, Any], object]
    _: KW_ONLY
    sliders_only: bool = False
    regrading: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.text, str) or not callable(self.test):
            raise InputError(
                "A Goal takes the words of its task, then a function test(now, start)."
            )


def progress(goal: Goal, now: Any, start: Any, edits: set[str]) -> str:
    """Where a goal stands, as one of STATUSES."""
    if "grades" in edits and not goal.regrading:
        return REGRADED
    if "order" in edits and goal.sliders_only:
        return MOVED
    return REACHED if goal.test(now, start) else NOT_YET
