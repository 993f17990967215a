"""Fusion: one ranking from several. Each run gives a document points, and the points are added."""

import math
from collections.abc import Mapping, Sequence
from itertools import compress, groupby
from typing import Any, Literal, TypeAlias

from irlearn.errors import InputError, shown, suggestion, warn
from irlearn.files.by_query import natural
from irlearn.files.results import Results, in_order
from irlearn.files.run import Run, Runs, read_runs
from irlearn.measures.doubts import AS_TEXT
from irlearn.measures.inputs import read_number
from irlearn.measures.queries import listed

Method: TypeAlias = Literal["rrf", "minmax"]
METHODS = {"rrf": "reciprocal rank fusion", "minmax": "the min-max weighted sum"}


class TunedWeights(dict[Any, float]):
    """{name: weight}, with the method that they were chosen for. They suit no other."""

    def __init__(self, weights: Mapping[Any, float], method: Method, k: float) -> None:
        super().__init__(weights)
        self.method, self.k = method, k


def fuse(
    runs: Runs,
    method: Method | None = None,
    k: float | None = None,
    weights: Sequence[float] | Mapping[str, float] | None = None,
) -> Run:
    """Combine runs into one. Each gives a document points, which are weighted and added up.

    With `method="rrf"`, reciprocal rank fusion, the points are 1 / (k + rank). With "minmax" they
    are the run's scores, scaled from 0 to 1 for each query. Equal scores get equal points, and a
    run gives nothing to a document that it lacks.

    `runs` is a list or {name: run}, and `weights` a list in that order or {name: weight}. Each
    weight is 1 unless given, and a run of weight 0 takes no part. Unless given, `method` is "rrf"
    and `k` is 60; with the weights that `tune` found, both are what `tune` used.

    >>> words, meaning = {"q": {"a": 12, "b": 10, "c": 4}}, {"q": {"b": 0.9, "d": 0.7}}
    >>> list(fuse([words, meaning])["q"])
    ['b', 'a', 'd', 'c']
    >>> fuse([words, meaning], "minmax", weights=[2, 1])["q"]
    {'b': 2.5, 'a': 2.0, 'd': 0.0, 'c': 0.0}
    """
    tuned = weights if isinstance(weights, TunedWeights) else TunedWeights({}, "rrf", 60)
    fusion = Fusion(runs, tuned.method if method is None else method, tuned.k if k is None else k)
    chosen = fusion.read_weights(weights)
    if tuned and (fusion.method != tuned.method or (tuned.method == "rrf" and fusion.k != tuned.k)):
        warn(
            f"These weights were tuned for method={tuned.method!r} and k={tuned.k:g}, and may "
            "not suit another. Leave out method= and k=, or tune again with yours."
        )
    fusion.warn_of_gaps(fusion.queries)
    return fusion.run(dict.fromkeys(fusion.queries, chosen))


def reciprocal_ranks(scores: Mapping[str, float], k: float) -> dict[str, float]:
    """Points for a place near the top. Results that tie share the points of their places."""
    points: dict[str, float] = {}
    for _, group in groupby(scores, key=scores.__getitem__):  # they come best first
        tied = list(group)
        ranks = range(len(points) + 1, len(points) + len(tied) + 1)
        points |= dict.fromkeys(tied, math.fsum(1 / (k + rank) for rank in ranks) / len(tied))
    return points


def min_max(scores: Mapping[str, float]) -> dict[str, float]:
    """Points from 0, for the lowest score, to 1, for the highest. If all are equal, all get 1."""
    lowest, highest = min(scores.values()), max(scores.values())
    if lowest == highest:
        return dict.fromkeys(scores, 1.0)
    return {document: (score - lowest) / (highest - lowest) for document, score in scores.items()}


class Tally:
    """The points that each run gives one query's documents, ready to be added at any weights."""

    def __init__(self, points: Sequence[Mapping[str, float]]) -> None:
        self._points = points
        self.documents = sorted(set().union(*points), reverse=True)  # the order of ties
        self._columns = [[each.get(id_, 0.0) for id_ in self.documents] for each in points]

    def totals(self, weights: Sequence[float]) -> dict[str, float]:
        weighted = [
            [weight * points for points in column]
            for weight, column in zip(weights, self._columns, strict=True)
        ]
        # An exact sum, so that the order of the runs cannot break a tie.
        totals = zip(self.documents, map(math.fsum, zip(*weighted, strict=True)), strict=True)
        if all(weights):
            return dict(totals)
        found = set().union(*compress(self._points, weights))
        return {document: total for document, total in totals if document in found}

    def ranking(self, weights: Sequence[float]) -> list[str]:
        totals = self.totals(weights)
        return sorted(totals, key=totals.__getitem__, reverse=True)


