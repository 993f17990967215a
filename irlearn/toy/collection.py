"""The toy documents, queries and judgments, read from the TOML files beside this one."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from types import MappingProxyType
from typing import Any

from irlearn.errors import InputError, shown, suggestion
from irlearn.measures.subtopics import SubtopicGrade


@dataclass(frozen=True)
class Document:
    """Something to find. Its popularity (times saved) and its age are invented."""

    id: str
    title: str
    text: str
    popularity: int
    age_days: int


@dataclass(frozen=True)
class Query:
    """The text that someone typed, and the need that made them type it."""

    id: str
    text: str
    need: str


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("irlearn.toy").joinpath(name).read_text(encoding="utf-8"))


_TOPICS = _read("queries.toml")

documents: Mapping[str, Document] = MappingProxyType(
    {doc: Document(doc, **fields) for doc, fields in _read("documents.toml").items()}
)
queries: Mapping[str, Query] = MappingProxyType(
    {query: Query(query, topic["text"], topic["need"]) for query, topic in _TOPICS.items()}
)

_BY_ID_OR_TEXT = {name: query for query in queries.values() for name in (query.id, query.text)}


def find_query(query: str) -> Query:
    """The toy query that has this id or exactly this text."""
    if isinstance(query, str) and query in _BY_ID_OR_TEXT:
        return _BY_ID_OR_TEXT[query]
    raise InputError(
        f"{shown(query)} is not one of the toy queries, so it has no judgments."
        f"{suggestion(query, _BY_ID_OR_TEXT)} Give the id or the text of a query in toy.queries."
    )


def relevant(query: str) -> dict[str, int]:
    """The documents graded 1 to 3 for a query, best first. `query` is its id or exact text.

    >>> relevant("curry too hot")
    {'tame-chilli': 3, 'raita': 2}
    """
    listed = _TOPICS[find_query(query).id]["grades"]
    return {doc: grade for grade in (3, 2, 1) for doc in listed.get(str(grade), [])}


def judgments(query: str) -> dict[str, int]:
    """Every document's model-labelled grade for a query. `query` is its id or exact text.

    0 is not relevant, 1 is marginal, 2 is useful and 3 is just what was needed.

    >>> grades = judgments("tomato-soup")
    >>> grades["gazpacho"], grades["soup-cans"]
    (3, 0)
    """
    return dict.fromkeys(documents, 0) | relevant(query)


def qrels() -> dict[str, dict[str, int]]:
    """The model-labelled judgments of all the queries, as {query id: {document id: grade}}."""
    return {query: judgments(query) for query in queries}


def subtopics() -> dict[str, dict[str, int]]:
    """As `qrels`, for the queries that have model-labelled subtopics, to measure diversity.

    >>> grade = subtopics()["stale-bread"]["treacle-tart"]
    >>> grade, sorted(grade.subtopics)
    (2, ['crumbs', 'sweet'])
    """
    return {
        query: {
            doc: SubtopicGrade.of(doc, grade, [name for name in listed if doc in listed[name]])
            for doc, grade in judgments(query).items()
        }
        for query, listed in _read("subtopics.toml").items()
    }
