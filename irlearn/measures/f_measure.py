"""The F-measure: precision and recall in one number."""

from typing import TYPE_CHECKING, Any

from .definition import Definition, ratio
from .inputs import Judgments, Ranking
from .option import MeasureOption, number
from .precision import precision_of
from .ranking import JudgedRanking
from .recall import recall_of
from .shared_options import REL, K

if TYPE_CHECKING:
    from .notation import Formula


def f_measure(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, beta: float = 1, rel: float = 1
) -> float:
    """The weighted harmonic mean of precision and recall. A larger beta favours recall.

    >>> round(f_measure({"a", "x", "y", "z"}, ["a", "b"], beta=2), 3)
    0.278
    """
    return F_MEASURE.score(judgments, ranking, k=k, beta=beta, rel=rel)


def f_measure_of(query: JudgedRanking, k: int | None, beta: float, rel: float) -> float:
    precision = precision_of(query, k, rel)
    recall = recall_of(query, k, rel)
    return ratio((1 + beta**2) * precision * recall, beta**2 * precision + recall)


def _denominator(query: JudgedRanking, k: int | None, beta: float, rel: float) -> float:
    """F is also (1 + β²) × the hits, over this."""
    return beta**2 * query.relevant_count(rel) + (k or query.length)


def _formula(k: int | None, **_: Any) -> "Formula":
    from .notation import (
        Formula,
        Over,
        Part,
        Plus,
        Power,
        R,
        Symbol,
        Times,
        Word,
        found,
        found_part,
        last_rank,
        option,
    )

    P, recall, beta = Symbol("P"), Word("Recall"), Symbol("beta")
    weight = Power(beta, 2)
    return Formula(
        Over(Times(Plus(1, weight), P, recall), Plus(Times(weight, P), recall)),
        parts=[
            found_part(k),
            Part(P, Over(found, last_rank(k)), "precision"),
            Part(recall, Over(found, R), "recall"),
        ],
        meanings={beta: option("beta", "how many times more recall matters than precision")},
    )


BETA = MeasureOption(
    "beta",
    1,
    number(lambda beta: 0 <= beta <= 1e6, "from 0 (precision) to a million (recall)"),
    label="β",
    offers=lambda extent: (0, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 10),
)


F_MEASURE = Definition(
    name="F",
    symbol="F",
    title="F-measure",
    summary="The weighted harmonic mean of precision and recall.",
    function=f_measure,
    arithmetic=f_measure_of,
    options=(K, BETA, REL),
    micro_weight=_denominator,
    formula=_formula,
    convention="Beta is squared, as in textbooks. trec_eval's parameter is the square itself.",
    aliases={"F1": {"beta": 1}, "SetF": {"k": None, "beta": 1}},
    counts_a_set=True,
    chart="balance",
)
