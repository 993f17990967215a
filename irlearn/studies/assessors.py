"""Reading several assessors' judgments of the same items."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, TypeAlias

from irlearn.errors import InputError, shown
from irlearn.files.qrels import read_qrels
from irlearn.measures.from_grades import from_grades
from irlearn.measures.inputs import plain, read_judgments

Grades: TypeAlias = Mapping[Any, float]  # by item; an item of qrels is (query, document)


def read_assessors(named: Mapping[str, Any]) -> list[Grades]:
    """The grades of each, from {what a message calls them: their judgments}."""
    read = {who: _read(judgments) for who, judgments in named.items()}
    first, (first_form, _) = next(iter(read.items()))
    # On a panel, one who saw just a few items may well have found them all relevant.
    suspect = len(read) == 2 or all(set(own.values()) == {1} for _, own in read.values())
    for who, (form, own) in read.items():
        if form != first_form:
            raise InputError(
                f"The {first}'s judgments are {first_form} and the {who}'s are {form}, so "
                "they cannot be paired. Give both the same items, in the same form."
            )
        if suspect and any(_omits_rejected(own, other) for _, other in read.values()):
            raise InputError(
                f"The {who}'s judgments hold only relevant items, so what they "
                "rejected is unknown. Give each item that they rejected a grade of 0."
            )
    return [grades for _, grades in read.values()]


def paired(ours: Grades, theirs: Grades) -> dict[Any, tuple[float, float]]:
    """The two grades of each item that both judged."""
    if pairs := {item: (grade, theirs[item]) for item, grade in ours.items() if item in theirs}:
        return pairs
    raise InputError("No item was judged by both assessors. Check that their ids are spelt alike.")


def check_scale(grades: Iterable[float], limit: int) -> None:
    if len(scale := sorted(set(grades))) > limit:
        raise InputError(
            f"There are {len(scale):,} different grades, {shown(scale)}, and the limit is "
            f"{limit:,}. Round them to a shorter scale."
        )


def holds_many_queries(judgments: Any) -> bool:
    if isinstance(judgments, Mapping):
        first = next(iter(judgments.values()), None)
        return isinstance(first, Iterable) and not isinstance(first, str)
    return isinstance(judgments, str | PathLike) or hasattr(judgments, "columns")


def _omits_rejected(own: Grades, other: Grades) -> bool:
    overlap = own.keys() & other.keys()
    return set(own.values()) == {1} and 0 < len(overlap) < len(other)


def _read(judgments: Any) -> tuple[str, Grades]:
    """The form that the judgments came in, and the grade of each item."""
    if holds_many_queries(judgments):
        return "qrels", {
            (query, document): grade
            for query, grades in read_qrels(judgments).items()
            for document, grade in grades.items()
        }
    if isinstance(given := plain(judgments, "judgments"), Mapping):
        grades = read_judgments(given)
        return "{document: grade}", {str(document): grade for document, grade in grades.items()}
    by_position, items = from_grades(given)
    return f"a list of {len(items):,}", by_position
