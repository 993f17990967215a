"""Bpref: how often relevant results come before those known not to be."""

from typing import TYPE_CHECKING, Any

from .definition import Definition, ratio
from .inputs import Judgments, Ranking
from .ranking import JudgedRanking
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
)
