"""TREC, CSV and TSV files as rows."""

import csv
import re
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from sys import intern

from irlearn.errors import InputError, shown

from .columns import Chooser
from .layout import Layout, find_layout, holds_data, id_shape
from .progress import progress
from .rows import NUMBER_ROLES, Rows

MAX_LINE = 2**20  # characters
_REPEATING = ("query", "system", "tag", "rank")  # one copy of each value saves much memory
_QUOTED = re.compile(r'^\s*"([^"]*)"\s*$')
_COMMENTED_DATA = re.compile(r"#\w.*( Q0 .*| [-\d.]+)")


@contextmanager
def long_cells() -> Iterator[None]:
    """The csv module's own limit is 128 KiB, and is shared by the whole process."""
    before = csv.field_size_limit(2**31 - 1)
    try:
        yield
    finally:
        csv.field_size_limit(before)


@long_cells()
def read_lines(text: str, chooser: Chooser) -> Rows:
    check_line_lengths(text, chooser.name)
    layout, lines = find_layout(text, chooser), array("q")
    if layout is None:
        return Rows(chooser.name, "line")
    columns: dict[str, list[str]] = {role: [] for role in layout.positions}
    rows = Rows(chooser.name, "line", lines, columns, list(layout.notes), layout.separator)
    split = _split_at_spaces if layout.separator is None else _split_as_csv
    with progress(f"Splitting {chooser.name}", text.count("\n"), " lines") as advance:
        for line, cells in split(text.split("\n")[layout.header_line :], layout, chooser.name):
            if _is_data(line, cells, layout, rows):
                lines.append(line)
                for role, at in layout.positions.items():
                    columns[role].append(intern(cells[at]) if role in _REPEATING else cells[at])
            if line % 1000 == 0:
                advance(line)
    return rows


def check_line_lengths(text: str, name: str) -> None:
    start = 0
    while len(text) - start > MAX_LINE:
        start = text.rfind("\n", start, start + MAX_LINE + 1) + 1
        if not start:
            raise InputError(
                f"{name} has a line of more than {MAX_LINE // 2**20} MiB, which is the limit. "
                "Give each judgment or result a line of its own."
            )


def _is_data(line: int, cells: list[str], layout: Layout, rows: Rows) -> bool:
    """Blank lines and comments are not. A line with too few or too many fields is refused."""
    if not any(cells):
        return False
    fits = len(cells) == layout.width
    if cells[0].startswith("#") and not (fits and layout.separator):  # a full row of CSV is data
        if fits and not rows.notes and _COMMENTED_DATA.fullmatch(" ".join(cells)):
            rows.notes.append(
                f"In {rows.name}, line {line} looks like data, but lines that start with # are "
                "comments and were skipped."
            )
        return False
    if not fits:
        separator = layout.separator
        cause = f"a {separator!r} that needs quotes" if separator else "an id with a space in it"
        raise InputError(
            f"In {rows.name}, line {line}: expected {layout.width} fields but found {len(cells)}, "
            f"{shown(' '.join(cells))}. Look for a missing field, or {cause}."
        )
    return True


def _split_at_spaces(lines: list[str], layout: Layout, _: str) -> Iterator[tuple[int, list[str]]]:
    return enumerate(map(str.split, lines), layout.header_line + 1)


def _split_as_csv(lines: list[str], layout: Layout, name: str) -> Iterator[tuple[int, list[str]]]:
    assert layout.separator is not None
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=layout.separator, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(lines):
        line = layout.header_line + start + 1
        cells: list[str] | None
        try:
            cells = next(reader)
        except csv.Error:
            cells = None
        if cells is None and reader.line_num == start + 1:
            # The quotation marks are part of an id, as in "Heroes"_(song).
            cells = [_QUOTED.sub(r"\1", cell) for cell in lines[start].split(layout.separator)]
        if cells is None or (reader.line_num > start + 1 and _has_swallowed_rows(cells, layout)):
            raise InputError(
                f"In {name}, line {line}: a quotation mark is not closed on its line. Remove the "
                "stray mark, or the line break in the id."
            )
        cells = list(map(str.strip, cells))
        while len(cells) > layout.width and not cells[-1]:
            cells.pop()
        if layout.header_line and cells and not cells[0].startswith("#"):
            # Some tools leave out the empty cells that end a row.
            lost = {role for role, at in layout.positions.items() if at >= len(cells)}
            if len(cells) == 1 or lost <= {"grade"}:
                cells += [""] * (layout.width - len(cells))
        yield line, cells


def _has_swallowed_rows(row: list[str], layout: Layout) -> bool:
    """A question, a note or a list may run over several lines. An id may not, nor other rows."""
    single = [at for role, at in layout.positions.items() if role not in ("query", "documents")]
    single = single if "document" in layout.positions else []
    if any("\n" in row[at].strip() for at in single if at < len(row)):
        return True
    query = layout.positions["query"]
    own_shape = id_shape(row[query]) if query < len(row) else ""
    has_numbers = any(role in NUMBER_ROLES for role in layout.positions)
    later_lines = [line.split(layout.separator) for cell in row for line in cell.split("\n")[1:]]
    return any(
        len(cells) == layout.width
        and holds_data([cell.strip() for cell in cells], layout.positions)
        and (has_numbers or id_shape(cells[query]) == own_shape)
        for cells in later_lines
    )
