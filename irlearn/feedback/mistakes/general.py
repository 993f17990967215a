"""Mistakes that suit several measures, and those that come with `k`, `rel` and `judged_only`."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf, nextafter
from typing import Any

from irlearn.feedback.mistake import (
    DEFAULT_CONVENTION,
    Attempt,
    Attempts,
    Known,
    MeanMistake,
    Mistake,
    has_cutoff,
)
from irlearn.measures.definition import ratio
from irlearn.measures.ranking import join


def _added_at(a: Attempt, rank: int) -> float:
    return a.down_to(rank).total - a.down_to(max(rank - 1, 0)).total


def _pooled(many: Attempts) -> float:
    return ratio(sum(a.total for a in many.counted), sum(a.divisor for a in many.counted))


def rank_mistakes(score: Callable[[Attempt, int], float]) -> tuple[Mistake, Mistake]:
    """For a measure that divides by ranks. `score` is given the number of the first."""
    return (
        Mistake(
            "ranks-from-zero",
            "Counted ranks from 0",
            "You numbered the {retrieved:result} from 0, as Python does. Ranks start at 1.",
            lambda a: score(a, 0),
        ),
        Mistake(
            "ranks-from-two",
            "Added 1 to ranks that start at 1",
            "You numbered the {retrieved:result} from 2, as if adding 1 to a rank that already "
            "started at 1.",
            lambda a: score(a, 2),
        ),
    )


MISSED_FORGOTTEN = Mistake(
    "missed-documents-forgotten",
    "Forgot the missed documents",
    "You counted only the {listed_relevant:relevant document} in the list; the judgments "
    "hold {relevant}. The list alone cannot tell you what it missed.",
    reads=Attempt.without_missed,
)


DIVIDED_BY_ALL_JUDGED = Mistake(
    "divided-by-all-judged",
    "Divided by all the judged documents",
    "You divided by all {judged:judged document}. Divide by the relevant ones, which number "
    "{relevant}.",
    lambda a: ratio(a.total, a.judged),
)


COUNT_FOR_SHARE = Mistake(
    "count-for-share",
    "A count in place of the score",
    "You counted results and stopped there. This measure lies between 0 and 1, however many "
    "of the {retrieved:result} count.",
    lambda a: a.total,
)


NOTHING_SCORES_ONE = Mistake(
    "nothing-scores-one",
    "Scored 0/0 as 1",
    "With {retrieved:result} and {relevant:relevant document} there is nothing to divide by, "
    "and you scored that as perfect. Here 0/0 is 0.",
    lambda a: a.value if a.divisor else 1,
    whose="XGBoost and LightGBM, for a query with nothing relevant",
)


# For a measure that has a `divisor`.
FRACTION_MISTAKES: tuple[Known[Any], ...] = (
    MeanMistake(
        "micro-average",
        "Pooled the queries before dividing",
        "You added up the numerators and the denominators of the {count:query/queries}, then "
        "divided once, so big queries weigh more. Score each query, then take the mean.",
        _pooled,
        whose="micro-averaging",
    ),
    NOTHING_SCORES_ONE,
    Mistake(
        "upside-down",
        "The fraction upside down",
        "Your fraction is upside down: {divisor} belongs below the line, and you have it above.",
        lambda a: ratio(a.divisor, a.total),
    ),
)


RETURN_INSIDE_LOOP = Mistake(
    "return-inside-loop",
    "`return` inside the loop",
    "You looked only at the first of the {retrieved:result}, as happens when `return` is "
    "indented inside the loop. Move it out, so that it runs once the loop has finished.",
    lambda a: ratio(a.down_to(1).total, a.divisor),
    in_code=True,
    in_a_loop=ast.Return,
)


# For a measure that adds a term for each result.
LOOP_MISTAKES = (
    RETURN_INSIDE_LOOP,
    Mistake(
        "return-at-first-hit",
        "`return` inside the loop",
        "You stopped at the first of the {found:relevant result}, as happens when `return` is "
        "indented inside the loop. Move it out, so that it runs once the loop has finished.",
        lambda a: ratio(a.down_to(min(a.hits, default=0)).total, a.divisor),
        in_code=True,
        in_a_loop=ast.Return,
    ),
    Mistake(
        "only-last-result",
        "Wrote `=` for `+=`",
        "Only the last of the {retrieved:result} counts in your sum, as happens when `=` "
        "replaces the total each time. Add to it with `+=`.",
        lambda a: ratio(_added_at(a, a.retrieved), a.divisor),
        in_code=True,
        in_a_loop=ast.Assign,
    ),
    Mistake(
        "only-last-hit",
        "Wrote `=` for `+=`",
        "Only the last of the {found:relevant result} counts in your sum, as happens when `=` "
        "replaces the total each time. Add to it with `+=`.",
        lambda a: ratio(_added_at(a, max(a.hits, default=0)), a.divisor),
        in_code=True,
        in_a_loop=ast.Assign,
    ),
)


ONE_SHORT = Mistake(
    "cutoff-one-short",
    "Stopped one result early",
    "You stopped just before rank {k}. The top {k} includes it.",
    when=has_cutoff,
    plausible=lambda a: a.listed >= a.places,
    about="cutoff",
    reads=lambda a: a.with_options(k=a.places - 1),
)


ONE_LONG = Mistake(
    "cutoff-one-long",
    "Went one result too far",
    "You went one result past rank {k}, as happens when ranks are counted from 0.",
    when=has_cutoff,
    plausible=lambda a: a.listed > a.places,
    about="cutoff",
    reads=lambda a: a.with_options(k=a.places + 1),
)


CUTOFF_IGNORED = Mistake(
    "cutoff-ignored",
    "Ignored the cutoff",
    "You scored the whole list of {listed:result}, with no cutoff. Here k is {k}.",
    when=has_cutoff,
    plausible=lambda a: a.listed > a.places,
    about="cutoff",
    reads=lambda a: a.with_options(k=None),
)
CUTOFF_MISTAKES = (CUTOFF_IGNORED, ONE_SHORT, ONE_LONG)


def _unjudged_as_relevant(a: Attempt) -> float:
    assumed = dict.fromkeys(a.seen, a.measure.threshold) | dict(a.judgments)
    return a.measure.of(replace(join(assumed, a.seen), all_grades=list(a.judgments.values())))


THRESHOLD_MISTAKES = (
    Mistake(
        "judged-as-relevant",
        "Took every judged document as relevant",
        "You took every judged document as relevant, {judged} in all. Those with a grade of "
        "{rel} or more number {relevant}; a grade of 0 says that a document is not relevant.",
        reads=lambda a: a.regraded(lambda grade: max(grade, a.measure.threshold)),
    ),
    Mistake(
        "threshold-of-two",
        "Counted only grades of 2 or more",
        "You counted a document as relevant from grade 2. Here a grade of {rel} is the least "
        "that counts, which makes {relevant:relevant document}.",
        options={"rel": 2},
        whose="collections where grade 1 is too weak to count",
        plausible=lambda a: a.top_grade >= 2,
    ),
    Mistake(
        "threshold-of-one",
        "Counted every grade above 0",
        "You counted a document as relevant from grade 1. Here a grade of {rel} is the least "
        "that counts, which makes {relevant:relevant document}.",
        options={"rel": 1},
        whose=DEFAULT_CONVENTION,
    ),
    Mistake(
        "threshold-excluded",
        "Left out the lowest relevant grade",
        "You counted only grades above {rel}. A grade of exactly {rel} is relevant too.",
        plausible=lambda a: a.top_grade > a.measure.threshold,
        reads=lambda a: a.with_options(rel=nextafter(a.measure.threshold, inf)),
    ),
    Mistake(
        "higher-grades-excluded",
        "Left out the higher grades",
        "You counted only grades of exactly {rel}. Higher grades are relevant too, which "
        "makes {relevant:relevant document}.",
        reads=lambda a: a.regraded(lambda grade: 0 if grade > a.measure.threshold else grade),
    ),
    Mistake(
        "unjudged-as-relevant",
        "Took unjudged results as relevant",
        "You counted the {unjudged:unjudged result} as relevant. Unjudged counts as not relevant.",
        _unjudged_as_relevant,
    ),
)
UNJUDGED_MISTAKES = (
    Mistake(
        "unjudged-removed",
        "Took the unjudged results out",
        "You closed up the list over its {unjudged:unjudged result}. Here an unjudged result "
        "keeps its place.",
        options={"judged_only": True},
        whose="condensed lists, which hold judged results alone",
    ),
    Mistake(
        "unjudged-kept",
        "Left the unjudged results in",
        "You scored all {listed:result}. Here the unjudged ones are taken out first.",
        options={"judged_only": False},
        whose=DEFAULT_CONVENTION,
    ),
)
BY_OPTION: dict[str, Sequence[Mistake]] = {
    "k": CUTOFF_MISTAKES,
    "rel": [replace(each, about="relevance") for each in THRESHOLD_MISTAKES],
    "judged_only": UNJUDGED_MISTAKES,
}
