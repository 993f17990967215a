"""A mistake or rival convention: the number that it leads to, and what to say about it."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

from .attempt import Attempt, Attempts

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
    plausible: Callable[[Attempt], object] = lambda attempt: True  # as the cause of one number
    in_code: bool = False  # nobody makes it by hand

    def goes_with(self, other: "Known[Any]") -> bool:
        """Whether one person could make both: a sum is worked out in only one way."""
        return not (type(self) is type(other) and self.gives and other.gives)


@dataclass(frozen=True, eq=False)
class Mistake(Known[Attempt]):
    """A mistake in scoring one query."""


@dataclass(frozen=True, eq=False)
class MeanMistake(Known[Attempts]):
    """A mistake in going from each query's score to one number."""


def has_cutoff(options: Mapping[str, Any]) -> bool:
    return options.get("k") is not None
