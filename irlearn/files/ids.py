"""Columns of ids: one in each row, as text, with no space around it."""

import re
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.measures.inputs import read_id, scalar

from .rows import Rows

EXACT = {"float16": 2**11, "float32": 2**24, "float64": 2**53}  # whole numbers held exactly
_ROUNDED = re.compile(r"\d([.,]\d+)?[Ee]\+\d\d")


def text_id(value: Any, where: str, exact: int = EXACT["float64"]) -> str:
    """An id as text. pandas turns integers into floats, so 7.0 is '7'."""
    if isinstance(scalar(value), float) and abs(value) >= exact:
        raise InputError(
            f"The id {value} is a float too large to have kept its last digits. Load the ids as "
            "text, as with pandas.read_csv(…, dtype=str)."
        )
    return str(read_id(value, where.removeprefix("the "))).strip()


def check_ids(rows: Rows, role: str, exact: int = EXACT["float64"]) -> None:
    """Make a column's ids plain text, and refuse or note those that have come to harm."""
    try:
        ids = list(map(str.strip, rows[role]))
    except TypeError:
        ids = [_cell_as_id(rows, role, row, exact) for row in range(len(rows))]
    rows.columns[role] = ids
    if not all(ids):
        raise rows.error(ids.index(""), f"the {role} id is missing. Fill it in, or remove the row.")
    together = "".join(ids)
    if "\0" in together or (not together.isascii() and re.search("[\ud800-\udfff]", together)):
        row = next(row for row, id_ in enumerate(ids) if re.search("[\0\ud800-\udfff]", id_))
        raise rows.error(row, "an id holds a null, or half of a surrogate pair. Correct it.")
    if "+" in together and (rounded := next(filter(_ROUNDED.fullmatch, ids), None)):
        rows.notes.append(
            f"{rows.place(ids.index(rounded))}: the {role} id {shown(rounded)} looks like a long "
            "number that a spreadsheet has rounded. Import the original again, with ids as text."
        )


def _cell_as_id(rows: Rows, role: str, row: int, exact: int) -> str:
    value = rows[role][row]
    try:
        return "" if value is None else text_id(value, f"{role} column", exact)
    except InputError as error:
        raise rows.error(row, str(error)) from None
