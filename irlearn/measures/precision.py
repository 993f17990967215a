"""Precision: the share of the results that are relevant."""

from typing import Any

from .definition import Definition, ratio
from .formula import FOUND, Formula
from .inputs import Judgments, Ranking
from .option import REL, K
from .ranking import JudgedRanking


def precision_of(query: JudgedRanking, k: int | None, rel: float) -> float:
    hits = query.hits(k, rel)  # the ranks of the relevant results
    places = query.length if k is None else k  # a short list still has k places to fill
    return ratio(len(hits), places)


def formula(k: int | None, **_: Any) -> Formula:
    places = "count(retrieved)" if k is None else "k"
    return Formula("found / k", {"found": FOUND}, in_sets=f"count(relevant & retrieved) / {places}")


def precision(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, rel: float = 1
) -> float:
    """The share of the top k results that are relevant; of all results if k is None.

    >>> precision({"a", "c", "z"}, ["a", "b", "c", "d"])
    0.5
    >>> precision({"a", "c", "z"}, ["a", "b", "c", "d"], k=5)
    0.4
    """
    return PRECISION.score(judgments, ranking, k=k, rel=rel)


PRECISION = Definition(
    name="P",
    title="Precision",
    summary="The share of the results that are relevant.",
    function=precision,
    arithmetic=precision_of,
    options=(K, REL),
    micro_weight=lambda query, k, **_: k or query.length,
    formula=formula,
    convention="With a cutoff, precision divides by k even if the list is shorter.",
    aliases={"precision": {}, "SetP": {"k": None}},
    counts_a_set=True,
)
