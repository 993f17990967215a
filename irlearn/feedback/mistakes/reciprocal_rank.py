"""Mistakes in reciprocal rank, its mean, and expected reciprocal rank."""

from collections.abc import Callable, Sequence
from math import log2
from statistics import fmean
from typing import Any

from irlearn.feedback.mistake import Attempt, Known, MeanMistake, Mistake, Topic
from irlearn.measures.cumulative_gain import gain_of
from irlearn.measures.definition import ratio

from .general import LOOP_MISTAKES, RETURN_INSIDE_LOOP, rank_mistakes

_IN_RECIPROCAL_RANK: tuple[Known[Any], ...] = (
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
RECIPROCAL_RANK = Topic(
    mistakes=_IN_RECIPROCAL_RANK,
    hints=(
        "Find the first relevant result, counting from 1.",
        "Take 1 over its rank; 0 if none.",
    ),
    exposes="rr-of-every-hit rr-of-last-hit rank-for-reciprocal ranks-from-two",
)


def _chances(a: Attempt) -> list[float]:
    return [gain_of(grade, "exponential") / 2 ** a.options["max_grade"] for grade in a.grades]


def _cascade(chances: Sequence[float], by: Callable[[int], float] = float) -> float:
    total, still_looking = 0.0, 1.0
    for rank, chance in enumerate(chances, start=1):
        if chance:
            total += still_looking * chance / by(rank)
            still_looking *= 1 - chance
    return total


_IN_EXPECTED_RECIPROCAL_RANK = (
    *rank_mistakes(lambda a, first: _cascade(_chances(a), by=lambda rank: rank - 1 + first)),
    Mistake(
        "err-without-cascade",
        "Forgot that the user may have stopped",
        "You scored each of the {retrieved:result} as if the user always got that far. "
        "Multiply by the chance that nothing above it satisfied them.",
        lambda a: sum(chance / rank for rank, chance in enumerate(_chances(a), start=1)),
    ),
    Mistake(
        "err-scale-from-judgments",
        "Took the top grade from the judgments",
        "You took {top_grade}, this query's highest grade, as the top of the scale. Here the "
        "scale goes up to {max_grade}.",
        whose="those whose scale ends there",
        remedy=lambda a: f"max_grade={a.top_grade}",
        reads=lambda a: a.with_options(max_grade=a.top_grade),
    ),
    Mistake(
        "err-linear-chance",
        "A chance in proportion to the grade",
        "You took grade/{max_grade} as the chance of being satisfied. It is (2^grade − 1) / "
        "2^{max_grade}.",
        lambda a: _cascade([max(grade, 0) / a.options["max_grade"] for grade in a.grades]),
    ),
    Mistake(
        "err-top-grade-certain",
        "Made the top grade certain to satisfy",
        "You divided 2^grade − 1 by 2^{max_grade} − 1. Divide by 2^{max_grade}: even the best "
        "result may not satisfy.",
        lambda a: _cascade([chance / (1 - 2 ** -a.options["max_grade"]) for chance in _chances(a)]),
    ),
    Mistake(
        "err-without-rank",
        "Left out 1/rank",
        "You added the chances of stopping at each of the {retrieved:result}. Divide each by its "
        "rank first.",
        lambda a: _cascade(_chances(a), by=lambda rank: 1),
    ),
    Mistake(
        "err-log-discount",
        "DCG's discount in place of 1/rank",
        "You divided each of the {retrieved:term} by log2(rank + 1). ERR divides by the rank "
        "itself.",
        lambda a: _cascade(_chances(a), by=lambda rank: log2(rank + 1)),
    ),
    *LOOP_MISTAKES,
)
EXPECTED_RECIPROCAL_RANK = Topic(
    mistakes=_IN_EXPECTED_RECIPROCAL_RANK,
    hints=(
        "A result with grade $g$ satisfies with chance $(2^g - 1)/2^G$, for a top grade $G$.",
        "The user stops at a result if it satisfies and none above it did.",
        "Divide each chance of stopping by its rank, and add them up.",
    ),
    exposes="err-without-cascade err-linear-chance err-without-rank",
    in_words={"max_grade": lambda top: f"The top grade of the scale is {top}."},
)

TOPICS = {"RR": RECIPROCAL_RANK, "MRR": RECIPROCAL_RANK, "ERR": EXPECTED_RECIPROCAL_RANK}
