"""The 11-point average: the mean of the interpolated precision at recall 0, 0.1, …, 1."""

from .definition import Definition
from .formula import Formula, Meaning
from .inputs import Judgments, Ranking
from .interpolated_precision import INTERPOLATED_PRECISION, interpolated_precision_of
from .option import REL
from .ranking import JudgedRanking


def eleven_point_average_of(query: JudgedRanking, rel: float) -> float:
    levels = [tenths / 10 for tenths in range(11)]
    return sum(interpolated_precision_of(query, level, rel) for level in levels) / 11


FORMULA = Formula(
    "1/11 * sum[t=0..10](highest(hits(i) / i, hits(i) / R >= t / 10))",
    {"t": Meaning("the level of recall, in tenths")},
)


def eleven_point_average(judgments: Judgments, ranking: Ranking, *, rel: float = 1) -> float:
    """The mean of the interpolated precision at recall 0, 0.1, ..., 1.

    >>> round(eleven_point_average({"a", "d"}, ["a", "b", "c", "d"]), 3)  # (6 * 1 + 5 * 1/2) / 11
    0.773
    """
    return ELEVEN_POINT_AVERAGE.score(judgments, ranking, rel=rel)


ELEVEN_POINT_AVERAGE = Definition(
    name="AP11",
    title="11-point average precision",
    summary="The mean of the interpolated precision at recall 0, 0.1, …, 1.",
    function=eleven_point_average,
    arithmetic=eleven_point_average_of,
    options=(REL,),
    formula=FORMULA,
    convention=INTERPOLATED_PRECISION.convention,
    aliases={"11pt_avg": {}, "11pt": {}, "11-point": {}},
    chart="curve",
)
