"""Fall-out: how much of what is not relevant was returned all the same."""

from typing import TYPE_CHECKING, Any

from irlearn.errors import InputError

from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .mistake import Mistake
from .option import REQUIRED, Extent, MeasureOption, is_count, number
from .ranking import JudgedRanking
from .shared_mistakes import COUNT_FOR_SHARE, FRACTION_MISTAKES, LOOP_MISTAKES
from .shared_options import REL, K

if TYPE_CHECKING:
    from .notation import Formula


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


def _formula(k: int | None, **_: Any) -> "Formula":
    from .notation import (
        Formula,
        Minus,
        Over,
        Part,
        R,
        Sum,
        Symbol,
        i,
        last_rank,
        option,
        rel,
    )

    noise, size = Symbol("noise"), Symbol("N")
    return Formula(
        Over(noise, Minus(size, R)),
        parts=[Part(noise, Sum(1 - rel(i), (i, 1, last_rank(k))), "the non-relevant results")],
        meanings={size: option("collection_size", "the number of documents in the collection")},
        ranks=lambda case: range(1, case.query.length + 1),
    )


def _set_formula(k: int | None) -> Any:
    from .notation import Over, Size, nonrelevant_set, retrieved_set

    return Over(Size(nonrelevant_set, retrieved_set(k)), Size(nonrelevant_set))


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
    in_words=lambda size: f"The collection holds {size:,} documents.",
    draws=(20, 25, 30, 40, 50),
)

_MISTAKES = (
    Mistake(
        "one-minus-precision",
        "1 − precision in place of fall-out",
        "You divided by the {retrieved:result}, which gives 1 − precision. Fall-out divides by "
        "the {divisor:non-relevant document} in the collection.",
        lambda a: ratio(a.total, a.retrieved),
    ),
    Mistake(
        "fallout-over-collection",
        "Divided by the whole collection",
        "You divided by all {collection_size:document}. Take away the {relevant} relevant first.",
        lambda a: a.total / a.options["collection_size"],
    ),
    Mistake(
        "fallout-forgets-missed",
        "Took only the hits from the collection",
        "From the collection you took away the relevant documents that were retrieved. Take away "
        "all {relevant}, missed ones too.",
        lambda a: ratio(a.total, a.options["collection_size"] - a.found),
    ),
    Mistake(
        "fallout-over-judged",
        "Divided by the judged non-relevant documents",
        "You looked for non-relevant documents only among the {judged} judged. The rest of the "
        "collection's {collection_size} count as non-relevant too.",
        lambda a: ratio(a.total, a.judged - a.relevant),
    ),
    Mistake(
        "fallout-skips-unjudged",
        "Let unjudged results off",
        "You left out the {unjudged:unjudged result}. Unjudged counts as not relevant.",
        lambda a: ratio(a.retrieved - a.found - a.unjudged, a.divisor),
    ),
    Mistake(
        "specificity-for-fallout",
        "Specificity in place of fall-out",
        "Of the {divisor:non-relevant document}, you counted those that were kept out. Fall-out "
        "counts those that got in.",
        lambda a: 1 - a.value,
    ),
    COUNT_FOR_SHARE,
    *FRACTION_MISTAKES,
    *LOOP_MISTAKES,
)


FALLOUT = Definition(
    name="Fallout",
    symbol="Fallout",
    title="Fall-out",
    summary="The share of the non-relevant documents that were retrieved. Lower is better.",
    function=fallout,
    arithmetic=fallout_of,
    options=(K, COLLECTION_SIZE, REL),
    micro_weight=lambda query, k, collection_size, rel: collection_size - query.relevant_count(rel),
    formula=_formula,
    set_formula=_set_formula,
    counts_a_set=True,
    lower_is_better=True,
    chart="roc",
    room=lambda collection_size, **_: collection_size,
    mistakes=_MISTAKES,
    divisor=lambda a: a.options["collection_size"] - a.relevant,
    topic=PracticeTopic(
        hints=(
            "Count the results that are not relevant.",
            "Divide by the size of the collection less all its relevant documents.",
        ),
        exposes="one-minus-precision fallout-over-collection specificity-for-fallout "
        "cutoff-ignored",
    ),
)
