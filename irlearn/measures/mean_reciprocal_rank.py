"""Mean reciprocal rank: one number for many queries."""

from dataclasses import replace

from .queries import ManyJudgments, ManyRankings, Unanswered
from .reciprocal_rank import RECIPROCAL_RANK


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
    return MRR.score_many(qrels, run, unanswered, k=k, rel=rel)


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
