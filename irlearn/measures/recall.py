"""Recall: how much of what is relevant was returned."""

from typing import TYPE_CHECKING, Any

from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .mistake import Mistake, has_cutoff
from .ranking import JudgedRanking
from .shared_mistakes import (
    DIVIDED_BY_ALL_JUDGED,
    FRACTION_MISTAKES,
    LOOP_MISTAKES,
    MISSED_FORGOTTEN,
    SHARE_MISTAKES,
)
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


PRECISION_IN_ITS_PLACE = Mistake(
    "precision-for-recall",
    "Precision in its place",
    "You divided the hits by the {places:place} in the list, which gives precision. It is "
    "another question how many of the {relevant:relevant document} were found, or whether "
    "any was.",
    lambda a: ratio(a.found, a.places),
)

_MISTAKES = (
    PRECISION_IN_ITS_PLACE,
    MISSED_FORGOTTEN,
    Mistake(
        "recall-capped",
        "Divided by min(k, R)",
        "You divided by k, which is {k}, so that a full list can score 1. Recall divides by all "
        "{relevant:relevant document}.",
        lambda a: ratio(a.found, min(a.places, a.relevant)),
        when=has_cutoff,
        whose="capped recall",
    ),
    DIVIDED_BY_ALL_JUDGED,
    *SHARE_MISTAKES,
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
)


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
    mistakes=_MISTAKES,
    divisor=lambda a: a.relevant,
    topic=PracticeTopic(
        hints=(
            "Count the relevant results.",
            "Count all the relevant documents, including those that were not retrieved.",
            "Divide the first count by the second.",
        ),
        exposes="precision-for-recall missed-documents-forgotten divided-by-all-judged "
        "cutoff-ignored",
    ),
)
