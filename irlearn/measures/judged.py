"""Judged: how much of a result list the judgments cover."""

from typing import TYPE_CHECKING

from .definition import Definition, ratio
from .inputs import Judgments, Ranking
from .ranking import JudgedRanking
from .shared_options import K

if TYPE_CHECKING:
    from .notation import Formula


def judged(judgments: Judgments, ranking: Ranking, k: int | None = None) -> float:
    """The share of the top k results that have a judgment, relevant or not.

    >>> judged({"a": 1, "b": 0}, ["a", "b", "c", "d"], k=10)
    0.5
    """
    return JUDGED.score(judgments, ranking, k=k)


def judged_of(query: JudgedRanking, k: int | None) -> float:
    # An empty place needs no judgment, so a short list is divided by its own length.
    return ratio(len(query.judged(k)), query.retrieved_count(k))


def _formula(k: int | None) -> "Formula":
    from .notation import (
        Formula,
        Least,
        Over,
        Part,
        Sum,
        Symbol,
        i,
        is_judged,
        last_rank,
        n,
    )

    known = Symbol("known")
    return Formula(
        Over(known, Least(last_rank(k), n) if k else n),
        parts=[Part(known, Sum(is_judged(i), (i, 1, last_rank(k))), "the judged results")],
    )


JUDGED = Definition(
    name="Judged",
    symbol="Judged",
    title="Judged share",
    summary="The share of the results that have a judgment. It measures the judgments' coverage.",
    function=judged,
    arithmetic=judged_of,
    options=(K,),
    formula=_formula,
    convention="A list shorter than k is divided by its own length.",
    counts_a_set=True,
)
