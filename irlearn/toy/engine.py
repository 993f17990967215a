"""The toy engine: it ranks documents by a weighted sum of their signals."""

import math
from contextlib import suppress
from numbers import Integral, Real

from irlearn.errors import InputError, shown

from .collection import queries
from .signals import Signals, signals

DEFAULT_WEIGHTS: dict[str, float] = {"text": 0.6, "popularity": 0.2, "freshness": 0.2}


def search(
    query: str,
    *,
    text: float = DEFAULT_WEIGHTS["text"],
    popularity: float = DEFAULT_WEIGHTS["popularity"],
    freshness: float = DEFAULT_WEIGHTS["freshness"],
    depth: int = 10,
) -> list[str]:
    """The ids of the top `depth` documents for a query's id or any free text, best first.

    A document's score is a weighted sum of its BM25 text score, its popularity and its freshness,
    each scaled to lie between 0 and 1. Documents that share a word with the query come first,
    and the others fill any places that are left. Ties go by id, descending.

    >>> search("gazpacho", depth=1)
    ['gazpacho']
    >>> search("best air fryer to buy", text=1, popularity=0, freshness=0, depth=1)
    ['air-fryer-old']
    """
    if not isinstance(query, str):
        raise InputError(
            f"The query is {shown(query)}. Give text, such as 'tomato soup', or a query's id."
        )
    if isinstance(depth, bool) or not isinstance(depth, Integral) or depth < 1:
        raise InputError(f"depth is {shown(depth)}. Give a whole number of results, 1 or more.")
    text = _weight("text", text)
    popularity = _weight("popularity", popularity)
    freshness = _weight("freshness", freshness)

    def ranked(candidates: dict[str, Signals]) -> list[str]:
        scored = [
            (text * of.text + popularity * of.popularity + freshness * of.freshness, doc)
            for doc, of in candidates.items()
        ]
        return [doc for _score, doc in sorted(scored, reverse=True)]

    everything = signals(queries[query].text if query in queries else query)
    ranking = ranked({doc: of for doc, of in everything.items() if of.text > 0})
    if len(ranking) < depth:
        ranking += ranked({doc: of for doc, of in everything.items() if of.text == 0})
    return ranking[:depth]


def run(
    *,
    text: float = DEFAULT_WEIGHTS["text"],
    popularity: float = DEFAULT_WEIGHTS["popularity"],
    freshness: float = DEFAULT_WEIGHTS["freshness"],
    depth: int = 10,
) -> dict[str, list[str]]:
    """What `search` returns for each of the toy queries, as {query id: ranking}."""
    return {
        query: search(query, text=text, popularity=popularity, freshness=freshness, depth=depth)
        for query in queries
    }


def _weight(name: str, value: object) -> float:
    with suppress(OverflowError):  # A whole number can be too large for a float.
        if isinstance(value, Real) and 0 <= float(value) < math.inf:
            return float(value)
    raise InputError(f"The weight {name} is {shown(value)}. Give a finite number, 0 or more.")
