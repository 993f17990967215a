"""Reading several assessors' labels for the same items."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from contextlib import suppress
from os import PathLike
from os.path import isfile
from typing import Any, TypeAlias

from irlearn.errors import InputError, shown, warn
from irlearn.files.ids import text_id
from irlearn.files.qrels import Qrels
from irlearn.files.sources import read_rows
from irlearn.measures.doubts import AS_TEXT, twins
from irlearn.measures.from_grades import from_grades
from irlearn.measures.inputs import read_number, scalar

Item: TypeAlias = tuple[str, str]  # a query and a document; the query is "" if there is only one
Labels: TypeAlias = dict[Item, Any]  # each is a number or a word

# The forms that judgments come in. The last is qrels that have no grades.
_BY_DOCUMENT, _QRELS, _ONLY_IDS = "{document: grade}", "qrels", "only ids"
_PATTERN = re.compile(r"[RNrn?\d, ]+")  # which is otherwise the name of a file


def read_assessors(named: Mapping[str, Any]) -> list[Labels]:
    """The labels of each, from {what a message calls them: their judgments}."""
    forms, labels = {}, {}
    for who, judgments in named.items():
        forms[who], cells = _cells(judgments)
        labels[who] = _labels(cells, who)
    everyone = list(labels.values())
    for who, own in labels.items():
        if set(own.values()) == {1} and any(_judged_more(other, own) for other in everyone):
            remedy = "Give each item that they rejected a grade of 0."
            if forms[who] == _ONLY_IDS:
                raise InputError(
                    f"The {who}'s judgments hold only relevant items, so what they rejected is "
                    f"unknown. {remedy}"
                )
            if forms[who] == _QRELS and len(everyone) == 2:
                warn(f"The {who} gave only the grade 1. Does it list only the relevant? {remedy}")
    _check_one_form({who: _QRELS if form == _ONLY_IDS else form for who, form in forms.items()})
    _check_one_kind(labels)
    _warn_of_spelling(everyone)
    return everyone


def paired(ours: Labels, theirs: Labels) -> dict[Item, tuple[Any, Any]]:
    """The two labels of each item that both judged."""
    if pairs := {item: (label, theirs[item]) for item, label in ours.items() if item in theirs}:
        return pairs
    raise InputError("No item was judged by both assessors. Check that their ids are spelt alike.")


def check_scale(labels: Collection[Any], needed_by: str, limit: float = math.inf) -> None:
    """Refuse labels that are not grades, or are too many."""
    if words := sorted(label for label in labels if isinstance(label, str)):
        raise InputError(
            f"{needed_by} needs grades, but the labels {shown(words)} are words, which have no "
            "order. Replace each word with a number, higher for better. For qrels, use "
            "irlearn.read_qrels(…, grades={word: number})."
        )
    if len(labels) > limit:
        raise InputError(
            f"There are {len(labels):,} different grades, {shown(sorted(labels))}, and the limit "
            f"is {limit:,}. Round them to a shorter scale."
        )


def _holds_many_queries(judgments: Any) -> bool:
    if isinstance(judgments, str | PathLike) or hasattr(judgments, "columns"):
        return True
    if isinstance(judgments, Mapping):
        first = next(iter(judgments.values()), None)
        return isinstance(first, Iterable) and not isinstance(first, str)
    return False


def _cells(judgments: Any) -> tuple[str, Iterable[tuple[Item, Any]]]:
    """The form that the judgments came in, and each item with its label as it was given."""
    if isinstance(judgments, str) and _PATTERN.fullmatch(judgments) and not isfile(judgments):  # noqa: PTH113
        grades, ids = from_grades(judgments)
        judgments = [grades.get(id_) for id_ in ids]
    if isinstance(judgments, Qrels):
        cells = [((query, id_), grade) for query, id_, _, grade in judgments._rows()]
        return _ONLY_IDS if judgments._only_ids else _QRELS, cells
    if _holds_many_queries(judgments):
        rows = read_rows(judgments, "qrels", None)
        for note in rows.notes:
            warn(note)
        items = zip(rows["query"], rows["document"], strict=True)
        labels = rows["grade"] if "grade" in rows else [1] * len(rows)
        return _ONLY_IDS if rows.only_ids else _QRELS, zip(items, labels, strict=True)
    if isinstance(judgments, Mapping) or _is_indexed_by_id(judgments):
        return _BY_DOCUMENT, [(_item(id_), label) for id_, label in judgments.items()]
    if isinstance(judgments, AbstractSet) or not isinstance(judgments, Iterable):
        found = "a set, which has no order," if isinstance(judgments, set) else shown(judgments)
        raise InputError(f"Found {found} in place of the judgments. Pass a list or a dict.")
    cells = [(("", str(place)), label) for place, label in enumerate(judgments)]
    return f"a list of {len(cells):,}", cells


def _is_indexed_by_id(series: Any) -> bool:
    """A pandas Series with pandas' own index, or one that repeats, is only a list."""
    if not hasattr(series, "iloc"):
        return False
    return bool(series.index.is_unique) and list(series.index) != list(range(len(series)))


def _item(key: Any) -> Item:
    query, document = key if isinstance(key, tuple) and len(key) == 2 else ("", key)
    return text_id(query, "judgments"), text_id(document, "judgments")


def _labels(cells: Iterable[tuple[Item, Any]], who: str) -> Labels:
    labels: Labels = {}
    for item, cell in cells:
        label = _label(cell, f"A label of the {who}")
        if label is not None and labels.setdefault(item, label) != label:
            raise InputError(
                f"The {who} gave {shown(item[1])} two labels, {shown(labels[item])} and "
                f"{shown(label)}. Keep one, or pass each assessor's judgments apart."
            )
    return labels


def _label(cell: Any, what: str) -> float | str | None:
    """A number or a word, or None for an item that was not judged."""
    cell = scalar(cell)
    if isinstance(cell, str):
        cell = cell.strip().casefold() or None
        with suppress(TypeError, ValueError):
            cell = float({"true": 1, "false": 0}.get(cell, cell))
    if cell is None or str(cell) in ("nan", "<NA>", "na", "n/a"):
        return None
    return cell if isinstance(cell, str) else read_number(cell, what)


def _judged_more(other: Labels, own: Labels) -> bool:
    return 0 < len(own.keys() & other.keys()) < len(other)


def _check_one_form(forms: Mapping[str, str]) -> None:
    (first, first_form), *others = forms.items()
    for who, form in others:
        if form != first_form:
            raise InputError(
                f"The {first}'s judgments are {first_form} and the {who}'s are {form}, so "
                "they cannot be paired. Give both the same items, in the same form."
            )


def _check_one_kind(labels: Mapping[str, Labels]) -> None:
    """One who gave only words and one who gave only numbers could never agree."""
    only = {frozenset(isinstance(x, str) for x in own.values()): who for who, own in labels.items()}
    words, numbers = only.get(frozenset([True])), only.get(frozenset([False]))
    if words and numbers:
        raise InputError(
            f"The {words}'s labels are words and the {numbers}'s are numbers, so none can match. "
            "Replace each word with its number."
        )


def _warn_of_spelling(everyone: Sequence[Labels]) -> None:
    """Of items that went unpaired only because their ids are spelt in two ways."""
    unpaired = defaultdict(list)
    for (query, document), count in Counter(item for own in everyone for item in own).items():
        if count < len(everyone):
            unpaired[query].append(document)
    groups = [unpaired, *unpaired.values()] if unpaired else []
    if found := next(filter(None, map(twins, groups)), None):
        warn(f"The ids {shown(found[0])} and {shown(found[1])} were not paired. {AS_TEXT}")
