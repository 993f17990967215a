"""Mistakes in interpolated precision and the 11-point average."""

from collections.abc import Callable, Sequence
from statistics import fmean

from irlearn.feedback.mistake import Attempt, Mistake, Topic
from irlearn.measures.definition import ratio

from .general import MISSED_FORGOTTEN


def precisions_where(a: Attempt, test: Callable[[float], bool]) -> list[float]:
    """The precision at each relevant result whose recall passes the test."""
    return [n / rank for n, rank in enumerate(a.hits, start=1) if test(n / a.relevant)]


def best_from(a: Attempt, level: float) -> float:
    return max(precisions_where(a, lambda recall: recall >= level), default=0)


def interpolation_mistakes(levels: Callable[[Attempt], Sequence[float]]) -> tuple[Mistake, ...]:
    """For the mean of the interpolated precision at some levels of recall."""

    def mean(a: Attempt, at: Callable[[float], Sequence[float]]) -> float:
        return fmean(max(at(level), default=0) for level in levels(a))

    def reaching(a: Attempt, level: float) -> list[float]:
        return precisions_where(a, lambda recall: recall >= level)

    def from_count(a: Attempt, added: float) -> float:
        return mean(a, lambda r: reaching(a, ratio(int(r * a.relevant + added), a.relevant)))

    return (
        MISSED_FORGOTTEN,
        Mistake(
            "not-interpolated",
            "Did not interpolate",
            "You took the precision where recall first reaches the level. Of the {found:relevant "
            "result}, a later one has a higher precision, and the highest counts.",
            lambda a: mean(a, lambda r: reaching(a, r)[:1]),
        ),
        Mistake(
            "recall-strictly-above",
            "Left out recall equal to the level",
            "You looked only at recall above the level. With {relevant:relevant document}, "
            "recall lands on the level exactly, and that point counts too.",
            lambda a: mean(a, lambda r: precisions_where(a, lambda recall: recall > r)),
        ),
        Mistake(
            "interpolated-leftwards",
            "Looked at lower recall",
            "You took the best of the {found:point} at recall up to the level. Look the other "
            "way: at the level or beyond.",
            lambda a: mean(a, lambda r: precisions_where(a, lambda recall: recall <= r)),
        ),
        Mistake(
            "curve-carried-on",
            "Carried the curve past its end",
            "The list finds {found} of {relevant:relevant document}, and you kept its last "
            "precision for higher recall. A level that is never reached scores 0.",
            lambda a: mean(a, lambda r: reaching(a, min(r, ratio(a.found, a.relevant)))),
        ),
        Mistake(
            "level-rounded-to-documents",
            "Turned the level into a count of documents",
            "You multiplied the level by the {relevant:relevant document}, added 0.9 and dropped "
            "the fraction. That can accept a recall just short of the level.",
            lambda a: from_count(a, added=0.9),
            whose="trec_eval 9 and pytrec_eval",
        ),
        Mistake(
            "level-rounded-to-nearest",
            "Took the nearest level of recall",
            "You rounded the level to the nearest whole number of the {relevant:relevant "
            "document}. Here recall must reach the level, not just come near it.",
            lambda a: from_count(a, added=0.5),
            whose="trec_eval 10",
        ),
    )


INTERPOLATED_PRECISION = Topic(
    hints=(
        "Count all the relevant documents, including those that were not retrieved.",
        "Write down the recall and the precision at each relevant result.",
        "Take the highest precision at that level of recall or beyond.",
    ),
    exposes="not-interpolated missed-documents-forgotten interpolated-leftwards",
    draws={"recall": (0.3, 0.4, 0.5, 0.6)},
    mistakes=interpolation_mistakes(lambda a: [a.options["recall"]]),
)

_LEVELS = [tenths / 10 for tenths in range(11)]


_IN_ELEVEN_POINT_AVERAGE = (
    *interpolation_mistakes(lambda a: _LEVELS),
    Mistake(
        "levels-in-floating-point",
        "Made the levels from steps of 0.1",
        "In floating point 3 * 0.1 is just above 0.3, so with {relevant:relevant document} a "
        "recall that is exactly on a level fell short. Use `tenths / 10`.",
        lambda a: fmean(best_from(a, tenths * 0.1) for tenths in range(11)),
    ),
    Mistake(
        "level-zero-left-out",
        "Left out recall 0",
        "You averaged ten levels, from 0.1 to 1. There are {divisor}: recall 0 counts too.",
        lambda a: fmean(best_from(a, level) for level in _LEVELS[1:]),
    ),
    Mistake(
        "eleven-over-ten",
        "Divided by 10",
        "You divided by 10. From 0 to 1 in tenths there are {divisor:level}.",
        lambda a: a.total / 10,
    ),
    Mistake(
        "unreached-levels-dropped",
        "Left out the levels never reached",
        "The list finds {found} of {relevant:relevant document}, and you averaged only the "
        "levels that it reaches. The others score 0, and count.",
        lambda a: ratio(a.total, sum(best_from(a, level) > 0 for level in _LEVELS)),
    ),
)
ELEVEN_POINT_AVERAGE = Topic(
    mistakes=_IN_ELEVEN_POINT_AVERAGE,
    divisor=lambda a: 11,
    hints=(
        "Write down the recall and the precision at each relevant result.",
        "At each of 0, 0.1, …, 1, take the highest precision at that recall or beyond.",
        "A level that is never reached scores 0. Divide the sum by 11.",
    ),
    exposes="not-interpolated missed-documents-forgotten level-zero-left-out "
    "unreached-levels-dropped",
)

TOPICS = {"IPrec": INTERPOLATED_PRECISION, "AP11": ELEVEN_POINT_AVERAGE}
