"""One judge's way through a pool: events go in, and a view comes out."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from irlearn.errors import InputError, shown, warn
from irlearn.files.qrels import Qrels, read_qrels
from irlearn.measures.inputs import scalar
from irlearn.text import counted, printable

from .verdicts import Pair, Verdicts

if TYPE_CHECKING:
    from .widget import Sheet


@dataclass(frozen=True)
class Material:
    """What the judge is given."""

    pairs: Sequence[Pair]  # in the order to ask
    queries: Mapping[str, str]
    documents: Mapping[str, str]
    labels: Sequence[str]  # of the grades 0, 1, 2 and so on


class Assessment:
    """A pool being judged. `assess` makes one. Whatever the keys do, code can do too."""

    def __init__(self, material: Material, verdicts: Verdicts) -> None:
        self._material, self._verdicts = material, verdicts
        self._order = list(material.pairs)
        self._history: list[tuple[Pair, float | None, int]] = []  # with its old and new grade
        self._turn = 0  # names a view, so that an event counts only for the view that it was about
        self._lock = threading.RLock()  # a kernel may hear the page on a thread of its own
        self._sheet: Sheet | None = None  # made when a notebook first shows it
        self._current: Pair | None = None
        self._found: float | None = None  # the current pair's grade, if it is to be replaced
        self._show("")

    @property
    def current(self) -> Pair | None:
        """The ids of the query and the document to judge now, or None when all are judged."""
        return self._current

    @property
    def qrels(self) -> Qrels:
        """All the judgments in the file, as it is now."""
        if not self._verdicts.path.exists():
            raise InputError("Nothing has been judged yet. Grade some documents first.")
        qrels = read_qrels(self._verdicts.path)
        if left := sum(id_ not in qrels.get(query, ()) for query, id_ in self._order):
            warn(f"The pool has {counted(left, 'document')} left to judge.")
        return qrels

    def grade(self, grade: int) -> None:
        """Save a grade for the current document, and go on to the next."""
        labels, grade = self._material.labels, scalar(grade)
        if not isinstance(grade, int | float) or grade not in range(len(labels)):
            raise InputError(f"The grade {shown(grade)} must be from 0 to {len(labels) - 1}.")
        with self._lock:
            if (pair := self._current) is None:
                raise InputError("The whole pool has been judged. Add a run, or raise the depth.")
            grade = int(grade)
            if self._verdicts.change(pair, self._found, grade):
                self._history.append((pair, self._found, grade))
            elif (other := self._verdicts.grades.get(pair)) != grade:
                return self._show(_disputed(other), pair, warning=True)
            self._show(f"Saved {pair.document} as {grade}, {labels[grade]}.")

    def undo(self) -> None:
        """Take back the last grade that was given here, and show its document again."""
        with self._lock:
            if not self._history:
                return self._show("There is nothing to undo.", self._current)
            pair, old, new = self._history[-1]
            undone = self._verdicts.change(pair, new, old)
            self._history.pop()
            if undone:
                self._order.sort(key=lambda each: each != pair)
                self._show(f"Took back your {new} for {pair.document}.", pair)
            else:
                self._show(_disputed(self._verdicts.grades.get(pair)), pair, warning=True)

    def skip(self) -> None:
        """Leave the current document until last."""
        with self._lock:
            self._verdicts.refresh()
            self._order.sort(key=lambda pair: pair == self._current)
            self._show(f"Skipped {self._current.document}." if self._current else "")

    def _answer(self, event: Mapping[str, Any]) -> None:
        """Act on a key or a click, unless the view has changed since the judge saw it."""
        with self._lock:
            if event["turn"] != self._turn:
                return
            try:
                match event["action"]:
                    case "undo":
                        self.undo()
                    case "skip":
                        self.skip()
                    case grade:
                        self.grade(grade)
            except InputError as error:
                self._message, self._warning = f"Nothing was saved. {error}", True
                self._paint()

    def _show(self, message: str, pair: Pair | None = None, *, warning: bool = False) -> None:
        """Put up a pair: the first that has no grade, unless one is named."""
        grades = self._verdicts.grades
        self._current = pair or next((each for each in self._order if each not in grades), None)
        self._found = grades.get(self._current) if self._current else None
        self._message, self._warning = message, warning
        self._paint()

    def _paint(self) -> None:
        self._turn += 1
        if self._sheet:
            self._sheet.show(self._view())

    def _view(self) -> dict[str, Any]:
        """It says nothing of runs or ranks, which the judge must not know."""
        material, pair = self._material, self._current
        return {
            "turn": self._turn,
            "labels": material.labels,
            "judged": self._judged_count(),
            "total": len(self._order),
            "file": self._verdicts.path.name,
            "message": self._message,
            "warning": self._warning,
            "canUndo": bool(self._history),
            "asked": pair
            and {
                "query": material.queries[pair.query],
                "place": f"{[*material.queries].index(pair.query) + 1} of {len(material.queries)}",
                "id": pair.document,
                "text": material.documents[pair.document],
            },
        }

    def _judged_count(self) -> int:
        return sum(pair in self._verdicts.grades for pair in self._order)

    def __repr__(self) -> str:
        judged, total = self._judged_count(), counted(len(self._order), "pooled document")
        return printable(f"Judged {judged:,} of {total}, in {self._verdicts.path.name}.")

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from .widget import Sheet

        with self._lock:
            self._sheet = self._sheet or Sheet(self._view(), self._answer)
        return self._sheet.bundle() | {"text/plain": repr(self)}


def _disputed(grade: float | None) -> str:
    if grade is None:
        return "This document's grade has been removed from the file. Grade it again."
    return (
        f"Another judge has graded this document {grade:g} meanwhile. Skip to keep that, or grade "
        "it again to replace it."
    )
