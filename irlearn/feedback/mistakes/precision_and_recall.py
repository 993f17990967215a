"""Mistakes in the measures that count hits: precision, recall, F, R-precision and success."""

from dataclasses import replace
from math import sqrt
from statistics import fmean
from typing import Any

from irlearn.feedback.mistake import (
    Attempt,
    Attempts,
    Known,
    MeanMistake,
    Mistake,
    Topic,
    has_cutoff,
)
from irlearn.measures.definition import ratio

from .general import (
    COUNT_FOR_SHARE,
    DIVIDED_BY_ALL_JUDGED,
    FRACTION_MISTAKES,
    LOOP_MISTAKES,
    MISSED_FORGOTTEN,
    NOTHING_SCORES_ONE,
    ONE_LONG,
    ONE_SHORT,
    RETURN_INSIDE_LOOP,
)

SHARE_MISTAKES = (
    Mistake(
        "success-for-share",
        "Success in its place",
        "You scored 1 because something relevant was found. That is success, or hit rate. Here "
        "it matters how many of the {relevant:relevant document} were found.",
        lambda a: min(a.found, 1),
    ),
    COUNT_FOR_SHARE,
    Mistake(
        "grades-added-up",
        "Added grades in place of counting",
        "You added up the grades of the {retrieved:result}. A relevant result counts once, "
        "whatever its grade.",
        lambda a: ratio(sum(a.grades), a.divisor),
    ),
)


SHORT_LIST = Mistake(
    "short-list-as-divisor",
    "Divided by a short list's length",
    "For precision you divided by the {retrieved:result} in the list. With a cutoff, divide "
    "by k, which is {k}: an empty place counts as a miss.",
    lambda a: ratio(a.found, a.retrieved),
    when=has_cutoff,
    whose="Elasticsearch",
)


HITS_PAST_CUTOFF = Mistake(
    "hits-past-the-cutoff",
    "Counted hits below the cutoff",
    "You counted the relevant results among all {listed}. Count only those in the top {k}.",
    lambda a: a.listed_relevant / a.places,
    when=has_cutoff,
)


_IN_PRECISION: tuple[Known[Any], ...] = (
    SHORT_LIST,
    Mistake(
        "recall-for-precision",
        "Recall in place of precision",
        "You divided by the {relevant:relevant document}, which gives recall. Precision divides "
        "by the {places:place} in the list.",
        lambda a: ratio(a.found, a.relevant),
    ),
    Mistake(
        "precision-over-best-possible",
        "Divided by the most that could be found",
        "You divided by {relevant}, as only that many documents are relevant. P@{k} divides by "
        "{k} even so, and a perfect list may score below 1.",
        lambda a: ratio(a.found, min(a.places, a.relevant)),
        when=has_cutoff,
        plausible=lambda a: a.relevant < a.places,
    ),
    HITS_PAST_CUTOFF,
    Mistake(
        "precision-over-judged",
        "Left unjudged results out of the denominator",
        "You left the {unjudged:unjudged result} out of the denominator. An unjudged result takes "
        "up a place, and counts as not relevant.",
        lambda a: ratio(a.found, a.retrieved - a.unjudged),
        whose="Elasticsearch with `ignore_unlabeled`",
        plausible=lambda a: a.unjudged,
    ),
    *SHARE_MISTAKES,
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
    # Whoever misses the cutoff by one still divides by k.
    replace(ONE_SHORT, reads=lambda a: a.down_to(a.places - 1)),
    replace(ONE_LONG, gives=lambda a: a.found / (a.places - 1)),
)
PRECISION = Topic(
    mistakes=_IN_PRECISION,
    divisor=lambda a: a.places,
    hints=(
        "Count the relevant results.",
        "Divide by the cutoff or, if there is none, by the number of results.",
    ),
    exposes="recall-for-precision success-for-share cutoff-ignored",
)

