"""Grades that also say which of a query's subtopics a document covers."""

from collections.abc import Iterable

from irlearn.errors import warn

NOTHING: frozenset[str] = frozenset()
UNNAMED = frozenset({""})  # the one subtopic that plain grades speak of


class SubtopicGrade(int):
    """To most of the package it is just a number, so it goes wherever a grade can."""

    subtopics: frozenset[str]
    document: str  # which settles ties in the ideal ranking

    @classmethod
    def of(cls, document: str, grade: int, subtopics: Iterable[str]) -> "SubtopicGrade":
        made = cls(grade)
        made.document, made.subtopics = document, frozenset(subtopics) if grade > 0 else NOTHING
        return made


def subtopics_of(grade: float | None) -> frozenset[str]:
    if isinstance(grade, SubtopicGrade):
        return grade.subtopics
    return UNNAMED if grade is not None and grade > 0 else NOTHING


def all_subtopics(grades: Iterable[float]) -> frozenset[str]:
    """Those that some document covers."""
    found = NOTHING.union(*map(subtopics_of, grades))
    if found == UNNAMED:
        warn(
            "These judgments have no subtopics, so every relevant document was taken to cover the "
            "same one. To measure diversity, read them with irlearn.read_subtopics."
        )
    return found


def with_subtopics(name: str, grade: float | None) -> str:
    """A document's name for a list, led by the subtopics that it covers."""
    named = sorted(subtopics_of(grade) - UNNAMED)
    return f"[{', '.join(named)}] {name}" if named else name


def as_regraded(old: float | None, new: float | None) -> float | None:
    """A new grade for a document, which still covers what it did."""
    if isinstance(old, SubtopicGrade) and old > 0 and new is not None:
        return SubtopicGrade.of(old.document, int(new), old.subtopics)
    return new
