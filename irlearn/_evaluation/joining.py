"""Joining a whole run with its qrels, in one step for all queries."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from irlearn._judged.ranking import JudgedRanking
from irlearn._reading.qrels import Qrels, plain_grades
from irlearn._reading.run import Run


@dataclass(frozen=True)
class Tie:
    """Ranks that share one score, and hold at least one judged result."""

    first: int
    last: int


def join_all(
    qrels: Qrels, run: Run, queries: list[str]
) -> tuple[dict[str, JudgedRanking], dict[str, list[Tie]]]:
    """Each query's judged ranking, and the ties that its judged results are in."""
    judgments = qrels._table.with_columns(plain_grades(qrels._table))
    starts = {query: start for query, (start, _) in run._spans.items()}
    before = pl.col("query").cast(pl.String).replace_strict(starts, return_dtype=pl.Int64) - 1
    hits = (
        retrieved(run, judgments)
        .join(run._ties, on="row", how="left")
        .sort("row")
        .with_columns(pl.col("row", "first", "last") - before)
    )
    found = {
        query: (ranks, grades)
        for query, ranks, grades in hits.group_by("query").agg("row", "grade").iter_rows()
    }
    all_grades = judgments["grade"].to_list()
    joined = {}
    for query in queries:
        start, count = qrels._spans[query]
        _, length = run._spans.get(query, (0, 0))
        ranks, grades = found.get(query, ([], []))
        joined[query] = JudgedRanking(ranks, grades, length, all_grades[start : start + count])
    ties = defaultdict(list)
    tied = hits.select("query", "first", "last").drop_nulls().unique(maintain_order=True)
    for query, first, last in tied.iter_rows():
        ties[query].append(Tie(first, last))
    return joined, dict(ties)


def retrieved(run: Run, wanted: pl.DataFrame) -> pl.DataFrame:
    """Those of the wanted (query, document) pairs that the run has, each with its `row` there."""
    where = run._table["document"].is_in(wanted["document"].implode()).arg_true()
    candidates = run._table["query", "document"][where].with_columns(row=where)
    return candidates.join(wanted, on=["query", "document"])
