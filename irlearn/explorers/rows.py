"""A ranking as the rows of an explorer's list."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from irlearn.display.explain import missed_documents
from irlearn.errors import InputError, shown
from irlearn.measures.inputs import Id
from irlearn.measures.measure import Measure
from irlearn.measures.ranking import join
from irlearn.measures.subtopics import with_subtopics
from irlearn.text import decimal

from .scene import Results, Row

MOST_MISSED = 30
LONGEST_START, LONGEST_TEXT = 80, 2_000  # in characters


@dataclass(frozen=True)
class Shelf:
    """What there is to say about each document and query, by its id as text."""

    titles: Mapping[str, str] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=dict)
    queries: Mapping[str, str] = field(default_factory=dict)

    @staticmethod
    def read(**given: Any) -> "Shelf":
        for name, words in given.items():
            if not (words is None or hasattr(words, "items")):
                raise InputError(f"{name}={shown(words)} must be a dict of {{id: text}}.")
        return Shelf(
            **{
                name: {str(id_): str(text) for id_, text in words.items() if _is_given(text)}
                for name, words in given.items()
                if words is not None
            }
        )

    def over(self, other: "Shelf") -> "Shelf":
        """These words, and the other's where these say nothing."""
        return Shelf({**other.titles, **self.titles}, {**other.texts, **self.texts}, self.queries)

    def title(self, id_: str) -> str:
        """A document without a title goes by its id and the start of its text."""
        if id_ in self.titles:
            return self.titles[id_]
        start = self.text(id_).strip().partition("\n")[0].strip()
        return f"{id_}: {_cut(start, LONGEST_START)}" if start else id_

    def text(self, id_: str) -> str:
        return _cut(self.texts.get(id_, ""), LONGEST_TEXT)


def _is_given(text: object) -> bool:
    """A table's empty cell comes as None or NaN."""
    return text is not None and not (isinstance(text, float) and math.isnan(text))


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"


def results_of(
    measure: Measure,
    grades: Mapping[Id, float],
    order: Sequence[Id],
    contributions: Mapping[int, float],
    shelf: Shelf,
    *,
    before: Sequence[Id] | None = None,
    scale: Sequence[float] = (),
    room: int = 0,
) -> Results:
    """The list with what each rank adds, and how far each result has moved since `before`."""
    largest = max(contributions.values(), default=0) or 1
    # The ranks that the measure sees, which close up if it passes over unjudged results.
    counted = [
        rank
        for rank, id_ in enumerate(order, 1)
        if not measure.judged_only or grades.get(id_, -1) >= 0
    ]
    seen_as = {rank: seen for seen, rank in enumerate(counted, 1)}
    cutoff = measure.cutoff(join(grades, order))
    was_at = {document: rank for rank, document in enumerate(before or order, 1)}

    def row(document: Id, rank: int | None = None) -> Row:
        key, grade, seen = str(document), grades.get(document), seen_as.get(rank or 0)
        adds = contributions.get(seen or 0)
        return Row(
            key,
            with_subtopics(shelf.title(key), grade),
            grade,
            measure.is_relevant(grade),
            rank=seen,
            moved="" if rank is None else _movement(was_at.get(document), rank),
            adds="" if adds is None else _added(adds),
            share=round((adds or 0) / largest, 2),
            about=shelf.text(key),
        )

    missed = missed_documents(measure, grades, order)
    return Results(
        [row(document, rank) for rank, document in enumerate(order, 1)],
        [row(document) for document in missed[:MOST_MISSED]],
        len(missed),
        counted[cutoff - 1] if cutoff and cutoff <= len(counted) else None,
        scale,
        room,
    )


def _added(amount: float) -> str:
    """Short enough for its column. The working has the digits of a tiny amount."""
    return "<0.001" if 0 < amount < 0.001 else f"+{decimal(amount)}"


def _movement(was: int | None, rank: int) -> str:
    if was is None:
        return "new"
    return "" if was == rank else f"{'▲' if was > rank else '▼'}{abs(was - rank)}"
