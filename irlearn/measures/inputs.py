"""Checking one query's judgments and ranking, and putting each into one plain form."""

import math
from collections import Counter
from collections.abc import Iterable, KeysView, Mapping, Sequence
from collections.abc import Set as AbstractSet
from decimal import Decimal
from numbers import Real
from os import PathLike
from typing import Any, TypeAlias

from irlearn.errors import InputError, shown, warn

from .doubts import (
    RANKS_AS_SCORES,
    SMALL_GRADES,
    counts_up,
    ratings_note,
    respelled,
    seem_grades,
    seem_swapped,
)

Id: TypeAlias = str | int
Judgments: TypeAlias = Mapping[Any, Any] | Iterable[Any]  # {id: grade}, or the relevant ids
Ranking: TypeAlias = Mapping[Any, Any] | Iterable[Any]  # ids, best first, or {id: score}

_FROM_GRADES = (
    "If these are grades in rank order, use `judgments, ranking = irlearn.from_grades(grades)`."
)
_SWAP = "Are the two swapped? The judgments come first and the ranking second."


def read_query(
    judgments: Judgments, ranking: Ranking, *, any_order: bool = False, rel: float | None = None
) -> tuple[dict[Id, float], list[Id]]:
    """The judgments as {id: grade} and the ranking as a list of ids, best first.

    `rel` is the measure's threshold of relevance, if it has one.
    """
    grades, order, doubts = read_query_quietly(judgments, ranking, any_order=any_order)
    for cause, doubt in doubts.items():
        report(cause, doubt)
    if rel and not doubts and (ratings := ratings_note(grades.values(), rel)):
        warn(ratings)
    return grades, order


def report(cause: str, doubt: str) -> None:
    """Warn of a doubt. Grades that are taken for ids give a score with no meaning: refuse those."""
    if cause == "grades":
        raise InputError(doubt)
    warn(doubt)


def read_query_quietly(
    judgments: Judgments, ranking: Ranking, *, any_order: bool = False
) -> tuple[dict[Id, float], list[Id], dict[str, str]]:
    """As `read_query`, with its warnings handed back, each under the name of its cause."""
    judged, ranked = plain(judgments, "judgments"), plain(ranking, "ranking")
    grades, order = read_judgments(judged), read_ranking(ranked, any_order=any_order)
    _check_ids_can_match(grades, order)
    listed, doubts = isinstance(judged, Sequence), {}
    scores = list(ranked.values()) if isinstance(ranked, Mapping) else []
    # A short list that has been read as a run has the scores 2.0 and 1.0, which are no grades.
    from_a_run = all(isinstance(score, float) for score in scores) and counts_up(scores[::-1])
    scores = list(map(float, scores))
    short_set = isinstance(ranked, set | frozenset) and len(grades) > len(order)
    if (listed and short_set) or (
        not from_a_run and seem_swapped(grades.values(), scores, listed=listed)
    ):
        doubts["swap"] = f"The judgments look like results, and the ranking like judgments. {_SWAP}"
    elif len(scores) > 1 and counts_up(scores):
        doubts["ranks"] = (
            f"The scores {shown(ranked)} {RANKS_AS_SCORES} If they are ranks, pass a list of ids, "
            "best first: sorted(ranks, key=ranks.get)."
        )
    elif listed and isinstance(ranked, Sequence) and seem_grades(list(grades), order):
        doubts["grades"] = (
            f"The judgments {shown(judged)} and the ranking {shown(order)} look like grades, not "
            "ids. If they are, pass the results' grades, in rank order, to irlearn.from_grades. If "
            "they are ids, pass the judgments as a set."
        )
    if near_miss := respelled(grades, order):
        doubts["spelling"] = near_miss
    return grades, order, doubts


def read_judgments(judgments: Judgments) -> dict[Id, float]:
    """{id: grade}, from that or from a collection of the relevant ids."""
    given = plain(judgments, "judgments")
    if isinstance(given, Mapping):
        return _numbers_by_id(given, "grade", "judgments")
    ids = [read_id(document, "judgments") for document in given]
    if len(set(ids)) < len(ids) and _look_like_grades(ids):
        raise InputError(
            f"The judgments {shown(ids)} look like grades, not ids of relevant documents. "
            f"Pass {{id: grade}}. {_FROM_GRADES}"
        )
    return dict.fromkeys(ids, 1)


def read_ranking(ranking: Ranking, *, any_order: bool = False) -> list[Id]:
    """Ids, best first. Scores go highest first, and equal scores by id, descending as text."""
    given = plain(ranking, "ranking")
    if isinstance(given, Mapping):
        scores = _numbers_by_id(given, "score", "ranking")
        return sorted(scores, key=lambda id_: (float(scores[id_]), str(id_)), reverse=True)
    order = [read_id(document, "ranking") for document in given]
    if isinstance(given, AbstractSet) and not isinstance(given, KeysView):
        if not any_order:
            raise InputError(
                "The ranking is a set, which has no order, and this measure depends on order. "
                f"Pass a list of ids, best first, or {{id: score}}. {_SWAP}"
            )
        order.sort(key=str, reverse=True)
    _check_no_repeats(order, "ranking")
    return order


