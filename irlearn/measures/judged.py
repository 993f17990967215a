"""Judged: how much of a result list the judgments cover."""

from typing import TYPE_CHECKING

from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .mistake import Mistake, has_cutoff
from .ranking import JudgedRanking
from .shared_mistakes import COUNT_FOR_SHARE, FRACTION_MISTAKES, LOOP_MISTAKES
from .shared_options import K

if TYPE_CHECKING:
    from .notation import Formula


def judged(judgments: Judgments, ranking: Ranking, k: int | None = None) -> float:
    """The share of the top k results that have a judgment, relevant or not.

    >>> judged({"a": 1, "b": 0}, ["a", "b", "c", "d"], k=10)
    0.5
    """
    return JUDGED.score(judgments, ranking, k=k)


def judged_of(query: JudgedRanking, k: int | None) -> float:
    # An empty place needs no judgment, so a short list is divided by its own length.
    return ratio(len(query.judged(k)), query.retrieved_count(k))


def _formula(k: int | None) -> "Formula":
    from .notation import (
        Formula,
        Least,
        Over,
        Part,
        Sum,
        Symbol,
        i,
        is_judged,
        last_rank,
        n,
    )

    known = Symbol("known")
    return Formula(
        Over(known, Least(last_rank(k), n) if k else n),
        parts=[Part(known, Sum(is_judged(i), (i, 1, last_rank(k))), "the judged results")],
    )


_MISTAKES = (
    COUNT_FOR_SHARE,
    Mistake(
        "judged-over-k",
        "Divided a short list by k",
        "You divided by k, which is {k}. The list has only {retrieved:result}, and an empty "
        "place needs no judgment.",
        lambda a: a.total / a.places,
        when=has_cutoff,
    ),
    Mistake(
        "grade-zero-as-unjudged",
        "Took grade 0 for unjudged",
        "Of the {retrieved:result}, you counted only the relevant ones. A grade of 0 is a "
        "judgment too.",
        lambda a: ratio(a.found, a.retrieved),
    ),
    Mistake(
        "unjudged-share",
        "The unjudged share",
        "Of the {retrieved:result}, you counted those without a judgment. Count those with one.",
        lambda a: ratio(a.unjudged, a.retrieved),
    ),
    Mistake(
        "judged-over-judgments",
        "Divided by the number of judgments",
        "You divided by the {judged:judgment}. Divide by the {retrieved:result}.",
        lambda a: ratio(a.total, a.judged),
    ),
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
)


JUDGED = Definition(
    name="Judged",
    symbol="Judged",
    title="Judged share",
    summary="The share of the results that have a judgment. It measures the judgments' coverage.",
    function=judged,
    arithmetic=judged_of,
    options=(K,),
    formula=_formula,
    convention="A list shorter than k is divided by its own length.",
    counts_a_set=True,
    mistakes=_MISTAKES,
    divisor=lambda a: a.retrieved,
    topic=PracticeTopic(
        hints=(
            "Count the results that have any judgment.",
            "Divide by the results that you looked at.",
        ),
        exposes="grade-zero-as-unjudged unjudged-share judged-over-judgments cutoff-ignored",
        grades=(1,),
        unjudged=True,
    ),
)
