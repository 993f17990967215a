"""What the toy engine knows about a document: three signals, each between 0 and 1."""

from functools import cache, lru_cache
from typing import NamedTuple

from .bm25 import BM25
from .collection import documents

HALF_LIFE_DAYS = 365

# Machines differ in the last bits of a logarithm or a power. Rounding makes them rank alike.
PLACES = 6


class Signals(NamedTuple):
    text: float
    popularity: float
    freshness: float


@lru_cache(maxsize=256)
def signals(query_text: str) -> dict[str, Signals]:
    """Each document's signals for a query. They are cached, so a slider only reweighs them."""
    text_scores = _index().scores(query_text)
    best_text = max(text_scores.values(), default=1)
    most_popular = max(document.popularity for document in documents.values())
    return {
        document.id: Signals(
            text=round(text_scores.get(document.id, 0) / best_text, PLACES),
            popularity=round(document.popularity / most_popular, PLACES),
            freshness=round(0.5 ** (document.age_days / HALF_LIFE_DAYS), PLACES),
        )
        for document in documents.values()
    }


@cache
def _index() -> BM25[str]:
    return BM25({id_: f"{document.title} {document.text}" for id_, document in documents.items()})
