"""From any form of input to rows with sound ids."""

from contextlib import closing
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import polars as pl

from irlearn._errors import InputError, shown

from .blocks import read_ahead, read_chunks, whole_lines
from .columns import Chooser, Columns
from .json_files import load_json, looks_like_json
from .objects import read_object
from .rows import REPEATED_ROLES, Kind, Rows
from .text_files import read_text

Source: TypeAlias = Any  # a path, nested dicts, a DataFrame, or records

_ROUNDED = r"^\d([.,]\d+)?[Ee]\+\d\d$"


def read_rows(
    source: Source, kind: Kind, columns: Columns | None, *, any_order: bool = False
) -> Rows:
    if isinstance(source, str | PathLike):
        rows = _read_file(as_path(source), kind, columns)
    else:
        rows = read_object(source, Chooser(kind, f"the {kind}", columns), any_order=any_order)
    if rows.table.is_empty():
        where = "" if rows.name == f"the {kind}" else f" in {rows.name}"
        verb, content = ("are", "judgments") if kind == "qrels" else ("is", "results")
        raise InputError(f"The {kind}{where} {verb} empty: there are no {content} to read.")
    rows.table = rows.table.cast(
        {role: pl.Categorical for role in rows.table.columns if role in REPEATED_ROLES}
    )
    for role in "query", "document":
        _check_ids(rows, role)
    return rows


def as_path(path: Any) -> Path:
    if not isinstance(path, str | PathLike) or any(mark in str(path) for mark in "\n\0"):
        raise InputError(f"Found {shown(path)} where a file's path belongs.")
    try:
        return Path(path).expanduser()
    except RuntimeError:  # a name that merely starts with ~
        return Path(path)


def _read_file(path: Path, kind: Kind, columns: Columns | None) -> Rows:
    chooser = Chooser(kind, str(path), columns)
    with closing(read_chunks(path)) as chunks:
        start = next(chunks, b"")
        if looks_like_json(path, start):
            return read_object(load_json(chain([start], chunks), str(path)), chooser)
        with closing(read_ahead(whole_lines(chain([start], chunks), str(path)))) as blocks:
            return read_text(blocks, chooser)


def _check_ids(rows: Rows, role: str) -> None:
    ids = pl.col(role)
    if row := rows.first(ids.is_null() | (ids == "")):
        raise rows.error(row, f"the {role} id is missing. Fill it in, or remove the row.")
    if rows.has_plus and (row := rows.first(ids.cast(pl.String).str.contains(_ROUNDED))):
        rows.notes.append(
            f"{rows.place(row)}: the {role} id {shown(row[role])} looks like a long number that a "
            "spreadsheet has rounded. Import the original again, with the ids as text."
        )
