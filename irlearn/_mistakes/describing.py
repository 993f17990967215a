"""Saying what a mistake is, with the smallest case on which it matters."""

from collections.abc import Sequence
from typing import Any

from irlearn._errors import InputError
from irlearn._measures.measure import Measure
from irlearn._text import counted, told_apart

from .cases import Case, Queries, Query
from .feedback import Code
from .mistake import Mistake, matters, value_with
from .samples import tiny
from .shrinking import shrink


def described(mistake: Mistake, measure: Measure, case: Case, *, teaching: bool) -> str:
    """An exercise has settled its conventions, so it offers no option for following another."""
    if not teaching:
        standing = mistake.standing(measure, case)
    elif mistake.whose:
        standing = f"Yours is the convention of {mistake.whose}, but not the one used here."
    else:
        standing = ""
    return f"{mistake.explained(measure, case)} {standing}".strip()


def smallest_case(mistake: Mistake, measure: Measure, case: Case) -> Case:
    def shows(candidate: Case) -> bool:
        try:
            return matters([mistake], measure, candidate)
        except InputError:  # too many documents for the collection
            return False

    scene = mistake.scene(measure, case)
    if isinstance(scene, Query) and scene.order != scene.ranking:
        scene = shrink(scene, shows)  # no tiny case has scores or repeats
    small = (each for each in tiny(measure, mistake.of_mean) if each.size() <= scene.size())
    return next(filter(shows, small), None) or shrink(scene, shows)


def illustrated(mistake: Mistake, measure: Measure, case: Case, *, teaching: bool) -> list[Any]:
    small = smallest_case(mistake, measure, case)
    right, wrong = small.score(measure), value_with([mistake], measure, small)
    gives_it_away = teaching and small.size() >= case.size()
    if wrong is None or gives_it_away or not matters([mistake], measure, small):
        return []
    wrong_text, right_text = told_apart(wrong, right)
    values = f"{measure} is {right_text}, and your way gives {wrong_text}"
    if isinstance(small, Queries) or small.order != small.ranking or small.size() > 12:
        return [f"Here is the smallest case on which it matters. {values}:", Code(small.code())]
    return [f"The smallest ranking on which it matters is {_in_words(small, measure)}: {values}."]


def titles(mistakes: Sequence[Mistake]) -> str:
    return " or ".join(f"“{mistake.title}”" for mistake in mistakes)


def _in_words(query: Query, measure: Measure) -> str:
    binary = set(query.judgments.values()) <= {0, 1} and "rel" in measure.options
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
