"""Mistakes with repeated documents, and in ordering by score."""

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
)
