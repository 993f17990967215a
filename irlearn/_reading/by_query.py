"""What qrels and runs share: a table that is used as a read-only dict of queries."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from irlearn._errors import shown
from irlearn._judged.inputs import scalar
from irlearn._text import counted

if TYPE_CHECKING:
    import pandas as pd


class ByQuery(Mapping[str, dict[str, float]]):
    _number: str  # the column that holds each document's number
    _noun: str

    def __init__(self, table: pl.DataFrame, notes: Sequence[str]) -> None:
        """The rows of each query must be together."""
        self._table, self._notes = table, list(notes)
        spans, start = {}, 0
        for length, query in table["query"].rle().struct.unnest().iter_rows():
            spans[query] = start, length
            start += length
        self._spans = {query: spans[query] for query in sorted(spans, key=natural)}

    def __getitem__(self, query: str | int) -> dict[str, float]:
        rows = self._table.slice(*self._spans[_as_id(query)])
        return dict(zip(rows["document"].to_list(), self._values(rows), strict=True))

    def __contains__(self, query: object) -> bool:
        return _as_id(query) in self._spans

    def __iter__(self) -> Iterator[str]:
        return iter(self._spans)

    def __len__(self) -> int:
        return len(self._spans)

    def __repr__(self) -> str:
        query = next(iter(self))
        entries = [f"{shown(id_)}: {value!r}" for id_, value in list(self[query].items())[:4]]
        example = ", ".join([*entries[:3], *["…"] * (len(entries) > 3)])
        return (
            f"<{type(self).__name__}: {counted(self._table.height, self._noun)} for "
            f"{counted(len(self), 'query', 'queries')}, such as {shown(query)}: {{{example}}}>"
        )

    def _values(self, rows: pl.DataFrame) -> list[float]:
        return rows[self._number].to_list()

    def _in_order(self) -> pl.DataFrame:
        """The table with its queries in natural order, and each row's rank within its query."""
        places = {query: place for place, query in enumerate(self)}
        ranked = self._table.with_columns(rank=pl.int_range(1, pl.len() + 1).over("query"))
        ranked = ranked.cast({"query": pl.String})
        return ranked.sort(pl.col("query").replace_strict(places), "rank")


def as_pandas(table: pl.DataFrame) -> "pd.DataFrame":
    import pandas as pd

    # Column by column, because polars' own conversion needs pyarrow.
    return pd.DataFrame({column.name: column.to_numpy(writable=True) for column in table})


def natural(id_: str) -> tuple[list[Any], str]:
    """A sort key that puts q2 before q10.

    >>> sorted(["q10", "q2", "10", "9"], key=natural)
    ['9', '10', 'q2', 'q10']
    """
    parts: list[Any] = re.split("0*([0-9]+)", id_)
    parts[1::2] = [(len(digits), digits) for digits in parts[1::2]]
    return parts, id_


def _as_id(query: object) -> Any:
    return str(query) if type(scalar(query)) is int else query
