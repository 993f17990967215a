"""What ranks an explorer's queries: the toy engine, the reader's runs fused, or one fixed run."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from irlearn import toy
from irlearn.errors import InputError, shown, suggestion, warn
from irlearn.files.joining import join_all, mismatch_notes
from irlearn.files.qrels import read_qrels
from irlearn.fusion import Fusion, not_negative
from irlearn.measures.inputs import Id, read_id, read_judgments, read_query_quietly
from irlearn.measures.queries import judge_queries, select_queries
from irlearn.toy.collection import find_query
from irlearn.toy.engine import DEFAULT_WEIGHTS

from .rows import Shelf
from .scene import Settings

MAX_RESULTS = 200
MAX_QUERIES = 250


class Engine(ABC):
    """It ranks some judged queries, at weights that an explorer's settings may override."""

    qrels: Mapping[str, Mapping[Id, float]]
    weights: Mapping[str, float] = {}
    labels: Mapping[str, str] = {}  # of weights that are not labelled with their names
    depth: int = MAX_RESULTS  # the most results that a list shows
    shelf = Shelf()

    @abstractmethod
    def search(self, query: str, settings: Settings) -> list[Id]:
        """Every result, best first."""

    def candidates(self, query: str) -> Collection[Id]:
        """The documents that it may return, at one setting or another."""
        return self.search(query, {})

    def longest(self, query: str) -> int:
        """The most results that this query's list can show."""
        return min(len(self.candidates(query)), self.depth)

    def heading(self, query: str) -> tuple[str, str]:
        return f"Query {query}", ""

    def weights_at(self, settings: Settings) -> dict[str, float]:
        return {name: settings.get(name, start) for name, start in self.weights.items()}


class ToyEngine(Engine):
    labels = {"text": "Text match", "popularity": "Popularity", "freshness": "Freshness"}  # noqa: RUF012

    def __init__(
        self, queries: Iterable[str], judgments: Any, weights: Any, depth: int, *, subtopics: bool
    ) -> None:
        self.depth, self.weights = depth, _starting_weights(DEFAULT_WEIGHTS, weights)
        topics = [find_query(query).id for query in queries]
        _check_count(len(topics))
        own = None if judgments is None else _of_the_toy(judgments)
        usual = toy.qrels() | (toy.subtopics() if subtopics else {})
        self.qrels = {id_: read_judgments(usual[id_]) if own is None else own for id_ in topics}
        self.shelf = Shelf(
            {id_: document.title for id_, document in toy.documents.items()},
            {id_: document.text for id_, document in toy.documents.items()},
        )
        self.search(topics[0], {})  # which checks the depth

    def search(self, query: str, settings: Settings) -> list[Id]:
        return [*toy.search(query, depth=self.depth, **self.weights_at(settings))]

    def candidates(self, query: str) -> Collection[Id]:
        return toy.documents

    def heading(self, query: str) -> tuple[str, str]:
        return f"“{toy.queries[query].text}”", toy.queries[query].need


class FusedRuns(Engine):
    """It ranks as `fuse(runs, "minmax", weights=...)` does."""

    def __init__(
        self, qrels: Any, runs: Any, queries: Sequence[Any] | None, weights: Any, depth: int
    ) -> None:
        if not isinstance(runs, Mapping) or not all(isinstance(name, str) for name in runs):
            raise InputError(
                "signals= must give each run a name for its slider, as in "
                "{'bm25': 'bm25.run', 'mine': my_run}."
            )
        if type(depth) is not int or not 1 <= depth <= MAX_RESULTS:
            raise InputError(
                f"depth={shown(depth)} must be a whole number from 1 to {MAX_RESULTS}."
            )
        judgments = read_qrels(qrels)
        chosen = list(judgments) if queries is None else [_find(q, judgments) for q in queries]
        _check_count(len(chosen))
        fusion = Fusion(runs, "minmax")
        self.depth, self.weights = depth, _starting_weights(dict.fromkeys(runs, 0.5), weights)
        _, unpaired = select_queries(judgments, fusion.queries, "zero")
        fusion.warn_of_gaps([q for q in chosen if queries is not None or q in fusion.queries])
        notes = unpaired if queries is None else []
        if run := fusion.run(dict.fromkeys(chosen, [1] * len(runs))):
            notes += mismatch_notes(judgments, run, *join_all(judgments, run, chosen))
        for note in notes:
            warn(note)
        self.qrels = {query: read_judgments(judgments[query]) for query in chosen}
        self._tallies = {query: fusion.tally(query) for query in chosen}

    def search(self, query: str, settings: Settings) -> list[Id]:
        return [*self._tallies[query].ranking(list(self.weights_at(settings).values()))]

    def candidates(self, query: str) -> Collection[Id]:
        return self._tallies[query].documents


class FixedRun(Engine):
    def __init__(self, qrels: Any, run: Any) -> None:
        _check_count(len(qrels))
        counted = judge_queries(qrels, run)
        judgments, rankings = (
            {str(read_id(query, "call")): each for query, each in many.items()}
            for many in (qrels, run)
        )
        read = {q: read_query_quietly(judgments[q], rankings.get(q, ())) for q in counted}
        self.qrels = {query: grades for query, (grades, _, _) in read.items()}
        self._rankings = {query: order for query, (_, order, _) in read.items()}

    def search(self, query: str, settings: Settings) -> list[Id]:
        return self._rankings[query]


def _starting_weights(usual: Mapping[str, float], given: Any) -> dict[str, float]:
    if not isinstance(given, Mapping | None):
        raise InputError(f"weights={shown(given)} must be a dict of {{signal: weight}}.")
    weights = dict(usual)
    for name, weight in (given or {}).items():
        if name not in usual:
            raise InputError(
                f"The engine has no signal {shown(name)}.{suggestion(name, usual)} "
                f"Its signals are {', '.join(usual)}."
            )
        weights[name] = not_negative(weight, f"The weight {name}")
    return weights


def _of_the_toy(judgments: Any) -> Mapping[Id, float]:
    """Judgments that came without a ranking, and so must be about the toy engine's documents."""
    grades = read_judgments(judgments)
    if grades and toy.documents.keys().isdisjoint(grades):
        raise InputError(
            f"These judgments are of your own documents, such as {shown(next(iter(grades)))}, so "
            "they need your ranking too: explore(measure, judgments, ranking)."
        )
    return grades


def _find(query: Any, judged: Collection[str]) -> str:
    id_ = str(read_id(query, "call")).strip()
    if id_ not in judged:
        raise InputError(
            f"The qrels have no query {shown(id_)}.{suggestion(id_, judged)} "
            f"Give an id, such as {shown(next(iter(judged)))}."
        )
    return id_


def _check_count(queries: int) -> None:
    if not 1 <= queries <= MAX_QUERIES:
        raise InputError(
            f"An explorer shows from 1 to {MAX_QUERIES} queries, not {queries:,}. "
            "Pass some of them, or use irlearn.evaluate for them all."
        )
