"""Average precision: the precision at which each relevant document is found, averaged."""

from typing import TYPE_CHECKING, Any, Literal, get_args

from .definition import Definition, ratio
from .inputs import Judgments, Ranking
from .option import MeasureOption, choice
from .ranking import JudgedRanking
from .shared_options import REL, K

if TYPE_CHECKING:
    from .notation import Formula


Denominator = Literal["relevant", "min", "hits"]


def average_precision(
    judgments: Judgments,
    ranking: Ranking,
    k: int | None = None,
    *,
    rel: float = 1,
    denominator: Denominator = "relevant",
) -> float:
    """The mean, over all relevant documents, of the precision at each one's rank.

    A relevant document outside the top k adds 0. `denominator="min"` divides by min(k, R), as
    recommenders do, and `"hits"` by the relevant results in the top k, as Ragas does.

    >>> average_precision({"a", "d", "z"}, ["a", "b", "c", "d"])  # (1/1 + 2/4) / 3
    0.5
    """
    return AVERAGE_PRECISION.score(judgments, ranking, k=k, rel=rel, denominator=denominator)


def average_precision_of(
    query: JudgedRanking, k: int | None, rel: float, denominator: Denominator
) -> float:
    hits = query.hits(k, rel)  # the ranks of the relevant results
    precisions = [found / rank for found, rank in enumerate(hits, start=1)]
    relevant = query.relevant_count(rel)
    divisors = {
        "relevant": relevant,  # the default: a missed document adds 0, and still counts
        "min": min(k or query.length, relevant),
        "hits": len(hits),
    }
    return ratio(sum(precisions), divisors[denominator])


def _denominator(query: JudgedRanking, k: int | None, rel: float, denominator: Denominator) -> int:
    relevant, hits = query.relevant_count(rel), len(query.hits(k, rel))
    return {"relevant": relevant, "min": min(k or query.length, relevant), "hits": hits}[
        denominator
    ]


def _formula(k: int | None, denominator: Denominator, **_: Any) -> "Formula":
    from .notation import Formula, Least, Over, R, Sum, Times, hits, i, last_rank, rel

    last = last_rank(k)
    divisor = {"relevant": R, "min": Least(last, R), "hits": hits(last)}[denominator]
    return Formula(Times(Over(1, divisor), Sum(Times(rel(i), Over(hits(i), i)), (i, 1, last))))


DENOMINATOR = MeasureOption(
    "denominator",
    "relevant",
    choice(*get_args(Denominator)),
    label="Divide by",
    offers=lambda extent: get_args(Denominator),
    on_request=True,
)


AVERAGE_PRECISION = Definition(
    name="AP",
    symbol="AP",
    title="Average precision",
    summary="The mean, over the relevant documents, of the precision at each one's rank.",
    function=average_precision,
    arithmetic=average_precision_of,
    options=(K, REL, DENOMINATOR),
    micro_weight=_denominator,
    formula=_formula,
    convention="A missed document adds 0 to the sum. The usual divisor, R, still counts it.",
    chart="area",
)
