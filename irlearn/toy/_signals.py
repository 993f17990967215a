"""What the toy engine knows about a document: three signals, each between 0 and 1."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from ._collection import documents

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
    text_scores = _bm25_scores(query_text)
    best_text = max(text_scores) or 1.0
    most_popular = max(document.popularity for document in documents.values())
    return {
        document.id: Signals(
            text=round(text_score / best_text, PLACES),
            popularity=round(document.popularity / most_popular, PLACES),
            freshness=round(0.5 ** (document.age_days / HALF_LIFE_DAYS), PLACES),
        )
        for document, text_score in zip(documents.values(), text_scores, strict=True)
    }


def _bm25_scores(query_text: str) -> list[float]:
    [words] = _stemmed_words([query_text])
    if not words:
        return [0.0] * len(documents)
    return [float(score) for score in _index().get_scores(words)]


@cache
def _index() -> Any:
    import bm25s  # Slow to load, and only a search needs it.

    index = bm25s.BM25(method="lucene", k1=1.5, b=0.75, dtype="float64")
    texts = [f"{document.title} {document.text}" for document in documents.values()]
    index.index(_stemmed_words(texts), show_progress=False)
    return index


def _stemmed_words(texts: list[str]) -> list[list[str]]:
    import bm25s
    import Stemmer

    words: list[list[str]] = bm25s.tokenize(
        texts,
        stopwords="en",
        stemmer=Stemmer.Stemmer("english"),
        return_ids=False,
        show_progress=False,
    )
    return words
