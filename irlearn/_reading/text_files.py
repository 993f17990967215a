"""TREC, CSV and TSV files, a block of lines at a time."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

import polars as pl

from irlearn._errors import InputError, shown

from .blocks import MAX_LINE_BYTES, decode, line_too_long
from .columns import Chooser
from .layout import SAMPLE_LINES, Layout, find_layout
from .numbers import NUMBER_ROLES
from .rows import Rows

_HAS_CONTENT = re.compile(r'[^\s,;|"]')


def read_text(blocks: Iterator[bytes], chooser: Chooser) -> Rows:
    name, line = chooser.name, 1
    for block in blocks:
        text = decode(block, name, line)
        if any(_HAS_CONTENT.search(each) for each in re.findall(r"(?m)^[^#\n].*", text[:1000])):
            break
        if _HAS_CONTENT.search(re.sub(r"(?m)^#.*", "", text)):
            break
        line += block.count(b"\n")
    else:
        return Rows(pl.DataFrame(), name, "line")
    numbered = enumerate((each.rstrip("\n") for each in io.StringIO(text)), line)
    content = ((number, each) for number, each in numbered if _HAS_CONTENT.search(each))
    comments_last = (pair for pair in content if not pair[1].lstrip().startswith("#"))
    sample = list(islice(comments_last, SAMPLE_LINES))
    if not sample:
        return Rows(pl.DataFrame(), name, "line")
    if any(len(each) > MAX_LINE_BYTES for _, each in sample):
        raise line_too_long(name)
    layout = find_layout(sample, chooser)
    if layout.header_line:
        block, line = block.split(b"\n", layout.header_line - line + 1)[-1], layout.header_line + 1

    rows = Rows(pl.DataFrame(), name, "line", [layout.note] if layout.note else [])
    blocks, tables = chain([block], blocks), []
    for block in blocks if layout.separator is None else _with_whole_cells(blocks):
        table = _split_regular(block, layout, line)
        if table is None:
            tables.append(_split(decode(block, name, line), layout, line, rows))
            line += block.count(b"\n")
        else:
            tables.append(table)
            line += table.height
    rows.table = pl.concat(tables, how="vertical_relaxed")
    return rows


def _split_regular(block: bytes, layout: Layout, first_line: int) -> pl.DataFrame | None:
    """What `_split` gives, many times faster, if the lines are as a program writes them.

    Anything unusual gives None, so that `_split` alone decides what it means.
    """
    separator = layout.separator or ("\t" if b"\t" in block else " ")
    unusual = ' \t\v\f\0"'.replace(separator, "")
    if not block.isascii() or any(ord(character) in block for character in unusual):
        return None
    if b"#" in block and (block.startswith(b"#") or b"\n#" in block):
        return None
    roles = {column: role for role, column in layout.positions.items()}
    names = [roles.get(column, str(column)) for column in range(layout.width)]
    schema = {name: pl.Float64 if name in NUMBER_ROLES else pl.String for name in names}
    try:
        table = pl.read_csv(
            block, has_header=False, separator=separator, quote_char=None, schema=schema
        )
    except pl.exceptions.PolarsError:
        return None
    if any(column.has_nulls() for column in table):
        return None
    return table[list(layout.positions)].with_row_index("line", first_line)


def _split(text: str, layout: Layout, first_line: int, rows: Rows) -> pl.DataFrame:
    """Lines as a table, leaving out blank lines and comments."""
    if layout.separator is None:
        lines = pl.DataFrame({"text": text.split("\n")}).with_row_index("line", first_line)
        table = lines.select("line", fields=pl.col("text").str.extract_all(r"\S+"))
    else:
        table = _split_quoted(text, layout, first_line, rows.name)
    fields = pl.col("fields")
    table = table.filter(fields.list.len() > 0)
    fits = fields.list.len() == layout.width
    comment = fields.list.first().str.starts_with("#")
    if layout.separator is not None:
        comment &= ~fits  # CSV has no comments of its own, so a full row is data
    elif not rows.notes:
        like_data = fields.list.first().str.contains(r"^#\w") & fields.list.contains("0")
        like_data |= fields.list.first().str.contains(r"^#\w") & fields.list.contains("Q0")
        for line in table.filter(fits & like_data)["line"].head(1):
            rows.notes.append(
                f"In {rows.name}, line {line} looks like data, but lines that start with # are "
                "comments and were skipped."
            )
    table = table.filter(~comment)
    for line, found in table.filter(~fits).head(1).iter_rows():
        remedy = "Look for a missing field, or an id with a space in it."
        if layout.separator is not None:
            remedy = f"Look for a missing field, or a {layout.separator!r} that needs quotes."
        raise InputError(
            f"In {rows.name}, line {line}: expected {layout.width} fields but found {len(found)}, "
            f"{shown(' '.join(found))}. {remedy}"
        )
    cells = {role: fields.list.get(at).replace("", None) for role, at in layout.positions.items()}
    table = table.select("line", **cells)
    with suppress(pl.exceptions.InvalidOperationError):  # numbers.py deals with any other spelling
        table = table.cast({role: pl.Float64 for role in cells if role in NUMBER_ROLES})
    return table


def _split_quoted(text: str, layout: Layout, first_line: int, name: str) -> pl.DataFrame:
    assert layout.separator is not None
    reader = csv.reader(io.StringIO(text), delimiter=layout.separator, skipinitialspace=True)
    lines, cells, widths, line = [], [], [], first_line
    ids = layout.positions["query"], layout.positions["document"]
    try:
        for row in reader:
            row = [cell.strip() for cell in row]
            while len(row) > layout.width and not row[-1]:
                row.pop()
            if first_line + reader.line_num > line + 1 and _swallowed(row, ids, layout):
                raise csv.Error("a quotation mark is never closed")
            if any(row):
                lines.append(line)
                cells += row
                widths.append(len(row))
            line = first_line + reader.line_num
    except csv.Error as error:
        raise InputError(
            f"In {name}, line {line}: {error}. Look for a stray quotation mark."
        ) from None
    table = pl.DataFrame({"line": lines, "width": widths}, {"line": pl.UInt32, "width": pl.UInt32})
    table = table.select(pl.col("line").repeat_by("width").explode()).drop_nulls()
    table = table.with_columns(fields=pl.Series(cells, dtype=pl.String))
    return table.group_by("line", maintain_order=True).agg("fields")


def _swallowed(row: list[str], ids: tuple[int, int], layout: Layout) -> bool:
    """Whether a cell of several lines is no real text, but rows behind a stray quotation mark."""
    return any(
        column in ids or all(_is_row(line, layout) for line in cell.split("\n")[1:])
        for column, cell in enumerate(row)
        if "\n" in cell
    )


def _is_row(line: str, layout: Layout) -> bool:
    return not line or len(line.split(layout.separator)) >= layout.width


def _with_whole_cells(blocks: Iterator[bytes]) -> Iterator[bytes]:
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
