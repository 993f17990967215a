"""A formula, written as text, and what its symbols mean.

The text is Python's arithmetic, with `log2`, `ln`, `exp`, `min` and `max`, and with these:

    sum[i=1..k](term)         a sum; `product` is written in the same way
    highest(term, a >= b)     the highest term among the ranks i that meet a condition, or 0
    count(a & b)              the number of documents that are in both sets
    [piece]                   a piece that the working gives as one number

Without a cutoff, k stands for n. `display.notation` reads the text into sympy.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from math import ulp
from typing import Any, NamedTuple

from .ranking import JudgedRanking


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
    is_rank: bool = False  # its value is the rank of the result that earns the score


class Part(NamedTuple):
    """A piece of a formula that the working settles on a line of its own."""

    text: str
    words: str


@dataclass(frozen=True)
class Formula:
    text: Any  # or the sympy expression that a user gave
    where: Mapping[str, Part | Meaning] = field(default_factory=dict)  # beyond the common symbols
    _: KW_ONLY
    in_sets: str = ""  # the same, in sets of documents
    counts_unjudged: bool = False  # an unjudged result can have a term other than 0
    has_contributions: bool = True  # the value is in proportion to a sum over the results


def option(name: str, words: str) -> Meaning:
    """The meaning of a symbol that stands for one of the measure's options."""
    return Meaning(words, lambda case: case.options[name])


FOUND = Part("sum[i=1..k](rel(i))", "the number of relevant results")

COMMON = {
    "i": Meaning("a rank, counted from 1"),
    "k": option("k", "the cutoff"),
    "n": Meaning("the length of the list", lambda case: case.query.length),
    "R": Meaning(
        "the number of relevant documents, retrieved or not",
        lambda case: case.query.relevant_count(case.threshold),
    ),
    "rel(i)": Meaning(
        "1 if the result at that rank is relevant, otherwise 0",
        lambda case, rank: int(case.grade_at.get(rank, 0) >= case.threshold),
    ),
    "hits(i)": Meaning(
        "the number of relevant results down to that rank",
        lambda case, rank: len(case.query.hits(rank, case.threshold)),
    ),
    "grade(i)": Meaning(
        "the grade of the result at that rank",
        lambda case, rank: max(case.grade_at.get(rank, 0), 0),
    ),
    "judged(i)": Meaning(
        "1 if the result at that rank has a judgment, otherwise 0",
        lambda case, rank: int(rank in case.grade_at),
    ),
    "q": Meaning("a query"),
    "Q": Meaning("the number of queries"),
}
