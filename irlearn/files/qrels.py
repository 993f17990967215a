"""Qrels: the judgments for many queries, and for their subtopics."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from irlearn.errors import InputError, shown, warn
from irlearn.measures.doubts import twins
from irlearn.measures.inputs import read_judgments, read_number
from irlearn.measures.subtopics import SubtopicGrade

from .by_query import ByQuery
from .columns import Columns, UnknownColumns
from .files import as_path
from .ids import check_ids
from .numbers import numbers
from .rows import Rows
from .sources import Source, read_rows
from .tidy_files import read_tidy_qrels

if TYPE_CHECKING:
    import pandas as pd


class Qrels(ByQuery[dict[str, float]]):
    """Judgments as a read-only {query: {document: grade}}. Make one with `read_qrels`."""

    __module__ = "irlearn"
    _noun = "judgment"
    _by_subtopic: Mapping[str, Mapping[str, Mapping[str, float]]] = {}  # query, subtopic, document

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each judgment, with the columns query_id, doc_id and relevance."""
        from .frames import data_frame

        rows = [(query, document, grade) for query, document, _, grade in self._rows()]
        return data_frame(rows, columns=["query_id", "doc_id", "relevance"])

    def _pairs(self, query: str) -> Iterable[tuple[str, float]]:
        return sorted(self._entries[query].items())


def read_qrels(
    source: Source, *, columns: Columns | None = None, grades: Mapping[Any, float] | None = None
) -> Qrels:
    """Read judgments from a TREC, CSV, JSON or .xlsx file, nested dicts, a DataFrame or records.

    `columns` says which column is the "query", the "document" and the "grade": as a list in the
    order of the columns, or as a dict from each role to a name or position. `grades` translates
    every grade, as {"yes": 1, "no": 0} or {1: 4, 2: 3, 3: 2, 4: 1} would.

    >>> qrels = read_qrels({"q1": {"ash": 2, "elm": 0}, "q2": ["fir"]})
    >>> qrels["q2"]
    {'fir': 1}
    """
    qrels = load_qrels(source, columns=columns, grades=grades)
    if qrels is not source:
        for note in qrels._notes:
            warn(note)
    return qrels


def read_subtopics(source: Source, *, columns: Columns | None = None) -> Qrels:
    """Read qrels that say which subtopics each document covers, for measures of diversity.

    `source` is a file, a DataFrame or records of the query, subtopic, document and grade, or
    {query: {subtopic: documents}}. `columns` is as in `read_qrels`. A document covers the subtopics
    for which it is graded above 0. To other measures, it has the highest of its grades.

    >>> qrels = read_subtopics({"jaguar": {"car": {"a": 2}, "cat": {"a": 1, "b": 1}}})
    >>> qrels["jaguar"], sorted(qrels["jaguar"]["a"].subtopics)
    ({'a': 2, 'b': 1}, ['car', 'cat'])
    """
    if isinstance(source, Qrels) and _has_subtopics(source):
        return source
    qrels = _with_subtopics(read_rows(source, "qrels", columns, needs="subtopic"))
    for note in qrels._notes:
        warn(note)
    return qrels


def load_qrels(
    source: Source,
    *,
    columns: Columns | None = None,
    grades: Mapping[Any, float] | None = None,
    subtopics: bool = False,
) -> Qrels:
    """As `read_qrels`, leaving the notes to the caller. `subtopics` looks for those first."""
    if isinstance(source, Qrels) and columns is None and grades is None:
        return source
    if subtopics and not isinstance(source, ByQuery) and "subtopic" in (columns or ["subtopic"]):
        source = list(source) if isinstance(source, Iterator) else source
        with suppress(UnknownColumns):
            rows = read_rows(source, "qrels", columns, needs="subtopic")
            if len(set(rows.columns.get("subtopic", ()))) > 1 or _is_nested(rows):
                return _with_subtopics(rows)
    if isinstance(source, ByQuery) and not isinstance(source, Qrels):
        raise InputError("Found a Run in place of the qrels. Are the two swapped?")
    if isinstance(source, str | PathLike) and grades is None:
        judgments = read_tidy_qrels(as_path(source), columns)
        if judgments and not _has_cranfields_scale(judgments, str(source)):
            return Qrels(judgments, notes=[])
    rows = read_rows(source, "qrels", columns)
    if "grade" not in rows:
        rows.columns["grade"] = [1] * len(rows)
    rows.columns["grade"] = _grades(rows) if grades is None else _translated(rows, grades)
    if "subtopic" in rows and all(rows["subtopic"]) and not any(g % 1 for g in rows["grade"]):
        return _with_subtopics(rows)
    remedy = "Keep one, or combine the assessors' grades. For subtopics, use read_subtopics."
    judgments = {query: _one_grade_each(part, remedy) for query, part in rows.by_query()}
    if grades is None and _has_cranfields_scale(judgments, rows.name):
        rows.notes.append(
            f"The grades in {rows.name} look like Cranfield's, where 1 is the best and 4 the "
            "least, but higher grades count as better. If so, turn them round: "
            "irlearn.read_qrels(…, grades={1: 4, 2: 3, 3: 2, 4: 1, -1: 0})."
        )
    return Qrels(judgments, rows.notes, rows.only_ids, rows.cut_cells)


def _is_nested(rows: Rows) -> bool:
    return "subtopic" not in rows and isinstance(rows["grade"][0], Collection)


def _grades(rows: Rows) -> list[float]:
    """The grades as numbers. Those that were taken from `read_subtopics` keep their subtopics."""
    given, read = rows["grade"], numbers(rows, "grade")
    return [
        old if type(old) is SubtopicGrade else new for old, new in zip(given, read, strict=True)
    ]


