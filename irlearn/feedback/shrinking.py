"""Cutting a case down to the least that still shows a fault."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from irlearn.errors import InputError

from .cases import QuerySample, RunSample, Sample

# Counted in documents looked at, not in seconds, so that every machine finds the same case.
EFFORT = 250_000


def shrink(case: Sample, shows_fault: Callable[[Sample], bool]) -> Sample:
    """Take out queries and documents, and lower grades, for as long as the fault remains."""

    def still_shows(candidate: Sample) -> bool:
        try:
            return shows_fault(candidate)
        except InputError:  # cut down to something that the library refuses
            return False

    effort, shrunk = 0, True
    while shrunk:
        shrunk = False
        for candidate in _smaller(case) if isinstance(case, QuerySample) else _smaller_run(case):
            effort += candidate.size() + 30
            if effort > EFFORT:
                break
            if still_shows(candidate):
                case, shrunk = candidate, True
                break
    return case.renamed() if still_shows(case.renamed()) else case


def _chunks(items: list[Any]) -> Iterator[set[Any]]:
    """All the items, then halves, then quarters, down to single ones."""
    size = len(items)
    while size:
        for start in range(0, len(items), size):
            yield set(items[start : start + size])
        size //= 2


def _smaller(query: QuerySample) -> Iterator[QuerySample]:
    judgments, ranking = query.judgments, query.ranking
    retrieved = dict.fromkeys(ranking)

    def without(gone: set[Any]) -> QuerySample:
        kept = {id_: grade for id_, grade in judgments.items() if id_ not in gone}
        if isinstance(ranking, dict):
            return QuerySample(kept, {id_: ranking[id_] for id_ in ranking if id_ not in gone})
        return QuerySample(kept, [id_ for id_ in ranking if id_ not in gone])

    yield from map(without, _chunks([id_ for id_ in judgments if id_ not in retrieved]))
    if not query.has_subtopics():  # which a plain grade would lose
        for chunk in _chunks([id_ for id_ in retrieved if judgments.get(id_) != 0]):
            yield QuerySample(judgments | {id_: 0 for id_ in retrieved if id_ in chunk}, ranking)
        for grade in 1, 2, 3:
            for chunk in _chunks([id_ for id_ in judgments if judgments[id_] > grade]):
                yield QuerySample(judgments | dict.fromkeys(chunk, grade), ranking)
    yield from map(without, _chunks(list(retrieved)))
    if isinstance(ranking, list) and len(retrieved) < len(ranking):
        for index in range(len(ranking)):
            yield QuerySample(judgments, ranking[:index] + ranking[index + 1 :])


def _smaller_run(case: RunSample) -> Iterator[RunSample]:
    names = list(case.qrels | case.run)
    for gone in _chunks(names):
        yield replace(
            case,
            qrels={name: case.qrels[name] for name in case.qrels if name not in gone},
            run={name: case.run[name] for name in case.run if name not in gone},
        )
    for name in names:
        for query in _smaller(case.query(name)):
            # An empty entry would change which queries count, and so be another fault.
            if (query.judgments or name not in case.qrels) and (
                query.ranking or name not in case.run
            ):
                yield replace(
                    case,
                    qrels=case.qrels | ({name: query.judgments} if name in case.qrels else {}),
                    run=case.run | ({name: query.ranking} if name in case.run else {}),
                )
