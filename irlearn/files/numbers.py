"""Columns of numbers, as programs and spreadsheets write them."""

import re
from collections.abc import Collection
from contextlib import suppress
from math import isfinite, isnan
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.measures.inputs import read_number, scalar

from .rows import Rows

_TRUTH = {"true": "1", "false": "0"}
_YES_NO = {"yes": 1, "no": 0}
_WHOLE = re.compile(r"[-+]?(\d{1,3}|[1-9]\d{0,2}(\.\d{3})+)")  # if a point marks thousands


def numbers(rows: Rows, role: str) -> list[float]:
    """A column as numbers, or an error that points to the first value that is none."""
    column = rows[role]
    if role in ("score", "distance"):
        return _read(column, rows, role)
    try:  # grades and ranks have few different values, and each need be read only once
        different = list(dict.fromkeys(column))
    except TypeError:
        return _read(column, rows, role)
    values = _read(different, rows, role)
    if role == "grade":
        values = [int(value) if value.is_integer() else value for value in values]
    return list(map(dict(zip(different, values, strict=True)).__getitem__, column))


def _read(cells: list[Any], rows: Rows, role: str) -> list[float]:
    try:
        values = list(map(float, cells))
    except (TypeError, ValueError, OverflowError):
        values = _read_local_forms(cells, rows, role)
    else:
        if isinstance(cells[0], str):
            if "_" in "".join(map(str, cells)):  # float() would take 1_0 for 10
                values = _read_local_forms(cells, rows, role)
            elif _points_may_mark_thousands(cells):
                values = _settle_points(cells, rows, role) or values
    if not isfinite(sum(values)):
        for cell, value in zip(cells, values, strict=True):
            # An infinite score still has a place in the order.
            if isnan(value) or not ("score" in role or role == "distance" or isfinite(value)):
                raise _not_a_number(cell, rows, role)
    return values


def _points_may_mark_thousands(cells: Collection[Any]) -> bool:
    """As in 999 and 1.000: some cells have a point and three digits, and the rest no point."""
    whole = all(_WHOLE.fullmatch(str(cell)) for cell in cells)
    return whole and len({"." in str(cell) for cell in cells}) == 2


def _settle_points(cells: list[Any], rows: Rows, role: str) -> list[float] | None:
    if _are_ranks(cells, role):
        return [float(str(cell).replace(".", "")) for cell in cells]
    if rows.separator == ";":  # the mark of a spreadsheet whose decimals have commas
        cell = next(cell for cell in cells if "." in cell)
        rows.notes.append(
            f"{rows.place(rows[role].index(cell))}: the point in {shown(cell)} was read as a "
            "decimal point. If it marks thousands, save the numbers without it."
        )
    return None


def _are_ranks(cells: list[Any], role: str) -> bool:
    return role == "rank" or (role == "rank_or_score" and {"1", "998", "999"} <= set(cells))


def _read_local_forms(cells: list[Any], rows: Rows, role: str) -> list[float]:
    """1,234 is a thousand times larger in London than in Paris. The whole column must settle it."""
    english = [_parsed(cell, role, point=".", group=",") for cell in cells]
    french = [_parsed(cell, role, point=",", group=".") for cell in cells]
    best = min(english, french, key=lambda values: values.count(None))
    if None in best:
        raise _not_a_number(cells[best.index(None)], rows, role)
    if None not in english + french and not _are_ranks(cells, role):
        for cell, one, other in zip(cells, english, french, strict=True):
            if one != other and "," in str(cell):
                raise rows.error(
                    rows[role].index(cell),
                    f"the comma in the {_noun(role)} {shown(cell)} could mark decimals or "
                    "thousands. Write numbers with a decimal point and no thousands separator.",
                )
    elif None not in english + french and all(re.search(r",\d{3}$", str(c)) for c in cells):
        best = french  # every rank has three decimals
    return [value for value in best if value is not None]


def _parsed(cell: Any, role: str, *, point: str, group: str) -> float | None:
    with suppress(ValueError):
        if not isinstance(cell, str):
            return float(read_number(cell, "", finite=False))
        text = cell.strip().replace("−", "-")
        if role == "grade":
            text = _TRUTH.get(text.lower(), text)
        marks = f"[{group}'’ \u00a0\u202f]"
        if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}({marks}\d{{3}})+([{point}]\d*)?", text):
            text = re.sub(marks, "", text)
        if group not in text and "_" not in text:
            return float(text.replace(point, "."))
    return None


def _not_a_number(cell: Any, rows: Rows, role: str) -> InputError:
    row = next(row for row, each in enumerate(rows[role]) if each is cell)
    document, value = shown(rows["document"][row]), scalar(cell)
    if value is None or (isinstance(value, str) and not value):
        problem = f"document {document} has no {_noun(role)}."
        return rows.error(row, f"{problem} Fill it in, or remove the row.")
    fault = "cannot be scored" if isinstance(value, float) else "cannot be read as a number"
    remedy = "Correct it, or remove the row."
    if isinstance(value, str) and role == "grade":
        words = list(dict.fromkeys(str(each).strip().lower() for each in rows[role]))[:8]
        scale = ", ".join(
            f"{shown(word)}: {_TRUTH.get(word) or _YES_NO.get(word, '…')}" for word in words
        )
        remedy += f" Words can be given numbers: irlearn.read_qrels(…, grades={{{scale}}})."
    if isinstance(value, str) and rows.unit:
        remedy += " If the columns are in another order, name them with columns=."
    return rows.error(
        row, f"the {_noun(role)} of {document} is {shown(value)}, which {fault}. {remedy}"
    )


def _noun(role: str) -> str:
    return role.replace("_", " ")
