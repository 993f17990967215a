"""Success: whether anything relevant was returned at all."""

from typing import TYPE_CHECKING, Any

from .definition import Definition
from .inputs import Judgments, Ranking
from .ranking import JudgedRanking
from .shared_options import REL, K

if TYPE_CHECKING:
    from .notation import Formula


def success(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, rel: float = 1
) -> float:
    """1 if the top k holds a relevant result, otherwise 0. Its mean is the hit rate.

    >>> success({"c"}, ["a", "b", "c"], k=2), success({"c"}, ["a", "b", "c"], k=3)
    (0.0, 1.0)
    """
    return SUCCESS.score(judgments, ranking, k=k, rel=rel)


def success_of(query: JudgedRanking, k: int | None, rel: float) -> float:
    hits = query.hits(k, rel)  # the ranks of the relevant results
    return 1.0 if hits else 0.0


def _formula(k: int | None, **_: Any) -> "Formula":
    from .notation import AtLeast, Formula, Maximum, i, last_rank, rel

    return Formula(Maximum(rel(i), AtLeast(last_rank(k), i)))


SUCCESS = Definition(
    name="Success",
    symbol="Success",
    title="Success",
    summary="Whether any result is relevant. Its mean is the hit rate.",
    function=success,
    arithmetic=success_of,
    options=(K, REL),
    formula=_formula,
    aliases={"hit_rate": {}},
    counts_a_set=True,
)
