"""Bpref: how seldom judged non-relevant results come before relevant ones.

It is made for incomplete judgments, and passes over unjudged results.
"""

from collections.abc import Iterable

from .definition import Definition, ratio
from .formula import Case, Formula, Meaning
from .inputs import Judgments, Ranking
from .option import REL
from .ranking import JudgedRanking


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


def _non_relevant(case: Case, grades: Iterable[float]) -> int:
    return sum(0 <= grade < case.threshold for grade in grades)


FORMULA = Formula(
    "1/R * sum[i=1..n](rel(i) * (1 - [min(above(i), R)] / [min(rejected, R)]))",
    {
        "above(i)": Meaning(
            "the number of judged non-relevant results above that rank",
            lambda case, rank: _non_relevant(case, case.query.top(rank - 1).grades),
        ),
        "rejected": Meaning(
            "the number of judged non-relevant documents, retrieved or not",
            lambda case: _non_relevant(case, case.query.all_grades),
        ),
    },
)


def bpref(judgments: Judgments, ranking: Ranking, *, rel: float = 1) -> float:
    """A score for incomplete judgments, which passes over unjudged results.

    Each relevant result scores 1, less a penalty for the judged non-relevant results above it.

    >>> bpref({"a": 1, "b": 0, "c": 1}, ["new", "a", "b", "c"])
    0.5
    """
    return BPREF.score(judgments, ranking, rel=rel)


BPREF = Definition(
    name="Bpref",
    title="Binary preference",
    summary="How seldom judged non-relevant results come before relevant ones.",
    function=bpref,
    arithmetic=bpref_of,
    options=(REL,),
    formula=FORMULA,
    convention="Unjudged results, and those with a negative grade, are passed over.",
)
