"""Columns of ids: one in each row, as text, with no space around it."""

import re
from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.measures.inputs import read_id, scalar

from .rows import NUMBER_ROLES, Kind, Rows

EXACT = {"float16": 2**11, "float32": 2**24, "float64": 2**53}  # whole numbers held exactly
_ROUNDED = re.compile(r"\d([.,]\d+)?[Ee]\+\d\d")
_QUOTED_ID = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_PRINTED_LIST = re.compile(rf"[\[({{]\s*(({_QUOTED_ID.pattern})[\s,]*)+[\])}}]")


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


def holds_lists(rows: Rows) -> bool:
    """Whether the cells list documents, as the column's name or its first cell may show."""
    if "documents" in rows:
        return True
    first = rows["document"][0]
    if isinstance(first, str):
        return bool(rows.separator and _PRINTED_LIST.fullmatch(first))
    return rows.unit is not None and _is_collection(first)


def one_document_a_row(rows: Rows, kind: Kind) -> Rows:
    """Spread out rows that each list a query's documents, as golden sets often do."""
    cells = rows.columns.pop("documents" if "documents" in rows else "document")
    texts = "".join(cell for cell in cells if isinstance(cell, str))
    separator = next((mark for mark in ";|,\n" if mark in texts), ",")
    lists = [_listed(cell, separator) for cell in cells]
    spread = rows.take([row for row, ids in enumerate(lists) for _ in ids])
    spread.columns["document"] = [id_ for ids in lists for id_ in ids]
    for role in set(NUMBER_ROLES) & set(rows.columns):
        spread.columns[role] = []
        for row, (ids, cell) in enumerate(zip(lists, rows[role], strict=True)):
            values = list(_listed(cell, separator))
            if kind == "qrels" and len(values) == 1:
                values *= len(ids)
            if len(values) != len(ids):
                problem = f"{shown(cell)} does not give one {role} for each of {shown(ids)}."
                raise rows.error(row, f"{problem} Correct it, or choose the columns with columns=.")
            spread[role].extend(values)
    if all(isinstance(ids, Mapping) for ids in lists if ids):
        role = "grade" if kind == "qrels" else "score"
        spread.columns[role] = [ids[id_] for ids in lists for id_ in ids]
        return spread
    for row, ids in enumerate(lists):
        if ids and (isinstance(ids, Mapping) or (kind == "run" and isinstance(ids, AbstractSet))):
            raise rows.error(row, f"found {shown(ids)} where a list of ids belongs.")
    return spread


def _is_collection(cell: Any) -> bool:
    return isinstance(cell, list | tuple | AbstractSet | Mapping) or getattr(cell, "ndim", 0) == 1


def _listed(cell: Any, separator: str) -> Any:
    """What a cell lists, whether it is a collection, or a printed one, or text such as 'a; b'."""
    if not isinstance(cell, str):
        if hasattr(cell, "tolist") and _is_collection(cell):
            return cell.tolist()
        return cell if _is_collection(cell) else [] if cell is None else [cell]
    text = cell.strip()
    if text[:1] + text[-1:] in ("[]", "()", "{}"):
        from ast import literal_eval

        try:  # NumPy prints its arrays without commas, which Python would read as one long id
            value = literal_eval(re.sub(r"""(?<=['"])\s+(?=['"])""", ",", text))
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return [id_.strip("'\"") for id_ in re.findall(r"[^\s,;]+", text[1:-1])]
        return value if _is_collection(value) else [value]
    return [part for part in re.split(f"[{separator}\n]", text) if part.strip()]
