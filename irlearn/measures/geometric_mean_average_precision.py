"""Geometric mean average precision: one number for many queries."""

from dataclasses import replace

from .average_precision import AVERAGE_PRECISION, Denominator
from .means import GEOMETRIC_MEAN
from .queries import ManyJudgments, ManyRankings, Unanswered


def geometric_mean_average_precision(
    qrels: ManyJudgments,
    run: ManyRankings,
    k: int | None = None,
    *,
    rel: float = 1,
    denominator: Denominator = "relevant",
    unanswered: Unanswered = "zero",
) -> float:
    """The geometric mean of average precision, which stresses the worst queries.

    `qrels` is {query: judgments} and `run` is {query: ranking}. A judged query with no results
    scores 0, unless `unanswered="skip"` leaves it out.

    >>> qrels, run = {"q1": {"a"}, "q2": {"y"}}, {"q1": ["a", "b"], "q2": ["x", "y"]}
    >>> round(geometric_mean_average_precision(qrels, run), 3)
    0.707
    """
    return GMAP.score_many(qrels, run, unanswered, k=k, rel=rel, denominator=denominator)


GMAP = replace(
    AVERAGE_PRECISION,
    name="GMAP",
    title="Geometric mean average precision",
    summary="The geometric mean of average precision, which stresses the worst queries.",
    function=geometric_mean_average_precision,
    aliases={"gm_map": {}},
    convention="Each AP is raised to at least 0.00001, as in trec_eval.",
    mean=GEOMETRIC_MEAN,
    micro_weight=None,
    is_mean=True,
)
