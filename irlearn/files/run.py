"""A run: the rankings for many queries, checked and put in order."""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING

from irlearn.errors import InputError, shown, warn
from irlearn.measures.doubts import RANKS_AS_SCORES, counts_up
from irlearn.measures.queries import listed

from .big_runs import read_big_run
from .by_query import ByQuery, natural
from .columns import Columns
from .files import as_path
from .numbers import numbers
from .ranks import contradict, has_gaps, scores_from_ranks, settle_third_column
from .results import Results, in_order
from .rows import NUMBER_ROLES, Rows
from .sources import Source, read_rows
from .tidy_files import read_tidy_run

if TYPE_CHECKING:
    import pandas as pd


class SeveralSystems(InputError):
    """What was given as one run holds several."""


class Run(ByQuery[Results]):
    """Rankings as a read-only {query: {document: score}}, best first. Make one with `read_run`."""

    __module__ = "irlearn"
    _noun = "result"

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each result, with the columns query_id, doc_id, rank and score."""
        from .frames import data_frame

        return data_frame(list(self._rows()), columns=["query_id", "doc_id", "rank", "score"])

    def _pairs(self, query: str) -> Iterable[tuple[str, float]]:
        results = self._entries[query]
        return zip(results.documents(), results.scores, strict=True)


def read_run(source: Source, *, columns: Columns | None = None) -> Run:
    """Read rankings from a TREC, CSV, JSON or .xlsx file, nested dicts, a DataFrame or records.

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
    if isinstance(source, str | PathLike):
        path = as_path(source)
        if rankings := read_big_run(path, columns) or read_tidy_run(path, columns):
            return Run(rankings, notes=[])
    return run_of(read_rows(source, "run", columns, any_order=any_order))


def run_of(rows: Rows) -> Run:
    """One system's rows, checked and put in order."""
    for role in NUMBER_ROLES:
        if role in rows:
            rows.columns[role] = numbers(rows, role)
    if "rank_or_score" in rows:
        settle_third_column(rows)
    if "tag" in rows:
        _check_one_system(rows)
    queries = dict(rows.by_query())
    rankings = {query: _results(part) for query, part in queries.items()}
    notes = rows.notes + _doubts_about_order(rows, queries)
    return Run(rankings, notes, only_ids=rows.only_ids or "score" not in rows)


def _results(rows: Rows) -> Results:
    if len(set(rows["document"])) < len(rows):
        raise _repeat_in(rows)
    return in_order(rows["document"], rows["score"] if "score" in rows else scores_from_ranks(rows))


def _repeat_in(rows: Rows) -> InputError:
    first_rows: dict[str, int] = {}
    row, document = next(
        (row, document)
        for row, document in enumerate(rows["document"])
        if first_rows.setdefault(document, row) != row
    )
    return InputError(
        f"{rows.place(first_rows[document], row)}: document {shown(document)} is repeated for "
        f"query {shown(rows['query'][0])}. Keep each document once; if the results are passages "
        "of it, keep the one with the best score."
    )


def _doubts_about_order(rows: Rows, queries: dict[str, Rows]) -> list[str]:
    if "rank" in rows and "score" in rows:
        doubted = [q for q, part in queries.items() if contradict(part["rank"], part["score"])]
        doubt = (
            "the ranks contradict the scores for {}: the scores were used, highest first. If they "
            "are distances, negate them, or read only the ranks with columns=."
        )
    elif "rank" in rows:
        doubted = [query for query, part in queries.items() if has_gaps(part["rank"])]
        doubt = "some ranks are missing for {}: the results below them were moved up."
    elif "score" in rows and all(counts_up(part["score"]) for part in queries.values()):
        shortest = 3 if rows.unit else 2  # a column that is called the score is doubted less
        doubted = [query for query, part in queries.items() if len(part) >= shortest]
        remedy = "name the column 'rank'" if rows.unit else "pass lists of ids, best first"
        doubt = f"the scores for {{}} {RANKS_AS_SCORES} If they are ranks, {remedy}."
    else:
        return []
    if not doubted:
        return []
    return [f"In {rows.name}, {doubt.format(listed(sorted(doubted, key=natural)))}"]


def _check_one_system(rows: Rows) -> None:
    """Tags may differ within one run, so long as each query has just one list."""
    tags = set(rows["tag"])
    if len(tags) > 1:
        names = shown(sorted(tags))
        for query, part in rows.by_query():
            places = part["rank" if "rank" in part else "tag"]
            one_list = len(set(places)) == len(set(part["document"])) == len(part)
            others = [row for row, tag in enumerate(part["tag"]) if tag != part["tag"][0]]
            if others and not one_list:
                raise SeveralSystems(
                    f"{part.place(others[0])}: query {shown(query)} has results with different "
                    f"run tags, {names}. For several systems, use compare or read_runs. If this "
                    "is one run, name the other columns with irlearn.read_run(…, columns=…), and "
                    "the tags will be ignored."
                )
        rows.notes.append(
            f"In {rows.name}, there are different run tags, {names}: read as one run."
        )
    del rows.columns["tag"]
