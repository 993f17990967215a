"""Rank-biased precision: what a reader of limited patience gets from each result read."""

from typing import TYPE_CHECKING, Any

from .definition import Definition
from .inputs import Judgments, Ranking
from .option import MeasureOption, Variant, choice, number, twentieths
from .ranking import JudgedRanking
from .shared_options import REL, K

if TYPE_CHECKING:
    from .notation import Formula


def rank_biased_precision(
    judgments: Judgments,
    ranking: Ranking,
    k: int | None = None,
    *,
    p: float = 0.8,
    rel: float = 1,
    residual: bool = False,
) -> float:
    """The rate of relevant results for a reader who goes on to the next with probability p.

    `residual=True` gives instead the most that the score could rise, if every unjudged result
    and everything past the end of the list proved relevant.

    >>> rank_biased_precision({"a", "c"}, ["a", "b", "c"], p=0.5)  # 1/2 + 1/8
    0.625
    >>> rank_biased_precision({"a", "c"}, ["a", "b", "c"], p=0.5, residual=True)
    0.375
    """
    return RANK_BIASED_PRECISION.score(judgments, ranking, k=k, p=p, rel=rel, residual=residual)


def rank_biased_precision_of(
    query: JudgedRanking, k: int | None, p: float, rel: float, residual: bool
) -> float:
    def weight(rank: int) -> float:
        return (1 - p) * p ** (rank - 1)  # over an endless list these add up to 1

    if residual:
        return max(0.0, 1 - sum(weight(rank) for rank, _ in query.judged(k)))
    return sum(weight(rank) for rank in query.hits(k, rel))


def _formula(k: int | None, residual: bool, **_: Any) -> "Formula":
    from .notation import (
        Formula,
        Minus,
        Power,
        Sum,
        Symbol,
        Times,
        i,
        is_judged,
        last_rank,
        option,
        rel,
    )

    p = Symbol("p")
    counted = is_judged(i) if residual else rel(i)
    weight = Times(Minus(1, p), Sum(Times(counted, Power(p, i - 1)), (i, 1, last_rank(k))))
    return Formula(
        Minus(1, weight) if residual else weight,
        meanings={p: option("p", "patience: the chance of going on to the next result")},
        has_contributions=not residual,
    )


PATIENCE = MeasureOption(
    "p",
    0.8,
    number(lambda p: 0 <= p < 1, "at least 0 and below 1"),
    label="Patience p",
    offers=lambda extent: [*twentieths(19), 0.99],
)
RESIDUAL = MeasureOption(
    "residual",
    False,
    choice(True, False),
    variant=Variant(
        "Residual",
        lower_is_better=True,  # it is what is still unknown
    ),
    label="Residual",
    offers=lambda extent: (False, True),
    on_request=True,
)


RANK_BIASED_PRECISION = Definition(
    name="RBP",
    symbol="RBP",
    title="Rank-biased precision",
    summary="The rate of relevant results for a reader who goes on with probability p.",
    function=rank_biased_precision,
    arithmetic=rank_biased_precision_of,
    options=(K, PATIENCE, REL, RESIDUAL),
    formula=_formula,
    convention="RBP is binary. Its residual covers unjudged results and the unseen tail.",
)
