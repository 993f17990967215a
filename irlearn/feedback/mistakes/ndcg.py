"""Mistakes in nDCG, most of them in its ideal ranking."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from irlearn.feedback.mistake import Attempt, Known, Mistake, Topic, has_cutoff
from irlearn.measures.definition import ratio

from .cumulative_gain import (
    DCG,
    OTHER_DISCOUNTS,
    OTHER_GAINS,
    Divisor,
    Worth,
    discount_in,
    discount_mistakes,
    discounted,
    gain_mistakes,
    is_exponential,
    worth_in,
)
from .general import (
    CUTOFF_IGNORED,
    CUTOFF_MISTAKES,
    FRACTION_MISTAKES,
    LOOP_MISTAKES,
    RETURN_INSIDE_LOOP,
)


def _gains(a: Attempt) -> list[float]:
    return list(map(worth_in(a), a.judgments.values()))


def _ideal(a: Attempt, worth: Worth) -> list[float]:
    return sorted(map(worth, a.judgments.values()), reverse=True)[: a.measure.k]


def _over(a: Attempt, ideal: Iterable[float]) -> float:
    return ratio(a.total, discounted(ideal, discount_in(a)))


def _with(a: Attempt, worth: Worth, by: Divisor) -> float:
    return ratio(discounted(map(worth, a.grades), by), discounted(_ideal(a, worth), by))


_IN_NDCG: tuple[Known[Any], ...] = (
    Mistake(
        "ideal-from-retrieved",
        "Built the ideal from the retrieved list",
        "Your ideal ranking is the {listed:result} sorted by grade. Build it from all the "
        "judgments, with {relevant:document} graded above 0, retrieved or not. Otherwise missing "
        "a good document costs nothing.",
        reads=Attempt.without_missed,
        whose="scikit-learn, which knows only the documents passed to it",
    ),
    Mistake(
        "ideal-from-top-k",
        "Built the ideal from the top k",
        "Your ideal ranking is the top {k} sorted by grade. Sort all the judgments first, with "
        "{relevant:document} graded above 0, and then cut at {k}.",
        when=has_cutoff,
        plausible=lambda a: a.listed > a.places,
        reads=lambda a: a.down_to(a.places).without_missed(),
    ),
    Mistake(
        "ideal-cut-to-length",
        "Cut the ideal to the list's length",
        "You cut the ideal ranking at the list's {retrieved:result}, though the judgments have "
        "{relevant:document} graded above 0. Only a cutoff k shortens the ideal.",
        lambda a: _over(a, _ideal(a, worth_in(a))[: a.retrieved]),
        whose="Elasticsearch",
    ),
    Mistake(
        "ideal-not-cut",
        "Did not cut the ideal at k",
        "Your ideal ranking runs through all {relevant:document} graded above 0. Cut it at {k}, "
        "as you cut the results.",
        lambda a: _over(a, sorted(_gains(a), reverse=True)),
        when=has_cutoff,
    ),
    Mistake(
        "results-not-cut",
        "Cut the ideal at k, but not the results",
        "You cut the ideal ranking at {k}, but added up all {listed:result}. Cut both.",
        lambda a: ratio(a.with_options(k=None).total, a.divisor),
        when=has_cutoff,
    ),
    Mistake(
        "ideal-not-sorted",
        "Did not sort the ideal",
        "Your ideal ranking has the {judged:judgment} in the order given. Sort them, best first.",
        lambda a: _over(a, _gains(a)[: a.measure.k]),
    ),
    Mistake(
        "ideal-worst-first",
        "Sorted the ideal worst first",
        "You sorted the {judged:judgment} from low to high. The ideal ranking has the best first.",
        lambda a: _over(a, sorted(_gains(a))[: a.measure.k]),
    ),
    Mistake(
        "ideal-all-perfect",
        "An ideal of nothing but top grades",
        "Your ideal ranking has the top grade in all {places:place}. It can hold only documents "
        "that exist: the {relevant} graded above 0.",
        lambda a: _over(a, [worth_in(a)(a.top_grade)] * a.places),
        when=lambda options: (options["k"] or 0) <= 1000,
    ),
    Mistake(
        "ideal-with-linear-gain",
        "Used another gain for the ideal",
        "A grade of {top_grade} has exponential gain in your DCG, but gains only its grade in "
        "your ideal. Use one gain for both.",
        lambda a: ratio(a.total, a.with_options(gain="linear").divisor),
        when=is_exponential,
    ),
    Mistake(
        "ideal-not-discounted",
        "Did not discount the ideal",
        "You divided by the plain sum of the ideal gains, from {relevant:document}. Discount "
        "them by rank, as you did the results.",
        lambda a: ratio(a.total, sum(_ideal(a, worth_in(a)))),
    ),
    Mistake(
        "not-normalised",
        "DCG in place of nDCG",
        "That is the DCG of the {retrieved:result}. Divide it by the DCG of the ideal ranking.",
        lambda a: a.total,
    ),
    *gain_mistakes(lambda a, worth: _with(a, worth, discount_in(a))),
    *discount_mistakes(lambda a, by: _with(a, worth_in(a), by)),
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
    # With one function for the results and the ideal, a slip in its loop is made twice.
    replace(
        RETURN_INSIDE_LOOP,
        name="return-inside-both-loops",
        gives=lambda a: a.with_options(k=1).value,
    ),
    replace(
        CUTOFF_IGNORED,
        says="You used no cutoff, for the {listed:result} or for the ideal ranking. Cut both at "
        "rank {k}.",
    ),
    *CUTOFF_MISTAKES,
    *OTHER_GAINS,
    *OTHER_DISCOUNTS,
)
NDCG = Topic(
    mistakes=_IN_NDCG,
    divisor=lambda a: discounted(_ideal(a, worth_in(a)), discount_in(a)),
    hints=(
        "Write down each result's gain. Divide each gain by its rank's discount, and add "
        "them up. That is the DCG.",
        "The ideal ranking has all the judged documents, missed ones too, best first.",
        "Take its DCG in the same way, with the same cutoff, and divide by that.",
    ),
    exposes="ideal-from-retrieved exponential-gain linear-gain original-discount "
    "log2-discount cutoff-ignored",
    in_words=DCG.in_words,
)

TOPICS = {"nDCG": NDCG}
