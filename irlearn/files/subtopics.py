"""Judgments of each document against each subtopic of a query."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from irlearn.errors import InputError, shown, warn
from irlearn.measures.doubts import twins
from irlearn.measures.inputs import read_judgments
from irlearn.measures.subtopics import SubtopicGrade

from .columns import Chooser, Columns, Positions
from .ids import check_ids
from .numbers import numbers
from .qrels import Qrels, one_grade_each
from .rows import Rows
from .sources import Source, read_rows

_NDEVAL = {"query": 0, "subtopic": 1, "document": 2, "grade": 3}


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
    rows = read_rows(source, "qrels", columns, choosing=_SubtopicChooser)
    if "subtopic" not in rows:
        rows = _from_nested(rows)
    check_ids(rows, "subtopic")
    rows.columns["grade"] = numbers(rows, "grade") if "grade" in rows else [1] * len(rows)
    for row, grade in enumerate(rows["grade"]):
        if grade % 1:
            raise rows.error(row, f"the grade is {grade}, but a subtopic's must be a whole number.")
    queries = dict(rows.by_query())
    judgments = {query: _one_query(part) for query, part in queries.items()}
    rows.notes += _spelling_notes(queries, rows.name)
    if len(set(rows["subtopic"])) == 1:
        rows.notes.append(
            f"In {rows.name}, the subtopic is always {shown(rows['subtopic'][0])}, as in ordinary "
            "qrels, so there is no diversity to measure."
        )
    for note in rows.notes:
        warn(note)
    return Qrels(judgments, rows.notes, rows.only_ids)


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


def _one_query(rows: Rows) -> dict[str, float]:
    places: dict[str, list[int]] = {}
    for row, subtopic in enumerate(rows["subtopic"]):
        places.setdefault(subtopic, []).append(row)
    by_document: dict[str, dict[str, float]] = {}
    for subtopic, own in places.items():
        for document, grade in one_grade_each(rows.take(own), "Keep one of the two.").items():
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


class _SubtopicChooser(Chooser):
    """Qrels with one more column, which in a TREC file is the second."""

    reader = "read_subtopics"
    more_ids = ("subtopic",)

    def for_width(self, width: int) -> Positions | None:
        if self.given:
            return super().for_width(width)
        return _NDEVAL if width == len(_NDEVAL) else None

    def without_header(self, sample: Sequence[Sequence[str]], place: str) -> Positions:
        if self.given:
            return super().without_header(sample, place)
        if len(sample[0]) != len(_NDEVAL):
            raise self._error(
                f"{place} is {shown(list(sample[0]))}, but without a header there must be 4 "
                "fields (query subtopic document grade)."
            )
        return _NDEVAL
