"""Excel workbooks. A sheet is read just as the text file that holds the same cells would be."""

import csv
import io
import warnings
import zipfile
from datetime import date, time
from itertools import zip_longest
from pathlib import Path
from typing import Any

import openpyxl

from irlearn.errors import InputError, shown

from .columns import Chooser
from .files import read_chunks
from .layout import MAX_TITLE_LINES
from .rows import Rows
from .text_files import read_lines

MAX_UNPACKED_BYTES = 2**28  # about a million results


def read_workbook(path: Path, chooser: Chooser) -> Rows:
    """Of the sheets in view, the first with a known header, or else the first with anything."""
    sheets = {name: cells for name, cells in sheets_of(path).items() if any(cells)}
    if not sheets:
        return Rows(chooser.name, "line")
    name = max(sheets, key=lambda each: _has_header(sheets[each], chooser))
    cells, others = sheets[name], [each for each in sheets if each != name]
    choice = f"Of its sheets, only {shown(name)} was read, and not {shown(others)}."
    try:
        rows = read_lines(_as_text(cells), chooser)
    except InputError as error:
        if others:
            raise InputError(f"{error} {choice} Put the right one first, under a header.") from None
        raise
    if others:
        rows.notes.append(f"{chooser.name} is a workbook. {choice}")
    _refuse_dates(rows, cells)
    if "" in rows.columns.get("grade", ()):
        _refuse_unsaved_formulas(rows, cells, sheets_of(path, values=False)[name])
    return rows


def sheets_of(path: Path, *, values: bool = True) -> dict[str, list[list[Any]]]:
    file = io.BytesIO(b"".join(read_chunks(path)))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path} unpacks to over {MAX_UNPACKED_BYTES // 2**20} MiB, which is the limit "
                "for a workbook. Save the sheet as CSV."
            )
        with warnings.catch_warnings(action="ignore"):  # about styles and menus
            book = openpyxl.load_workbook(file, read_only=True, data_only=values)
            in_view = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _cells(sheet) for sheet in in_view}
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise InputError(
            f"{path} cannot be opened as a workbook. It may be damaged, locked with a password, "
            "or in another format. Save it again as .xlsx or as 'CSV UTF-8'."
        ) from None


def _cells(sheet: Any) -> list[list[Any]]:
    """Each row, as far as its last value."""
    sheet.reset_dimensions()  # a wrong size, as some programs record, would cut rows off
    rows = []
    for row in map(list, sheet.values):
        while row and row[-1] in (None, ""):
            row.pop()
        rows.append(row)
    return rows


def _has_header(cells: list[list[Any]], chooser: Chooser) -> bool:
    return any(chooser.is_header([*map(str, row)]) for row in cells[:MAX_TITLE_LINES])


def _as_text(cells: list[list[Any]]) -> str:
    margin = min(next(at for at, one in enumerate(row) if one is not None) for row in cells if row)
    width = max(map(len, cells)) - margin
    texts = [["" if cell is None else str(cell) for cell in row[margin:]] for row in cells]
    if width == 1:  # the lines of a text file, pasted into one column
        return "\n".join(map("".join, texts))
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        row + [""] * (width - len(row)) if row else [] for row in texts
    )
    return text.getvalue()


def _refuse_dates(rows: Rows, cells: list[list[Any]]) -> None:
    dates = {str(cell) for row in cells for cell in row if isinstance(cell, date | time)}
    for role in sorted(rows.columns.keys() & {"query", "document", "documents"}):
        if found := next((id_ for id_ in rows[role] if id_ in dates), None):
            raise rows.error(
                rows[role].index(found),
                f"the id {shown(found)} is a date, as spreadsheets make of ids such as 1-2. "
                "Format the column as text, and enter the ids again.",
            )


def _refuse_unsaved_formulas(rows: Rows, values: list[list[Any]], typed: list[list[Any]]) -> None:
    """Such a grade reads as a blank, and its judgment would be left out."""
    for row, line in enumerate(rows.lines):
        cells = zip_longest(values[line - 1], typed[line - 1]) if line <= len(values) else ()
        if not rows["grade"][row] and any(value is None and cell for value, cell in cells):
            raise rows.error(
                row,
                "the grade is a formula with no value. Open the workbook and save it, so that "
                "the formula is calculated, or remove the row.",
            )
