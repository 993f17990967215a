"""Qrels: the judgments for many queries."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from irlearn.errors import InputError, shown, warn
from irlearn.measures.inputs import read_number
from irlearn.measures.subtopics import SubtopicGrade

from .by_query import ByQuery
from .columns import Columns
from .files import as_path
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


def load_qrels(
    source: Source, *, columns: Columns | None = None, grades: Mapping[Any, float] | None = None
) -> Qrels:
    """As `read_qrels`, leaving it to the caller to pass on the notes."""
    if isinstance(source, Qrels) and columns is None and grades is None:
        return source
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
    remedy = "Keep one, or combine the assessors' grades. For subtopics, use read_subtopics."
    judgments = {query: one_grade_each(part, remedy) for query, part in rows.by_query()}
    if grades is None and _has_cranfields_scale(judgments, rows.name):
        rows.notes.append(
            f"The grades in {rows.name} look like Cranfield's, where 1 is the best and 4 the "
            "least, but higher grades count as better. If so, turn them round: "
            "irlearn.read_qrels(…, grades={1: 4, 2: 3, 3: 2, 4: 1, -1: 0})."
        )
    return Qrels(judgments, rows.notes, rows.only_ids)


def _grades(rows: Rows) -> list[float]:
    """The grades as numbers. Those that were taken from `read_subtopics` keep their subtopics."""
    given, read = rows["grade"], numbers(rows, "grade")
    return [
        old if type(old) is SubtopicGrade else new for old, new in zip(given, read, strict=True)
    ]


def one_grade_each(rows: Rows, remedy: str) -> dict[str, float]:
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
