"""A ranking joined with its judgments: all that any measure needs to know."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .inputs import Judgments, Ranking, read_query


@dataclass(frozen=True)
class JudgedRanking:
    """One query, reduced to its judged results, so that a deep run costs no more to score."""

    ranks: Sequence[int]  # of the judged results, counted from 1, in order
    grades: Sequence[float]  # of those same results
    length: int  # of the whole list, unjudged results included
    all_grades: Sequence[float]  # of every judged document, retrieved or not, in any order

    def judged(self, k: int | None = None) -> list[tuple[int, float]]:
        """The rank and grade of each judged result in the top k."""
        count = len(self.ranks) if k is None else bisect_right(self.ranks, k)
        return list(zip(self.ranks[:count], self.grades[:count], strict=True))

    def hits(self, k: int | None, rel: float) -> list[int]:
        """The ranks of the relevant results in the top k."""
        if rel not in self._hits:
            pairs = zip(self.ranks, self.grades, strict=True)
            self._hits[rel] = [rank for rank, grade in pairs if grade >= rel]
        hits = self._hits[rel]
        return hits[: None if k is None else bisect_right(hits, k)]

    def relevant_count(self, rel: float) -> int:
        """How many documents are relevant, whether or not they were retrieved."""
        return len(self.all_grades) - bisect_left(self._lowest_first, rel)

    def retrieved_count(self, k: int | None) -> int:
        """How many results the top k holds: fewer than k if the list is short."""
        return self.length if k is None else min(k, self.length)

    def top(self, k: int) -> "JudgedRanking":
        """The same query with only the top k results returned."""
        count = bisect_right(self.ranks, k)
        return JudgedRanking(
            self.ranks[:count], self.grades[:count], self.retrieved_count(k), self.all_grades
        )

    def copy(self) -> "JudgedRanking":
        """The same query, in lists that nothing else holds."""
        return JudgedRanking(
            list(self.ranks), list(self.grades), self.length, list(self.all_grades)
        )

    def document_count(self) -> int:
        """How many different documents are judged or retrieved."""
        return len(self.all_grades) + self.length - len(self.ranks)

    def ideal(self, worth: Callable[[float], float] = float) -> "JudgedRanking":
        """The best ranking that the judgments allow: every document graded above 0, best first."""
        grades = self._lowest_first[bisect_right(self._lowest_first, 0) :]
        worths = {grade: worth(grade) for grade in set(grades)}
        grades.sort(key=worths.__getitem__, reverse=True)
        return JudgedRanking(range(1, len(grades) + 1), grades, len(grades), self.all_grades)

    def without_unjudged(self) -> "JudgedRanking":
        """The list closed up over its unjudged results. A negative grade counts as unjudged."""
        grades = [grade for grade in self.grades if grade >= 0]
        return JudgedRanking(range(1, len(grades) + 1), grades, len(grades), self.all_grades)

    # Several measures ask the same things of one query, so the answers are kept.

    @cached_property
    def _hits(self) -> dict[float, list[int]]:
        return {}

    @cached_property
    def _lowest_first(self) -> list[float]:
        return sorted(self.all_grades)


def join(grades: Mapping[Any, float], order: Sequence[Any]) -> JudgedRanking:
    """Join judgments and a ranking that have already been checked."""
    ranks = [rank for rank, document in enumerate(order, 1) if document in grades]
    found = [grades[order[rank - 1]] for rank in ranks]
    return JudgedRanking(ranks, found, len(order), list(grades.values()))


def judge(
    judgments: Judgments, ranking: Ranking, *, any_order: bool = False, rel: float | None = None
) -> JudgedRanking:
    """Check, order and join. `any_order` admits a set, for measures that ignore order."""
    return join(*read_query(judgments, ranking, any_order=any_order, rel=rel))