def read_id(value: object, where: str) -> Id:
    """An id as plain text or a plain integer."""
    if type(value) is str or type(value) is int:
        return value
    value = scalar(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool):
        raise InputError(f"Found {value} in the {where}, where an id belongs. {_FROM_GRADES}")
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    if isinstance(value, float) and math.isnan(value):
        raise InputError(f"Found NaN in the {where}, where an id belongs. Remove that entry.")
    remedy = "Ids are text or integers."
    if isinstance(value, float):
        remedy += " Pass scores or grades with their ids, as {id: number}."
    elif isinstance(value, tuple | list) and len(value) == 2:
        remedy += " If these are (id, number) pairs, pass dict(pairs)."
    raise InputError(f"Found {shown(value)} in the {where}, where an id belongs. {remedy}")


def read_number(value: object, what: str, *, finite: bool = True) -> float:
    """A plain int or float. `what` names the value in a message."""
    value = scalar(value)
    if not isinstance(value, Real | Decimal):
        raise InputError(f"{what} is {shown(value)}, but must be a number.")
    try:
        number = float(value)
    except OverflowError:
        raise InputError(f"{what} is too large to compute with.") from None
    if math.isnan(number):
        raise InputError(f"{what} is NaN, but must be a number. Correct it or leave it out.")
    if finite and math.isinf(number):
        raise InputError(f"{what} is {number}, but must be finite.")
    return int(number) if number.is_integer() else number


def scalar(value: Any) -> Any:
    """A NumPy scalar as the Python value that it holds; anything else unchanged."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def plain(collection: Any, where: str) -> Mapping[Any, Any] | Iterable[Any]:
    """A mapping or a flat collection, recognising NumPy and pandas without importing them."""
    if isinstance(collection, str | bytes | PathLike):
        raise InputError(
            f"Found the text {shown(collection)} in place of the {where}. Pass a list of ids or a "
            "dict. For a pattern such as 'RNRN' use irlearn.from_grades; for files, "
            "irlearn.evaluate."
        )
    if not isinstance(collection, Iterable) or getattr(collection, "ndim", 1) == 0:
        raise InputError(
            f"Found {shown(collection)} in place of the {where}. Pass a list of ids or a dict."
        )
    if getattr(collection, "ndim", 1) > 1 or hasattr(collection, "columns"):
        raise InputError(
            f"Found a table in place of one query's {where}. Pass one column or row of it; "
            "for a table of many queries use irlearn.evaluate."
        )
    if hasattr(collection, "iloc"):
        return _from_series(collection, where)
    return collection.tolist() if hasattr(collection, "tolist") else collection


def _from_series(series: Any, where: str) -> Mapping[Any, Any] | list[Any]:
    """A pandas Series holds either ids, or numbers that are indexed by id."""
    labels, values = series.index.tolist(), series.tolist()
    if any(isinstance(value, str) for value in values):
        return list(values)
    indexed_by_id = (
        str(series.index.name).lower() not in ("none", "rank", "position")
        or any(isinstance(label, str) for label in labels)
        or any(isinstance(value, float) and value % 1 > 0 for value in values)
    )
    if indexed_by_id:
        _check_no_repeats(labels, where)
        return dict(zip(labels, values, strict=True))
    if labels == list(range(len(labels))) and series.dtype.kind != "f":
        return list(values)
    raise InputError(
        f"The Series given as the {where} has numbers in both its index and its values, so either "
        "could be the ids. Pass series.tolist() if its values are the ids, or series.to_dict() if "
        "its index is."
    )


def _numbers_by_id(given: Mapping[Any, Any], kind: str, where: str) -> dict[Id, float]:
    numbers = {}
    for document, value in given.items():
        if isinstance(value, Mapping | list | set | tuple):
            raise InputError(
                f"The {kind} of {shown(document)} is {shown(value)}, so this looks like many "
                "queries. Pass one query's data, or use irlearn.evaluate for them all."
            )
        is_whole = type(value) is int or hasattr(value, "subtopics")  # which it must keep
        if not is_whole or value.bit_length() > 53:
            value = read_number(value, f"The {kind} of {shown(document)}", finite=kind == "grade")
        numbers[read_id(document, where)] = value
    return numbers


def _look_like_grades(ids: Sequence[Id]) -> bool:
    return all(document in SMALL_GRADES for document in ids)


def _check_no_repeats(ids: Sequence[Id], where: str) -> None:
    if len(set(ids)) == len(ids):
        return
    repeated = next(document for document, count in Counter(ids).items() if count > 1)
    first = ids.index(repeated)
    second = ids.index(repeated, first + 1)
    remedy = _FROM_GRADES if _look_like_grades(ids) else "Keep each document once."
    raise InputError(
        f"Document {shown(repeated)} is repeated in the {where}, at positions {first + 1} and "
        f"{second + 1}. {remedy}"
    )


def _check_ids_can_match(grades: Mapping[Id, float], order: Sequence[Id]) -> None:
    judged_types, ranked_types = set(map(type, grades)), set(map(type, order))
    if len(judged_types | ranked_types) < 2:
        return
    ids = dict.fromkeys([*grades, *order])
    remedy = "Make all ids text, or all integers."
    for document in ids:
        if isinstance(document, int) and str(document) in ids:
            raise InputError(
                f"The integer id {document} and the text id '{document}' can never match. {remedy}"
            )
    if grades and order and judged_types.isdisjoint(ranked_types):
        raise InputError(
            f"The judgments have ids like {shown(next(iter(grades)))} and the ranking has ids like "
            f"{shown(order[0])}, which can never match. {remedy}"
            + (f" {_FROM_GRADES}" if _look_like_grades(order) else "")
        )
