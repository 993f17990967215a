"""Rank-biased precision: the rate at which a user finds relevant results.

After each result, the user goes on to the next with probability p.
"""

from typing import Any

from .definition import Definition
from .formula import Formula, option
from .inputs import Judgments, Ranking
from .option import REL, K, MeasureOption, Variant, number, switch, twentieths
from .ranking import JudgedRanking


def rank_biased_precision_of(
    query: JudgedRanking, k: int | None, p: float, rel: float, residual: bool
) -> float:
    def weight(rank: int) -> float:
        return (1 - p) * p ** (rank - 1)  # over an endless list these add up to 1

    if residual:
        return max(0.0, 1 - sum(weight(rank) for rank, _ in query.judged(k)))
    return sum(weight(rank) for rank in query.hits(k, rel))


def formula(residual: bool, **_: Any) -> Formula:
    where = {"p": option("p", "patience: the chance of going on to the next result")}
    if residual:
        text = "1 - (1 - p) * sum[i=1..k](judged(i) * p**(i - 1))"
        return Formula(text, where, has_contributions=False)
    return Formula("(1 - p) * sum[i=1..k](rel(i) * p**(i - 1))", where)


def rank_biased_precision(
    judgments: Judgments,
    ranking: Ranking,
    k: int | None = None,
    *,
    p: float = 0.8,
    rel: float = 1,
    residual: bool = False,
) -> float:
    """The rate of relevant results for a user who continues to the next with probability p.

    `residual=True` gives instead the most that the score could rise, if every unjudged result
    and everything past the end of the list proved relevant.

    >>> rank_biased_precision({"a", "c"}, ["a", "b", "c"], p=0.5)  # 1/2 + 1/8
    0.625
    >>> rank_biased_precision({"a", "c"}, ["a", "b", "c"], p=0.5, residual=True)
    0.375
    """
    return RANK_BIASED_PRECISION.score(judgments, ranking, k=k, p=p, rel=rel, residual=residual)


PATIENCE = MeasureOption(
    "p",
    0.8,
    number(lambda p: 0 <= p < 1, "at least 0 and below 1"),
    label="Patience p",
    offers=lambda extent: [*twentieths(19), 0.99],
)
# The residual is what is still unknown, so less of it is better.
RESIDUAL = switch("residual", label="Residual", variant=Variant("Residual", lower_is_better=True))

RANK_BIASED_PRECISION = Definition(
    name="RBP",
    title="Rank-biased precision",
    summary="The rate of relevant results for a user who continues with probability p.",
    function=rank_biased_precision,
    arithmetic=rank_biased_precision_of,
    options=(K, PATIENCE, REL, RESIDUAL),
    formula=formula,
    convention="RBP is binary. Its residual covers unjudged results and the unseen tail.",
)
