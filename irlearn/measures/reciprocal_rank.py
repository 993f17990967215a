"""Reciprocal rank: how soon the first relevant result comes."""

from typing import TYPE_CHECKING, Any

from .definition import Definition
from .inputs import Judgments, Ranking
from .ranking import JudgedRanking
from .shared_options import REL, K

if TYPE_CHECKING:
    from .notation import Formula


def reciprocal_rank(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, rel: float = 1
) -> float:
    """One over the rank of the first relevant result; 0 if the top k holds none.

    >>> reciprocal_rank({"b", "c"}, ["a", "b", "c"])
    0.5
    """
    return RECIPROCAL_RANK.score(judgments, ranking, k=k, rel=rel)


def reciprocal_rank_of(query: JudgedRanking, k: int | None, rel: float) -> float:
    hits = query.hits(k, rel)  # the ranks of the relevant results
    return 1 / hits[0] if hits else 0.0


def _formula(k: int | None, rel: float) -> "Formula":
    from .notation import At, Formula, Meaning, Over, Symbol, oo

    def first_hit(case: Any) -> Any:
        hits = case.query.hits(k, rel)
        return At(hits[0], hits[0]) if hits else oo

    first, within = Symbol("first"), " in the top k" if k else ""
    words = f"the rank of the first relevant result{within}, or infinity if there is none"
    return Formula(Over(1, first), meanings={first: Meaning(words, first_hit)})


RECIPROCAL_RANK = Definition(
    name="RR",
    symbol="RR",
    title="Reciprocal rank",
    summary="One over the rank of the first relevant result.",
    function=reciprocal_rank,
    arithmetic=reciprocal_rank_of,
    options=(K, REL),
    formula=_formula,
    aliases={"recip_rank": {}},
)
