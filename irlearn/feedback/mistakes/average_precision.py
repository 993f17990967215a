"""Mistakes in average precision and its means."""

from dataclasses import replace
from itertools import accumulate
from math import exp, log, prod
from statistics import fmean
from typing import Any

from irlearn.feedback.mistake import (
    DEFAULT_CONVENTION,
    Attempt,
    Known,
    MeanMistake,
    Mistake,
    Topic,
    has_cutoff,
)
from irlearn.measures.definition import ratio
from irlearn.measures.means import FLOOR, floored_log, geometric_mean

from .general import DIVIDED_BY_ALL_JUDGED, FRACTION_MISTAKES, LOOP_MISTAKES, rank_mistakes
from .interpolated_precision import best_from

_DIVISORS = {
    "relevant": "",
    "min": "Divide by the smaller of the cutoff and the number of relevant documents.",
    "hits": "Divide by the number of relevant results.",
}


def _divisor(a: Attempt) -> float:
    divisors = {"relevant": a.relevant, "min": min(a.places, a.relevant), "hits": a.found}
    return divisors[a.options["denominator"]]


def _at_hits(a: Attempt, first_rank: int = 1) -> list[float]:
    return [n / (rank - 1 + first_rank) for n, rank in enumerate(a.hits, start=1)]


def _at_every_rank(a: Attempt) -> list[float]:
    found = accumulate(map(a.measure.is_relevant, a.grades))
    return [count / rank for rank, count in enumerate(found, start=1)]


def _by_trapezoids(a: Attempt) -> float:
    precision = [1, *_at_every_rank(a)]
    return ratio(sum((precision[rank - 1] + precision[rank]) / 2 for rank in a.hits), a.divisor)


_IN_AVERAGE_PRECISION: tuple[Known[Any], ...] = (
    Mistake(
        "ap-over-hits",
        "Divided by the hits",
        "You divided by the {found:relevant document} that you retrieved; there are {relevant}. "
        "A missed one adds 0 to the sum, but still counts.",
        options={"denominator": "hits"},
        whose="torchmetrics, and of Ragas for context precision",
    ),
    Mistake(
        "ap-over-min",
        "Divided by min(k, R)",
        "You divided by the smaller of the list's {places:place} and the {relevant:relevant "
        "document}. Here the denominator is {divisor}.",
        options={"denominator": "min"},
        whose="recommender systems, and of Spark's MAP@k",
    ),
    Mistake(
        "ap-over-all-relevant",
        "Divided by all the relevant documents",
        "You divided by all {relevant:relevant document}. With the denominator asked for here, "
        "the denominator is {divisor}.",
        options={"denominator": "relevant"},
        whose=DEFAULT_CONVENTION,
    ),
    Mistake(
        "ap-over-listed",
        "Forgot the missed documents",
        "You divided by the {listed_relevant:relevant document} in the whole list; the judgments "
        "hold {relevant}.",
        lambda a: ratio(a.total, a.listed_relevant),
        when=has_cutoff,
        plausible=lambda a: a.listed_relevant != a.found,
    ),
    Mistake(
        "ap-over-length",
        "Divided by the number of results",
        "You divided by the {places:place} in the list. AP is a mean over relevant documents, so "
        "divide by {divisor}.",
        lambda a: ratio(a.total, a.places),
    ),
    DIVIDED_BY_ALL_JUDGED,
    Mistake(
        "ap-not-divided",
        "Added the precisions, but did not divide",
        "You added up the precisions and stopped. Divide the sum by {divisor}.",
        lambda a: a.total,
    ),
    Mistake(
        "ap-mean-of-every-rank",
        "Averaged the precision at every rank",
        "You averaged the precision at all {retrieved:rank}. Only the ranks of relevant results "
        "count, and the mean is over the relevant documents.",
        lambda a: ratio(sum(_at_every_rank(a)), a.retrieved),
    ),
    Mistake(
        "ap-sums-every-rank",
        "Added the precision at every rank",
        "You added the precision at all {retrieved:rank}. Add it only at the {found} with a "
        "relevant result.",
        lambda a: ratio(sum(_at_every_rank(a)), a.divisor),
    ),
    Mistake(
        "ap-of-reciprocal-ranks",
        "1/rank in place of precision",
        "For each of the {found:relevant result} you added 1/rank. Add the precision there: the "
        "second adds 2/rank, and so on.",
        lambda a: ratio(sum(1 / rank for rank in a.hits), a.divisor),
    ),
    Mistake(
        "ap-counts-hit-late",
        "Left each hit out of its own precision",
        "At each of the {found:relevant result} you counted only those above it, so the first "
        "added 0. Count the result itself too.",
        lambda a: ratio(sum(n / rank for n, rank in enumerate(a.hits)), a.divisor),
    ),
    Mistake(
        "ap-interpolated",
        "Interpolated the precisions",
        "At each of the {found:relevant result} you took the best precision from there on. AP "
        "takes the precision at that very rank.",
        lambda a: ratio(sum(accumulate(reversed(_at_hits(a)), max)), a.divisor),
        whose="interpolated AP",
    ),
    Mistake(
        "ap-of-eleven-points",
        "The 11-point average in place of AP",
        "You averaged interpolated precision at 11 levels of recall. AP has one term for each of "
        "the {relevant:relevant document}.",
        lambda a: fmean(best_from(a, tenths / 10) for tenths in range(11)),
        whose="the 11-point average",
        remedy=lambda a: "measure='AP11'",
    ),
    Mistake(
        "ap-by-trapezoids",
        "Joined the curve's points with straight lines",
        "You took the area under the curve in {found:trapezoid}. AP adds rectangles, each as "
        "high as the precision at its relevant result.",
        _by_trapezoids,
    ),
    *rank_mistakes(lambda a, first: ratio(sum(_at_hits(a, first)), a.divisor)),
    MeanMistake(
        "geometric-for-arithmetic",
        "The geometric mean",
        "You took the geometric mean of the {count:score}. MAP is their ordinary average.",
        lambda a: geometric_mean(a.scores),
        whose="GMAP",
        remedy=lambda a: "measure='GMAP'",
    ),
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
)
AVERAGE_PRECISION = Topic(
    mistakes=_IN_AVERAGE_PRECISION,
    divisor=_divisor,
    hints=(
        "Find the ranks of the relevant results.",
        "At each of them take the precision so far, and add those up.",
        "Unless the question names another denominator, divide by all the relevant documents.",
    ),
    exposes="ap-over-hits ap-over-length ap-of-reciprocal-ranks ap-mean-of-every-rank "
    "cutoff-ignored",
    in_words={"denominator": _DIVISORS.__getitem__},
)

_IN_GMAP: tuple[Known[Any], ...] = (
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
    mistakes=_IN_GMAP,
    mean_hint="Do that for each query, raising a score of 0 to 0.00001. Multiply them all, and "
    "take the root: for four queries, the fourth.",
)

TOPICS = {"AP": AVERAGE_PRECISION, "MAP": AVERAGE_PRECISION, "GMAP": GMAP}
