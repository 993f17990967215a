"""The data as someone read it, with the counts that they would take. Mistakes work on these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .ranking import join

if TYPE_CHECKING:
    from .measure import Measure


@dataclass(frozen=True)
class Attempt:
    """One query. A mistake may change what it holds, or work a number out from it."""

    measure: "Measure"
    judgments: Mapping[Any, float]
    order: Sequence[Any]
    ranking: Sequence[Any] | Mapping[Any, float]  # as it was given, with its repeats or scores

    def with_options(self, **changes: Any) -> "Attempt":
        """Unchecked, as a mistake may lead to a value that the library would refuse."""
        judged_only = changes.pop("judged_only", self.measure.judged_only)
        options = {**self.options, **changes}
        return replace(
            self, measure=replace(self.measure, options=options, judged_only=judged_only)
        )

    def regraded(self, change: Callable[[float], float]) -> "Attempt":
        return replace(self, judgments={d: change(grade) for d, grade in self.judgments.items()})

    def without_missed(self) -> "Attempt":
        retrieved = {d: self.judgments[d] for d in self.order if d in self.judgments}
        return replace(self, judgments=retrieved)

    def down_to(self, rank: int) -> "Attempt":
        return replace(self, order=self.seen[:rank])

    @property
    def options(self) -> Mapping[str, Any]:
        return self.measure.options

    @cached_property
    def value(self) -> float:
        """What the library's arithmetic makes of this reading."""
        return self.measure.of(join(self.judgments, self.order))

    @cached_property
    def divisor(self) -> float:
        return self.measure.definition.divisor(self)

    @property
    def total(self) -> float:
        """The value before it is divided."""
        return self.value * self.divisor

    @cached_property
    def seen(self) -> list[Any]:
        judged_only = self.measure.judged_only
        return [d for d in self.order if not judged_only or self.judgments.get(d, -1) >= 0]

    @cached_property
    def top(self) -> list[Any]:
        return self.seen[: self.measure.cutoff(join(self.judgments, []))]

    @cached_property
    def grades(self) -> list[float]:
        return [self.judgments.get(document, 0) for document in self.top]

    @cached_property
    def hits(self) -> list[int]:
        """The ranks of the relevant results."""
        threshold = self.measure.threshold
        return [rank for rank, grade in enumerate(self.grades, start=1) if grade >= threshold]

    @cached_property
    def relevant(self) -> int:
        threshold = self.measure.threshold
        return sum(grade >= threshold for grade in self.judgments.values())

    @property
    def found(self) -> int:
        return len(self.hits)

    @property
    def retrieved(self) -> int:
        return len(self.top)

    @property
    def places(self) -> int:
        return self.measure.k or self.retrieved

    @property
    def judged(self) -> int:
        return len(self.judgments)

    @property
    def unjudged(self) -> int:
        return sum(document not in self.judgments for document in self.top)

    @property
    def listed(self) -> int:
        """The length of the whole list, whatever the cutoff."""
        return len(self.order)

    @property
    def listed_relevant(self) -> int:
        return self.without_missed().relevant

    @property
    def top_grade(self) -> float:
        return max(self.judgments.values(), default=0)


@dataclass(frozen=True)
class Attempts:
    """Many queries, on the way to their mean."""

    measure: "Measure"
    by_query: Mapping[str, Attempt]  # those that have judgments, answered or not
    unjudged: Mapping[str, Attempt]  # those that only the run has
    unanswered: str
    score: Callable[[Attempt], float]

    def with_options(self, **changes: Any) -> "Attempts":
        return replace(self, **changes)

    def keeping(self, test: Callable[[Attempt], object]) -> "Attempts":
        return replace(self, by_query={name: a for name, a in self.by_query.items() if test(a)})

    @property
    def options(self) -> Mapping[str, Any]:
        return self.measure.options

    @property
    def silent(self) -> list[str]:
        return [name for name, attempt in self.by_query.items() if not attempt.ranking]

    @cached_property
    def counted(self) -> list[Attempt]:
        return [a for a in self.by_query.values() if a.ranking or self.unanswered == "zero"]

    @property
    def count(self) -> int:
        return len(self.counted)

    @cached_property
    def scores(self) -> list[float]:
        return [self.score(attempt) for attempt in self.counted]

    @property
    def value(self) -> float:
        return self.measure.mean(self.scores)
