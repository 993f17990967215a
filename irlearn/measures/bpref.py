"""Bpref: how often relevant results come before those known not to be."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from irlearn.text import counted

from .attempt import Attempt
from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .mistake import Mistake
from .ranking import JudgedRanking
from .shared_mistakes import FRACTION_MISTAKES, LOOP_MISTAKES
from .shared_options import REL

if TYPE_CHECKING:
    from .notation import Formula


def bpref(judgments: Judgments, ranking: Ranking, *, rel: float = 1) -> float:
    """A score for incomplete judgments, which passes over unjudged results.

    Each relevant result scores 1, less a penalty for the judged non-relevant results above it.

    >>> bpref({"a": 1, "b": 0, "c": 1}, ["new", "a", "b", "c"])
    0.5
    """
    return BPREF.score(judgments, ranking, rel=rel)


def bpref_of(query: JudgedRanking, rel: float) -> float:
    relevant = query.relevant_count(rel)
    non_relevant = sum(0 <= grade < rel for grade in query.all_grades)
    total, above = 0.0, 0  # above: the judged non-relevant results seen so far
    for _, grade in query.judged():
        if grade >= rel:
            total += 1 - ratio(min(above, relevant), min(non_relevant, relevant))
        elif grade >= 0:
            above += 1
    return ratio(total, relevant)


def _formula(**_: Any) -> "Formula":
    from .notation import (
        Formula,
        Function,
        Meaning,
        Min,
        Minus,
        Over,
        R,
        Sum,
        Symbol,
        Times,
        i,
        n,
        rel,
    )

    def non_relevant(case: Any, grades: Any) -> int:
        return sum(0 <= grade < case.options["rel"] for grade in grades)

    above, rejected = Function("above"), Symbol("rejected")
    credit = Minus(1, Over(Min(above(i), R), Min(rejected, R)))
    return Formula(
        Times(Over(1, R), Sum(Times(rel(i), credit), (i, 1, n))),
        meanings={
            above: Meaning(
                "the number of judged non-relevant results above that rank",
                lambda case, rank: non_relevant(case, (g for _, g in case.query.judged(rank - 1))),
            ),
            rejected: Meaning(
                "the number of judged non-relevant documents, retrieved or not",
                lambda case: non_relevant(case, case.query.all_grades),
            ),
        },
    )


def _rejected(a: Attempt) -> int:
    return sum(0 <= grade < a.measure.threshold for grade in a.judgments.values())


def _rejected_in_words(a: Attempt) -> str:
    return counted(_rejected(a), "judged non-relevant document")


def _scale(a: Attempt) -> int:
    return min(_rejected(a), a.relevant)


def _above(a: Attempt) -> list[int]:
    so_far = list(accumulate(0 <= a.judgments.get(d, -1) < a.measure.threshold for d in a.top))
    return [so_far[rank - 1] for rank in a.hits]


def _penalised(a: Attempt, above: Sequence[int], cap: int, scale: int) -> float:
    return ratio(sum(1 - ratio(min(count, cap), scale) for count in above), a.relevant)


_MISTAKES = (
    Mistake(
        "bpref-counts-unjudged",
        "Took unjudged results as non-relevant",
        "You held the {unjudged:unjudged result} against the relevant ones below. Bpref passes "
        "over them: that is its purpose.",
        lambda a: _penalised(
            a, [rank - n for n, rank in enumerate(a.hits, start=1)], a.relevant, _scale(a)
        ),
    ),
    Mistake(
        "bpref-penalty-over-r",
        "Divided each penalty by R",
        lambda a: (
            f"You divided each penalty by R, which is {a.relevant}. The divisor is the "
            f"smaller of R and the {_rejected_in_words(a)}."
        ),
        lambda a: _penalised(a, _above(a), cap=a.relevant, scale=a.relevant),
        whose="the simpler statement of Bpref, which assumes R or more non-relevant judgments",
    ),
    Mistake(
        "bpref-penalty-over-n",
        "Divided each penalty by all the non-relevant",
        lambda a: (
            f"You divided each penalty by the {_rejected_in_words(a)}. Both the count and "
            f"its divisor stop at R, which is {a.relevant}."
        ),
        lambda a: _penalised(a, _above(a), cap=_rejected(a), scale=_rejected(a)),
    ),
    Mistake(
        "bpref-not-capped",
        "Did not cap the penalty",
        "You counted every non-relevant result above a hit, so a term went below 0. Count at "
        "most R, which is {relevant}.",
        lambda a: _penalised(a, _above(a), cap=a.listed, scale=_scale(a)),
    ),
    Mistake(
        "bpref-over-hits",
        "Divided by the hits",
        "You divided by the {found:relevant document} that you retrieved; there are {relevant}.",
        lambda a: ratio(a.total, a.found),
    ),
    Mistake(
        "bpref-n-from-list",
        "Counted the non-relevant in the list alone",
        lambda a: (
            "You counted the non-relevant documents among the results. Count the "
            f"{_rejected_in_words(a)}, retrieved or not."
        ),
        lambda a: _penalised(
            a, _above(a), a.relevant, min(_rejected(a.without_missed()), a.relevant)
        ),
    ),
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
)


BPREF = Definition(
    name="Bpref",
    symbol="Bpref",
    title="Binary preference",
    summary="How seldom judged non-relevant results come before relevant ones.",
    function=bpref,
    arithmetic=bpref_of,
    options=(REL,),
    formula=_formula,
    convention="Unjudged results, and those with a negative grade, are passed over.",
    mistakes=_MISTAKES,
    divisor=lambda a: a.relevant,
    topic=PracticeTopic(
        hints=(
            "Cross out the unjudged results. In the judgments, count the relevant documents "
            "($R$) and the non-relevant ones.",
            "Each relevant result adds 1, less a penalty: the non-relevant results above it, "
            "counting at most $R$, over the smaller of your two counts.",
            "Divide the sum by $R$.",
        ),
        exposes="bpref-counts-unjudged bpref-over-hits bpref-penalty-over-r",
        unjudged=True,
    ),
)
