"""Mistakes in what is relevant, what is in the list and in what order."""

from collections import Counter
from collections.abc import Callable
from ctypes import c_float
from typing import Any

from irlearn._errors import shown
from irlearn._mistakes.mistake import Mistake
from irlearn._mistakes.steps import Step


def _ordered(key: Callable[[Any, float], Any], *, reverse: bool = False) -> Step:
    """Another way to order {id: score}. A list is in order already."""

    def order(a: Any) -> Any:
        scores = a.case.ranking
        if not isinstance(scores, dict):
            return a.case.order
        return sorted(scores, key=lambda id_: key(id_, scores[id_]), reverse=reverse)

    return order


def _repeats_blanked(a: Any) -> Any:
    if isinstance(a.case.ranking, dict):
        return a.case.order
    first = {document: index for index, document in reversed(list(enumerate(a.case.ranking)))}
    return [d if first[d] == index else object() for index, d in enumerate(a.case.ranking)]


def _repeat(a: Any) -> str:
    counts = Counter(list(a.case.ranking))
    document = max(counts, key=lambda id_: (counts[id_] > 1, id_ in a.relevant_ids))
    return f"{shown(document)} is in the ranking {counts[document]} times"


def _tie(a: Any) -> str:
    scores = a.case.ranking
    counts = Counter(scores.values())
    score = max(counts, key=lambda each: (counts[each] > 1, each))
    return f"{counts[score]} results share the score {score:g}"


BY_ID = "Ties are ordered by id, descending as text, as in trec_eval."


MISTAKES = (
    Mistake(
        "judged-as-relevant",
        "=rel",
        "Took every judged document as relevant",
        "You took every judged document as relevant, {judged} in all. Those with a grade of {rel} "
        "or more number {relevant}; a grade of 0 says that a document is not relevant.",
        {"relevant_ids": lambda a: set(a.judgments)},
    ),
    Mistake(
        "threshold-of-two",
        "=rel",
        "Counted only grades of 2 or more",
        "You counted a document as relevant from grade 2. Here a grade of {rel} is the least that "
        "counts, which makes {relevant:relevant document}.",
        options={"rel": 2},
        whose="collections where grade 1 is too weak to count",
        plausible=lambda a: max(a.judgments.values(), default=0) >= 2,
    ),
    Mistake(
        "threshold-of-one",
        "=rel",
        "Counted every grade above 0",
        "You counted a document as relevant from grade 1. Here a grade of {rel} is the least that "
        "counts, which makes {relevant:relevant document}.",
        options={"rel": 1},
        whose="trec_eval, and irlearn's default",
    ),
    Mistake(
        "threshold-excluded",
        "=rel",
        "Wrote > for >=",
        "You counted only grades above {rel}. A grade of exactly {rel} is relevant too.",
        {"relevant_ids": lambda a: {d for d, grade in a.judgments.items() if grade > a.rel}},
        plausible=lambda a: max(a.judgments.values(), default=0) > a.rel,
    ),
    Mistake(
        "higher-grades-excluded",
        "=rel",
        "Wrote == for >=",
        "You counted only grades of exactly {rel}. Higher grades are relevant too, which makes "
        "{relevant:relevant document}.",
        {"relevant_ids": lambda a: {d for d, grade in a.judgments.items() if grade == a.rel}},
    ),
    Mistake(
        "unjudged-removed",
        "*",
        "Took the unjudged results out",
        "You closed up the list over its {unjudged:unjudged result}. Here an unjudged result "
        "keeps its place.",
        options={"judged_only": True},
        whose="ir_measures with judged_only=True",
    ),
    Mistake(
        "unjudged-kept",
        "*",
        "Left the unjudged results in",
        "You scored all {listed:result}. Here the unjudged ones are taken out first.",
        options={"judged_only": False},
        whose="trec_eval, and irlearn's default",
    ),
    Mistake(
        "unjudged-as-relevant",
        "=rel",
        "Took unjudged results as relevant",
        "You counted the {unjudged:unjudged result} as relevant. Unjudged counts as not relevant.",
        {
            "hits": lambda a: [
                i for i, d in enumerate(a.top, 1) if d in a.relevant_ids or d not in a.judgments
            ]
        },
    ),
    Mistake(
        "cutoff-ignored",
        "=k",
        "Ignored the cutoff",
        "You scored the whole list of {listed:result}, with no cutoff. Here k is {k}.",
        {"k": lambda a: None},
        when=lambda options: options["k"],
    ),
    Mistake(
        "cutoff-one-short",
        "=k",
        "Stopped one result early",
        "You stopped just before rank {k}. The top {k} includes it.",
        {"depth": lambda a: a.k and a.k - 1},
        when=lambda options: options["k"],
    ),
    Mistake(
        "cutoff-one-long",
        "=k",
        "Went one result too far",
        "You went one result past rank {k}, as happens when ranks are counted from 0.",
        {"depth": lambda a: a.k and a.k + 1},
        when=lambda options: options["k"],
    ),
    Mistake(
        "repeats-counted-twice",
        "*",
        "Counted a repeated document twice",
        lambda a: f"{_repeat(a)}, and you counted every copy. A document counts once.",
        {"order": lambda a: a.case.ranking if isinstance(a.case.ranking, list) else a.case.order},
    ),
    Mistake(
        "repeats-keep-their-place",
        "*",
        "Let a repeat waste its place",
        lambda a: (
            f"{_repeat(a)}. You left the later copies in, worth nothing; here they are dropped."
        ),
        {"order": _repeats_blanked},
        whose="those who charge for a wasted place",
    ),
    Mistake(
        "ties-in-file-order",
        "*",
        "Left ties in the order given",
        lambda a: f"{_tie(a)}, and you left ties as they came. {BY_ID}",
        {"order": _ordered(lambda id_, score: -score)},
    ),
    Mistake(
        "ties-by-ascending-id",
        "*",
        "Ordered ties by ascending id",
        lambda a: f"{_tie(a)}, and you put the lowest id first. {BY_ID}",
        {"order": _ordered(lambda id_, score: (-score, str(id_)))},
        whose="those who sort ids upwards",
    ),
    Mistake(
        "scores-in-32-bits",
        "*",
        "Compared scores in 32 bits",
        "Some of the {listed:score} differ only after about seven digits, and you took those as "
        "tied.",
        {"order": _ordered(lambda id_, score: (c_float(score).value, str(id_)), reverse=True)},
        whose="pytrec_eval",
    ),
    Mistake(
        "scores-ignored",
        "*",
        "Did not sort by score",
        "You took the {listed:result} in the order given. Sort them by score, highest first.",
        {"order": _ordered(lambda id_, score: 0)},
    ),
    Mistake(
        "lowest-score-first",
        "*",
        "Sorted the lowest score first",
        "You sorted the {listed:score} from low to high. The highest comes first.",
        {"order": _ordered(lambda id_, score: score)},
    ),
    Mistake(
        "nothing-scores-one",
        "P Recall F Rprec AP nDCG Judged Bpref",
        "Scored 0/0 as 1",
        "With {retrieved:result} and {relevant:relevant document} there is nothing to divide by, "
        "and you scored that as perfect. Here 0/0 is 0.",
        {"value": lambda a: a.total / a.divisor if a.divisor else 1},
        whose="those who find no fault in an empty task",
    ),
    Mistake(
        "percentage",
        "*",
        "A percentage",
        "You multiplied by 100. Give the score itself, or write it as text with a % sign.",
        {"reported": lambda a: 100 * a.value},
    ),
)
