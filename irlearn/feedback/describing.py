"""Saying what a mistake is, with the smallest case on which it matters."""

from collections.abc import Sequence
from typing import Any

from irlearn.errors import InputError
from irlearn.feedback.mistake import Known, MeanMistake
from irlearn.measures.measure import Measure
from irlearn.text import counted, told_apart

from .cases import QuerySample, RunSample, Sample
from .feedback import Code
from .known import equal, explained, matters, standing, suits, value_with, where_made
from .samples import tiny
from .shrinking import shrink


def described(mistake: Known[Any], measure: Measure, case: Sample, *, teaching: bool) -> str:
    """An exercise has settled its conventions, so it offers no option for following another."""
    words = explained(mistake, measure, case)
    if not teaching:
        return f"{words} {standing(mistake, measure, case)}"
    if mistake.whose:
        return f"{words} Yours is the convention of {mistake.whose}, but not the one used here."
    return words


def smallest_case(mistake: Known[Any], measure: Measure, case: Sample) -> Sample:
    def shows(candidate: Sample) -> bool:
        try:
            return matters([mistake], measure, candidate) and suits(mistake, measure, candidate)
        except InputError:  # too many documents for the collection
            return False

    _, scene = where_made(mistake, measure, case)
    if isinstance(scene, QuerySample) and scene.order != scene.ranking:
        scene = shrink(scene, shows)  # no tiny case has scores or repeats
    small = (
        each
        for each in tiny(measure, isinstance(mistake, MeanMistake))
        if each.size() <= scene.size()
    )
    return next(filter(shows, small), None) or shrink(scene, shows)


def illustrated(
    mistake: Known[Any], measure: Measure, case: Sample, *, teaching: bool
) -> list[Any]:
    if measure.definition.reads_subtopics:
        return []  # the small cases have only grades
    small = smallest_case(mistake, measure, case)
    right, wrong = small.score(measure), value_with([mistake], measure, small)
    gives_it_away = teaching and (small.size() >= case.size() or equal(right, case.score(measure)))
    if wrong is None or gives_it_away or not matters([mistake], measure, small):
        return []
    wrong_text, right_text = told_apart(wrong, right)
    values = f"{measure} is {right_text} on that one, and your way would give {wrong_text}"
    apart = "As a separate example,"
    if isinstance(small, RunSample) or small.order != small.ranking or small.size() > 12:
        where = f"{apart} take the smallest case on which it matters. {values}:"
        return [where, Code(small.code())]
    words = _in_words(small, measure)
    return [f"{apart} the smallest ranking on which it matters is {words}: {values}."]


def titles(mistakes: Sequence[Known[Any]]) -> str:
    return " or ".join(f"“{mistake.title}”" for mistake in mistakes)


def _in_words(query: QuerySample, measure: Measure) -> str:
    binary = set(query.judgments.values()) <= {0, 1} and measure.is_binary
    marks = " ".join(
        "?" if g is None else "NR"[int(g)] if binary else str(g) for g in query.grades()
    )
    words = "the empty one" if not marks else f"`{marks}`" if binary else f"graded `{marks}`"
    if not (missed := query.missed()):
        return words
    if binary and all(missed):
        return f"{words}, with {counted(len(missed), 'relevant document')} missed"
    grades = ", ".join(map(str, missed))
    return f"{words}, with {counted(len(missed), 'document')} missed (graded {grades})"
