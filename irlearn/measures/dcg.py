"""Discounted cumulative gain: what the results are worth, less for each step down the list."""

from math import log2
from typing import TYPE_CHECKING, Any, Literal, get_args

from .definition import Definition
from .gains import (
    GAIN,
    NO_GAIN,
    Gain,
    gain_in_symbols,
    gain_meanings,
    gain_of,
)
from .inputs import Judgments, Ranking
from .option import MeasureOption, choice
from .ranking import JudgedRanking
from .shared_options import K

if TYPE_CHECKING:
    from .notation import Formula


Discount = Literal["log2", "original"]


def dcg(
    judgments: Judgments,
    ranking: Ranking,
    k: int | None = None,
    *,
    gain: Gain = "linear",
    discount: Discount = "log2",
) -> float:
    """The sum of the gains in the top k, each divided by log2(rank + 1).

    A gain is the grade (`"linear"`), 2**grade - 1 (`"exponential"`), or given by {grade: gain}.
    `discount="original"` keeps rank 1 whole and divides the others by log2(rank).

    >>> dcg({"a": 3, "c": 2}, ["a", "b", "c"])  # 3/1 + 2/2
    4.0
    """
    return DCG.score(judgments, ranking, k=k, gain=gain, discount=discount)


def dcg_of(query: JudgedRanking, k: int | None, gain: Gain, discount: Discount) -> float:
    total = 0.0
    for rank, grade in query.judged(k):
        divisor = log2(rank + 1) if discount == "log2" else log2(max(rank, 2))
        total += gain_of(grade, gain) / divisor
    return total


def dcg_in_symbols(grade: Any, rank: Any, last: Any, gain: Gain, discount: Discount) -> Any:
    from .notation import Log2, Max, Over, Sum

    divisor = Log2(rank + 1) if discount == "log2" else Log2(Max(rank, 2))
    return Sum(Over(gain_in_symbols(grade(rank), gain), divisor), (rank, 1, last))


def _formula(k: int | None, gain: Gain, discount: Discount) -> "Formula":
    from .notation import Formula, grade, i, last_rank

    return Formula(dcg_in_symbols(grade, i, last_rank(k), gain, discount), meanings=gain_meanings())


DISCOUNT = MeasureOption(
    "discount",
    "log2",
    choice(*get_args(Discount)),
    label="Discount",
    offers=lambda extent: get_args(Discount),
)


DCG = Definition(
    name="DCG",
    symbol="DCG",
    title="Discounted cumulative gain",
    summary="The sum of the results' gains, each discounted by its rank.",
    function=dcg,
    arithmetic=dcg_of,
    options=(K, GAIN, DISCOUNT),
    formula=_formula,
    convention=NO_GAIN,
    aliases={"dcg_burges": {"gain": "exponential"}},
    highest=None,
    chart="ideal",
)
