"""A toy query's results, as a table to read."""

from collections.abc import Iterable
from dataclasses import dataclass

from irlearn.display.style import GREEN, ORANGE, grade_mark
from irlearn.display.tables import Markup, Table
from irlearn.errors import InputError, shown
from irlearn.measures.inputs import read_ranking
from irlearn.text import html_text, printable

from .collection import Query, documents, find_query, judgments, relevant
from .engine import search


@dataclass(frozen=True, repr=False)
class _Page:
    query: Query
    places: list[tuple[str, str]]  # each document's rank, or "missed", and its id
    with_grades: bool
    with_text: bool

    def _rows(self) -> list[list[str]]:
        grades = judgments(self.query.id)
        head = ["rank", "id", "title", "grade"]
        rows = [
            [place, id_, documents[id_].title, grade_mark(grades[id_], grades[id_] > 0)]
            for place, id_ in self.places
        ]
        return [row[: 3 + self.with_grades] for row in [head, *rows]]

    def __repr__(self) -> str:
        head, *rows = self._rows()
        table = Table(head, rows, left=(1, 2, 3)).as_text()
        return printable(f"“{self.query.text}” {self.query.need}\n{table}")

    def _repr_html_(self) -> str:
        head, *rows = self._rows()
        tints: list[str | None] = []
        for row, (place, id_) in zip(rows, self.places, strict=True):
            row[1] = Markup(f'<span style="white-space:nowrap">{html_text(id_)}</span>')
            if self.with_text:
                row[2] = Markup(
                    f"<strong>{html_text(row[2])}</strong><br>{html_text(documents[id_].text)}"
                )
            is_hit = self.with_grades and id_ in relevant(self.query.id)
            tints.append(ORANGE if place == "missed" else GREEN if is_hit else None)
        return (
            f"<div><strong>“{html_text(self.query.text)}”</strong> {html_text(self.query.need)}"
            f"{Table(head, rows, left=(1, 2, 3), tints=tints).as_html()}</div>"
        )


def show(
    query: str, ranking: Iterable[str] | None = None, *, grades: bool = True, text: bool = False
) -> object:
    """A table of a query's results, followed by the relevant documents that they missed.

    The ranking is the engine's own unless one is given. `text=True` adds each document's text,
    and `grades=False` hides the judgments, for a reader who wants to make their own.

    >>> show("onion-tears", ["onion-soup"])
    “...
      rank  id          title...
         1  onion-soup  French onion soup...○ 0
    missed  ...● 3
    """
    topic = find_query(query)
    order = search(topic.id) if ranking is None else list(map(str, read_ranking(ranking)))
    for id_ in order:
        if id_ not in documents:
            raise InputError(f"The toy collection has no document {shown(id_)}. See toy.documents.")
    places = [(str(rank), id_) for rank, id_ in enumerate(order, 1)]
    missed = [("missed", id_) for id_ in relevant(topic.id) if grades and id_ not in order]
    return _Page(topic, places + missed, grades, text)
