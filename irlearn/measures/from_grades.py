"""Judgments and a ranking from the notation of textbooks."""

from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from typing import Any

from irlearn.errors import InputError, shown

from .inputs import read_number, scalar

MAX_MISSED = 1_000_000
_LETTERS = {"R": 1, "N": 0, "?": None} | {str(digit): digit for digit in range(10)}


def from_grades(
    grades: str | Iterable[Any], missed: int | str | Iterable[Any] = ()
) -> tuple[dict[str, float], list[str]]:
    """Make judgments and a ranking from the grades of the results, in rank order.

    `grades` is a list, with None for an unjudged result, or text with one character a result:
    R (relevant), N (not), ? (unjudged) or a digit. `missed` holds the grades of the judged
    documents that were not retrieved, or counts the relevant ones.

    >>> from_grades([1, 0, 3], missed=[2])
    ({'d1': 1, 'd2': 0, 'd3': 3, 'm1': 2}, ['d1', 'd2', 'd3'])
    >>> from_grades("R?N", missed=1)
    ({'d1': 1, 'd3': 0, 'm1': 1}, ['d1', 'd2', 'd3'])
    """
    if isinstance(grades, AbstractSet):
        raise InputError("The grades are a set, which has no order. Pass a list, in rank order.")
    if isinstance(count := scalar(missed), int):
        if not 0 <= count <= MAX_MISSED:
            raise InputError(f"missed={count} must be a count from 0 to {MAX_MISSED:,}.")
        missed = [1] * count
    retrieved = {f"d{rank}": grade for rank, grade in enumerate(_read(grades, "grades"), 1)}
    others = {f"m{number}": grade for number, grade in enumerate(_read(missed, "missed"), 1)}
    judgments = {id_: grade for id_, grade in (retrieved | others).items() if grade is not None}
    return judgments, list(retrieved)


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
