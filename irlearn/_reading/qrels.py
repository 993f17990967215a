"""Qrels: the judgments for many queries."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import polars as pl

from irlearn._errors import InputError, shown, warn
from irlearn._judged.inputs import read_number

from .by_query import ByQuery, as_pandas
from .columns import Columns
from .numbers import numbers
from .rows import Rows
from .sources import Source, read_rows

if TYPE_CHECKING:
    import pandas as pd


class Qrels(ByQuery):
    """Judgments as a read-only {query: {document: grade}}. Make one with `read_qrels`."""

    __module__ = "irlearn"
    _number, _noun = "grade", "judgment"

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each judgment, with the columns query_id, doc_id and relevance."""
        table = self._in_order()
        return as_pandas(
            table.select(query_id="query", doc_id="document", relevance=plain_grades(table))
        )

    def _values(self, rows: pl.DataFrame) -> list[float]:
        return plain_grades(rows).to_list()


def read_qrels(
    source: Source, *, columns: Columns | None = None, grades: Mapping[Any, float] | None = None
) -> Qrels:
    """Read judgments from a TREC, CSV, TSV or JSON file, nested dicts, a DataFrame or records.

    `columns` says which column is the "query", the "document" and the "grade": as a list in the
    order of the columns, or as a dict from each role to a name or position. `grades` translates
    every grade, as {"yes": 1, "no": 0} or {1: 4, 2: 3, 3: 2, 4: 1} would.

    >>> qrels = read_qrels({"q1": {"ash": 2, "elm": 0}, "q2": ["fir"]})
    >>> qrels["q2"]
    {'fir': 1}
    """
    qrels = load_qrels(source, columns=columns, grades=grades)
    if qrels is not source:
        for note in qrels._notes:
            warn(note)
    return qrels


def load_qrels(
    source: Source, *, columns: Columns | None = None, grades: Mapping[Any, float] | None = None
) -> Qrels:
    """As `read_qrels`, leaving it to the caller to pass on the notes."""
    if isinstance(source, Qrels) and columns is None and grades is None:
        return source
    if isinstance(source, ByQuery) and not isinstance(source, Qrels):
        raise InputError("Found a Run in place of the qrels. Are the two swapped?")
    rows = read_rows(source, "qrels", columns)
    if "grade" not in rows.table.columns:
        rows.table = rows.table.with_columns(grade=1.0)
    values = numbers(rows, "grade") if grades is None else _translated(rows, grades)
    rows.table = rows.table.with_columns(grade=values)
    rows.table = rows.table.sort(pl.col("query").to_physical(), "document", maintain_order=True)
    return Qrels(_without_repeats(rows).select("query", "document", "grade"), rows.notes)


def plain_grades(table: pl.DataFrame) -> pl.Series:
    """The grades, as integers if they all are."""
    grades = table["grade"]
    whole = ((grades == grades.floor()) & (grades.abs() < 2**53)).all()
    return grades.cast(pl.Int64) if whole else grades


def _without_repeats(rows: Rows) -> pl.DataFrame:
    """The same grade twice is harmless. Two different grades are not."""
    same = {name: pl.col(name).eq_missing(pl.col(name).shift()) for name in rows.table.columns}
    repeat = same["query"] & same["document"]
    for index in rows.table.select((repeat & ~same["grade"]).arg_true()).to_series().head(1):
        first, second = rows.table.slice(index - 1, 2).iter_rows(named=True)
        raise InputError(
            f"{rows.place(first, second)}: document {shown(first['document'])} has two grades for "
            f"query {shown(first['query'])}, {first['grade']:g} and {second['grade']:g}. Keep one, "
            "or combine the grades of different assessors or subtopics first."
        )
    return rows.table.filter(~repeat)


def _translated(rows: Rows, grades: Mapping[Any, float]) -> pl.Series:
    if not isinstance(grades, Mapping):
        raise InputError(f"grades={shown(grades)} must be a dict from each old grade to a new one.")
    scale = {
        _code(old): float(read_number(new, f"The new grade for {shown(old)}"))
        for old, new in grades.items()
    }
    if len(scale) < len(grades):
        raise InputError(f"grades={shown(grades)} gives one grade twice. Keep one of the two.")
    words = any(isinstance(code, str) for code in scale)
    column = rows.table["grade"]
    column = column if words and not column.has_nulls() else numbers(rows, "grade")
    found = column.unique(maintain_order=True).to_list()
    for old in found:
        if _code(old) not in scale and (row := rows.first(column == old)):
            name = shown(old) if isinstance(old, str) else f"{old:g}"
            raise rows.error(row, f"grades= has no entry for {name}. Give every grade one.")
    new = [scale[_code(old)] for old in found]
    return column.replace_strict(found, new, return_dtype=pl.Float64)


def _code(grade: Any) -> float | str:
    """One key for 1, 1.0 and "1", and one for "Yes" and "yes"."""
    try:
        return float(grade)
    except (TypeError, ValueError, OverflowError):
        return str(grade).strip().lower()
