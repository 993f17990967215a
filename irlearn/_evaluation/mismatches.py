"""Signs that the qrels and the run do not belong together as they were given."""

from collections.abc import Mapping

import polars as pl

from irlearn._errors import shown
from irlearn._judged.ranking import JudgedRanking
from irlearn._reading.qrels import Qrels
from irlearn._reading.run import Run

from .joining import retrieved

_USUAL_GRADES = [0.0, 1.0, 2.0, 3.0, 4.0]
_AS_TEXT = "Ids are compared as text: spell them the same way on both sides."


def mismatch_notes(qrels: Qrels, run: Run, queries: Mapping[str, JudgedRanking]) -> list[str]:
    notes = _respelled_notes(qrels, run)
    if not any(query.ranks for query in queries.values()):
        query = next(query for query in queries if query in run)
        judged, result = next(iter(qrels[query])), next(iter(run[query]))
        example = (
            f"For query {shown(query)}, the qrels have ids like {shown(judged)} and the run has "
            f"ids like {shown(result)}. {_AS_TEXT}"
        )
        notes = [f"No retrieved document is judged. {notes[0] if notes else example}"]
    if _seem_swapped(qrels, run):
        notes.append(
            "The qrels look like results and the scores like grades. Are the two swapped? "
            "The qrels come first and the run second."
        )
    return notes


def _seem_swapped(qrels: Qrels, run: Run) -> bool:
    grades, scores = qrels._table["grade"], run._table["score"]
    # The first few scores settle it for nearly every real run.
    if not all(part.is_in(_USUAL_GRADES).all() for part in (scores.head(100), scores)):
        return False
    were_scores = ((grades % 1 != 0) | (grades > 10)).any() and run._ties.height
    were_lists = (grades == 1).all() and (scores == 0).any()
    return bool(were_scores or were_lists)


def _respelled_notes(qrels: Qrels, run: Run) -> list[str]:
    """Spreadsheets and pandas change some ids and leave others, so that only some results match."""
    id_ = pl.col("document")
    spellings = (
        id_.str.strip_chars_start("0"),
        id_.str.strip_suffix(".0"),
        id_ + ".0",
        id_.str.to_lowercase(),
        id_.str.to_uppercase(),
        id_.str.strip_chars(),
    )
    relevant = qrels._table.filter(pl.col("grade") > 0)
    others = pl.concat(
        relevant.select("query", document=spelling, judged=id_).filter(id_ != pl.col("judged"))
        for spelling in spellings
    )
    twins = retrieved(run, others).join(qrels._table, on=["query", "document"], how="anti")
    return [
        f"For query {shown(twin['query'])}, the run has {shown(twin['document'])} and the qrels "
        f"have {shown(twin['judged'])}, which count as two documents. {_AS_TEXT}"
        for twin in twins.sort("query", "document", "judged").head(1).iter_rows(named=True)
    ]
