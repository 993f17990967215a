"""What a scene is given: one query's list or many, from an engine or from the reader."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from irlearn.errors import InputError
from irlearn.measures.inputs import Id, read_query
from irlearn.measures.measure import Measure
from irlearn.measures.ranking import JudgedRanking, join

from .engines import MAX_RESULTS, Engine, ToyEngine
from .option_controls import Extent, grade_scale
from .rows import Shelf
from .scene import Settings


@dataclass(frozen=True)
class OneQuery:
    title: str
    subtitle: str
    judgments: Mapping[Id, float]
    search_all: Callable[[Settings], list[Id]]
    rival: list[Id] | None
    documents: Collection[Id]  # all that a reader may fetch or grade
    shelf: Shelf
    extent: Extent

    def search(self, settings: Settings) -> list[Id]:
        """As many results as the list shows."""
        return self.search_all(settings)[: self.extent.length]


@dataclass(frozen=True)
class ManyQueries:
    search: Callable[[Settings], Mapping[str, JudgedRanking]]
    names: Mapping[str, str]  # for those that the reader knows by more than an id
    open: Callable[[Measure, str], OneQuery]
    extent: Extent


def own_list(measure: Measure, judgments: Any, ranking: Any, shelf: Shelf, rival: Any) -> OneQuery:
    grades, order = measure.read(judgments, ranking)
    other = _read_rival(grades, rival, len(order))
    documents = {*grades, *order}
    extent = Extent(
        len(order),
        len(documents.union(other or ())),
        grade_scale(measure, grades.values(), is_toy=False),
    )
    return OneQuery(
        measure.definition.title, "", grades, lambda _: order, other, documents, shelf, extent
    )


def one_query(
    measure: Measure, engine: Engine, query: str, shelf: Shelf, rival: Any = None
) -> OneQuery:
    grades, length = engine.qrels[query], engine.longest(query)
    other = _read_rival(grades, rival, length)
    documents = {*grades, *engine.candidates(query)}
    scale = grade_scale(measure, grades.values(), is_toy=isinstance(engine, ToyEngine))
    title, subtitle = engine.heading(query)
    if query in shelf.queries:
        title, subtitle = f"“{shelf.queries[query]}”", subtitle or title
    return OneQuery(
        title,
        subtitle,
        grades,
        lambda settings: engine.search(query, settings),
        other,
        documents,
        shelf.over(engine.shelf),
        Extent(length, len(documents.union(other or ())), scale),
    )


def many_queries(engine: Engine, shelf: Shelf) -> ManyQueries:
    @lru_cache(maxsize=4)  # a new cutoff, or an edit by hand, reranks nothing
    def search(*weights: tuple[str, float]) -> Mapping[str, JudgedRanking]:
        return {
            query: join(grades, engine.search(query, dict(weights)))
            for query, grades in engine.qrels.items()
        }

    return ManyQueries(
        lambda settings: search(*engine.weights_at(settings).items()),
        shelf.queries,
        lambda measure, query: one_query(measure, engine, query, shelf),
        Extent(
            max(map(engine.longest, engine.qrels)),
            max(len({*grades, *engine.candidates(q)}) for q, grades in engine.qrels.items()),
            sorted({1, *(grade for grades in engine.qrels.values() for grade in grades.values())}),
        ),
    )


def _read_rival(grades: Mapping[Id, float], rival: Any, own_length: int) -> list[Id] | None:
    other = None if rival is None else read_query(grades, rival)[1]
    if (length := max(own_length, len(other or ()))) > MAX_RESULTS:
        raise InputError(
            f"An explorer shows up to {MAX_RESULTS} results, and this list has {length:,}. "
            f"Pass its top, as in ranking[:{MAX_RESULTS}]."
        )
    return other
