"""Counting a confusion matrix, from predictions or from a search."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from typing import Any

from irlearn.errors import InputError, shown

from .confusion_matrix import Outcomes
from .fallout import check_collection_size
from .inputs import plain, scalar
from .ranking import JudgedRanking

MAX_CLASSES = 1000


def outcomes_of(query: JudgedRanking, k: int | None, collection_size: int, rel: float) -> Outcomes:
    """A search as a classifier, which predicts that its top k results are the relevant ones."""
    check_collection_size(query, collection_size)
    tp = len(query.hits(k, rel))
    fp = query.retrieved_count(k) - tp
    fn = query.relevant_count(rel) - tp
    return Outcomes(tp, fp, fn, tn=collection_size - tp - fp - fn)


def count_classes(
    actual: Iterable[Any], predicted: Iterable[Any], labels: Iterable[Hashable] | None
) -> tuple[list[list[int]], list[Any]]:
    """A row of counts for each actual class, and the classes in order."""
    pairs = Counter(_paired(actual, predicted))
    found = {label for pair in pairs for label in pair}
    if len({isinstance(label, str) for label in found}) > 1:
        text, other = (
            next(label for label in found if isinstance(label, str) is wanted)
            for wanted in (True, False)
        )
        raise InputError(
            f"Classes such as {shown(other)} and {shown(text)} can never match. Make them all "
            "text, or all numbers."
        )
    if labels is not None:
        classes = list(map(scalar, labels))
    elif found <= {0, 1}:
        classes = [False, True] if isinstance(min(found), bool) else [0, 1]
    else:
        classes = sorted(found)
    if len(classes) > MAX_CLASSES:
        raise InputError(f"There are {len(classes):,} classes, and the limit is {MAX_CLASSES:,}.")
    if unlisted := found.difference(classes):
        raise InputError(f"labels lacks {shown(sorted(unlisted))}. List every class that occurs.")
    return [[pairs[row, column] for column in classes] for row in classes], classes


def _paired(actual: Any, predicted: Any) -> Iterable[tuple[Any, Any]]:
    keyed = [
        hasattr(side, "keys") and getattr(side, "ndim", 1) == 1 for side in (actual, predicted)
    ]
    if all(keyed) and list(actual.keys()) != list(predicted.keys()):
        keys, other_keys = list(actual.keys()), list(predicted.keys())
        if Counter(keys) != Counter(set(other_keys)) or len(keys) != len(other_keys):
            raise InputError(
                "actual and predicted have different keys. Give both the same ones, or pass lists "
                "to pair them by position."
            )
        predicted = [predicted[key] for key in keys]
    elif not all(keyed) and any(isinstance(side, Mapping) for side in (actual, predicted)):
        raise InputError("Only one of actual and predicted is a dict. Pass two dicts or two lists.")
    first, second = _classes(actual, "actual"), _classes(predicted, "predicted")
    if len(first) != len(second) or not first:
        raise InputError(
            f"actual has {len(first)} items and predicted has {len(second)}. They need one each "
            "for every item, and at least one item."
        )
    return zip(first, second, strict=True)


def _classes(side: Any, name: str) -> list[Any]:
    if isinstance(side, AbstractSet):
        raise InputError(
            f"{name} is a set, which has no order to pair by. Pass a list; for the sets of a "
            "search, use irlearn.retrieval_matrix."
        )
    if hasattr(side, "iloc") and side.ndim == 1:
        side = side.tolist()
    given = plain(side, f"{name} classes")
    classes = list(map(scalar, given.values() if isinstance(given, Mapping) else given))
    for position, label in enumerate(classes, 1):
        if not (isinstance(label, str | int) or (isinstance(label, float) and label.is_integer())):
            raise InputError(
                f"Item {position} of {name} is {shown(label)}, which is not a class. Classes are "
                "text or whole numbers: drop missing values, and turn scores into classes by a "
                "threshold."
            )
    return [int(label) if isinstance(label, float) else label for label in classes]
