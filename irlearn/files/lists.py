"""Cells that list several documents, as golden sets have them."""

import json
import re
from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from contextlib import suppress
from typing import Any

from irlearn.errors import shown

from .ids import text_id
from .rows import NUMBER_ROLES, Kind, Rows

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_LIST_OF_QUOTED = re.compile(rf"[\[({{]\s*(({_QUOTED})(\s*:\s*[-\d.]+)?[\s,]*)+[\])}}]")
_NUMPY_SCALAR = re.compile(rf"\bnp\.\w+\(({_QUOTED}|[^()]*)\)")


def holds_lists(rows: Rows) -> bool:
    """Whether the cells list documents, as the column's name or any of its cells may show."""
    if "documents" in rows:
        return True
    if rows.separator:
        return any(map(_LIST_OF_QUOTED.fullmatch, rows["document"]))
    odd = set(map(type, rows["document"])) - {str, int} if rows.unit else ()
    return bool(odd) and any(map(_is_collection, rows["document"]))


def one_document_a_row(rows: Rows, kind: Kind) -> Rows:
    """Spread out rows that each list a query's documents."""
    plural = "documents" in rows
    cells = rows.columns.pop("documents" if plural else "document")
    texts = "".join(cell for cell in cells if isinstance(cell, str) and not _is_printed(cell))
    separator = next((mark for mark in ";|,\n" if mark in texts), ",") if plural else ""
    lists = [_listed(cell, separator) for cell in cells]
    numbers = {role: [_listed(cell, ";|,") for cell in rows[role]] for role in _numbers_in(rows)}
    if any(isinstance(ids, Mapping) and ids for ids in lists):  # {document: number}
        numbers["grade" if kind == "qrels" else "score"] = list(lists)
    for row, ids in enumerate(lists):
        unordered = kind == "run" and isinstance(ids, AbstractSet)
        no_numbers = any(each[row] is ids for each in numbers.values())
        if ids and (unordered or (no_numbers and not isinstance(ids, Mapping))):
            form = "a list of ids" if unordered else "{document: number}"
            raise rows.error(row, f"found {shown(ids)} where {form} belongs.")
        if isinstance(cells[row], str) and len(ids) > 1 and not _is_printed(cells[row]):
            rows.cut_cells.setdefault(str(rows["query"][row]).strip(), []).append(cells[row])
        if kind == "qrels" and "grade" in numbers and isinstance(numbers["grade"][row], Mapping):
            graded = numbers["grade"][row]  # which may name more documents, such as those with 0
            lists[row] = list(dict.fromkeys(text_id(id_, "list") for id_ in [*ids, *graded]))
    spread = rows.take([row for row, ids in enumerate(lists) for _ in ids])
    spread.columns["document"] = [id_ for ids in lists for id_ in ids]
    for role, column in numbers.items():
        spread.columns[role] = []
        for row, (ids, given) in enumerate(zip(lists, column, strict=True)):
            values = _one_for_each(ids, given, share=kind == "qrels")
            if len(values) != len(ids):
                problem = f"{shown(given)} does not give one {role} for each of {shown(ids)}."
                raise rows.error(row, f"{problem} Correct it, or choose the columns with columns=.")
            spread[role].extend(values)
    return spread


def _numbers_in(rows: Rows) -> list[str]:
    return [role for role in NUMBER_ROLES if role in rows]


def _one_for_each(ids: Any, given: Any, *, share: bool) -> list[Any]:
    if isinstance(given, Mapping):
        by_id = {text_id(id_, "list"): number for id_, number in given.items()}
        return [by_id[id_] for id_ in (text_id(each, "list") for each in ids) if id_ in by_id]
    return list(given) * (len(ids) if share and len(given) == 1 else 1)


def _is_collection(cell: Any) -> bool:
    return isinstance(cell, list | tuple | AbstractSet | Mapping) or getattr(cell, "ndim", 0) == 1


def _is_printed(cell: str) -> bool:
    """As "[a, b]" is, and "(draft) notes (2)" is not."""
    text = cell.strip()
    if text[:1] + text[-1:] not in ("[]", "()", "{}"):
        return False
    return text[-1] not in re.sub(_QUOTED, "", _NUMPY_SCALAR.sub(r"\1", text[1:-1]))


def _listed(cell: Any, separators: str) -> Any:
    """What a cell lists, whether it is a collection, or a printed one, or text such as 'a; b'.

    Text is never evaluated, so that 12_3, 007 and 1.10 stay as they were written.

    >>> _listed("[12_3, 1.10, 'a, b']", ","), _listed("{'a': 2, 007: 1}", ",")
    (['12_3', '1.10', 'a, b'], {'a': '2', '007': '1'})
    """
    if not isinstance(cell, str):
        if hasattr(cell, "tolist") and _is_collection(cell):
            return cell.tolist()
        return cell if _is_collection(cell) else [] if cell is None else [cell]
    text = cell.strip()
    if not _is_printed(text):
        parts = _parts(text, f"{separators}\n") if separators else [text] * bool(text)
        return list(map(_unquoted, parts))
    inside = _NUMPY_SCALAR.sub(r"\1", text[1:-1])
    bare = re.sub(_QUOTED, "", inside)
    # NumPy prints its arrays without commas.
    parts = _parts(inside, next((mark for mark in ";," if mark in bare), r"\s"))
    if text[0] != "{":
        return list(map(_unquoted, parts))
    if ":" not in bare:
        return dict.fromkeys(map(_unquoted, parts)).keys()  # a set, in a fixed order
    pairs = (part.rpartition(":") for part in _parts(inside, ","))
    return {_unquoted(id_.strip()): _unquoted(number.strip()) for id_, _, number in pairs}


def _parts(text: str, separators: str) -> list[str]:
    """Split at the separators, but not inside the quotation marks that start a part."""
    part = rf"(?:{_QUOTED})[^{separators}]*|[^\s{separators}][^{separators}]*"
    return [each.strip() for each in re.findall(part, text)]


def _unquoted(part: str) -> str:
    if not re.fullmatch(_QUOTED, part):
        return part
    if "\\" in part:
        from ast import literal_eval

        with suppress(ValueError, SyntaxError):
            return str(json.loads(part) if part[0] == '"' else literal_eval(part))
    return part[1:-1]
