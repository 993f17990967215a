"""A run: the rankings for many queries, checked and put in order."""

from collections.abc import Iterable, Mapping, Sequence, ValuesView
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

from irlearn.errors import InputError, shown, warn
from irlearn.measures.doubts import RANKS_AS_SCORES, counts_up
from irlearn.measures.queries import listed

from .big_runs import read_big_run
from .by_query import ByQuery, natural
from .columns import Columns, named
from .files import as_path
from .numbers import numbers
from .ranks import contradict, has_gaps, rise_beyond_chance, scores_from_ranks, settle_direction
from .results import Results, in_order
from .rows import NUMBER_ROLES, Rows
from .sources import Source, read_rows
from .tidy_files import read_tidy_run

if TYPE_CHECKING:
    import pandas as pd

Runs: TypeAlias = Sequence[Source] | Mapping[str, Source]

_SEVERAL = "Pass a list of runs or {name: run}, even if there is only one."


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
    and the "score", "rank" or "distance": as a list in the order of the columns, or as a dict from
    each role to a name or position. A distance becomes a score by changing its sign.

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
    read = _read(source, columns, any_order)
    if isinstance(read, Run):
        return read
    _check_one_system(read)
    return _run_of(read)


def read_runs(runs: Runs | Source, *, columns: Columns | None = None) -> dict[Any, Run]:
    """Read one file or DataFrame that holds several systems' results, as {system: run}.

    Systems are told apart by TREC's tag, or by a column such as `system` or `model`. `columns` is
    as in `read_run`, with the further role "system". Runs that are already apart may be given as
    {name: run}, or as a list, which numbers them from 1.

    >>> import pandas as pd
    >>> table = pd.DataFrame({"system": ["old", "new"], "qid": 1, "doc": ["a", "b"], "score": 0.5})
    >>> read_runs(table)["new"]["1"]
    {'b': 0.5}
    """
    read: dict[Any, Run] = {}
    if is_one_table(runs):
        read |= _split(read_rows(runs, "run", columns, needs="system"))
        for note in dict.fromkeys(note for run in read.values() for note in run._notes):
            warn(note)
        return read
    several = isinstance(runs, Mapping | list | tuple | ValuesView) and not isinstance(runs, Run)
    if not several or not runs:
        raise InputError(f"Found {shown(runs)} in place of the runs. {_SEVERAL}")
    by_name: Mapping[Any, Source] = runs if isinstance(runs, Mapping) else dict(enumerate(runs, 1))
    for name, given in by_name.items():
        try:
            systems = systems_in(given, columns)
        except InputError as error:
            one_ranking = isinstance(runs, Mapping) and isinstance(given, Mapping | list)
            hint = f" Is this one query's ranking? {_SEVERAL}" if one_ranking else ""
            raise InputError(f"Run {shown(name)}: {error}{hint}") from None
        for system, run in systems.items():
            read[f"{name}/{system}" if len(systems) > 1 else name] = run
            for note in run._notes if run is not given else ():
                warn(note)
    return read


def is_one_table(runs: object) -> bool:
    """Whether this is a file, a DataFrame or a list of records, and so not a collection of runs."""
    first = runs[0] if isinstance(runs, list) and runs else None
    is_record = type(first) is dict and any(isinstance(cell, str) for cell in first.values())
    is_record = is_record and bool(named("system", list(map(str, first or ()))))
    return isinstance(runs, str | PathLike) or hasattr(runs, "dtypes") or is_record


def systems_in(
    source: Source, columns: Columns | None = None, any_order: bool = False
) -> Mapping[Any, Run]:
    """{system: run} if the source holds several, or else {None: run}. It warns of nothing."""
    read = _read(source, columns, any_order)
    if isinstance(read, Run):
        return {None: read}
    if "system" not in read or "system" not in (columns or ()):
        with suppress(SeveralSystems):
            _check_one_system(read)
            return {None: _run_of(read)}
    return _split(read)


