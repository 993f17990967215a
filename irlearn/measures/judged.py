"""Judged: the share of the results that have a judgment, relevant or not."""

from .definition import Definition, ratio
from .formula import Formula, Part
from .inputs import Judgments, Ranking
from .option import K
from .ranking import JudgedRanking


def judged_of(query: JudgedRanking, k: int | None) -> float:
    # An empty place needs no judgment, so a short list is divided by its own length.
    return ratio(len(query.judged(k)), query.retrieved_count(k))


def formula(k: int | None) -> Formula:
    known = Part("sum[i=1..k](judged(i))", "the judged results")
    return Formula("known / min(k, n)" if k else "known / n", {"known": known})


def judged(judgments: Judgments, ranking: Ranking, k: int | None = None) -> float:
    """The share of the top k results that have a judgment, relevant or not.

    >>> judged({"a": 1, "b": 0}, ["a", "b", "c", "d"], k=10)
    0.5
    """
    return JUDGED.score(judgments, ranking, k=k)


JUDGED = Definition(
    name="Judged",
    title="Judged share",
    summary="The share of the results that have a judgment. It measures the judgments' coverage.",
    function=judged,
    arithmetic=judged_of,
    options=(K,),
    formula=formula,
    convention="A list shorter than k is divided by its own length.",
    counts_a_set=True,
)
