"""Runs that have no scores, or that do not say whether their numbers are ranks or scores."""

import polars as pl

from irlearn._errors import InputError
from irlearn._judged.queries import listed

from .by_query import natural
from .rows import Rows

_HIGHEST_USUAL_GRADE = 4


def settle_third_column(rows: Rows) -> None:
    """Name the last of three columns. The readings give opposite orders, so doubt is refused."""
    value = pl.col("rank_or_score")
    facts = rows.table.group_by("query").agg(
        whole=(value == value.floor()).all(),
        counts_up=(value.first().is_in([0.0, 1.0]) & (value.diff() == 1).all()),
        rises=(value.diff() >= 0).all(),
        falls=(value.diff() <= 0).all(),
        could_be_ranks=value.min().is_in([0.0, 1.0]) & (value.sort().diff() == 1).all(),
        could_be_grades=value.is_between(-2, _HIGHEST_USUAL_GRADE).all(),
        alone=pl.len() == 1,
    )
    every = facts.drop("query").select(pl.all().all()).row(0, named=True)
    if every["counts_up"]:
        role = "rank"
    elif every["alone"] or not every["whole"]:
        role = "score"
        if every["rises"] and not every["falls"]:
            rows.notes.append(
                f"In {rows.name}, the scores rise down every list: the last lines were taken as "
                "the best. If they are distances, negate them."
            )
    elif every["falls"] and not (every["could_be_ranks"] or every["could_be_grades"]):
        role = "score"
    else:
        raise InputError(
            f"In {rows.name}, the third column could be a rank (lowest is best) or a score "
            "(highest is best). Say which, with irlearn.read_run(…, columns=['query', 'document', "
            "'rank']) or the same with 'score'."
            + " If it holds grades, the qrels and the run are swapped."
            * every["could_be_grades"]
        )
    rows.table = rows.table.rename({"rank_or_score": role})


def scores_from_ranks(rows: Rows) -> None:
    """Give scores that count down to 1. Without ranks either, the rows are in rank order."""
    rank = pl.col("rank" if "rank" in rows.table.columns else "line")
    if "rank" in rows.table.columns:
        spans = rows.table.group_by("query").agg(
            gap=(rank.min() > 1) | (rank.max() - rank.min() >= pl.len())
        )
        if gaps := sorted(spans.filter("gap")["query"], key=natural):
            rows.notes.append(
                f"In {rows.name}, some ranks are missing for {listed(gaps)}: the results below "
                "them were moved up."
            )
    score = rank.rank("dense", descending=True).over("query").cast(pl.Float64)
    rows.table = rows.table.with_columns(score=score).drop("rank", strict=False)
