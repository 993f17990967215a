"""Reciprocal rank: one over the rank of the first relevant result."""

from math import inf

from .definition import Definition
from .formula import Formula, Meaning
from .inputs import Judgments, Ranking
from .option import REL, K
from .ranking import JudgedRanking


def reciprocal_rank_of(query: JudgedRanking, k: int | None, rel: float) -> float:
    hits = query.hits(k, rel)  # the ranks of the relevant results
    return 1 / hits[0] if hits else 0.0


def formula(k: int | None, rel: float) -> Formula:
    within = " in the top k" if k else ""
    first = Meaning(
        f"the rank of the first relevant result{within}, or infinity if there is none",
        lambda case: min(case.query.hits(k, rel), default=inf),
        is_rank=True,
    )
    return Formula("1 / first", {"first": first})


def reciprocal_rank(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, rel: float = 1
) -> float:
    """One over the rank of the first relevant result; 0 if the top k holds none.

    >>> reciprocal_rank({"b", "c"}, ["a", "b", "c"])
    0.5
    """
    return RECIPROCAL_RANK.score(judgments, ranking, k=k, rel=rel)


RECIPROCAL_RANK = Definition(
    name="RR",
    title="Reciprocal rank",
    summary="One over the rank of the first relevant result.",
    function=reciprocal_rank,
    arithmetic=reciprocal_rank_of,
    options=(K, REL),
    formula=formula,
    aliases={"recip_rank": {}},
)
