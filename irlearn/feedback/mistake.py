"""What a known mistake is: the number that it leads to, and what to say about it."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from irlearn.measures.measure import Measure
from irlearn.measures.ranking import join


@dataclass(frozen=True)
class Attempt:
    """One query. A mistake may change what it holds, or work a number out from it."""

    measure: Measure
    judgments: Mapping[Any, float]
    order: Sequence[Any]
    ranking: Sequence[Any] | Mapping[Any, float]  # as it was given, with its repeats or scores
    topic: "Topic"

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
        return self.topic.divisor(self)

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

    measure: Measure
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


Work = TypeVar("Work")  # an Attempt, or Attempts

DEFAULT_CONVENTION = "trec_eval, and irlearn's default"


@dataclass(frozen=True, eq=False)
class Known(Generic[Work]):
    """It reads the data or the options in its own way, or it `gives` a number of its own."""

    name: str
    title: str
    # A template over the attempt and the options, where "{found:result}" reads "3 results", or a
    # function. It speaks of the case's own numbers, but never gives the right value.
    says: str | Callable[[Work], str]
    gives: Callable[[Work], float] | None = None  # in place of the measure's arithmetic
    _: KW_ONLY
    reads: Callable[[Work], Work] = lambda attempt: attempt
    options: Mapping[str, Any] = field(default_factory=dict)  # of ours, that do the same
    factor: float = 1  # by which the result is multiplied at the very end
    whose: str = ""  # who follows this convention; empty for an error
    remedy: Callable[[Work], str] | None = None  # how to reproduce it, if `options` cannot say
    when: Callable[[Mapping[str, Any]], object] = lambda options: True
    plausible: Callable[[Attempt], object] = lambda attempt: True  # its words suit this query
    in_code: bool = False  # nobody makes it by hand
    in_a_loop: type[ast.stmt] | None = None  # a statement that code with this mistake must have
    about: str = ""  # two mistakes about one thing are not made together

    def goes_with(self, other: "Known[Any]") -> bool:
        """Whether one person could make both: a sum is worked out in only one way."""
        if self.about and self.about == other.about:
            return False
        return not (type(self) is type(other) and self.gives and other.gives)


@dataclass(frozen=True, eq=False)
class Mistake(Known[Attempt]):
    """A mistake in scoring one query."""


@dataclass(frozen=True, eq=False)
class MeanMistake(Known[Attempts]):
    """A mistake in going from each query's score to one number."""


def has_cutoff(options: Mapping[str, Any]) -> bool:
    return options.get("k") is not None


@dataclass(frozen=True, kw_only=True)
class Topic:
    """How one measure is taught. The defaults serve for a user's own."""

    mistakes: Sequence[Known[Any]] = ()  # likeliest first
    divisor: Callable[[Attempt], float] = lambda attempt: 1  # for mistakes that use another

    hints: Sequence[str] = ("`ir.formula` shows the formula.", "Fill it in, one rank at a time.")
    variant_hints: Sequence[str] = ()  # when an option asks for another quantity
    mean_hint: str = (
        "Do that for each query, and take the mean. An unanswered query scores 0, and counts."
    )
    # How a question states the value of each of the measure's own options.
    in_words: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)

    # Changing any of these would change the practice problems, and so keys already printed.
    exposes: str = ""  # the names of the mistakes that must give a visibly different number
    draws: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # for required options
    grades: Sequence[int] = (1, 2, 3)  # for a measure that has no threshold of relevance
    unjudged: bool = False
    all_or_nothing: bool = False  # the score is always 0 or 1
