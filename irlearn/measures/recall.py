"""Recall: how much of what is relevant was returned."""

from typing import TYPE_CHECKING, Any

from .definition import Definition, ratio
from .inputs import Judgments, Ranking
from .ranking import JudgedRanking
from .shared_options import REL, K

if TYPE_CHECKING:
    from .notation import Formula


def recall(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, rel: float = 1
) -> float:
    """The share of all relevant documents that are in the top k; in the list if k is None.

    >>> recall({"a", "c", "y", "z"}, ["a", "b", "c"])
    0.5
    """
    return RECALL.score(judgments, ranking, k=k, rel=rel)


def recall_of(query: JudgedRanking, k: int | None, rel: float) -> float:
    hits = query.hits(k, rel)  # the ranks of the relevant results
    relevant = query.relevant_count(rel)  # from the judgments, so the missed ones count too
    return ratio(len(hits), relevant)


def _formula(k: int | None, **_: Any) -> "Formula":
    from .notation import Formula, Over, R, found, found_part

    return Formula(Over(found, R), parts=[found_part(k)])


def _set_formula(k: int | None) -> Any:
    from .notation import Over, Size, relevant_set, retrieved_set

    return Over(Size(relevant_set, retrieved_set(k)), Size(relevant_set))


RECALL = Definition(
    name="R",
    symbol="Recall",
    title="Recall",
    summary="The share of the relevant documents that were retrieved.",
    function=recall,
    arithmetic=recall_of,
    options=(K, REL),
    micro_weight=lambda query, rel, **_: query.relevant_count(rel),
    formula=_formula,
    set_formula=_set_formula,
    aliases={"recall": {}, "SetR": {"k": None}, "set_recall": {"k": None}},
    counts_a_set=True,
)
