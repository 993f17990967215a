"""Fall-out: the share of the non-relevant documents that were retrieved."""

from irlearn.errors import InputError

from .definition import Definition, ratio
from .formula import Formula, Part, option
from .inputs import Judgments, Ranking
from .option import REL, REQUIRED, Extent, K, MeasureOption, is_count, number
from .ranking import JudgedRanking


def fallout_of(query: JudgedRanking, k: int | None, collection_size: int, rel: float) -> float:
    check_collection_size(query, collection_size)
    false_alarms = query.retrieved_count(k) - len(query.hits(k, rel))
    non_relevant = collection_size - query.relevant_count(rel)
    return ratio(false_alarms, non_relevant)


def check_collection_size(query: JudgedRanking, collection_size: int) -> None:
    if collection_size < query.document_count():
        raise InputError(
            f"collection_size={collection_size} is too small: the judgments and the ranking "
            f"already name {query.document_count()} documents. Count the whole collection."
        )


FORMULA = Formula(
    "FP / (N - R)",
    {
        "FP": Part("sum[i=1..k]([1 - rel(i)])", "the non-relevant results, or false positives"),
        "N": option("collection_size", "the number of documents in the collection"),
    },
    in_sets="count(nonrelevant & retrieved) / count(nonrelevant)",
    counts_unjudged=True,
)


def fallout(
    judgments: Judgments,
    ranking: Ranking,
    k: int | None = None,
    *,
    collection_size: int,
    rel: float = 1,
) -> float:
    """The share of the collection's non-relevant documents that are in the top k.

    >>> fallout({"a", "z"}, ["a", "b", "c"], collection_size=102)
    0.02
    """
    return FALLOUT.score(judgments, ranking, k=k, collection_size=collection_size, rel=rel)


def _sizes(extent: Extent) -> list[int]:
    round_sizes = [size for power in range(1, 6) for size in (10**power, 3 * 10**power)] + [10**6]
    return [max(extent.documents, 1), *(size for size in round_sizes if size > extent.documents)]


COLLECTION_SIZE = MeasureOption(
    "collection_size",
    REQUIRED,
    number(is_count, "the number of documents in the collection"),
    label="Collection",
    offers=_sizes,
    start=lambda extent: max(extent.documents, 1),
)


FALLOUT = Definition(
    name="Fallout",
    title="Fall-out",
    summary="The share of the non-relevant documents that were retrieved. Lower is better.",
    function=fallout,
    arithmetic=fallout_of,
    options=(K, COLLECTION_SIZE, REL),
    micro_weight=lambda query, k, collection_size, rel: collection_size - query.relevant_count(rel),
    formula=FORMULA,
    counts_a_set=True,
    lower_is_better=True,
    chart="roc",
    room=lambda collection_size, **_: collection_size,
)
