"""From any form of input to rows with sound ids."""

from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from irlearn.errors import InputError

from .columns import Chooser, Columns
from .files import as_path, read_text
from .ids import check_ids, holds_lists, one_document_a_row
from .json_files import load_json, looks_like_json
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
    several: bool = False,
    choosing: type[Chooser] = Chooser,
) -> Rows:
    if isinstance(source, str | PathLike):
        path = as_path(source)
        rows = _read_file(path, choosing(kind, str(path), columns, several=several))
    else:
        chooser = choosing(kind, f"the {kind}", columns, several=several)
        rows = read_object(source, chooser, any_order=any_order)
    if rows and holds_lists(rows):
        rows = one_document_a_row(rows, kind)
    if not rows:
        where = "" if rows.name == f"the {kind}" else f" in {rows.name}"
        verb, content = ("are", "judgments") if kind == "qrels" else ("is", "results")
        raise InputError(f"The {kind}{where} {verb} empty: there are no {content} to read.")
    check_ids(rows, "query")
    check_ids(rows, "document")
    if not any(role in rows for role in NUMBER_ROLES):
        rows.only_ids = True
    return rows


def _read_file(path: Path, chooser: Chooser) -> Rows:
    if path.suffix.lower() == ".xlsx":
        from .workbooks import read_workbook

        return read_workbook(path, chooser)
    text = read_text(path)
    if looks_like_json(path, text):
        return read_object(load_json(text, chooser.name), chooser)
    return read_lines(text, chooser)
