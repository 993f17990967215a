"""Normalised DCG: a ranking's DCG as a share of the highest that the judgments allow."""

from functools import lru_cache

from .cumulative_gain import GAIN, GAIN_TABLE, NO_GAIN, Gain, gain_of
from .dcg import DCG, DISCOUNT, Discount, dcg_of, term
from .definition import Definition, ratio
from .formula import Case, Formula, Meaning, Part
from .inputs import Judgments, Ranking
from .option import K
from .ranking import JudgedRanking


def ndcg_of(query: JudgedRanking, k: int | None, gain: Gain, discount: Discount) -> float:
    # The ideal ranking holds every judged document, retrieved or not, best first.
    ideal = query.ideal(worth=lambda grade: gain_of(grade, gain))
    return ratio(dcg_of(query, k, gain, discount), dcg_of(ideal, k, gain, discount))


def formula(k: int | None, gain: Gain, discount: Discount) -> Formula:
    actual = f"sum[i=1..k]({term('grade', 'i', gain, discount)})"
    ideal = f"sum[j=1..{'k' if k else 'R'}]({term('ideal', 'j', gain, discount)})"
    return Formula(
        "DCG / IDCG",
        {
            "DCG": Part(actual, "this ranking's DCG"),
            "IDCG": Part(ideal, "the ideal ranking's DCG"),
            "gain(i)": GAIN_TABLE,
            "j": Meaning("a rank in the ideal ranking", indices=lambda case: _ideal(case).ranks),
            "R": Meaning(
                "the number of relevant documents: those graded above 0",
                lambda case: _ideal(case).length,
            ),
            "ideal(j)": Meaning(
                "the grade at that rank of the ideal ranking",
                lambda case, rank: _ideal(case).grades[rank - 1],
            ),
        },
    )


@lru_cache(maxsize=1)
def _ideal(case: Case) -> JudgedRanking:
    return case.query.ideal(worth=lambda grade: gain_of(grade, case.options["gain"]))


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


NDCG = Definition(
    name="nDCG",
    title="Normalised discounted cumulative gain",
    summary="DCG as a share of the ideal ranking's DCG.",
    function=ndcg,
    arithmetic=ndcg_of,
    options=(K, GAIN, DISCOUNT),
    formula=formula,
    convention=f"The ideal ranking comes from all the judgments, and is cut only at k. {NO_GAIN}",
    aliases={"ndcg_burges": {"gain": "exponential"}},
    chart="ideal",
    normalises=DCG,
)
