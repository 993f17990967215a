"""A ranking as the rows of an explorer's list."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from irlearn._explanation.explain import missed_documents
from irlearn._judged.inputs import Id
from irlearn._judged.ranking import join
from irlearn._measures.measure import Measure
from irlearn._text import decimal

from .scene import Results, Row

MOST_MISSED = 30


@dataclass(frozen=True)
class Shelf:
    """What there is to say about each document, by its id as text."""

    titles: Mapping[str, str] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=dict)


def results_of(
    measure: Measure,
    grades: Mapping[Id, float],
    order: Sequence[Id],
    contributions: Mapping[int, float],
    shelf: Shelf,
    *,
    before: Sequence[Id] | None = None,
    scale: Sequence[float] = (),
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
            shelf.titles.get(key, key),
            grade,
            measure.is_relevant(grade),
            rank=seen,
            moved="" if rank is None else _movement(was_at.get(document), rank),
            adds="" if adds is None else f"+{decimal(adds)}",
            share=round((adds or 0) / largest, 2),
            about=shelf.texts.get(key, ""),
        )

    missed = missed_documents(measure, grades, order)
    return Results(
        [row(document, rank) for rank, document in enumerate(order, 1)],
        [row(document) for document in missed[:MOST_MISSED]],
        len(missed),
        counted[cutoff - 1] if cutoff and cutoff <= len(counted) else None,
        scale,
    )


def _movement(was: int | None, rank: int) -> str:
    if was is None:
        return "new"
    return "" if was == rank else f"{'▲' if was > rank else '▼'}{abs(was - rank)}"
