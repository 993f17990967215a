"""BM25, the text score of the toy engine."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from irlearn.errors import InputError, shown
from irlearn.measures.inputs import read_number

Key = TypeVar("Key")

# Lucene's list for English.
STOPWORDS = frozenset({
    "a", "an", "and", "are", "as", "at", "be", "but", "by", "for", "if", "in", "into", "is", "it",
    "no", "not", "of", "on", "or", "such", "that", "the", "their", "then", "there", "these",
    "they", "this", "to", "was", "will", "with",
})  # fmt: skip


class BM25(Generic[Key]):
    """An index of any texts, given as {id: text}, that scores them by Lucene's form of BM25.

    A word counts for more if few texts hold it. `k1` sets how much repeating it adds, and `b` how
    much a long text is marked down. With `stem`, "whites" matches "white".

    >>> index = BM25({"a": "Whisk the egg whites", "b": "White bread", "c": "Tomato soup"})
    >>> list(index.scores("white of an egg"))
    ['a', 'b']
    """

    def __init__(
        self, texts: Mapping[Key, str], *, k1: float = 1.5, b: float = 0.75, stem: bool = True
    ) -> None:
        if not isinstance(texts, Mapping) or not texts:
            raise InputError(f"Found {shown(texts)} in place of the texts. Pass {{id: text}}.")
        self._k1, self._b, self._stem = read_number(k1, "k1"), read_number(b, "b"), stem
        if self._k1 < 0 or not 0 <= self._b <= 1:
            raise InputError(f"k1={k1} must be 0 or more, and b={b} must be from 0 to 1.")
        self._lengths: dict[Key, int] = {}
        self._postings: dict[str, dict[Key, int]] = {}  # {word: {id: times that it occurs}}
        for id_, text in texts.items():
            words = self._words(text)
            self._lengths[id_] = len(words)
            for word, count in Counter(words).items():
                self._postings.setdefault(word, {})[id_] = count
        self._mean_length = sum(self._lengths.values()) / len(texts)

    def scores(self, query: str) -> dict[Key, float]:
        """{id: score} for the texts that share a word with the query, best first."""
        scores: dict[Key, float] = {}
        for word in self._words(query):
            counts = self._postings.get(word, {})
            rarity = math.log(1 + (len(self._lengths) - len(counts) + 0.5) / (len(counts) + 0.5))
            for id_, count in counts.items():
                length = 1 - self._b + self._b * self._lengths[id_] / self._mean_length
                scores[id_] = scores.get(id_, 0) + rarity * (count / (count + self._k1 * length))
        return dict(sorted(scores.items(), key=lambda scored: -scored[1]))

    def _words(self, text: str) -> list[str]:
        if not isinstance(text, str):
            raise InputError(f"Found {shown(text)} in place of a text. Give a string.")
        words = [word for word in re.findall(r"\w\w+", text.lower()) if word not in STOPWORDS]
        return [_stem_of(word) for word in words] if self._stem else words


@lru_cache(maxsize=50_000)
def _stem_of(word: str) -> str:
    import snowballstemmer

    return str(snowballstemmer.stemmer("english").stemWord(word))
