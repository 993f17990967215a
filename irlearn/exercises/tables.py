"""A problem's data, laid out for working by hand."""

from collections import Counter
from collections.abc import Sequence

from irlearn.display.tables import Table
from irlearn.feedback.cases import QuerySample, Sample
from irlearn.measures.measure import Measure
from irlearn.measures.subtopics import subtopics_of
from irlearn.text import counted

from .task import Prose, joined


def shown_case(case: Sample, measure: Measure) -> Prose:
    rows, note = laid_out(case, measure)
    return joined(_table(rows), note)


def laid_out(case: Sample, measure: Measure) -> tuple[list[list[str]], str]:
    """The rows of a table, and the note that goes under it."""
    if measure.definition.reads_subtopics:
        return _by_subtopic(case)
    queries = [case] if isinstance(case, QuerySample) else list(case.queries.values())
    grades = {grade for query in queries for grade in query.judgments.values()}
    binary = grades <= {0, 1} and measure.is_binary
    key = "R is relevant and N is not." if binary else ""
    if any(None in query.grades() for query in queries):
        key += " A result marked ? has no judgment."
    if isinstance(case, QuerySample):
        rows = [["Rank", *map(str, range(1, len(case.ranking) + 1))]]
        if isinstance(case.ranking, dict):
            rows = [["Document", *map(str, case.ranking)]]
            rows.append(["Score", *map(str, case.ranking.values())])
        rows.append(["Judgment" if binary else "Grade", *_marks(case, binary)])
        return rows, f"{key} {_missed(case, binary)}".strip()
    rows = [["Query", "Results, best first", "Judged, but not retrieved"]] + [
        [name, " ".join(_marks(query, binary)) or "no results", _missed_marks(query, binary)]
        for name, query in case.queries.items()
    ]
    return rows, key if binary else f"The numbers are grades.{key}"


def _by_subtopic(case: Sample) -> tuple[list[list[str]], str]:
    def marks(grades: Sequence[float | None]) -> list[str]:
        return ["?" if g is None else "+".join(sorted(subtopics_of(g))) or "none" for g in grades]

    def missed(query: QuerySample) -> str:
        return ", ".join(marks([grade for grade in query.missed() if grade > 0])) or "none"

    if isinstance(case, QuerySample):
        ranks = ["Rank", *map(str, range(1, len(case.order) + 1))]
        covered = ["Subtopics", *marks([*map(case.judgments.get, case.order)])]
        return [ranks, covered], f"The missed documents, by their subtopics: {missed(case)}."
    rows = [["Query", "Results, best first", "Not retrieved"]] + [
        [name, ", ".join(marks(query.grades())) or "no results", missed(query)]
        for name, query in case.queries.items()
    ]
    return rows, "Each document is given by the subtopics that it covers."


def _mark(grade: float | None, binary: bool) -> str:
    return "?" if grade is None else "NR"[int(grade)] if binary else str(grade)


def _marks(query: QuerySample, binary: bool) -> list[str]:
    return [_mark(grade, binary) for grade in query.grades()]


def _missed_marks(query: QuerySample, binary: bool) -> str:
    return " ".join(_mark(grade, binary) for grade in query.missed()) or "none"


def _missed(query: QuerySample, binary: bool) -> str:
    if not (missed := query.missed()):
        return "Every judged document was retrieved."
    if binary:
        counts, nouns = Counter(missed), {1: "relevant document", 0: "non-relevant document"}
        documents = " and ".join(counted(counts[g], nouns[g]) for g in nouns if counts[g])
    else:
        documents = f"{counted(len(missed), 'document')}, graded {', '.join(map(str, missed))}"
    return f"Judged, but not retrieved: {documents}."


def _table(rows: list[list[str]]) -> Prose:
    head, *body = rows
    markdown = Table(head, body, ruled=True).as_markdown().rstrip()
    return Prose(markdown, Table(head, body, left=range(len(head))).as_text())
