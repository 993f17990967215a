"""Putting each query's results in order, and the checks that go with it.

The work is done on parts of whole queries. A part fits in the processor's cache, several can be
done at once, and a big run is never copied whole.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import polars as pl

from irlearn._errors import InputError, shown

from .rows import Rows

PART_ROWS = 200_000

_QUERY, _SCORE, _RANK = pl.col("query").to_physical(), pl.col("score"), pl.col("rank")
_SAME_QUERY = _QUERY.shift() == _QUERY


def put_in_order(rows: Rows) -> tuple[pl.DataFrame, pl.DataFrame, list[str]]:
    """The results, their ties, and the queries whose ranks contradict their scores.

    This uses up `rows`, so that each part's memory is freed when it is done.
    """

    def order(start: int, part: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame, list[str]]:
        part = part.rechunk()
        _check_no_repeats(replace(rows, table=part))
        if part.select((_SAME_QUERY & (_SCORE.shift() < _SCORE)).any()).item():
            part = part.sort(_QUERY, -_SCORE)
        return *_break_ties(part["query", "document", "score"], start), _contradicted(part)

    with ThreadPoolExecutor(min(4, pl.thread_pool_size())) as pool:
        jobs = [pool.submit(order, start, part) for start, part in _parts(rows)]
        tables, ties, contradicted = zip(*(job.result() for job in jobs), strict=True)
    return pl.concat(tables), pl.concat(ties), [query for each in contradicted for query in each]


def _parts(rows: Rows) -> Iterator[tuple[int, pl.DataFrame]]:
    """Slices that hold whole queries, each with the number of its first row."""
    table, rows.table = rows.table.drop("tag", strict=False), pl.DataFrame()
    stretches = table["query"].rle()
    if len(stretches) > table["query"].n_unique():  # some query's lines are scattered
        del stretches
        order = table["query"].to_physical().arg_sort()
        # A column at a time, so that the whole table is never held twice.
        table = pl.DataFrame([table.drop_in_place(name).rechunk()[order] for name in table.columns])
        stretches = table["query"].rle()
    start = 0
    for end in stretches.struct.field("len").cum_sum():
        if end - start >= PART_ROWS or end == table.height:
            yield start, table.slice(start, end - start)
            start = end


def _check_no_repeats(rows: Rows) -> None:
    # Counting hashes is quick. The ids themselves are compared only if that finds too few.
    hashes = _QUERY.hash(1) ^ pl.col("document").hash(2)
    if rows.table.select(hashes).to_series().n_unique() == rows.table.height:
        return
    rows.table = rows.table.sort("line")
    if second := rows.first(~pl.struct("query", "document").is_first_distinct()):
        query, document = second["query"], second["document"]
        first = rows.first((pl.col("query") == query) & (pl.col("document") == document))
        raise InputError(
            f"{rows.place(first or second, second)}: document {shown(document)} is repeated for "
            f"query {shown(query)}. Keep each document once; if the results are passages of it, "
            "keep the one with the best score."
        )


def _break_ties(table: pl.DataFrame, start: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Order equal scores by id, descending, and say where the ties are."""
    follows = table.select(_SAME_QUERY & (_SCORE.shift() == _SCORE)).to_series().fill_null(False)
    where = (follows | follows.shift(-1, fill_value=False)).arg_true()
    tied = pl.DataFrame(
        {
            "row": where + start,
            "document": table["document"][where],
            "tie": (~follows[where]).cum_sum(),
        }
    )
    row = pl.col("row")
    ties = tied.select(row, first=row.min().over("tie"), last=row.max().over("tie"))
    documents = tied.sort("tie", "document", descending=[False, True])["document"]
    return table.with_columns(table["document"].scatter(where, documents)), ties


def _contradicted(table: pl.DataFrame) -> list[str]:
    if "rank" not in table.columns:
        return []
    steps_back = _SAME_QUERY & (_RANK.shift() > _RANK)
    if not table.select(steps_back.any()).item():
        return []
    # Tied results may have their ranks in any order, so sort those before looking again.
    return table.sort(_QUERY, -_SCORE, _RANK).filter(steps_back)["query"].unique().to_list()
