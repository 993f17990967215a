"""Input as a table, before it is checked, with what a message needs to point into it."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import polars as pl

from irlearn._errors import InputError, shown

Kind: TypeAlias = Literal["qrels", "run"]

REPEATED_ROLES = ("query", "tag")  # held as categories, which are small and quick to compare


@dataclass
class Rows:
    """A row for each judgment or result.

    The table has `query`, `document` and `line`, and some of `grade`, `score`, `rank`, `tag` and
    `rank_or_score`. A column of numbers may still be text.
    """

    table: pl.DataFrame
    name: str  # a path, or "the run"
    unit: str | None  # what `line` counts; nested dicts have nothing to count
    notes: list[str] = field(default_factory=list)
    has_plus: bool = True  # without a "+" anywhere, no id can be a rounded number such as 1.2E+07

    def first(self, condition: pl.Expr | pl.Series) -> dict[str, Any] | None:
        """The first row that meets a condition, if any does."""
        found = self.table.filter(condition)
        return found.row(0, named=True) if found.height else None

    def place(self, *rows: dict[str, Any]) -> str:
        """Where some rows came from."""
        if self.unit is None:
            return f"In {self.name}, query {shown(rows[0]['query'])}"
        lines = " and ".join(f"{self.unit} {row['line']}" for row in rows)
        return f"In {self.name}, {lines}"

    def error(self, row: dict[str, Any], problem: str) -> InputError:
        return InputError(f"{self.place(row)}: {problem}")
