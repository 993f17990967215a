"""From any form of input to rows with sound ids."""

from operator import truth
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from irlearn.errors import InputError
from irlearn.text import counted

from .columns import Chooser, Columns
from .files import as_path, load_json, looks_like_json, read_text
from .ids import check_ids
from .lists import holds_lists, one_document_a_row
from .objects import read_object
from .rows import NUMBER_ROLES, Kind, Rows
from .text_files import read_lines

Source: TypeAlias = Any  # a path, nested dicts, a DataFrame, or records


def read_rows(
    source: Source,
    kind: Kind,
    columns: Columns | None,
    *,
    any_order: bool = False,
    needs: str | None = None,
) -> Rows:
    if isinstance(source, str | PathLike):
        path = as_path(source)
        rows = _read_file(path, Chooser(kind, str(path), columns, needs=needs))
    else:
        chooser = Chooser(kind, f"the {kind}", columns, needs=needs)
        rows = read_object(source, chooser, any_order=any_order)
    if rows and holds_lists(rows):
        rows = one_document_a_row(rows, kind)
    elif rows and rows.unit:
        rows = _without_blanks(rows)
    rows.roles_given = columns is not None
    if not rows:
        where = "" if rows.name == f"the {kind}" else f" in {rows.name}"
        verb, content = ("are", "judgments") if kind == "qrels" else ("is", "results")
        raise InputError(f"The {kind}{where} {verb} empty: there are no {content} to read.")
    check_ids(rows, "query")
    check_ids(rows, "document")
    if not any(role in rows for role in NUMBER_ROLES):
        rows.only_ids = True
    return rows


def _without_blanks(rows: Rows) -> Rows:
    """Judging tools export rows for queries with no documents, and documents with no rating."""
    numbers = [rows[role] for role in NUMBER_ROLES if role in rows]
    blank = set()
    if "" in (rows["grade"] if "grade" in rows and rows.separator else ()):
        blank = {row for row, grade in enumerate(rows["grade"]) if grade == ""}
    if not all(map(truth, rows["document"])):
        blank |= {
            row
            for row, document in enumerate(rows["document"])
            if all(cell in (None, "") for cell in [document, *(each[row] for each in numbers)])
        }
    if not 0 < len(blank) < len(rows):
        return rows
    others = (
        f", and so {'was' if len(blank) == 2 else 'were'} {counted(len(blank) - 1, 'other row')}"
    )
    rows.notes.append(
        f"{rows.place(min(blank))}: the row has no {'grade' if 'grade' in rows else 'document'}, "
        f"so it was left out{others * (len(blank) > 1)}."
    )
    return rows.take([row for row in range(len(rows)) if row not in blank])


def _read_file(path: Path, chooser: Chooser) -> Rows:
    if path.suffix.lower() == ".xlsx":
        from .workbooks import read_workbook

        return read_workbook(path, chooser)
    text = read_text(path)
    if looks_like_json(path, text):
        return read_object(load_json(text, chooser.name), chooser)
    return read_lines(text, chooser)
