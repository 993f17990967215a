"""Precision: how much of what was returned is relevant."""

from typing import TYPE_CHECKING, Any

from .definition import Definition, ratio
from .inputs import Judgments, Ranking
from .ranking import JudgedRanking
from .shared_options import REL, K

if TYPE_CHECKING:
    from .notation import Formula


def precision(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, rel: float = 1
) -> float:
    """The share of the top k results that are relevant; of all results if k is None.

    >>> precision({"a", "c", "z"}, ["a", "b", "c", "d"])
    0.5
    >>> precision({"a", "c", "z"}, ["a", "b", "c", "d"], k=5)
    0.4
    """
    return PRECISION.score(judgments, ranking, k=k, rel=rel)


def precision_of(query: JudgedRanking, k: int | None, rel: float) -> float:
    hits = query.hits(k, rel)  # the ranks of the relevant results
    places = query.length if k is None else k  # a short list still has k places to fill
    return ratio(len(hits), places)


def _formula(k: int | None, **_: Any) -> "Formula":
    from .notation import Formula, Over, found, found_part, last_rank

    return Formula(Over(found, last_rank(k)), parts=[found_part(k)])


def _set_formula(k: int | None) -> Any:
    from .notation import Over, Size, last_rank, relevant_set, retrieved_set

    retrieved = retrieved_set(k)
    return Over(Size(relevant_set, retrieved), last_rank(k) if k else Size(retrieved))


PRECISION = Definition(
    name="P",
    symbol="P",
    title="Precision",
    summary="The share of the results that are relevant.",
    function=precision,
    arithmetic=precision_of,
    options=(K, REL),
    micro_weight=lambda query, k, **_: k or query.length,
    formula=_formula,
    set_formula=_set_formula,
    convention="With a cutoff, precision divides by k even if the list is shorter.",
    aliases={"precision": {}, "SetP": {"k": None}},
    counts_a_set=True,
)
