"""A formula with the meaning of each of its symbols, and the symbols that measures share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ulp
from typing import Any, NamedTuple

from sympy import Function, Sum, Symbol

from irlearn.measures.ranking import JudgedRanking


@dataclass(frozen=True, eq=False)
class Case:
    """The ranking and the options from which a formula's symbols take their numbers."""

    query: JudgedRanking
    options: Mapping[str, Any]

    @property
    def threshold(self) -> float:
        """With no threshold of relevance, any grade above 0 counts."""
        return float(self.options.get("rel", ulp(0)))

    @cached_property
    def grade_at(self) -> dict[int, float]:
        return dict(self.query.judged())


@dataclass(frozen=True)
class Meaning:
    """What a symbol stands for: in words, and as a number."""

    words: str
    value: Callable[..., Any] | None = None  # (case, *arguments)
    indices: Callable[[Case], Iterable[int]] | None = None  # for a symbol that a sum runs over


class Part(NamedTuple):
    """A piece of a formula that the working settles on a line of its own."""

    symbol: Any
    expression: Any
    words: str


@dataclass(frozen=True)
class Formula:
    expression: Any
    parts: Sequence[Part] = ()
    meanings: Mapping[Any, Meaning] = field(default_factory=dict)  # beyond the common ones
    # The only ranks at which a term can be other than 0.
    ranks: Callable[[Case], Iterable[int]] = lambda case: case.query.ranks
    has_contributions: bool = True  # the value is in proportion to a sum over the results
    is_own: bool = False  # a user wrote it, so it may not agree with the arithmetic

    def meaning(self, symbol: Any) -> Meaning:
        return self._by_name[symbol.name, symbol.is_Symbol]

    @cached_property
    def _by_name(self) -> dict[tuple[str, bool], Meaning]:
        """Keyed by name, since sympy is slow to hash a function. A symbol may share its name."""
        meanings = {**COMMON, **self.meanings}
        return {(symbol.name, symbol.is_Symbol): each for symbol, each in meanings.items()}


class Word(Symbol):  # type: ignore[misc]
    """A word written in place of its customary initial, where that letter has another meaning.

    To `subs` and `doit` it is still the letter, so that it meets a textbook's algebra.
    """

    def doit(self, **hints: Any) -> Any:
        return Symbol(self.name[0])

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return new if old in (self.doit(), Symbol(self.name)) else None


i, k, n, R, q, Q, found = map(Symbol, ("i", "k", "n", "R", "q", "Q", "found"))
rel, hits, grade, is_judged = map(Function, ("rel", "hits", "grade", "judged"))


def option(name: str, words: str) -> Meaning:
    """The meaning of a symbol that stands for one of the measure's options."""
    return Meaning(words, lambda case: case.options[name])


def last_rank(cutoff: int | None) -> Any:
    """The symbol for where a sum stops."""
    return n if cutoff is None else k


def found_part(cutoff: int | None) -> Part:
    return Part(found, Sum(rel(i), (i, 1, last_rank(cutoff))), "the number of relevant results")


COMMON: dict[Any, Meaning] = {
    i: Meaning("a rank, counted from 1"),
    k: option("k", "the cutoff"),
    n: Meaning("the length of the list", lambda case: case.query.length),
    R: Meaning(
        "the number of relevant documents, retrieved or not",
        lambda case: case.query.relevant_count(case.threshold),
    ),
    rel: Meaning(
        "1 if the result at that rank is relevant, otherwise 0",
        lambda case, rank: int(case.grade_at.get(rank, 0) >= case.threshold),
    ),
    hits: Meaning(
        "the number of relevant results down to that rank",
        lambda case, rank: len(case.query.hits(rank, case.threshold)),
    ),
    grade: Meaning(
        "the grade of the result at that rank",
        lambda case, rank: max(case.grade_at.get(rank, 0), 0),
    ),
    is_judged: Meaning(
        "1 if the result at that rank has a judgment, otherwise 0",
        lambda case, rank: int(rank in case.grade_at),
    ),
    q: Meaning("a query"),
    Q: Meaning("the number of queries"),
}

# A factor that is 1 or 0 only selects the terms of a sum, and is not written in the working.
SELECTORS = (rel, is_judged)
