"""The precision-recall curve: both measures at every rank."""

from itertools import accumulate
from typing import NamedTuple

from .catalogue import checked
from .definition import ratio
from .inputs import Judgments, Ranking
from .ranking import JudgedRanking, judge


class Curve(NamedTuple):
    """Precision and recall at ranks 1, 2, 3 and so on."""

    precision: list[float]
    recall: list[float]


def precision_recall_curve(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, rel: float = 1
) -> Curve:
    """Precision and recall after each result in the top k, in rank order.

    >>> precision_recall_curve({"a", "z"}, ["a", "b"])
    Curve(precision=[1.0, 0.5], recall=[0.5, 0.5])
    """
    options = checked({"k": k, "rel": rel})
    return curve_of(judge(judgments, ranking, rel=options["rel"]), **options)


def curve_of(query: JudgedRanking, k: int | None, rel: float) -> Curve:
    hits, relevant = set(query.hits(k, rel)), query.relevant_count(rel)
    ranks = range(1, query.retrieved_count(k) + 1)
    found_by_rank = list(accumulate(rank in hits for rank in ranks))
    return Curve(
        precision=[found / rank for rank, found in enumerate(found_by_rank, start=1)],
        recall=[ratio(found, relevant) for found in found_by_rank],
    )
