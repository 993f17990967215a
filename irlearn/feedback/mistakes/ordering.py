"""Mistakes with repeated documents, and in ordering by score. Any measure allows them."""

from collections import Counter
from collections.abc import Callable, Mapping
from ctypes import c_float
from dataclasses import replace
from typing import Any

from irlearn.errors import shown
from irlearn.feedback.mistake import Attempt, Mistake

BY_ID = "Ties are ordered by id, descending as text, as in trec_eval."


def _sorted(a: Attempt, key: Callable[[Any, float], Any], *, reverse: bool = False) -> Attempt:
    """Another way to order {id: score}. A list is in order already."""
    if not isinstance(scores := a.ranking, Mapping):
        return a
    return replace(a, order=sorted(scores, key=lambda id_: key(id_, scores[id_]), reverse=reverse))


def _repeats_blanked(a: Attempt) -> Attempt:
    if isinstance(a.ranking, Mapping):
        return a
    first = {document: index for index, document in reversed(list(enumerate(a.ranking)))}
    return replace(a, order=[d if first[d] == i else object() for i, d in enumerate(a.ranking)])


def _repeat(a: Attempt) -> str:
    counts = Counter(list(a.ranking))
    document = max(counts, key=lambda d: (counts[d] > 1, a.measure.is_relevant(a.judgments.get(d))))
    return f"{shown(document)} is in the ranking {counts[document]} times"


def _tie(a: Attempt) -> str:
    assert isinstance(a.ranking, Mapping)
    counts = Counter(a.ranking.values())
    score = max(counts, key=lambda each: (counts[each] > 1, each))
    return f"{counts[score]} results share the score {score:g}"


REPEATS_COUNTED_TWICE = Mistake(
    "repeats-counted-twice",
    "Counted a repeated document twice",
    lambda a: f"{_repeat(a)}, and you counted every copy. A document counts once.",
    reads=lambda a: a if isinstance(a.ranking, Mapping) else replace(a, order=a.ranking),
)
REPEATS_KEEP_THEIR_PLACE = Mistake(
    "repeats-keep-their-place",
    "Let a repeat waste its place",
    lambda a: f"{_repeat(a)}. You left the later copies in, worth nothing; here they are dropped.",
    whose="those who charge for a wasted place",
    reads=_repeats_blanked,
)
ORDERING_MISTAKES = (
    REPEATS_COUNTED_TWICE,
    REPEATS_KEEP_THEIR_PLACE,
    Mistake(
        "ties-in-file-order",
        "Left ties in the order given",
        lambda a: f"{_tie(a)}, and you left ties as they came. {BY_ID}",
        reads=lambda a: _sorted(a, lambda id_, score: -score),
    ),
    Mistake(
        "ties-by-ascending-id",
        "Ordered ties by ascending id",
        lambda a: f"{_tie(a)}, and you put the lowest id first. {BY_ID}",
        whose="ir_measures, for RR@k and Judged",
        reads=lambda a: _sorted(a, lambda id_, score: (-score, str(id_))),
    ),
    Mistake(
        "scores-in-32-bits",
        "Compared scores in 32 bits",
        "Some of the {listed:score} differ only after about seven digits, and you took those as "
        "tied.",
        whose="pytrec_eval",
        reads=lambda a: _sorted(a, lambda id_, x: (c_float(x).value, str(id_)), reverse=True),
    ),
    Mistake(
        "scores-ignored",
        "Did not sort by score",
        "You took the {listed:result} in the order given. Sort them by score, highest first.",
        reads=lambda a: _sorted(a, lambda id_, score: 0),
    ),
    Mistake(
        "lowest-score-first",
        "Sorted the lowest score first",
        "You sorted the {listed:score} from low to high. The highest comes first.",
        reads=lambda a: _sorted(a, lambda id_, score: score),
    ),
)
