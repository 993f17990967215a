"""Mistakes in fall-out."""

from typing import Any

from irlearn.feedback.mistake import Known, Mistake, Topic
from irlearn.measures.definition import ratio

from .general import COUNT_FOR_SHARE, FRACTION_MISTAKES, LOOP_MISTAKES

_IN_FALLOUT: tuple[Known[Any], ...] = (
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
FALLOUT = Topic(
    mistakes=_IN_FALLOUT,
    divisor=lambda a: a.options["collection_size"] - a.relevant,
    hints=(
        "Count the results that are not relevant.",
        "Divide by the size of the collection less all its relevant documents.",
    ),
    exposes="one-minus-precision fallout-over-collection specificity-for-fallout cutoff-ignored",
    in_words={"collection_size": lambda size: f"The collection holds {size:,} documents."},
    draws={"collection_size": (20, 25, 30, 40, 50)},
)

TOPICS = {"Fallout": FALLOUT}