def _one_grade_each(rows: Rows, remedy: str) -> dict[str, float]:
    """One query's judgments. The same grade twice is harmless. Two different grades are not."""
    documents, grades = rows["document"], rows["grade"]
    judgments = dict(zip(documents, grades, strict=True))
    if len(judgments) < len(rows):
        first_rows: dict[str, int] = {}
        for row, document in enumerate(documents):
            first = first_rows.setdefault(document, row)
            if grades[first] != grades[row]:
                raise InputError(
                    f"{rows.place(first, row)}: document {shown(document)} has two grades for "
                    f"query {shown(rows['query'][0])}, {grades[first]:g} and {grades[row]:g}. "
                    f"{remedy}"
                )
    return judgments


def _has_cranfields_scale(judgments: Mapping[str, Mapping[str, float]], name: str) -> bool:
    """Cranfield grades from 1 to 4, and gives -1 to one document for each query."""
    if not all(set(grades.values()) <= {-1, 1, 2, 3, 4} for grades in judgments.values()):
        return False
    queries = [list(grades.values()) for grades in judgments.values()]
    marked = len(queries) > 1 and all(grades.count(-1) == 1 for grades in queries)
    return max(map(max, queries)) > 2 and (marked or "cranqrel" in Path(name).name.lower())


def _translated(rows: Rows, grades: Mapping[Any, float]) -> list[float]:
    if not isinstance(grades, Mapping):
        raise InputError(f"grades={shown(grades)} must be a dict from each old grade to a new one.")
    scale = {
        _code(old): read_number(new, f"The new grade for {shown(old)}")
        for old, new in grades.items()
    }
    if len(scale) < len(grades):
        raise InputError(f"grades={shown(grades)} gives one grade twice. Keep one of the two.")
    words = any(isinstance(code, str) for code in scale)
    column = rows["grade"] if words else numbers(rows, "grade")
    codes = list(map(_code, column))
    for row, code in enumerate(codes):
        if code not in scale:
            problem = f"grades= has no entry for {shown(column[row])}."
            raise rows.error(row, f"{problem} Give every grade one.")
    return [scale[code] for code in codes]


def _code(grade: Any) -> float | str:
    """One key for 1, 1.0 and "1", and one for "Yes" and "yes"."""
    try:
        return float(grade)
    except (TypeError, ValueError, OverflowError):
        return str(grade).strip().lower()


def _with_subtopics(rows: Rows) -> Qrels:
    if "subtopic" not in rows:
        rows = _from_nested(rows)
    check_ids(rows, "subtopic")
    rows.columns["grade"] = numbers(rows, "grade") if "grade" in rows else [1] * len(rows)
    for row, grade in enumerate(rows["grade"]):
        if grade % 1:
            raise rows.error(row, f"the grade is {grade}, but a subtopic's must be a whole number.")
    queries = dict(rows.by_query())
    by_subtopic = {
        query: {
            name: _one_grade_each(own, "Keep one of the two.")
            for name, own in part.by("subtopic").items()
        }
        for query, part in queries.items()
    }
    rows.notes += _spelling_notes(queries, rows.name)
    if len(set(rows["subtopic"])) == 1:
        rows.notes.append(
            f"In {rows.name}, the subtopic is always {shown(rows['subtopic'][0])}, as in ordinary "
            "qrels, so there is no diversity to measure."
        )
    judgments = {query: _by_document(grades) for query, grades in by_subtopic.items()}
    qrels = Qrels(judgments, rows.notes, rows.only_ids)
    qrels._by_subtopic = by_subtopic
    return qrels


def _has_subtopics(qrels: Qrels) -> bool:
    return all(isinstance(g, SubtopicGrade) for query in qrels.values() for g in query.values())


def _spelling_notes(queries: Mapping[str, Rows], name: str) -> Iterator[str]:
    """Both kinds of id are written many times, and a slip in one makes a new one."""
    for role in "subtopic", "document":
        for query, rows in queries.items():
            if pair := twins(rows[role]):
                yield (
                    f"In {name}, query {shown(query)} has the {role}s {pair[0]!a} and {pair[1]!a}, "
                    "which count as two. If they are one, spell it one way."
                )
                break


def _by_document(by_subtopic: Mapping[str, Mapping[str, float]]) -> dict[str, float]:
    by_document: dict[str, dict[str, float]] = {}
    for subtopic, judgments in by_subtopic.items():
        for document, grade in judgments.items():
            by_document.setdefault(document, {})[subtopic] = grade
    return {
        id_: SubtopicGrade.of(id_, int(max(grades.values())), [x for x in grades if grades[x] > 0])
        for id_, grades in by_document.items()
    }


def _from_nested(rows: Rows) -> Rows:
    """Nested dicts were read as qrels, with subtopics for documents and documents for grades."""
    judged = []
    for row, documents in enumerate(rows["grade"]):
        try:
            is_graded = isinstance(documents, Mapping)
            judged.append(documents if is_graded else read_judgments(documents))
        except InputError as error:
            form = "The form is {query: {subtopic: [document, …]}}, or {document: grade} inside."
            raise rows.error(row, f"{error} {form}") from None
    spread = rows.take([row for row, grades in enumerate(judged) for _ in grades])
    if not spread:
        raise InputError(f"In {rows.name}, no subtopic has a document.")
    columns = {
        "subtopic": spread["document"],
        "document": [id_ for grades in judged for id_ in grades],
        "grade": [grade for grades in judged for grade in grades.values()],
    }
    spread = replace(spread, columns=spread.columns | columns)
    check_ids(spread, "document")
    return spread