def _read(source: Source, columns: Columns | None, any_order: bool) -> Run | Rows:
    if isinstance(source, Run) and columns is None:
        return source
    if isinstance(source, ByQuery) and not isinstance(source, Run):
        raise InputError("Found Qrels in place of the run. Are the two swapped?")
    if isinstance(source, str | PathLike) and "system" not in (columns or ()):
        path = as_path(source)
        if rankings := read_big_run(path, columns) or read_tidy_run(path, columns):
            return Run(rankings, notes=[])
    return read_rows(source, "run", columns, any_order=any_order)


def _system_names(rows: Rows) -> list[str]:
    """Each row's system, from the columns that tell the systems apart, as 'bm25/large'."""
    columns = [rows[role] for role in rows.columns if role.startswith("system")]
    telling = [column for column in columns if len(set(column)) > 1] or columns[:1]
    return ["/".join(filter(None, map(str.strip, names))) for names in zip(*telling, strict=True)]


def _split(rows: Rows) -> dict[str, Run]:
    """Each system's run, in the order of the rows."""
    names = _system_names(rows)
    if "tag" in rows and (not names or len(set(names)) == 1 < len(set(rows["tag"]))):
        names = list(map(str.strip, rows.columns.pop("tag")))
    if not names:
        raise InputError(
            f"In {rows.name}, no column names the system. {_SEVERAL} If a column does, give it "
            "the role 'system' in irlearn.read_runs(…, columns=…)."
        )
    if "" in names:
        raise rows.error(names.index(""), "the system is missing. Fill it in, or remove the row.")
    rows.columns["system"] = names
    parts = rows.by("system").items()
    return {system: _run_of(replace(part, notes=list(rows.notes))) for system, part in parts}


def _run_of(rows: Rows) -> Run:
    """One system's rows, checked and put in order."""
    kept = ("query", "document", *NUMBER_ROLES)
    rows.columns = {role: column for role, column in rows.columns.items() if role in kept}
    for role in NUMBER_ROLES:
        if role in rows:
            rows.columns[role] = numbers(rows, role)
    settle_direction(rows)
    queries = dict(rows.by_query())
    rankings = {query: _results(part) for query, part in queries.items()}
    notes = rows.notes + _doubts_about_order(rows, queries)
    return Run(rankings, notes, rows.only_ids or "score" not in rows, rows.cut_cells)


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
            "are distances, give them the role 'distance' in columns=, or read only the ranks."
        )
    elif "rank" in rows:
        doubted = [query for query, part in queries.items() if has_gaps(part["rank"])]
        doubt = "some ranks are missing for {}: the results below them were moved up."
    elif "score" in rows and all(counts_up(part["score"]) for part in queries.values()):
        shortest = 3 if rows.unit else 2  # a column that is called the score is doubted less
        doubted = [query for query, part in queries.items() if len(part) >= shortest]
        remedy = "name the column 'rank'" if rows.unit else "pass lists of ids, best first"
        doubt = f"the scores for {{}} {RANKS_AS_SCORES} If they are ranks, {remedy}."
    elif "score" in rows and not rows.roles_given and _seem_distances(rows, queries):
        doubted = [query for query, part in queries.items() if len(part) > 1]
        remedy = "name the column 'distance'" if rows.unit else "negate them"
        doubt = (
            "the scores rise down the list for {}, but the highest was taken as the best. If they "
            f"are distances, where lower is better, {remedy}."
        )
    else:
        return []
    if not doubted:
        return []
    return [f"In {rows.name}, {doubt.format(listed(sorted(doubted, key=natural)))}"]


def _seem_distances(rows: Rows, queries: dict[str, Rows]) -> bool:
    """A dict is more often out of order than a table is, so it needs more evidence."""
    return rise_beyond_chance([part["score"] for part in queries.values()], 6 if rows.unit else 24)


def _check_one_system(rows: Rows) -> None:
    """Systems are never merged. Tags may differ, so long as each query has just one list."""
    systems = list(dict.fromkeys(_system_names(rows)))
    if len(systems) > 1:
        raise SeveralSystems(
            f"In {rows.name}, there are results of {len(systems):,} systems, {shown(systems)}. For "
            "several systems, use compare or read_runs. If this is one run, remove that column, "
            "or name the others in irlearn.read_run(…, columns=…) and add 'system': None."
        )
    tags = set(rows.columns.get("tag", ()))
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
