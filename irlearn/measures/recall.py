"""Recall: the share of the relevant documents that were retrieved."""

from .definition import Definition, ratio
from .formula import FOUND, Formula
from .inputs import Judgments, Ranking
from .option import REL, K
from .ranking import JudgedRanking


def recall_of(query: JudgedRanking, k: int | None, rel: float) -> float:
    hits = query.hits(k, rel)  # the ranks of the relevant results
    relevant = query.relevant_count(rel)  # from the judgments, so the missed ones count too
    return ratio(len(hits), relevant)


FORMULA = Formula(
    "found / R", {"found": FOUND}, in_sets="count(relevant & retrieved) / count(relevant)"
)


def recall(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, rel: float = 1
) -> float:
    """The share of all relevant documents that are in the top k; in the list if k is None.

    >>> recall({"a", "c", "y", "z"}, ["a", "b", "c"])
    0.5
    """
    return RECALL.score(judgments, ranking, k=k, rel=rel)


RECALL = Definition(
    name="R",
    symbol="Recall",
    title="Recall",
    summary="The share of the relevant documents that were retrieved.",
    function=recall,
    arithmetic=recall_of,
    options=(K, REL),
    micro_weight=lambda query, rel, **_: query.relevant_count(rel),
    formula=FORMULA,
    aliases={"recall": {}, "SetR": {"k": None}, "set_recall": {"k": None}},
    counts_a_set=True,
)
