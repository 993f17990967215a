"""α-nDCG: nDCG in which a subtopic is worth less each time that it is covered again."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import fsum, log2
from typing import Any

from .definition import Definition, ratio
from .formula import Case, Formula, Meaning, Part, option
from .inputs import Judgments, Ranking
from .option import (
    K,
    MeasureOption,
    number,
    twentieths,
)
from .ranking import JudgedRanking
from .subtopic_recall import SUBTOPIC_COUNT
from .subtopics import all_subtopics, subtopics_of


def alpha_ndcg_of(query: JudgedRanking, k: int | None, alpha: float) -> float:
    def dcg(results: Iterable[tuple[int, float]]) -> float:
        total, seen = 0.0, Counter[str]()  # seen: how often each subtopic has been covered
        for rank, grade in results:
            gain = fsum((1 - alpha) ** seen[subtopic] for subtopic in subtopics_of(grade))
            total += gain / log2(rank + 1)
            seen.update(subtopics_of(grade))
        return total

    return ratio(dcg(query.judged(k)), dcg(enumerate(greedy_ideal(query, k, alpha), start=1)))


def greedy_ideal(query: JudgedRanking, k: int | None, alpha: float) -> list[float]:
    """At each rank, the document that gains most there. A tie goes to the larger id."""

    def id_of(grade: float) -> str:
        return getattr(grade, "document", "")

    relevant = sorted([grade for grade in query.all_grades if grade > 0], key=id_of)
    # Documents that cover the same subtopics gain the same, so only one of them need be tried.
    alike = defaultdict(list)
    for grade in relevant:
        alike[subtopics_of(grade)].append(grade)
    worth = dict.fromkeys(all_subtopics(relevant), 1.0)
    ideal: list[float] = []
    while alike and len(ideal) != k:
        best = max(alike, key=lambda each: (fsum(worth[x] for x in each), id_of(alike[each][-1])))
        ideal.append(alike[best].pop())
        worth |= {subtopic: worth[subtopic] * (1 - alpha) for subtopic in best}
        if not alike[best]:
            del alike[best]
    return ideal


def formula(k: int | None, **_: Any) -> Formula:
    gain = "sum[x=1..X](covers(i, x) * (1 - alpha)**seen(i, x))"
    ideal = f"sum[j=1..{'k' if k else 'R'}]([best(j)] / log2(j + 1))"
    return Formula(
        "DCG / IDCG",
        {
            "DCG": Part(f"sum[i=1..k]([{gain}] / log2(i + 1))", "this ranking's DCG"),
            "IDCG": Part(ideal, "the ideal ranking's DCG"),
            "alpha": option("alpha", "the share of a subtopic's worth that a repeat loses"),
            "X": SUBTOPIC_COUNT,
            "x": Meaning("a subtopic"),
            "covers(i, x)": Meaning(
                "1 if the result at that rank covers that subtopic, otherwise 0",
                lambda case, rank, x: int(rank in _ranks_covering(case)[x - 1]),
            ),
            "seen(i, x)": Meaning(
                "the number of results above that rank that cover that subtopic",
                lambda case, rank, x: sum(other < rank for other in _ranks_covering(case)[x - 1]),
            ),
            "j": Meaning(
                "a rank in the ideal ranking",
                indices=lambda case: range(1, len(_ideal_gains(case)) + 1),
            ),
            "best(j)": Meaning(
                "the gain at that rank of the ideal ranking, which takes the remaining document "
                "with the highest gain",
                lambda case, rank: _ideal_gains(case)[rank - 1],
            ),
        },
    )


@lru_cache(maxsize=1)
def _ranks_covering(case: Case) -> list[list[int]]:
    return [
        [rank for rank, grade in case.grade_at.items() if subtopic in subtopics_of(grade)]
        for subtopic in sorted(all_subtopics(case.query.all_grades))
    ]


@lru_cache(maxsize=1)
def _ideal_gains(case: Case) -> list[Any]:
    gains, seen, kept = [], Counter[str](), 1 - Fraction(repr(case.options["alpha"]))
    for subtopics in map(subtopics_of, greedy_ideal(case.query, **case.options)):
        gains.append(sum(kept ** seen[each] for each in subtopics))
        seen.update(subtopics)
    return gains


def alpha_ndcg(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, alpha: float = 0.5
) -> float:
    """nDCG in which each repeat of a subtopic loses a share `alpha` of what the last one gained.

    The judgments are from `read_subtopics`. The ideal ranking is built greedily, as in ndeval.

    >>> from irlearn import read_subtopics
    >>> qrels = read_subtopics({"jaguar": {"car": ["a", "b"], "cat": ["c"]}})
    >>> alpha_ndcg(qrels["jaguar"], ["a", "c"], k=2), alpha_ndcg(qrels["jaguar"], ["a", "b"], k=2)
    (1.0, 0.80...)
    """
    return ALPHA_NDCG.score(judgments, ranking, k=k, alpha=alpha)


ALPHA = MeasureOption(
    "alpha",
    0.5,
    number(lambda alpha: 0 <= alpha <= 1, "from 0, if repeats lose nothing, to 1"),
    label="Alpha",
    offers=lambda extent: twentieths(),
    longest=lambda length: 0.15,
)


ALPHA_NDCG = Definition(
    name="alpha_nDCG",
    symbol="α-nDCG",
    title="Novelty-biased nDCG",
    summary="nDCG in which a subtopic gains less each time that it is repeated.",
    function=alpha_ndcg,
    arithmetic=alpha_ndcg_of,
    options=(K, ALPHA),
    formula=formula,
    convention="Any grade above 0 covers a subtopic in full. The ideal ranking is greedy, with "
    "ties going to the larger id, so a score can be above 1.",
    aliases={"α_nDCG": {}},
    highest=None,
    reads_subtopics=True,
)
