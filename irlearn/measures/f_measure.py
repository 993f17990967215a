"""The F-measure: precision and recall in one number."""

from collections.abc import Mapping
from dataclasses import replace
from math import sqrt
from statistics import fmean
from typing import TYPE_CHECKING, Any

from irlearn.errors import InputError

from .attempt import Attempt, Attempts
from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .mistake import MeanMistake, Mistake
from .option import MeasureOption, number
from .precision import HITS_PAST_CUTOFF, SHORT_LIST, precision_of
from .ranking import JudgedRanking
from .recall import recall_of
from .shared_mistakes import MISSED_FORGOTTEN, NOTHING_SCORES_ONE
from .shared_options import REL, K

if TYPE_CHECKING:
    from .notation import Formula


def f_measure(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, beta: float = 1, rel: float = 1
) -> float:
    """The weighted harmonic mean of precision and recall. A larger beta favours recall.

    >>> round(f_measure({"a", "x", "y", "z"}, ["a", "b"], beta=2), 3)
    0.278
    """
    return F_MEASURE.score(judgments, ranking, k=k, beta=beta, rel=rel)


def f_measure_of(query: JudgedRanking, k: int | None, beta: float, rel: float) -> float:
    precision = precision_of(query, k, rel)
    recall = recall_of(query, k, rel)
    return ratio((1 + beta**2) * precision * recall, beta**2 * precision + recall)


def _denominator(query: JudgedRanking, k: int | None, beta: float, rel: float) -> float:
    """F is also (1 + β²) × the hits, over this."""
    return beta**2 * query.relevant_count(rel) + (k or query.length)


def _formula(k: int | None, **_: Any) -> "Formula":
    from .notation import (
        Formula,
        Over,
        Part,
        Plus,
        Power,
        R,
        Symbol,
        Times,
        Word,
        found,
        found_part,
        last_rank,
        option,
    )

    P, recall, beta = Symbol("P"), Word("Recall"), Symbol("beta")
    weight = Power(beta, 2)
    return Formula(
        Over(Times(Plus(1, weight), P, recall), Plus(Times(weight, P), recall)),
        parts=[
            found_part(k),
            Part(P, Over(found, last_rank(k)), "precision"),
            Part(recall, Over(found, R), "recall"),
        ],
        meanings={beta: option("beta", "how many times more recall matters than precision")},
    )


BETA = MeasureOption(
    "beta",
    1,
    number(lambda beta: 0 <= beta <= 1e6, "from 0 (precision) to a million (recall)"),
    label="β",
    offers=lambda extent: (0, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 10),
    in_words=lambda beta: rf"Take $\beta = {beta}$.",
)


def _read_ending(ending: str) -> Mapping[str, Any]:
    raise InputError(
        f"In F{ending}, the number may be β or a cutoff. Write F(beta={ending[1:]}) for β, or "
        "F@10 for the top 10."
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


_MISTAKES = (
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
            f"In the divisor you put β² = {_square(a):g} with recall. It goes with precision, "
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


F_MEASURE = Definition(
    name="F",
    symbol="F",
    title="F-measure",
    summary="The weighted harmonic mean of precision and recall.",
    function=f_measure,
    arithmetic=f_measure_of,
    options=(K, BETA, REL),
    micro_weight=_denominator,
    formula=_formula,
    convention="Beta is squared, as in textbooks. trec_eval's parameter is the square itself.",
    aliases={"F1": {"beta": 1}, "SetF": {"k": None, "beta": 1}},
    counts_a_set=True,
    chart="balance",
    ending=_read_ending,
    mistakes=_MISTAKES,
    divisor=lambda a: _square(a) * _precision(a) + _recall(a),
    topic=PracticeTopic(
        hints=(
            "Work out precision $P$ and recall. Missed documents count towards recall.",
            "Put them into $(1 + \\beta^2) P \\cdot \\mathrm{Recall} / "
            "(\\beta^2 P + \\mathrm{Recall})$.",
        ),
        exposes="arithmetic-mean-for-f beta-not-squared beta-on-recall missed-documents-forgotten",
    ),
)
