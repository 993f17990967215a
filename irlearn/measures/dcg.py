"""Discounted cumulative gain: the sum of the results' gains, each discounted by its rank."""

from math import log2
from typing import Any, Literal, get_args

from .cumulative_gain import GAIN, GAIN_TABLE, NO_GAIN, Gain, gain_as_text, gain_of
from .definition import Definition
from .formula import Formula
from .inputs import Judgments, Ranking
from .option import K, one_of
from .ranking import JudgedRanking

Discount = Literal["log2", "original"]


def dcg_of(query: JudgedRanking, k: int | None, gain: Gain, discount: Discount) -> float:
    total = 0.0
    for rank, grade in query.judged(k):
        divisor = log2(rank + 1) if discount == "log2" else log2(max(rank, 2))
        total += gain_of(grade, gain) / divisor
    return total


def formula(gain: Gain, discount: Discount, **_: Any) -> Formula:
    return Formula(f"sum[i=1..k]({term('grade', 'i', gain, discount)})", {"gain(i)": GAIN_TABLE})


def term(grade: str, rank: str, gain: Gain, discount: Discount) -> str:
    divisor = f"log2({rank} + 1)" if discount == "log2" else f"log2([max({rank}, 2)])"
    return f"{gain_as_text(f'{grade}({rank})', gain)} / {divisor}"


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


DISCOUNT = one_of("discount", get_args(Discount), label="Discount")

DCG = Definition(
    name="DCG",
    title="Discounted cumulative gain",
    summary="The sum of the results' gains, each discounted by its rank.",
    function=dcg,
    arithmetic=dcg_of,
    options=(K, GAIN, DISCOUNT),
    formula=formula,
    convention=NO_GAIN,
    aliases={"dcg_burges": {"gain": "exponential"}},
    highest=None,
    chart="ideal",
)
