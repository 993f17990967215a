"""Judgments and a ranking from the notation of textbooks."""

from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import Any, overload

from irlearn.errors import InputError, shown

from .inputs import read_number, scalar

MAX_MISSED = 1_000_000
_LETTERS = {"R": 1, "N": 0, "?": None} | {str(digit): digit for digit in range(10)}


class Counted(dict[str, float]):
    """Judgments that know how many documents their collection holds."""

    collection_size: int


@overload
def from_grades(
    grades: Mapping[Any, Any], missed: Any = (), *, relevant: Any = None
) -> tuple[dict[Any, dict[str, float]], dict[Any, list[str]]]: ...
@overload
def from_grades(
    grades: str | Sequence[Any], missed: Any = (), *, relevant: int | None = None
) -> tuple[dict[str, float], list[str]]: ...
def from_grades(grades: Any, missed: Any = (), *, relevant: Any = None) -> tuple[Any, Any]:
    """Make judgments and a ranking from the grades of the results, in rank order.

    `grades` is a list, with None for an unjudged result, or text with one character a result:
    R (relevant), N (not), ? (unjudged) or a digit. `missed` holds the grades of the judged
    documents that were not retrieved, or counts the relevant ones. Or else give `relevant`, the
    number of relevant documents in all, retrieved or not.

    {query: grades} gives qrels and a run. Then `missed` or `relevant` may be a dict too.

    >>> from_grades([1, 0, 3], missed=[2])
    ({'d1': 1, 'd2': 0, 'd3': 3, 'm1': 2}, ['d1', 'd2', 'd3'])
    >>> from_grades("R?N", relevant=2)
    ({'d1': 1, 'd3': 0, 'm1': 1}, ['d1', 'd2', 'd3'])
    >>> from_grades({"q1": "R", "q2": "N"}, relevant=1)
    ({'q1': {'d1': 1}, 'q2': {'d1': 0, 'm1': 1}}, {'q1': ['d1'], 'q2': ['d1']})
    """
    if isinstance(grades, Mapping) and all(isinstance(g, Iterable) for g in grades.values()):
        return _many(grades, missed, relevant)
    if isinstance(grades, AbstractSet):
        raise InputError("The grades are a set, which has no order. Pass a list, in rank order.")
    grades = _read(grades, "grades")
    if relevant is not None:
        if not isinstance(missed, tuple) or missed:
            raise InputError("Give relevant=, the total, or missed=, but not both.")
        found = sum(grade > 0 for grade in grades if grade)
        if (missed := _count(relevant, "relevant") - found) < 0:
            raise InputError(
                f"relevant={relevant} is too few: the list alone has {found} relevant results. "
                "It is the number of relevant documents, retrieved or not."
            )
    if isinstance(scalar(missed), int):
        missed = [1] * _count(missed, "missed")
    retrieved = {f"d{rank}": grade for rank, grade in enumerate(grades, 1)}
    others = {f"m{number}": grade for number, grade in enumerate(_read(missed, "missed"), 1)}
    judgments = {id_: grade for id_, grade in (retrieved | others).items() if grade is not None}
    return judgments, list(retrieved)


def from_counts(
    *, tp: int, fp: int, fn: int, tn: int | None = None
) -> tuple[dict[str, float], list[str]]:
    """Make judgments and results for the set measures, from the counts that a textbook gives.

    `tp` results are relevant and `fp` are not, and `fn` relevant documents were missed. With `tn`,
    the number of other documents, `retrieval_matrix` needs no collection size. The order of the
    results means nothing.

    >>> from irlearn import precision, retrieval_matrix
    >>> precision(*from_counts(tp=8, fp=12, fn=2))
    0.4
    >>> retrieval_matrix(*from_counts(tp=8, fp=12, fn=2, tn=78)).accuracy()
    0.86
    """
    tp, fp, fn = _count(tp, "tp"), _count(fp, "fp"), _count(fn, "fn")
    judgments, results = from_grades([1] * tp + [0] * fp, missed=fn)
    if tn is None:
        return judgments, results
    counted = Counted(judgments)
    counted.collection_size = tp + fp + fn + _count(tn, "tn", most=10**15)
    return counted, results


def _count(given: Any, name: str, most: int = MAX_MISSED) -> int:
    if not isinstance(count := scalar(given), int) or not 0 <= count <= most:
        raise InputError(f"{name}={shown(count)} must be a count from 0 to {most:,}.")
    return count


def _many(patterns: Mapping[Any, Any], missed: Any, relevant: Any) -> tuple[Any, Any]:
    for name, given in ("missed", missed), ("relevant", relevant):
        if isinstance(given, Mapping) and (odd := given.keys() ^ patterns.keys()):
            raise InputError(
                f"{name}= and the grades differ in {shown(sorted(odd, key=str))}. "
                "Give both the same queries."
            )
    qrels, run = {}, {}
    for query, pattern in patterns.items():
        lacking, total = (x[query] if isinstance(x, Mapping) else x for x in (missed, relevant))
        try:
            qrels[query], run[query] = from_grades(pattern, lacking, relevant=total)
        except InputError as error:
            raise InputError(f"Query {shown(query)}: {error}") from None
    return qrels, run


def _read(grades: Any, name: str) -> list[float | None]:
    if isinstance(grades, Mapping) or not isinstance(grades, Iterable):
        raise InputError(f"{name}={shown(grades)} must be a list of grades, or text like 'RNRN'.")
    if isinstance(grades, str):
        return [_from_letter(letter, name) for letter in grades if letter not in " ,"]
    return [
        _from_letter(grade, name)
        if isinstance(grade, str)
        else (None if grade is None else read_number(grade, f"Entry {position} of {name}"))
        for position, grade in enumerate(grades, 1)
    ]


def _from_letter(letter: str, name: str) -> float | None:
    if letter.upper() not in _LETTERS:
        raise InputError(
            f"Found {shown(letter)} in {name}. Write R for relevant, N for not relevant, "
            "? for unjudged, or one digit for a grade."
        )
    return _LETTERS[letter.upper()]
