"""Pooling: judging only what some system ranked near the top."""

from irlearn.errors import InputError, shown
from irlearn.files.qrels import read_qrels
from irlearn.files.run import Runs, read_runs
from irlearn.files.sources import Source
from irlearn.measures.inputs import scalar
from irlearn.measures.queries import select_queries


def pool(runs: Runs, depth: int) -> dict[str, set[str]]:
    """For each query, the documents that any run put in its top `depth`.

    `runs` is a list of runs, or {name: run}, each in any form that `read_run` takes.

    >>> sorted(pool([{"q": ["a", "b", "c"]}, {"q": ["b", "d", "e"]}], depth=2)["q"])
    ['a', 'b', 'd']
    """
    depth = scalar(depth)
    if type(depth) is not int or depth < 1:
        raise InputError(f"depth={shown(depth)} must be a whole number of results, 1 or more.")
    pooled: dict[str, set[str]] = {}
    for run in read_runs(runs).values():
        for query, ranking in run.items():
            pooled.setdefault(query, set()).update(list(ranking)[:depth])
    return pooled


def pooled_qrels(qrels: Source, runs: Runs, depth: int) -> dict[str, dict[str, float]]:
    """The judgments that assessors would have made, had they seen only `pool(runs, depth)`.

    A pooled document that `qrels` does not grade stays unjudged.

    >>> pooled_qrels({"q": {"a": 0, "b": 2, "z": 3}}, [{"q": ["a", "b", "z"]}], depth=2)
    {'q': {'a': 0, 'b': 2}}
    """
    judgments, pooled = read_qrels(qrels), pool(runs, depth)
    select_queries(judgments, pooled, "zero")  # refuses query ids that never match
    return {
        query: {id_: grade for id_, grade in grades.items() if id_ in pooled.get(query, ())}
        for query, grades in judgments.items()
    }
