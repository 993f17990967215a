"""MAP, GMAP and MRR: one number for many queries."""

from collections.abc import Sequence
from dataclasses import replace
from math import exp, log
from typing import Any

from .average_precision import AVERAGE_PRECISION, Denominator
from .definition import Definition, Mean, arithmetic_mean
from .queries import ManyJudgments, ManyRankings, Unanswered, judge_queries
from .reciprocal_rank import RECIPROCAL_RANK

FLOOR = 1e-5  # trec_eval's, so that one score of 0 does not wipe out a geometric mean


def _mean_of(
    measure: Definition,
    qrels: ManyJudgments,
    run: ManyRankings,
    unanswered: Unanswered,
    **options: Any,
) -> float:
    options = measure.checked(options)
    queries = judge_queries(qrels, run, rel=options["rel"], unanswered=unanswered)
    scores = [measure.arithmetic(query, **options) for query in queries.values()]
    return measure.mean.arithmetic(scores)


def floored_log(score: float) -> float:
    return log(max(score, FLOOR))


def geometric_mean(scores: Sequence[float]) -> float:
    return exp(arithmetic_mean([floored_log(score) for score in scores]))


GEOMETRIC_MEAN = Mean(
    geometric_mean, f"exp(1/Q * sum[q=1..Q](ln(max(score, {FLOOR}))))", scale=floored_log
)


def mean_average_precision(
    qrels: ManyJudgments,
    run: ManyRankings,
    k: int | None = None,
    *,
    rel: float = 1,
    denominator: Denominator = "relevant",
    unanswered: Unanswered = "zero",
) -> float:
    """The mean of average precision over the queries.

    `qrels` is {query: judgments} and `run` is {query: ranking}. A judged query with no results
    scores 0, unless `unanswered="skip"` leaves it out.

    >>> qrels, run = {"q1": {"a"}, "q2": {"y"}}, {"q1": ["a", "b"], "q2": ["x", "y"]}
    >>> round(mean_average_precision(qrels, run), 3)
    0.75
    """
    return _mean_of(MAP, qrels, run, unanswered, k=k, rel=rel, denominator=denominator)


MAP = replace(
    AVERAGE_PRECISION,
    name="MAP",
    title="Mean average precision",
    summary="The mean of average precision over the queries.",
    function=mean_average_precision,
    aliases={},
    convention="Every query counts equally.",
    is_mean=True,
)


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
    return _mean_of(GMAP, qrels, run, unanswered, k=k, rel=rel, denominator=denominator)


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


def mean_reciprocal_rank(
    qrels: ManyJudgments,
    run: ManyRankings,
    k: int | None = None,
    *,
    rel: float = 1,
    unanswered: Unanswered = "zero",
) -> float:
    """The mean of reciprocal rank over the queries.

    `qrels` is {query: judgments} and `run` is {query: ranking}. A judged query with no results
    scores 0, unless `unanswered="skip"` leaves it out.

    >>> qrels, run = {"q1": {"a"}, "q2": {"y"}}, {"q1": ["a", "b"], "q2": ["x", "y"]}
    >>> round(mean_reciprocal_rank(qrels, run), 3)
    0.75
    """
    return _mean_of(MRR, qrels, run, unanswered, k=k, rel=rel)


MRR = replace(
    RECIPROCAL_RANK,
    name="MRR",
    title="Mean reciprocal rank",
    summary="The mean of reciprocal rank over the queries.",
    function=mean_reciprocal_rank,
    aliases={},
    convention="Every query counts equally.",
    is_mean=True,
)
