"""The F-measure: the weighted harmonic mean of precision and recall."""

from math import sqrt
from typing import Any

from irlearn.errors import InputError

from .definition import Definition, ratio
from .formula import FOUND, Formula, Meaning, Part, option
from .inputs import Judgments, Ranking, scalar
from .option import REL, K, MeasureOption, as_meant, number
from .precision import precision_of
from .ranking import JudgedRanking
from .recall import recall_of


def f_measure_of(query: JudgedRanking, k: int | None, beta: float, rel: float) -> float:
    precision = precision_of(query, k, rel)
    recall = recall_of(query, k, rel)
    return ratio((1 + beta**2) * precision * recall, beta**2 * precision + recall)


def _denominator(query: JudgedRanking, k: int | None, beta: float, rel: float) -> float:
    """F is also (1 + β²) × the hits, over this."""
    return beta**2 * query.relevant_count(rel) + (k or query.length)


FORMULA = Formula(
    "(1 + beta**2) * P * Recall / (beta**2 * P + Recall)",
    {
        "found": FOUND,
        "P": Part("found / k", "precision"),
        "Recall": Part("found / R", "recall"),
        "beta": option(
            "beta", "recall's importance: above 1 favours recall, and below 1 precision"
        ),
    },
)

BY_ALPHA = Formula(  # for a β such as √(7/3), which came from α = 0.3
    "P * Recall / (alpha * Recall + (1 - alpha) * P)",
    {
        **FORMULA.where,
        "alpha": Meaning(
            "the weight of precision, 1 / (1 + β²)",
            lambda case: as_meant(1 / (1 + case.options["beta"] ** 2)),
        ),
    },
)


def f_measure(
    judgments: Judgments,
    ranking: Ranking,
    k: int | None = None,
    *,
    beta: float = 1,
    alpha: float | None = None,
    rel: float = 1,
) -> float:
    """The weighted harmonic mean of precision and recall. A larger beta favours recall.

    Or give `alpha`, the weight of precision, which is 1 / (1 + beta²).

    >>> round(f_measure({"a", "x", "y", "z"}, ["a", "b"], beta=2), 3)
    0.278
    >>> round(f_measure({"a", "x", "y", "z"}, ["a", "b"], alpha=0.2), 3)
    0.278
    """
    return F_MEASURE.score(judgments, ranking, **by_beta(k=k, beta=beta, alpha=alpha, rel=rel))


def by_beta(alpha: float | None = None, **options: Any) -> dict[str, Any]:
    """The same options, with β in place of α."""
    if alpha is None:
        return options
    if options.get("beta", 1) != 1:
        raise InputError("Give F its alpha or its beta, but not both: alpha is 1 / (1 + beta²).")
    alpha = number(lambda alpha: 0 <= alpha <= 1, "from 0 to 1")("alpha", scalar(alpha))
    return options | {"beta": as_meant(min(sqrt(1 / alpha - 1), 1e6) if alpha else 1e6)}


BETA = MeasureOption(
    "beta",
    1,
    number(lambda beta: 0 <= beta <= 1e6, "from 0 (precision) to a million (recall)"),
    label="β",
    offers=lambda extent: (0, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 10),
)


F_MEASURE = Definition(
    name="F",
    title="F-measure",
    summary="The weighted harmonic mean of precision and recall.",
    function=f_measure,
    arithmetic=f_measure_of,
    options=(K, BETA, REL),
    restated=by_beta,
    micro_weight=_denominator,
    formula=lambda beta, **_: FORMULA if round(beta, 9) == beta else BY_ALPHA,
    convention="Beta is squared, as in textbooks. trec_eval's parameter is the square itself.",
    aliases={"F1": {"beta": 1}, "SetF": {"k": None, "beta": 1}},
    counts_a_set=True,
    chart="balance",
)
