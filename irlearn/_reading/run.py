"""A run: the rankings for many queries, checked and put in order."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl

from irlearn._errors import InputError, shown, warn
from irlearn._judged.queries import listed

from .by_query import ByQuery, as_pandas, natural
from .columns import Columns
from .numbers import NUMBER_ROLES, numbers
from .ordering import put_in_order
from .ranks import scores_from_ranks, settle_third_column
from .rows import Rows
from .sources import Source, read_rows

if TYPE_CHECKING:
    import pandas as pd


class Run(ByQuery):
    """Rankings as a read-only {query: {document: score}}, best first. Make one with `read_run`."""

    __module__ = "irlearn"
    _number, _noun = "score", "result"

    def __init__(self, table: pl.DataFrame, notes: Sequence[str], ties: pl.DataFrame) -> None:
        super().__init__(table, notes)
        self._ties = ties  # each tied `row`, with the `first` and `last` row of its tie

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each result, with the columns query_id, doc_id, rank and score."""
        table = self._in_order().rename({"query": "query_id", "document": "doc_id"})
        return as_pandas(table.select("query_id", "doc_id", "rank", "score"))


def read_run(source: Source, *, columns: Columns | None = None) -> Run:
    """Read rankings from a TREC, CSV, TSV or JSON file, nested dicts, a DataFrame or records.

    Results go by score, highest first, and equal scores by id, descending as text. Ranks count
    only where there are no scores. `columns` says which column is the "query", the "document",
    and the "score" or "rank": as a list in the order of the columns, or as a dict from each role
    to a name or position.

    >>> run = read_run({"q1": {"ash": 0.2, "elm": 0.9}, "q2": ["yew", "fir"]})
    >>> run["q1"]
    {'elm': 0.9, 'ash': 0.2}
    """
    run = load_run(source, columns=columns)
    if run is not source:
        for note in run._notes:
            warn(note)
    return run


def load_run(source: Source, *, columns: Columns | None = None, any_order: bool = False) -> Run:
    """As `read_run`, leaving the notes to the caller. `any_order` admits sets of results."""
    if isinstance(source, Run) and columns is None:
        return source
    if isinstance(source, ByQuery) and not isinstance(source, Run):
        raise InputError("Found Qrels in place of the run. Are the two swapped?")
    rows = read_rows(source, "run", columns, any_order=any_order)
    rows.table = rows.table.with_columns(
        numbers(rows, role) for role in rows.table.columns if role in NUMBER_ROLES
    )
    _check_one_system(rows)
    if "rank_or_score" in rows.table.columns:
        settle_third_column(rows)
    if "score" not in rows.table.columns:
        scores_from_ranks(rows)
    table, ties, contradicted = put_in_order(rows)
    if contradicted:
        rows.notes.append(
            f"In {rows.name}, the ranks contradict the scores for "
            f"{listed(sorted(contradicted, key=natural))}: the scores were used, highest first. "
            "If they are distances, negate them, or read only the ranks with columns=."
        )
    return Run(table, rows.notes, ties)


def _check_one_system(rows: Rows) -> None:
    if "tag" not in rows.table.columns or rows.table["tag"].eq_missing(rows.table["tag"][0]).all():
        return
    tags = shown(rows.table["tag"].drop_nulls().unique().sort().to_list())
    if row := rows.first(pl.col("tag") != pl.col("tag").first().over("query")):
        raise rows.error(
            row,
            f"query {shown(row['query'])} has results with different run tags, {tags}. Keep each "
            "run apart from the others. If this is one run, name the other columns with "
            "irlearn.read_run(…, columns=…), and the tags will be ignored.",
        )
    rows.notes.append(
        f"The queries in {rows.name} have different run tags, {tags}: read as one run."
    )