class Fusion:
    """Runs that have been read and checked, and the method that is to combine them."""

    def __init__(self, runs: Runs, method: Method, k: float = 60) -> None:
        self.runs = read_runs(runs)  # first, since fuse(one, other) puts a run in place of method
        if not isinstance(method, str) or method not in METHODS:
            raise InputError(
                f"method={shown(method)} must be 'rrf' or 'minmax'.{suggestion(method, METHODS)}"
            )
        self.method, self.k = method, not_negative(k, "k")
        self.queries = sorted(set().union(*self.runs.values()), key=natural)
        self._check_that_ids_match()

    def tally(self, query: str) -> Tally:
        return Tally([self._points(name, query) for name in self.runs])

    def run(self, weights_by_query: Mapping[str, Sequence[float]]) -> Run:
        rankings: dict[str, Results] = {}
        for query, weights in weights_by_query.items():
            if totals := self.tally(query).totals(weights):
                rankings[query] = in_order(list(totals), list(totals.values()))
        return Run(rankings, notes=[])

    def read_weights(self, weights: Any) -> list[float]:
        """A weight for each run, in the order of the runs."""
        if weights is None:
            return [1] * len(self.runs)
        given = weights
        if hasattr(weights, "keys"):
            if set(weights.keys()) == set(self.runs):
                given = [weights[name] for name in self.runs]
        elif hasattr(weights, "tolist"):
            given = weights.tolist()
        if not isinstance(given, list | tuple) or len(given) != len(self.runs):
            raise InputError(
                f"weights={shown(weights)} does not fit the runs, {shown(list(self.runs))}. Give "
                "each one a weight, in a list or as {name: weight}."
            )
        numbers = [
            not_negative(weight, f"The weight of run {shown(name)}")
            for name, weight in zip(self.runs, given, strict=True)
        ]
        if not any(numbers):
            raise InputError("Every weight is 0, so nothing would be found. Raise at least one.")
        return numbers

    def warn_of_gaps(self, queries: Sequence[str]) -> None:
        for name, run in self.runs.items():
            if missing := [query for query in queries if query not in run]:
                warn(f"Run {shown(name)} has no results for {listed(missing)}, so adds nothing.")

    def _points(self, name: Any, query: str) -> dict[str, float]:
        scores = self.runs[name].get(query)
        if not scores:
            return {}
        if len(scores) > 1 and not any(scores.values()):  # as BM25 gives when no word matches
            return dict.fromkeys(scores, 0.0)
        if self.method == "rrf":
            return reciprocal_ranks(scores, self.k)
        if not math.isfinite(max(scores.values()) - min(scores.values())):
            raise InputError(
                f"Run {shown(name)} has an infinite score for query {shown(query)}, which cannot "
                "be scaled from 0 to 1. Leave that result out, or fuse with method='rrf'."
            )
        return min_max(scores)

    def _check_that_ids_match(self) -> None:
        for name, run in self.runs.items():
            others = [other for key, other in self.runs.items() if key != name]
            shared = [(query, other) for other in others for query in run if query in other]
            if others and not shared:
                raise InputError(
                    f"Run {shown(name)} shares no query with the others. It has ids like "
                    f"{shown(next(iter(run)))}, and they have ids like "
                    f"{shown(next(iter(others[0])))}. {AS_TEXT}"
                )
            if others and all(run[q].keys().isdisjoint(other[q]) for q, other in shared):
                query, other = shared[0]
                warn(
                    f"Run {shown(name)} shares no result with the others. For query "
                    f"{shown(query)} it has ids like {shown(next(iter(run[query])))}, and they "
                    f"have ids like {shown(next(iter(other[query])))}. {AS_TEXT}"
                )
                return


def not_negative(value: object, what: str) -> float:
    number = read_number(value, what)
    if not 0 <= number <= 1e100:
        raise InputError(f"{what} is {shown(value)}, but must be from 0 to 1e100.")
    return number
