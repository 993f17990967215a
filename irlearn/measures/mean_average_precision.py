"""Mean average precision: one number for many queries."""

from dataclasses import replace

from .average_precision import AVERAGE_PRECISION, Denominator
from .queries import ManyJudgments, ManyRankings, Unanswered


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
    return MAP.score_many(qrels, run, unanswered, k=k, rel=rel, denominator=denominator)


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
