"""TREC, CSV and TSV files, a block of lines at a time."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import polars as pl

from irlearn._errors import InputError, shown

from .blocks import decode
from .columns import Chooser
from .csv_cells import split_cells, with_whole_cells
from .layout import Layout, find_layout
from .numbers import NUMBER_ROLES
from .rows import REPEATED_ROLES, Rows


def read_text(blocks: Iterator[bytes], chooser: Chooser) -> Rows:
    name, line = chooser.name, 1
    for block in blocks:
        if layout := find_layout(decode(block, name, line), line, chooser):
            break
        line += block.count(b"\n")
    else:
        return Rows(pl.DataFrame(), name, "line")
    if layout.header_line:
        block, line = block.split(b"\n", layout.header_line - line + 1)[-1], layout.header_line + 1

    rows = Rows(pl.DataFrame(), name, "line", [layout.note] if layout.note else [], has_plus=False)
    blocks, tables = chain([block], blocks), []
    for block in blocks if layout.separator is None else with_whole_cells(blocks):
        rows.has_plus |= b"+" in block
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
    schema: dict[str, type[pl.DataType]] = {
        name: pl.Float64 if name in NUMBER_ROLES else pl.String for name in names
    }
    schema["query"] = pl.Categorical
    try:
        table = pl.read_csv(
            block,
            has_header=False,
            separator=separator,
            quote_char=None,
            schema=schema,
            row_index_name="line",
            row_index_offset=first_line,
        )
    except (pl.exceptions.PolarsError, OSError):
        return None
    if any(column.has_nulls() for column in table):
        return None
    table = table[["line", *layout.positions]]
    if "tag" not in layout.positions:
        return table.rechunk()
    tags = table.drop_in_place("tag")
    tag = pl.lit(tags[0] if (tags == tags[0]).all() else tags.rechunk())
    return table.rechunk().with_columns(tag=tag.cast(pl.Categorical))


def _split(text: str, layout: Layout, first_line: int, rows: Rows) -> pl.DataFrame:
    """Lines as a table, leaving out blank lines and comments."""
    if layout.separator is None:
        lines = pl.DataFrame({"text": text.split("\n")}).with_row_index("line", first_line)
        table = lines.select("line", fields=pl.col("text").str.extract_all(r"\S+"))
    else:
        table = split_cells(text, layout, first_line, rows.name)
    fields = pl.col("fields")
    table = table.filter(fields.list.len() > 0)
    fits = fields.list.len() == layout.width
    comment = fields.list.first().str.starts_with("#")
    if layout.separator is not None:
        comment &= ~fits  # CSV has no comments of its own, so a full row is data
    elif not rows.notes:
        like_data = fields.list.first().str.contains(r"^#\w")
        like_data &= fields.list.last().str.contains(r"^[-\d.]+$") | fields.list.contains("Q0")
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
    table = table.cast({role: pl.Categorical for role in cells if role in REPEATED_ROLES})
    with suppress(pl.exceptions.InvalidOperationError):  # numbers.py deals with any other spelling
        table = table.cast({role: pl.Float64 for role in cells if role in NUMBER_ROLES})
    return table
