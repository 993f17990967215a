"""Success: 1 if any result is relevant, and otherwise 0."""

from .definition import Definition
from .formula import Formula
from .inputs import Judgments, Ranking
from .option import REL, K
from .ranking import JudgedRanking


def success_of(query: JudgedRanking, k: int | None, rel: float) -> float:
    hits = query.hits(k, rel)  # the ranks of the relevant results
    return 1.0 if hits else 0.0


FORMULA = Formula("highest(rel(i), k >= i)")


def success(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, rel: float = 1
) -> float:
    """1 if the top k holds a relevant result, otherwise 0. Its mean is the hit rate.

    >>> success({"c"}, ["a", "b", "c"], k=2), success({"c"}, ["a", "b", "c"], k=3)
    (0.0, 1.0)
    """
    return SUCCESS.score(judgments, ranking, k=k, rel=rel)


SUCCESS = Definition(
    name="Success",
    title="Success",
    summary="Whether any result is relevant. Its mean is the hit rate.",
    function=success,
    arithmetic=success_of,
    options=(K, REL),
    formula=FORMULA,
    aliases={"hit_rate": {}},
    counts_a_set=True,
)
