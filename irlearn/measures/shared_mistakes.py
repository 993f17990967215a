"""Mistakes that suit several measures. Each measure lists those that can be made in it."""

from collections.abc import Callable
from typing import Any

from .attempt import Attempt, Attempts
from .definition import ratio
from .mistake import Known, MeanMistake, Mistake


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
        "You added up the numerators and the divisors of the {count:query/queries}, then divided "
        "once, so big queries weigh more. Score each query, then take the mean.",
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
    ),
    Mistake(
        "only-last-result",
        "Wrote `=` for `+=`",
        "Only the last of the {retrieved:result} counts in your sum, as happens when `=` "
        "replaces the total each time. Add to it with `+=`.",
        lambda a: ratio(_added_at(a, a.retrieved), a.divisor),
        in_code=True,
    ),
    Mistake(
        "only-last-hit",
        "Wrote `=` for `+=`",
        "Only the last of the {found:relevant result} counts in your sum, as happens when `=` "
        "replaces the total each time. Add to it with `+=`.",
        lambda a: ratio(_added_at(a, max(a.hits, default=0)), a.divisor),
        in_code=True,
    ),
)
