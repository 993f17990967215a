"""Geometric mean average precision: one number for many queries."""

from dataclasses import replace
from math import exp, log, prod
from statistics import fmean

from .average_precision import AVERAGE_PRECISION, Denominator
from .means import FLOOR, GEOMETRIC_MEAN, floored_log
from .mistake import MeanMistake
from .queries import ManyJudgments, ManyRankings, Unanswered


def geometric_mean_average_precision(
    qrels: ManyJudgments,
    run: ManyRankings,
    k: int | None = None,
    *,
    rel: float = 1,
    denominator: Denominator = "relevant",
    unanswered: Unanswered = "zero",
) -> float:
    """The geometric mean of average precision, which stresses the worst queries.

    `qrels` is {query: judgments} and `run` is {query: ranking}. A judged query with no results
    scores 0, unless `unanswered="skip"` leaves it out.

    >>> qrels, run = {"q1": {"a"}, "q2": {"y"}}, {"q1": ["a", "b"], "q2": ["x", "y"]}
    >>> round(geometric_mean_average_precision(qrels, run), 3)
    0.707
    """
    return GMAP.score_many(qrels, run, unanswered, k=k, rel=rel, denominator=denominator)


_MISTAKES = (
    MeanMistake(
        "arithmetic-for-geometric",
        "The arithmetic mean",
        "You took the ordinary average of the {count:score}, which is MAP. GMAP is their "
        "geometric mean.",
        lambda a: fmean(a.scores),
    ),
    MeanMistake(
        "gmap-without-floor",
        "No floor under a score of 0",
        "One AP of 0 wiped out your product of {count:score}. Raise each to at least 0.00001 "
        "first.",
        lambda a: prod(score ** (1 / a.count) for score in a.scores),
    ),
    MeanMistake(
        "gmap-floor-added",
        "Added the floor to every score",
        "You added 0.00001 to each of the {count:score}, and took it off at the end. Here it is "
        "only a floor.",
        lambda a: exp(fmean(log(score + FLOOR) for score in a.scores)) - FLOOR,
        whose="another statement of GMAP",
    ),
    MeanMistake(
        "gmap-left-as-logarithm",
        "Left the mean as a logarithm",
        "You averaged the logarithms of the {count:score}. Undo the logarithm with exp.",
        lambda a: fmean(map(floored_log, a.scores)),
    ),
    *AVERAGE_PRECISION.mistakes,
)


GMAP = replace(
    AVERAGE_PRECISION,
    name="GMAP",
    title="Geometric mean average precision",
    summary="The geometric mean of average precision, which stresses the worst queries.",
    function=geometric_mean_average_precision,
    aliases={"gm_map": {}},
    convention="Each AP is raised to at least 0.00001, as in trec_eval.",
    mean=GEOMETRIC_MEAN,
    micro_weight=None,
    is_mean=True,
    mistakes=_MISTAKES,
)
