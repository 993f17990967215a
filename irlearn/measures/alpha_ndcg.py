"""α-nDCG: nDCG in which a subtopic is worth less each time that it is covered again."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import fsum, log2
from typing import TYPE_CHECKING, Any

from .definition import Definition, ratio
from .inputs import Judgments, Ranking
from .option import MeasureOption, number, twentieths
from .ranking import JudgedRanking
from .shared_options import K
from .subtopic_recall import subtopic_count
from .subtopics import all_subtopics, subtopics_of

if TYPE_CHECKING:
    from .notation import Formula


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


def _formula(k: int | None, alpha: float) -> "Formula":
    from . import notation
    from .notation import Log2, Meaning, Minus, Over, Part, Power, Reduced, Sum, Times, i

    actual, best, count, j, x = map(notation.Symbol, ("DCG", "IDCG", "X", "j", "x"))
    covers, seen, ideal_gain = map(notation.Function, ("covers", "seen", "best"))
    share = notation.Symbol("alpha")
    gain = Sum(Times(covers(i, x), Power(Minus(1, share), seen(i, x))), (x, 1, count))

    @lru_cache(maxsize=1)
    def ranks_covering(case: Any) -> list[list[int]]:
        return [
            [rank for rank, grade in case.grade_at.items() if subtopic in subtopics_of(grade)]
            for subtopic in sorted(all_subtopics(case.query.all_grades))
        ]

    @lru_cache(maxsize=1)
    def ideal_gains(case: Any) -> list[Any]:
        gains, times = [], Counter[str]()
        for subtopics in map(subtopics_of, greedy_ideal(case.query, k, alpha)):
            gains.append(sum((1 - Fraction(repr(alpha))) ** times[each] for each in subtopics))
            times.update(subtopics)
        return gains

    last = notation.last_rank(k)
    return notation.Formula(
        Over(actual, best),
        parts=[
            Part(actual, Sum(Over(Reduced(gain), Log2(i + 1)), (i, 1, last)), "this ranking's DCG"),
            Part(
                best,
                Sum(Over(Reduced(ideal_gain(j)), Log2(j + 1)), (j, 1, last if k else notation.R)),
                "the ideal ranking's DCG",
            ),
        ],
        meanings={
            share: notation.option("alpha", "the share of a subtopic's worth that a repeat loses"),
            count: subtopic_count(),
            x: Meaning("a subtopic"),
            covers: Meaning(
                "1 if the result at that rank covers that subtopic, otherwise 0",
                lambda case, rank, at: int(rank in ranks_covering(case)[at - 1]),
            ),
            seen: Meaning(
                "the number of results above that rank that cover that subtopic",
                lambda case, rank, at: sum(other < rank for other in ranks_covering(case)[at - 1]),
            ),
            j: Meaning(
                "a rank in the ideal ranking",
                indices=lambda case: range(1, len(ideal_gains(case)) + 1),
            ),
            ideal_gain: Meaning(
                "the gain at that rank of the ideal ranking, which takes the most that is left",
                lambda case, rank: ideal_gains(case)[rank - 1],
            ),
        },
    )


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
    formula=_formula,
    convention="Any grade above 0 covers a subtopic in full. The ideal ranking is greedy, with "
    "ties going to the larger id, so a score can pass 1.",
    aliases={"α_nDCG": {}},
    highest=None,
    reads_subtopics=True,
)