PRECISION_IN_ITS_PLACE = Mistake(
    "precision-for-recall",
    "Precision in its place",
    "You divided the hits by the {places:place} in the list, which gives precision. It is "
    "another question how many of the {relevant:relevant document} were found, or whether "
    "any was.",
    lambda a: ratio(a.found, a.places),
)


_IN_RECALL: tuple[Known[Any], ...] = (
    PRECISION_IN_ITS_PLACE,
    MISSED_FORGOTTEN,
    Mistake(
        "recall-capped",
        "Divided by min(k, R)",
        "You divided by k, which is {k}, so that a full list can score 1. Recall divides by all "
        "{relevant:relevant document}.",
        lambda a: ratio(a.found, min(a.places, a.relevant)),
        when=has_cutoff,
        whose="capped recall",
    ),
    DIVIDED_BY_ALL_JUDGED,
    *SHARE_MISTAKES,
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
)
RECALL = Topic(
    mistakes=_IN_RECALL,
    divisor=lambda a: a.relevant,
    hints=(
        "Count the relevant results.",
        "Count all the relevant documents, including those that were not retrieved.",
        "Divide the first count by the second.",
    ),
    exposes="precision-for-recall missed-documents-forgotten divided-by-all-judged cutoff-ignored",
)


def _precision(a: Attempt) -> float:
    return ratio(a.found, a.places)


def _recall(a: Attempt) -> float:
    return ratio(a.found, a.relevant)


def _square(a: Attempt | Attempts) -> float:
    return float(a.options["beta"] ** 2)


def _f(a: Attempt | Attempts, precision: float, recall: float) -> float:
    return ratio((1 + _square(a)) * precision * recall, _square(a) * precision + recall)


def _of_pooled_counts(many: Attempts) -> float:
    found = sum(a.found for a in many.counted)
    places, relevant = sum(a.places for a in many.counted), sum(a.relevant for a in many.counted)
    return _f(many, ratio(found, places), ratio(found, relevant))


_IN_F_MEASURE: tuple[Known[Any], ...] = (
    MeanMistake(
        "micro-average-of-f",
        "Pooled the queries before dividing",
        "You pooled the counts of the {count:query/queries} into one precision and one recall. "
        "Take each query's F, then the mean.",
        _of_pooled_counts,
        whose="micro-averaging",
    ),
    MeanMistake(
        "f-of-means",
        "F of the mean precision and recall",
        "You averaged precision and recall over the {count:query/queries}, then took F. Take "
        "each query's F first.",
        lambda a: _f(a, fmean(map(_precision, a.counted)), fmean(map(_recall, a.counted))),
    ),
    replace(SHORT_LIST, gives=lambda a: _f(a, ratio(a.found, a.retrieved), _recall(a)), whose=""),
    replace(
        HITS_PAST_CUTOFF,
        gives=lambda a: _f(a, a.listed_relevant / a.places, ratio(a.listed_relevant, a.relevant)),
    ),
    MISSED_FORGOTTEN,
    Mistake(
        "arithmetic-mean-for-f",
        "The arithmetic mean",
        lambda a: (
            f"You took the ordinary average of precision, {_precision(a):.4g}, and recall, "
            f"{_recall(a):.4g}. F is their harmonic mean, which stays near the lower."
        ),
        lambda a: (_precision(a) + _recall(a)) / 2,
    ),
    Mistake(
        "geometric-mean-for-f",
        "The geometric mean",
        lambda a: (
            f"You took the square root of {_precision(a):.4g} × {_recall(a):.4g}. F is the "
            "harmonic mean of precision and recall."
        ),
        lambda a: sqrt(_precision(a) * _recall(a)),
    ),
    Mistake(
        "beta-not-squared",
        "β not squared",
        lambda a: f"You used β = {a.options['beta']:g} where the formula has β² = {_square(a):g}.",
        whose="trec_eval and ir_measures, whose parameter is β² itself",
        remedy=lambda a: f"beta={a.options['beta']} ** 0.5",
        reads=lambda a: a.with_options(beta=sqrt(a.options["beta"])),
    ),
    Mistake(
        "beta-on-recall",
        "Precision and recall swapped",
        lambda a: (
            f"In the denominator you put β² = {_square(a):g} with recall. It goes with precision, "
            "which is how a larger β comes to favour recall."
        ),
        lambda a: _f(a, _recall(a), _precision(a)),
    ),
    Mistake(
        "beta-ignored",
        "β ignored",
        "You weighed precision and recall equally, as F1 does. Here β is {beta}.",
        reads=lambda a: a.with_options(beta=1),
    ),
    Mistake(
        "f-without-factor",
        "Left out the factor 1 + β²",
        "Your numerator is just precision × recall. Multiply it by 1 + β², with β = {beta}, so "
        "that a perfect list scores 1.",
        lambda a: a.value / (1 + _square(a)),
    ),
    NOTHING_SCORES_ONE,
)
F_MEASURE = Topic(
    mistakes=_IN_F_MEASURE,
    divisor=lambda a: _square(a) * _precision(a) + _recall(a),
    hints=(
        "Work out precision $P$ and recall. Missed documents count towards recall.",
        "Put them into $(1 + \\beta^2) P \\cdot \\mathrm{Recall} / "
        "(\\beta^2 P + \\mathrm{Recall})$.",
    ),
    exposes="arithmetic-mean-for-f beta-not-squared beta-on-recall missed-documents-forgotten",
    in_words={"beta": lambda beta: rf"Take $\beta = {beta}$."},
)

