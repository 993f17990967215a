"""A search for the shortest pair of rankings that two measures order in opposite ways."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

from irlearn.errors import InputError, shown
from irlearn.measures.inputs import scalar
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, resolve
from irlearn.measures.ranking import JudgedRanking
from irlearn.text import counted

from .disagreement_view import Disagreement

Grades: TypeAlias = tuple[int, ...]

NOISE = 1e-9  # scores closer than this are equal, and differ only by floating-point error
# The search grows as (number of grades) ** length.
USUAL_LENGTH = {"binary": 10, "graded": 5}
MAX_LENGTH = {"binary": 12, "graded": 6}


class _Scored(NamedTuple):
    by_first: float
    by_second: float
    grades: Grades


def find_disagreement(
    first_measure: MeasureLike,
    second_measure: MeasureLike,
    *,
    graded: bool = False,
    max_length: int | None = None,
) -> Disagreement:
    """The shortest two rankings, for one query, of which each measure strictly prefers its own.

    The first measure prefers `.first` and the second prefers `.second`, given `.judgments`. If
    there is no such pair within the limit, the result says so and is falsy.

    Grades are 0 and 1, or 0 to 3 if `graded`, and every result is judged. `max_length` limits
    both a ranking's length and the number of relevant documents. It is 10 unless given, and at
    most 12; with `graded`, 5 and at most 6.

    >>> found = find_disagreement("RR", "AP")
    >>> [[found.judgments[id_] for id_ in ranking] for ranking in (found.first, found.second)]
    [[1, 0, 0], [0, 1, 1]]
    """
    measures = resolve(first_measure), resolve(second_measure)
    limit = _limit(max_length, "graded" if graded else "binary")
    for length in range(1, limit + 1):
        if found := _search(measures, length, (1, 2, 3) if graded else (1,), limit):
            return Disagreement._between(measures, *_with_ids(*found))
    return Disagreement._none(
        f"{measures[0]} and {measures[1]} never order two rankings in opposite ways, among those "
        f"of up to {counted(limit, 'result')} with up to {counted(limit, 'relevant document')} "
        + ("and grades from 0 to 3." if graded else "and grades of 0 and 1. Try graded=True.")
    )


def _limit(max_length: int | None, kind: str) -> int:
    limit = USUAL_LENGTH[kind] if max_length is None else scalar(max_length)
    if type(limit) is not int or not 1 <= limit <= MAX_LENGTH[kind]:
        raise InputError(
            f"max_length={shown(limit)} is not allowed: with {kind} judgments it must be a whole "
            f"number from 1 to {MAX_LENGTH[kind]}."
        )
    return limit


def _search(
    measures: Sequence[Measure], length: int, relevant_grades: Grades, most_relevant: int
) -> tuple[Grades, Grades, Grades] | None:
    """All the grades and two rankings, none longer than `length`. Equal lengths come first."""
    uneven = None
    for count in range(1, most_relevant + 1):
        for relevant in combinations_with_replacement(relevant_grades, count):
            judged = relevant[::-1] + (0,) * length
            scored = [_score(measures, grades, judged) for grades in _rankings(judged, length)]
            if pair := _opposed([one for one in scored if len(one.grades) == length]):
                return judged, *pair
            if not uneven and (pair := _opposed(scored)):
                uneven = judged, *pair
    return uneven


def _rankings(judged: Grades, length: int) -> Iterator[Grades]:
    """Every ranking of 1 to `length` of the judged documents, as its grades."""
    supply = Counter(judged)
    rankings: list[Grades] = [()]
    for _ in range(length):
        rankings = [
            (*start, grade)
            for start in rankings
            for grade in supply
            if start.count(grade) < supply[grade]
        ]
        yield from rankings


def _score(measures: Sequence[Measure], grades: Grades, judged: Grades) -> _Scored:
    """Both measures' values, signed so that higher is better."""
    query = JudgedRanking(range(1, len(grades) + 1), grades, len(grades), judged)
    first, second = (
        -measure.of(query) if measure.lower_is_better else measure.of(query) for measure in measures
    )
    return _Scored(first, second, grades)


def _opposed(scored: list[_Scored]) -> tuple[Grades, Grades] | None:
    """A ranking that the first measure prefers, and a rival that the second prefers to it."""
    ascending = sorted(scored)
    rival, passed = None, 0  # the second measure's favourite among those that the first puts lower
    for one in ascending:
        while (lower := ascending[passed]).by_first < one.by_first - NOISE:
            if rival is None or lower.by_second > rival.by_second:
                rival = lower
            passed += 1
        if rival and rival.by_second > one.by_second + NOISE:
            return one.grades, rival.grades
    return None


def _with_ids(
    judged: Grades, first: Grades, second: Grades
) -> tuple[dict[str, int], list[str], list[str]]:
    judgments = {f"d{number}": grade for number, grade in enumerate(judged, 1)}

    def ids(grades: Grades) -> list[str]:
        unused = {g: [id_ for id_ in judgments if judgments[id_] == g] for g in set(grades)}
        return [unused[grade].pop(0) for grade in grades]

    return judgments, ids(first), ids(second)
