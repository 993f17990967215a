"""Average precision: the mean, over the relevant documents, of the precision at each one's rank.

A relevant document that is not retrieved has a precision of 0, and still counts.
"""

from typing import Any, Literal, get_args

from .definition import Definition, ratio
from .formula import Formula
from .inputs import Judgments, Ranking
from .option import REL, K, one_of
from .ranking import JudgedRanking

Denominator = Literal["relevant", "min", "hits"]


def average_precision_of(
    query: JudgedRanking, k: int | None, rel: float, denominator: Denominator
) -> float:
    hits = query.hits(k, rel)  # the ranks of the relevant results
    precisions = [found / rank for found, rank in enumerate(hits, start=1)]
    return ratio(sum(precisions), divisor(query, k, rel, denominator))


def divisor(query: JudgedRanking, k: int | None, rel: float, denominator: Denominator) -> int:
    relevant = query.relevant_count(rel)
    if denominator == "relevant":  # the default: a missed document adds 0, and still counts
        return relevant
    return min(k or query.length, relevant) if denominator == "min" else len(query.hits(k, rel))


def formula(denominator: Denominator, **_: Any) -> Formula:
    below = {"relevant": "R", "min": "min(k, R)", "hits": "hits(k)"}[denominator]
    return Formula(f"1/{below} * sum[i=1..k](rel(i) * (hits(i) / i))")


def average_precision(
    judgments: Judgments,
    ranking: Ranking,
    k: int | None = None,
    *,
    rel: float = 1,
    denominator: Denominator = "relevant",
) -> float:
    """The mean, over all relevant documents, of the precision at each one's rank.

    A relevant document outside the top k adds 0. `denominator="min"` divides by min(k, R), as
    recommenders do, and `"hits"` by the relevant results in the top k, as Ragas does.

    >>> average_precision({"a", "d", "z"}, ["a", "b", "c", "d"])  # (1/1 + 2/4) / 3
    0.5
    """
    return AVERAGE_PRECISION.score(judgments, ranking, k=k, rel=rel, denominator=denominator)


DENOMINATOR = one_of("denominator", get_args(Denominator), label="Divide by", on_request=True)

AVERAGE_PRECISION = Definition(
    name="AP",
    title="Average precision",
    summary="The mean, over the relevant documents, of the precision at each one's rank.",
    function=average_precision,
    arithmetic=average_precision_of,
    options=(K, REL, DENOMINATOR),
    micro_weight=divisor,
    formula=formula,
    convention="A missed document adds 0 to the sum. The usual denominator, R, still counts it.",
    chart="area",
)