_IN_R_PRECISION: tuple[Known[Any], ...] = (
    MISSED_FORGOTTEN,
    COUNT_FOR_SHARE,
    Mistake(
        "r-as-number-retrieved",
        "Took R for the number retrieved",
        "You took the precision of all {listed:result}. R is the number of relevant documents, "
        "which is {relevant}.",
        lambda a: ratio(a.listed_relevant, a.listed),
    ),
    Mistake(
        "r-precision-uncut",
        "Did not stop at rank R",
        "You counted the hits among all {listed:result}, which gives recall. Stop at rank "
        "{relevant}.",
        lambda a: ratio(a.listed_relevant, a.relevant),
    ),
    Mistake(
        "r-precision-of-short-list",
        "Divided by a short list's length",
        "You divided by the {retrieved:result} in the list. Divide by R, which is {relevant}, "
        "even if the list is shorter.",
        lambda a: ratio(a.found, a.retrieved),
    ),
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
)
R_PRECISION = Topic(
    mistakes=_IN_R_PRECISION,
    divisor=lambda a: a.relevant,
    hints=(
        "Count all the relevant documents, including those that were not retrieved. That is $R$.",
        "Take the precision of the top $R$.",
    ),
    exposes="r-as-number-retrieved r-precision-uncut missed-documents-forgotten",
)

_IN_SUCCESS = (
    PRECISION_IN_ITS_PLACE,
    Mistake(
        "recall-for-success",
        "Recall in place of success",
        "You took the share of the {relevant:relevant document} that were found. Success asks "
        "only whether any was.",
        lambda a: ratio(a.found, a.relevant),
    ),
    Mistake(
        "count-for-success",
        "Counted the hits",
        "You counted the {found:relevant result}. Success asks only whether there is one.",
        lambda a: a.found,
    ),
    Mistake(
        "success-needs-all",
        "Asked for every relevant document",
        "You scored 0 because not all {relevant:relevant document} were found. Success does not "
        "ask for that.",
        lambda a: float(0 < a.found == a.relevant),
    ),
    RETURN_INSIDE_LOOP,
)
SUCCESS = Topic(
    mistakes=_IN_SUCCESS,
    hints=(
        "Look for a relevant result.",
        "One is enough to score 1. Otherwise the score is 0.",
    ),
    all_or_nothing=True,
)

TOPICS = {"P": PRECISION, "R": RECALL, "F": F_MEASURE, "Rprec": R_PRECISION, "Success": SUCCESS}
