"""Mistakes in going from each query's score to one number."""

from math import exp, log, prod
from statistics import fmean, median
from typing import Any

from irlearn._measures.definition import ratio
from irlearn._measures.means import FLOOR, floored_log, geometric_mean
from irlearn._mistakes.mistake import Mistake


def _pooled(a: Any, above: str, below: str) -> float:
    return ratio(*(sum(getattr(each, step) for each in a.attempts) for step in (above, below)))


def _f(a: Any, precision: float, recall: float) -> float:
    return ratio((1 + a.beta**2) * precision * recall, a.beta**2 * precision + recall)


def _mean_of(a: Any, step: str) -> float:
    return fmean(getattr(each, step) for each in a.attempts)


MISTAKES = (
    Mistake(
        "unanswered-dropped",
        "*",
        "Dropped the unanswered queries",
        "You left out {silent}, for which the run has no results. An unanswered query scores 0; "
        "otherwise a system could gain by skipping the hard ones.",
        options={"unanswered": "skip"},
        whose="pytrec_eval",
        of_mean=True,
    ),
    Mistake(
        "unanswered-counted",
        "*",
        "Counted the unanswered queries",
        "You counted {silent}, for which the run has no results, as 0. Here unanswered queries "
        "are left out.",
        options={"unanswered": "zero"},
        whose="trec_eval with -c, and irlearn's default",
        of_mean=True,
    ),
    Mistake(
        "unjudged-queries-counted",
        "*",
        "Counted queries that have no judgments",
        "You scored {unjudged} as 0. With no judgments a query cannot be scored, so leave it out.",
        {"names": lambda a: a.judged + a.unjudged},
        of_mean=True,
    ),
    Mistake(
        "barren-queries-dropped",
        "*",
        "Dropped the queries with nothing relevant",
        "Of the {count:query/queries}, you left out those with no relevant document. Here they "
        "score 0, and count.",
        {"names": lambda a: [name for name in a.judged if a.attempt(name).relevant]},
        whose="those who take 0/0 as undefined",
        of_mean=True,
    ),
    Mistake(
        "zero-scores-dropped",
        "*",
        "Dropped the queries that score 0",
        "Of the {count:query/queries}, you averaged only those that score above 0. Failures count "
        "too.",
        {"scores": lambda a: [each.value for each in a.attempts if each.value]},
        of_mean=True,
    ),
    Mistake(
        "micro-average",
        "P Recall Fallout Rprec AP nDCG Judged Bpref",
        "Pooled the queries before dividing",
        "You added up the numerators and the divisors of the {count:query/queries}, then divided "
        "once, so big queries weigh more. Score each query, then take the mean.",
        {"value": lambda a: _pooled(a, "total", "divisor")},
        whose="micro-averaging",
        of_mean=True,
    ),
    Mistake(
        "micro-average-of-f",
        "F",
        "Pooled the queries before dividing",
        "You pooled the counts of the {count:query/queries} into one precision and one recall. "
        "Take each query's F, then the mean.",
        {"value": lambda a: _f(a, _pooled(a, "found", "places"), _pooled(a, "found", "relevant"))},
        whose="micro-averaging",
        of_mean=True,
    ),
    Mistake(
        "f-of-means",
        "F",
        "F of the mean precision and recall",
        "You averaged precision and recall over the {count:query/queries}, then took F. Take each "
        "query's F first.",
        {"value": lambda a: _f(a, _mean_of(a, "P"), _mean_of(a, "R"))},
        of_mean=True,
    ),
    Mistake(
        "sum-for-mean",
        "*",
        "Added the scores, but did not divide",
        "You added the scores of the {count:query/queries}, and stopped short of their mean.",
        {"value": lambda a: sum(a.scores)},
        of_mean=True,
    ),
    Mistake(
        "median-for-mean",
        "*",
        "The median in place of the mean",
        "You took the middle of the {count:score}, not their mean.",
        {"value": lambda a: median(a.scores)},
        of_mean=True,
    ),
    Mistake(
        "reciprocal-of-mean-rank",
        "RR",
        "One over the mean rank",
        "You averaged the first hit's rank over the {count:query/queries}, then took 1 over that. "
        "Take each reciprocal first.",
        {"value": lambda a: 1 / fmean(1 / score for score in a.scores if score)},
        of_mean=True,
    ),
    Mistake(
        "geometric-for-arithmetic",
        "AP",
        "The geometric mean",
        "You took the geometric mean of the {count:score}. MAP is their ordinary average.",
        {"value": lambda a: geometric_mean(a.scores)},
        when=lambda options: options["name"] != "GMAP",
        whose="GMAP",
        remedy=lambda a: "measure='GMAP'",
        of_mean=True,
    ),
    Mistake(
        "arithmetic-for-geometric",
        "AP",
        "The arithmetic mean",
        "You took the ordinary average of the {count:score}, which is MAP. GMAP is their "
        "geometric mean.",
        {"value": lambda a: fmean(a.scores)},
        when=lambda options: options["name"] == "GMAP",
        of_mean=True,
    ),
    Mistake(
        "gmap-without-floor",
        "AP",
        "No floor under a score of 0",
        "One AP of 0 wiped out your product of {count:score}. Raise each to at least 0.00001 "
        "first.",
        {"value": lambda a: prod(score ** (1 / a.count) for score in a.scores)},
        when=lambda options: options["name"] == "GMAP",
        of_mean=True,
    ),
    Mistake(
        "gmap-floor-added",
        "AP",
        "Added the floor to every score",
        "You added 0.00001 to each of the {count:score}, and took it off at the end. Here it is "
        "only a floor.",
        {"value": lambda a: exp(fmean(log(score + FLOOR) for score in a.scores)) - FLOOR},
        when=lambda options: options["name"] == "GMAP",
        whose="another statement of GMAP",
        of_mean=True,
    ),
    Mistake(
        "gmap-left-as-logarithm",
        "AP",
        "Left the mean as a logarithm",
        "You averaged the logarithms of the {count:score}. Undo the logarithm with exp.",
        {"value": lambda a: fmean(map(floored_log, a.scores))},
        when=lambda options: options["name"] == "GMAP",
        of_mean=True,
    ),
)
