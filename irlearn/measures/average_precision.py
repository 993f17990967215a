"""Average precision: the precision at which each relevant document is found, averaged."""

from itertools import accumulate
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal

from .attempt import Attempt
from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .interpolated_precision import best_from
from .means import geometric_mean
from .mistake import DEFAULT_CONVENTION, Known, MeanMistake, Mistake, has_cutoff
from .option import MeasureOption, choice
from .ranking import JudgedRanking
from .shared_mistakes import DIVIDED_BY_ALL_JUDGED, FRACTION_MISTAKES, LOOP_MISTAKES, rank_mistakes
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


_DIVISORS = {
    "relevant": "",
    "min": "Divide by the smaller of the cutoff and the number of relevant documents.",
    "hits": "Divide by the number of relevant results.",
}
DENOMINATOR = MeasureOption(
    "denominator",
    "relevant",
    choice(*_DIVISORS),
    label="Divide by",
    offers=lambda extent: list(_DIVISORS),
    on_request=True,
    in_words=lambda denominator: _DIVISORS[denominator],
)


def _divisor(a: Attempt) -> float:
    divisors = {"relevant": a.relevant, "min": min(a.places, a.relevant), "hits": a.found}
    return divisors[a.options["denominator"]]


def _at_hits(a: Attempt, first_rank: int = 1) -> list[float]:
    return [n / (rank - 1 + first_rank) for n, rank in enumerate(a.hits, start=1)]


def _at_every_rank(a: Attempt) -> list[float]:
    found = accumulate(map(a.measure.is_relevant, a.grades))
    return [count / rank for rank, count in enumerate(found, start=1)]


def _by_trapezoids(a: Attempt) -> float:
    precision = [1, *_at_every_rank(a)]
    return ratio(sum((precision[rank - 1] + precision[rank]) / 2 for rank in a.hits), a.divisor)


_MISTAKES: tuple[Known[Any], ...] = (
    Mistake(
        "ap-over-hits",
        "Divided by the hits",
        "You divided by the {found:relevant document} that you retrieved; there are {relevant}. "
        "A missed one adds 0 to the sum, but still counts.",
        options={"denominator": "hits"},
        whose="torchmetrics, and of Ragas for context precision",
    ),
    Mistake(
        "ap-over-min",
        "Divided by min(k, R)",
        "You divided by the smaller of the list's {places:place} and the {relevant:relevant "
        "document}. Here the divisor is {divisor}.",
        options={"denominator": "min"},
        whose="recommender systems, and of Spark's MAP@k",
    ),
    Mistake(
        "ap-over-all-relevant",
        "Divided by all the relevant documents",
        "You divided by all {relevant:relevant document}. With the denominator asked for here, "
        "the divisor is {divisor}.",
        options={"denominator": "relevant"},
        whose=DEFAULT_CONVENTION,
    ),
    Mistake(
        "ap-over-listed",
        "Forgot the missed documents",
        "You divided by the {listed_relevant:relevant document} in the whole list; the judgments "
        "hold {relevant}.",
        lambda a: ratio(a.total, a.listed_relevant),
        when=has_cutoff,
        plausible=lambda a: a.listed_relevant != a.found,
    ),
    Mistake(
        "ap-over-length",
        "Divided by the number of results",
        "You divided by the {places:place} in the list. AP is a mean over relevant documents, so "
        "divide by {divisor}.",
        lambda a: ratio(a.total, a.places),
    ),
    DIVIDED_BY_ALL_JUDGED,
    Mistake(
        "ap-not-divided",
        "Added the precisions, but did not divide",
        "You added up the precisions and stopped. Divide the sum by {divisor}.",
        lambda a: a.total,
    ),
    Mistake(
        "ap-mean-of-every-rank",
        "Averaged the precision at every rank",
        "You averaged the precision at all {retrieved:rank}. Only the ranks of relevant results "
        "count, and the mean is over the relevant documents.",
        lambda a: ratio(sum(_at_every_rank(a)), a.retrieved),
    ),
    Mistake(
        "ap-sums-every-rank",
        "Added the precision at every rank",
        "You added the precision at all {retrieved:rank}. Add it only at the {found} with a "
        "relevant result.",
        lambda a: ratio(sum(_at_every_rank(a)), a.divisor),
    ),
    Mistake(
        "ap-of-reciprocal-ranks",
        "1/rank in place of precision",
        "For each of the {found:relevant result} you added 1/rank. Add the precision there: the "
        "second adds 2/rank, and so on.",
        lambda a: ratio(sum(1 / rank for rank in a.hits), a.divisor),
    ),
    Mistake(
        "ap-counts-hit-late",
        "Left each hit out of its own precision",
        "At each of the {found:relevant result} you counted only those above it, so the first "
        "added 0. Count the result itself too.",
        lambda a: ratio(sum(n / rank for n, rank in enumerate(a.hits)), a.divisor),
    ),
    Mistake(
        "ap-interpolated",
        "Interpolated the precisions",
        "At each of the {found:relevant result} you took the best precision from there on. AP "
        "takes the precision at that very rank.",
        lambda a: ratio(sum(accumulate(reversed(_at_hits(a)), max)), a.divisor),
        whose="interpolated AP",
    ),
    Mistake(
        "ap-of-eleven-points",
        "The 11-point average in place of AP",
        "You averaged interpolated precision at 11 levels of recall. AP has one term for each of "
        "the {relevant:relevant document}.",
        lambda a: fmean(best_from(a, tenths / 10) for tenths in range(11)),
        whose="the 11-point average",
        remedy=lambda a: "measure='AP11'",
    ),
    Mistake(
        "ap-by-trapezoids",
        "Joined the curve's points with straight lines",
        "You took the area under the curve in {found:trapezoid}. AP adds rectangles, each as "
        "high as the precision at its relevant result.",
        _by_trapezoids,
    ),
    *rank_mistakes(lambda a, first: ratio(sum(_at_hits(a, first)), a.divisor)),
    MeanMistake(
        "geometric-for-arithmetic",
        "The geometric mean",
        "You took the geometric mean of the {count:score}. MAP is their ordinary average.",
        lambda a: geometric_mean(a.scores),
        whose="GMAP",
        remedy=lambda a: "measure='GMAP'",
    ),
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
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
    mistakes=_MISTAKES,
    divisor=_divisor,
    topic=PracticeTopic(
        hints=(
            "Find the ranks of the relevant results.",
            "At each of them take the precision so far, and add those up.",
            "Unless the question names another divisor, divide by all the relevant documents.",
        ),
        exposes="ap-over-hits ap-over-length ap-of-reciprocal-ranks ap-mean-of-every-rank "
        "cutoff-ignored",
    ),
)
