"""The cells of CSV and TSV lines, which may be quoted."""

import csv
import re
from collections.abc import Iterator

import polars as pl

from irlearn._errors import InputError

from .layout import Layout, holds_data

_QUOTED = re.compile(r'^\s*"([^"]*)"\s*$')


def split_cells(text: str, layout: Layout, first_line: int, name: str) -> pl.DataFrame:
    """The `line` and `fields` of each row that is not blank."""
    lines, cells = [], []
    for line, row in _rows(text, layout, first_line, name):
        row = [cell.strip() for cell in row]
        while len(row) > layout.width and not row[-1]:
            row.pop()
        if any(row):
            lines += [line] * len(row)
            cells += row
    table = pl.DataFrame({"line": lines, "fields": cells}, {"line": pl.UInt32, "fields": pl.String})
    return table.group_by("line", maintain_order=True).agg("fields")


def with_whole_cells(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Join blocks where a quoted cell of several lines would be cut between them."""
    held, quotes = [], 0
    for block in blocks:
        held.append(block)
        quotes += block.count(b'"') if b'"' in block else 0
        if quotes % 2 == 0:
            yield b"".join(held)
            held = []
    if held:
        yield b"".join(held)


def _rows(text: str, layout: Layout, first_line: int, name: str) -> Iterator[tuple[int, list[str]]]:
    assert layout.separator is not None
    lines = [line + "\n" for line in text.split("\n")]
    reader = csv.reader(lines, delimiter=layout.separator, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(lines):
        row: list[str] | None
        try:
            row = next(reader)
        except csv.Error:
            row = None
        if row is None and reader.line_num == start + 1:
            # The quotation marks are part of an id, as in "Heroes"_(song).
            row = [_QUOTED.sub(r"\1", cell) for cell in lines[start].split(layout.separator)]
        if row is None or (reader.line_num > start + 1 and _has_swallowed_rows(row, layout)):
            raise InputError(
                f"In {name}, line {first_line + start}: a quotation mark is not closed on its "
                "line. Remove the stray mark, or the line break in the id."
            )
        yield first_line + start, row


def _has_swallowed_rows(row: list[str], layout: Layout) -> bool:
    """A note or a passage may run over several lines. An id may not, and nor may other rows."""
    if any("\n" in row[column] for column in layout.positions.values() if column < len(row)):
        return True
    later_lines = [line.split(layout.separator) for cell in row for line in cell.split("\n")[1:]]
    return any(
        len(cells) == layout.width
        and holds_data([cell.strip() for cell in cells], layout.positions)
        for cells in later_lines
    )
