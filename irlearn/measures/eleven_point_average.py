"""The 11-point average: a precision-recall curve as one number."""

from statistics import fmean
from typing import TYPE_CHECKING, Any

from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .interpolated_precision import (
    INTERPOLATED_PRECISION,
    best_from,
    best_precision,
    interpolated_precision_of,
    interpolation_mistakes,
)
from .mistake import Mistake
from .ranking import JudgedRanking
from .shared_options import REL

if TYPE_CHECKING:
    from .notation import Formula


def eleven_point_average(judgments: Judgments, ranking: Ranking, *, rel: float = 1) -> float:
    """The mean of the interpolated precision at recall 0, 0.1, ..., 1.

    >>> round(eleven_point_average({"a", "d"}, ["a", "b", "c", "d"]), 3)  # (6 * 1 + 5 * 1/2) / 11
    0.773
    """
    return ELEVEN_POINT_AVERAGE.score(judgments, ranking, rel=rel)


def eleven_point_average_of(query: JudgedRanking, rel: float) -> float:
    levels = [tenths / 10 for tenths in range(11)]
    return sum(interpolated_precision_of(query, level, rel) for level in levels) / 11


def _formula(**_: Any) -> "Formula":
    from .notation import Formula, Meaning, Over, Sum, Symbol, Times

    t = Symbol("t")
    return Formula(
        Times(Over(1, 11), Sum(best_precision(Over(t, 10)), (t, 0, 10))),
        meanings={t: Meaning("the level of recall, in tenths")},
    )


_LEVELS = [tenths / 10 for tenths in range(11)]

_MISTAKES = (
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


ELEVEN_POINT_AVERAGE = Definition(
    name="AP11",
    symbol="AP11",
    title="11-point average precision",
    summary="The mean of the interpolated precision at recall 0, 0.1, …, 1.",
    function=eleven_point_average,
    arithmetic=eleven_point_average_of,
    options=(REL,),
    formula=_formula,
    convention=INTERPOLATED_PRECISION.convention,
    aliases={"11pt_avg": {}, "11pt": {}, "11-point": {}},
    chart="curve",
    mistakes=_MISTAKES,
    divisor=lambda a: 11,
    topic=PracticeTopic(
        hints=(
            "Write down the recall and the precision at each relevant result.",
            "At each of 0, 0.1, …, 1, take the highest precision at that recall or beyond.",
            "A level that is never reached scores 0. Divide the sum by 11.",
        ),
        exposes="not-interpolated missed-documents-forgotten level-zero-left-out "
        "unreached-levels-dropped",
    ),
)
