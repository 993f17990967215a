"""One query's results, in order."""

import struct
from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import compress, count
from operator import eq

from irlearn.measures.doubts import END, packed

_FEW = 20  # up to so many judgments, looking for each beats splitting the ids apart


@dataclass(frozen=True)
class Results:
    """Best first. One text and one array take a fifth of the memory that a dict would."""

    ids: str  # with END before the first, and after each
    scores: "array[float]"
    tied: "array[int]"  # the ranks whose score equals the next one's

    def __len__(self) -> int:
        return len(self.scores)

    def documents(self) -> list[str]:
        return self.ids.split(END)[1:-1]

    def judged(self, grades: Mapping[str, float]) -> tuple[list[int], list[float]]:
        """The ranks and the grades of the results that have one."""
        if len(grades) <= _FEW:
            places = sorted((self.ids.find(END + id_ + END), grades[id_]) for id_ in grades)
            ranks = [self.ids.count(END, 0, at + 1) for at, _ in places if at >= 0]
            return ranks, [grade for at, grade in places if at >= 0]
        # A fresh copy is in the processor's cache, which more than pays for making it.
        found = list(map(dict(grades).get, self.documents()))
        ranks = [rank for rank, grade in enumerate(found, 1) if grade is not None]
        return ranks, [grade for grade in found if grade is not None]


NO_RESULTS = Results(END, array("d"), array("i"))


def in_order(documents: list[str], scores: list[float]) -> Results:
    """Highest score first, and equal scores by id, descending."""
    documents = list(documents)
    if scores != sorted(scores, reverse=True):
        order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
        scores, documents = [scores[at] for at in order], [documents[at] for at in order]
    return with_ties_in_order(documents, scores)


def with_ties_in_order(documents: list[str], scores: list[float]) -> Results:
    """For results that are sorted by score already. It sorts the ties in place."""
    tied = array("i", compress(count(1), map(eq, scores, scores[1:])))
    for tie in ties_of(tied):
        places = slice(tie.start - 1, tie.stop - 1)
        documents[places] = sorted(documents[places], reverse=True)
    return Results(packed(documents), as_array(scores), tied)


def as_array(scores: list[float]) -> "array[float]":
    # array() takes twice as long as struct to convert a list.
    return array("d", struct.pack(f"{len(scores)}d", *scores))


def ties_of(tied: Iterable[int]) -> Iterator[range]:
    """The ranks of each stretch of equal scores, from the ranks that tie with the next.

    >>> list(ties_of([2, 3, 7]))
    [range(2, 5), range(7, 9)]
    """
    start = stop = 0
    for rank in tied:
        if rank >= stop:
            if stop:
                yield range(start, stop)
            start = rank
        stop = rank + 2
    if stop:
        yield range(start, stop)
