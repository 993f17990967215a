"""A short cut through polars, for big run files that are just as a program writes them.

Like the one in tidy_files.py, it gives up at anything doubtful.
"""

import os
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from irlearn.measures.doubts import END

from .columns import Columns
from .files import read_chunks, size_of
from .layout import Layout
from .results import Results, as_array
from .tidy_files import require, tidy_blocks

if TYPE_CHECKING:
    import polars as pl

BIG_BYTES = 12 * 2**20  # below this, loading polars takes longer than it saves
_UNUSUAL = b' \t\r\v\f\x1c\x1d\x1e\x1f\0"[{('  # spaces of all kinds, quotes and lists
_FIRST_PROCESS = os.getpid()


def read_big_run(path: Path, columns: Columns | None) -> dict[str, Results] | None:
    """Each query's results, or None to leave the file to the plain reader."""
    if size_of(path) < BIG_BYTES or _is_forked():
        return None
    try:
        import polars as pl
    except ImportError:
        return None
    with suppress(ValueError, pl.exceptions.PolarsError):
        with closing(read_chunks(path)) as chunks:
            if rankings := _rankings(_whole_queries(_tables(chunks, path, columns))):
                return rankings
        whole = pl.concat(_tables(read_chunks(path), path, columns))
        return _rankings(
            _whole_queries(whole.sort("query", maintain_order=True).iter_slices(10**5))
        )
    return None


def _is_forked() -> bool:
    """polars' threads do not survive a fork, and it would wait for them for ever."""
    from multiprocessing import get_start_method, parent_process

    is_worker = parent_process() is not None and get_start_method() == "fork"
    return is_worker or os.getpid() != _FIRST_PROCESS


def _tables(
    chunks: Iterator[bytes], path: Path, columns: Columns | None
) -> Iterator["pl.DataFrame"]:
    layout, blocks = tidy_blocks(chunks, path, "run", columns)
    names: dict[str, str] = {}
    for block in blocks:
        table = _split(block, layout)
        for role in {"tag", "system"} & set(table.columns):
            name = names.setdefault(role, table[role][0])
            require((table.drop_in_place(role) == name).all())
        yield table


def _whole_queries(tables: Iterator["pl.DataFrame"]) -> Iterator["pl.DataFrame"]:
    """The same rows, cut only where the query changes."""
    import polars as pl

    unfinished = pl.DataFrame()
    for table in tables:
        table = pl.concat([unfinished, table])
        last = (table["query"] == table["query"][-1]).arg_max()
        if last:
            yield table[:last]
        unfinished = table[last:]
    yield unfinished


def _split(block: bytes, layout: Layout) -> "pl.DataFrame":
    import polars as pl

    separator = layout.separator or ("\t" if b"\t" in block else " ")
    require(block and block.isascii())
    require(not any(byte in block for byte in _UNUSUAL if chr(byte) != separator))
    require(b"#" not in block or not (block.startswith(b"#") or b"\n#" in block))
    roles = {position: role for role, position in layout.positions.items()}
    types = {"score": pl.Float64, "rank": pl.Int32, "rank_or_score": pl.Int32}
    names = [roles.get(position, str(position)) for position in range(layout.width)]
    schema = {name: types.get(name, pl.String) for name in names}
    table = pl.read_csv(
        block, has_header=False, separator=separator, quote_char=None, schema=schema
    )
    require(not any(column.has_nulls() for column in table))
    if b"+" in block:  # perhaps an id that a spreadsheet has rounded
        require(not any(table[id_].str.contains(r"\+").any() for id_ in ("query", "document")))
    return table[list(layout.positions)]


def _rankings(tables: Iterator["pl.DataFrame"]) -> dict[str, Results] | None:
    """Each table is put in order while the next is read. None if a query's lines are scattered."""
    from concurrent.futures import Future, ThreadPoolExecutor

    seen: set[str] = set()
    jobs: list[Future[dict[str, Results]]] = []
    with ThreadPoolExecutor(1) as pool:
        for table in tables:
            counts, queries = (each.to_list() for each in table["query"].rle().struct.unnest())
            if len(set(queries) - seen) < len(queries):
                return None
            seen.update(queries)
            if jobs:
                jobs[-1].result()  # so that tables do not pile up
            jobs.append(pool.submit(_results, table, dict(zip(queries, counts, strict=True))))
    return {query: results for job in jobs for query, results in job.result().items()}


def _results(table: "pl.DataFrame", counts: dict[str, int]) -> dict[str, Results]:
    import polars as pl

    table = _by_score(table.with_columns(pl.col("query").rle_id()).rechunk())
    table, tied = _ties_broken(table)
    by_query = table.set_sorted("query").group_by("query", maintain_order=True)
    lists = by_query.agg("document", different=pl.col("document").n_unique())
    require(lists["different"].sum() == len(table))  # nothing is repeated
    rankings, column, start = {}, table["score"], 0
    for (query, count), ids in zip(counts.items(), lists["document"].list.join(END), strict=True):
        scores = as_array(column.slice(start, count).to_list())
        rows = tied[bisect_left(tied, start) : bisect_left(tied, start + count)]
        ranks = array("i", [row - start for row in rows])
        rankings[query] = Results(END + ids + END, scores, ranks)
        start += count
    return rankings


def _by_score(table: "pl.DataFrame") -> "pl.DataFrame":
    import polars as pl

    query, score, rank = pl.col("query"), pl.col("score"), pl.col("^rank.*$")
    if "score" not in table:
        require("rank" in table or "rank_or_score" in table)
        require(_holds(table, rank == pl.int_range(1, pl.len() + 1).over(query)))
        return table.with_columns(score=pl.int_range(pl.len(), 0, -1).over(query).cast(float))
    require(table["score"].is_not_nan().all())
    new_query = query.ne_missing(query.shift())
    if not _holds(table, new_query | (score <= score.shift())):
        if "rank" not in table:  # they may be ranks or distances
            require(not _holds(table, score == score.floor()))
            require(not _holds(table, new_query | (score >= score.shift())))
        table = table.sort(query, -score, rank)
    require("rank" not in table or _holds(table, new_query | (rank >= rank.shift())))
    return table


def _holds(table: "pl.DataFrame", condition: "pl.Expr") -> bool:
    return bool(table.select(condition.all()).item())


def _ties_broken(table: "pl.DataFrame") -> tuple["pl.DataFrame", list[int]]:
    """The table in its final order, and the rows that tie with the row before."""
    queries, scores, documents = table["query"], table["score"], table["document"]
    follows = queries.eq_missing(queries.shift()) & scores.eq_missing(scores.shift())
    tied = (follows | follows.shift(-1, fill_value=False)).arg_true()
    ties = table[tied].sort("query", "score", "document", descending=[False, True, True])
    return table.with_columns(
        documents.scatter(tied, ties["document"])
    ), follows.arg_true().to_list()
