"""Normalised DCG: a ranking's DCG as a share of the best that the judgments allow."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from .dcg import (
    DCG,
    DISCOUNT,
    Discount,
    dcg_in_symbols,
    dcg_of,
)
from .definition import Definition, ratio
from .gains import (
    GAIN,
    NO_GAIN,
    Gain,
    gain_meanings,
    gain_of,
)
from .inputs import Judgments, Ranking
from .ranking import JudgedRanking
from .shared_options import K

if TYPE_CHECKING:
    from .notation import Formula


def ndcg(
    judgments: Judgments,
    ranking: Ranking,
    k: int | None = None,
    *,
    gain: Gain = "linear",
    discount: Discount = "log2",
) -> float:
    """DCG divided by the DCG of the ideal ranking of all judged documents, both cut at k.

    `gain` and `discount` are those of `dcg`.

    >>> ndcg({"a": 1, "z": 2}, ["a", "b"], k=1)
    0.5
    """
    return NDCG.score(judgments, ranking, k=k, gain=gain, discount=discount)


def ndcg_of(query: JudgedRanking, k: int | None, gain: Gain, discount: Discount) -> float:
    # The ideal ranking holds every judged document, retrieved or not, best first.
    ideal = query.ideal(worth=lambda grade: gain_of(grade, gain))
    return ratio(dcg_of(query, k, gain, discount), dcg_of(ideal, k, gain, discount))


def _formula(k: int | None, gain: Gain, discount: Discount) -> "Formula":
    from .notation import (
        Formula,
        Function,
        Meaning,
        Over,
        Part,
        R,
        Symbol,
        grade,
        i,
        last_rank,
    )

    actual, best = Symbol("DCG"), Symbol("IDCG")
    ideal, j = Function("ideal"), Symbol("j")

    @lru_cache(maxsize=1)
    def ideal_grades(case: Any) -> Any:
        return case.query.ideal(worth=lambda grade: gain_of(grade, gain)).grades

    return Formula(
        Over(actual, best),
        parts=[
            Part(
                actual, dcg_in_symbols(grade, i, last_rank(k), gain, discount), "this ranking's DCG"
            ),
            Part(
                best,
                dcg_in_symbols(ideal, j, last_rank(k) if k else R, gain, discount),
                "the ideal ranking's DCG",
            ),
        ],
        meanings={
            **gain_meanings(),
            j: Meaning(
                "a rank in the ideal ranking",
                indices=lambda case: range(1, len(ideal_grades(case)) + 1),
            ),
            R: Meaning(
                "the number of relevant documents: those graded above 0",
                lambda case: len(ideal_grades(case)),
            ),
            ideal: Meaning(
                "the grade at that rank of the ideal ranking",
                lambda case, rank: ideal_grades(case)[rank - 1],
            ),
        },
    )


NDCG = Definition(
    name="nDCG",
    symbol="nDCG",
    title="Normalised discounted cumulative gain",
    summary="DCG as a share of the ideal ranking's DCG.",
    function=ndcg,
    arithmetic=ndcg_of,
    options=(K, GAIN, DISCOUNT),
    formula=_formula,
    convention=f"The ideal ranking comes from all the judgments, and is cut only at k. {NO_GAIN}",
    aliases={"ndcg_burges": {"gain": "exponential"}},
    chart="ideal",
    normalises=DCG,
)
