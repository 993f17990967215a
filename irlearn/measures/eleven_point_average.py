"""The 11-point average: a precision-recall curve as one number."""

from typing import TYPE_CHECKING, Any

from .definition import Definition
from .inputs import Judgments, Ranking
from .interpolated_precision import (
    INTERPOLATED_PRECISION,
    best_precision,
    interpolated_precision_of,
)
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
)
