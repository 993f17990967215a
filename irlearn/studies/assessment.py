"""One judge's way through a pool: events go in, and a view comes out."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from irlearn.display.style import panel
from irlearn.errors import InputError, shown, warn
from irlearn.files.ids import text_id
from irlearn.files.qrels import Qrels, read_qrels
from irlearn.measures.inputs import scalar
from irlearn.text import counted, html_text, printable

from .verdicts import Pair, Verdicts

if TYPE_CHECKING:
    from .sheet import Sheet

LISTED = 20  # earlier verdicts at a time


@dataclass(frozen=True)
class Material:
    """What the judge is given."""

    pairs: Sequence[Pair]  # in the order to ask
    queries: Mapping[str, str]
    documents: Mapping[str, str]
    labels: Sequence[str]  # of the grades 0, 1, 2 and so on


class _Step(NamedTuple):
    """Something to undo. If the grades are the same, it saved nothing."""

    pair: Pair
    old: float | None
    new: float | None


class Assessment:
    """A pool being judged. `assess` makes one. Whatever the keys do, code can do too.

    A verdict in the file may be another judge's, so only `revisit` leads to replacing one.
    """

    def __init__(self, material: Material, verdicts: Verdicts) -> None:
        self._material, self._verdicts = material, verdicts
        self._places = {query: place for place, query in enumerate(material.queries, 1)}
        self._pool = OrderedDict.fromkeys(material.pairs)  # in the order to ask
        self._waiting = self._pool.copy()  # those of them that have no grade
        self._readings = 0  # of the file, when `_waiting` was last drawn up
        self._history: list[_Step] = []
        self._turn = 0  # names a view, so that an event counts only for the view that it was about
        self._lock = threading.RLock()  # a kernel may hear the page on a thread of its own
        self._sheet: Sheet | None = None  # made when a notebook first shows it
        self._sought = ""  # among the earlier verdicts
        self._current: Pair | None = None
        self._found: float | None = None  # the current pair's grade, if it is being revisited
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
        if left := sum(id_ not in qrels.get(query, ()) for query, id_ in self._material.pairs):
            warn(f"The pool has {counted(left, 'document')} left to judge.")
        return qrels

    def grade(self, grade: int) -> None:
        """Save a grade for the current document, and go on to the next."""
        self._tell(self._grade(grade))

    def skip(self) -> None:
        """Leave the current document until last or, if it is being revisited, keep its grade."""
        with self._lock:
            self._verdicts.refresh()
            if (pair := self._current) is None:
                return self._show("")
            self._history.append(_Step(pair, self._found, self._found))
            if self._found is not None:
                return self._show(f"Kept {pair.document} as it was.")
            self._queue(pair, last=True)
            self._show(f"Skipped {pair.document}.")

    def undo(self) -> None:
        """Take back the last grade or skip since `assess` was called."""
        self._tell(self._undo())

    def revisit(self, query: Any, document: Any) -> None:
        """Go back to any verdict in the file. `grade` then replaces it, and `skip` keeps it."""
        pair = Pair(text_id(query, "query"), text_id(document, "document"))
        with self._lock:
            self._verdicts.refresh()
            if pair not in self._verdicts.grades:
                raise InputError(
                    f"{self._verdicts.path.name} has no verdict on {shown(pair.document)} for "
                    f"query {shown(pair.query)}. Pass a query's id and then a document's, as they "
                    "are in .qrels."
                )
            if not self._has_text(pair):
                raise InputError(
                    f"There is no text to show for {shown(pair.document)} and query "
                    f"{shown(pair.query)}. Call assess again with that query and that document."
                )
            self._show("Grade it again to replace that grade, or skip to keep it.", pair)

    def _grade(self, grade: int) -> str | None:
        """It returns a warning, if the grade was not saved."""
        labels, grade = self._material.labels, scalar(grade)
        if not isinstance(grade, int | float) or grade not in range(len(labels)):
            raise InputError(f"The grade {shown(grade)} must be from 0 to {len(labels) - 1}.")
        with self._lock:
            if (pair := self._current) is None:
                raise InputError("The whole pool has been judged. Add a run, or raise the depth.")
            old, grade = self._found, int(grade)
            is_saved = self._verdicts.change(pair, old, grade)
            self._history.append(_Step(pair, old, grade if is_saved else old))
            if is_saved:
                self._waiting.pop(pair, None)
                self._show(f"Saved {pair.document} as {grade}, {labels[grade]}.")
            elif self._verdicts.grades.get(pair) == grade:
                self._show(f"Another judge had just saved {pair.document} as {grade} too.")
            else:
                return self._overtaken(pair, f"Your {grade} was not saved.")
        return None

    def _undo(self) -> str | None:
        """It returns a warning, if nothing was undone."""
        with self._lock:
            if self._found is not None:
                self._show("Nothing was changed.")
                return None
            if not self._history:
                return self._warn(
                    "There is nothing to undo since assess was called. To change an older "
                    "verdict, use .revisit(query, document)."
                )
            pair, old, new = self._history[-1]
            self._verdicts.refresh()
            is_as_left = self._verdicts.grades.get(pair) == new
            is_undone = is_as_left and (old == new or self._verdicts.change(pair, new, old))
            self._history.pop()
            if not is_undone:
                return self._overtaken(pair, "Nothing was undone.")
            if old is not None:
                self._show(f"{pair.document} has its earlier grade, {old:g}.")
                return None
            self._queue(pair, last=False)
            self._show(f"Took back your {'skip' if new is None else new} for {pair.document}.")
        return None

    def _back(self) -> None:
        """Revisit the latest verdict, or the one before that which is being revisited."""
        self._verdicts.refresh()
        earlier = self._earlier()
        if self._found is not None:
            earlier = islice(dropwhile(lambda pair: pair != self._current, earlier), 1, None)
        if pair := next(earlier, None):
            return self.revisit(*pair)
        self._warn("There is no earlier verdict.", None if self._found is None else self._current)

    def _earlier(self) -> Iterator[Pair]:
        return filter(self._has_text, reversed(self._verdicts.grades))

    def _has_text(self, pair: Pair) -> bool:
        return pair.query in self._material.queries and pair.document in self._material.documents

    def _queue(self, pair: Pair, *, last: bool) -> None:
        if pair in self._pool:
            self._waiting[pair] = None
            self._waiting.move_to_end(pair, last)
            self._pool.move_to_end(pair, last)

    def _overtaken(self, pair: Pair, outcome: str) -> str:
        grade = self._verdicts.grades.get(pair)
        if grade is None:
            return self._warn(f"Someone has removed the grade of {pair.document}. {outcome}")
        return self._warn(
            f"Another judge has graded {pair.document} as {grade:g}. {outcome} To replace their "
            "grade, revisit it."
        )

    def _warn(self, message: str, pair: Pair | None = None) -> str:
        self._show(message, pair, warning=True)
        return message

    @staticmethod
    def _tell(warning: str | None) -> None:
        """Code cannot read the sheet, so it hears of trouble as a warning."""
        if warning:
            warn(warning)

    def _answer(self, event: Mapping[str, Any]) -> None:
        """Act on a key or a click, unless the view has changed since the judge saw it."""
        with self._lock:
            if event["action"] == "find":
                self._sought = event["text"]
            if event["action"] == "find" or event["turn"] != self._turn:
                if self._sheet:  # the page may be asking again because it missed the answer
                    self._sheet.show_again(self._view())
                return
            try:
                match event["action"]:
                    case "undo" if self._history:
                        self._undo()
                    case "undo" | "back":
                        self._back()
                    case "skip":
                        self.skip()
                    case [query, document]:
                        self.revisit(query, document)
                    case grade:
                        self._grade(grade)
            except InputError as error:
                self._message, self._warning = f"Nothing was saved. {error}", True
                self._paint()

    def _show(self, message: str, pair: Pair | None = None, *, warning: bool = False) -> None:
        """Put up a pair: the first that has no grade, unless one is named."""
        grades = self._verdicts.grades
        if self._readings != self._verdicts.readings:
            self._readings = self._verdicts.readings
            self._waiting = OrderedDict.fromkeys(each for each in self._pool if each not in grades)
        self._current = pair or next(iter(self._waiting), None)
        self._found = grades.get(pair) if pair else None
        self._message, self._warning = message, warning
        self._paint()

    def _paint(self) -> None:
        self._turn += 1
        if self._sheet:
            self._sheet.show(self._view())

    def _view(self) -> dict[str, Any]:
        """It says nothing of runs or ranks, which the judge must not know."""
        queries, documents, pair = self._material.queries, self._material.documents, self._current
        words = self._sought.casefold().split()

        def is_sought(each: Pair) -> bool:
            texts = [*each, queries[each.query], documents[each.document]]
            return all(any(word in text.casefold() for text in texts) for word in words)

        return {
            "turn": self._turn,
            "labels": self._material.labels,
            "judged": len(self._pool) - len(self._waiting),
            "total": len(self._pool),
            "file": self._verdicts.path.name,
            "message": self._message,
            "warning": self._warning,
            "asked": pair
            and {
                "query": queries[pair.query],
                "place": f"{self._places[pair.query]} of {len(queries)}",
                "id": pair.document,
                "text": documents[pair.document],
                "grade": self._found,
            },
            "earlier": [
                {
                    "pair": each,
                    "grade": self._verdicts.grades[each],
                    "about": f"{queries[each.query][:60]} · {documents[each.document][:120]}",
                }
                for each in islice(filter(is_sought, self._earlier()), LISTED)
            ],
        }

    def __repr__(self) -> str:
        judged, total = len(self._pool) - len(self._waiting), len(self._pool)
        name = self._verdicts.path.name
        return printable(f"Judged {judged:,} of {counted(total, 'pooled document')}, in {name}.")

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from .sheet import Sheet

        with self._lock:
            self._sheet = self._sheet or Sheet(self._view(), self._answer)
        note = panel("note", "This is a still picture. To go on, choose Run ▸ Run All Cells.")
        text = f"Each verdict is saved at once to {self._verdicts.path.name}."
        still = f'<div class="irl-still"><strong>Judging</strong> {html_text(text)}{note}</div>'
        return self._sheet.bundle(still, repr(self))
