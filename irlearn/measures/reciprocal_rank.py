"""Reciprocal rank: how soon the first relevant result comes."""

from statistics import fmean
from typing import TYPE_CHECKING, Any

from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .mistake import MeanMistake, Mistake
from .ranking import JudgedRanking
from .shared_mistakes import RETURN_INSIDE_LOOP, rank_mistakes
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


_MISTAKES = (
    MeanMistake(
        "reciprocal-of-mean-rank",
        "One over the mean rank",
        "You averaged the first hit's rank over the {count:query/queries}, then took 1 over "
        "that. Take each reciprocal first.",
        lambda a: 1 / fmean(1 / score for score in a.scores if score),
    ),
    *rank_mistakes(lambda a, first: 1 / (a.hits[0] - 1 + first) if a.hits else 0),
    Mistake(
        "rr-of-every-hit",
        "Added 1/rank for every hit",
        "You added 1/rank for all {found:relevant result}. Stop at the first.",
        lambda a: sum(1 / rank for rank in a.hits),
    ),
    Mistake(
        "rr-mean-of-hits",
        "Averaged 1/rank over the hits",
        "You averaged 1/rank over the {found:relevant result}. Only the first counts; the mean "
        "in MRR is over queries.",
        lambda a: ratio(sum(1 / rank for rank in a.hits), a.found),
    ),
    Mistake(
        "rr-of-last-hit",
        "Used the last hit",
        "You used the last of the {found:relevant result}. Stop at the first.",
        lambda a: ratio(1, max(a.hits, default=0)),
    ),
    Mistake(
        "rank-for-reciprocal",
        "The rank, not its reciprocal",
        "You gave the rank, out of {retrieved}, of the first relevant result. The score is 1 "
        "over that.",
        lambda a: min(a.hits, default=0),
    ),
    Mistake(
        "rr-credit-for-nothing",
        "Gave credit for finding nothing",
        "You found nothing relevant in {retrieved:result}, and scored as if the next one were. "
        "Finding nothing scores 0.",
        lambda a: 1 / min(a.hits, default=a.retrieved + 1),
    ),
    RETURN_INSIDE_LOOP,
)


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
    mistakes=_MISTAKES,
    topic=PracticeTopic(
        hints=(
            "Find the first relevant result, counting from 1.",
            "Take 1 over its rank; 0 if none.",
        ),
        exposes="rr-of-every-hit rr-of-last-hit rank-for-reciprocal ranks-from-two",
    ),
)
