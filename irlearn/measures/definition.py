"""The record that describes a measure to the rest of the package."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum
from typing import Any

from .formula import Formula
from .inputs import Judgments, Ranking
from .option import MeasureOption
from .ranking import judge


def ratio(numerator: float, denominator: float) -> float:
    """Division, with 0/0 taken as 0: no relevant documents, or no results, score nothing."""
    return numerator / denominator if denominator else 0.0


def arithmetic_mean(scores: Sequence[float]) -> float:
    return fsum(scores) / len(scores)


@dataclass(frozen=True)
class Mean:
    """A way for the scores of many queries to become one number."""

    arithmetic: Callable[[Sequence[float]], float]
    formula: str  # in which `score` is that of query q
    scale: Callable[[float], float] = float  # on which the mean is a plain average


ARITHMETIC_MEAN = Mean(arithmetic_mean, "1/Q * sum[q=1..Q](score)")


@dataclass(frozen=True, eq=False, kw_only=True)
class Definition:
    """One measure: what it is called, how it is computed, and how it is shown."""

    name: str  # as it is written in "AP@10"
    symbol: str = ""  # of one query's value in formulas, if that is not its name
    title: str
    summary: str
    function: Callable[..., float]  # public: (judgments, ranking, **options)
    arithmetic: Callable[..., float]  # (JudgedRanking, **options)
    options: Sequence[MeasureOption]
    formula: Formula | Callable[..., Formula] | None  # (**options); a user's own may have none
    convention: str = ""  # what someone checking by hand must know
    # Other spellings, each with the options that it fixes.
    aliases: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    restated: Callable[..., dict[str, Any]] = dict  # turns other ways to give options into its own
    after_at: str = "k"  # the option that "@" sets
    counts_a_set: bool = False  # without a cutoff, order makes no difference
    reads_subtopics: bool = False  # its judgments should come from `read_subtopics`
    highest: float | None = 1  # None if there is no upper bound
    lower_is_better: bool = False
    chart: str = "cutoff"  # the kind of figure that suits it
    cutoff: Callable[..., int | None] = lambda query, k=None, **_: k  # the last rank it looks at
    room: Callable[..., int | None] = lambda **_: None  # the documents there are, if it is told
    normalises: "Definition | None" = None  # the measure that it divides by an ideal
    mean: Mean = ARITHMETIC_MEAN
    # (JudgedRanking, **options): the denominator, where adding those up over queries has a meaning
    micro_weight: Callable[..., float] | None = None
    is_mean: bool = False  # the name and `function` speak of many queries, as MAP does

    def __post_init__(self) -> None:
        object.__setattr__(self, "symbol", self.symbol or self.name)

    @cached_property
    def defaults(self) -> dict[str, Any]:
        """Each option with its default, or REQUIRED."""
        return {option.name: option.default for option in self.options}

    def formula_for(self, options: Mapping[str, Any]) -> Formula | None:
        return self.formula(**options) if callable(self.formula) else self.formula

    def score(self, judgments: Judgments, ranking: Ranking, **options: Any) -> float:
        """Check the input, then do the arithmetic."""
        options = self.checked(options)
        any_order = self.ignores_order(options)
        query = judge(judgments, ranking, any_order=any_order, rel=options.get("rel"))
        return float(self.arithmetic(query, **options))

    def ignores_order(self, options: Mapping[str, Any]) -> bool:
        return self.counts_a_set and options["k"] is None

    def checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {option.name: option.checked(values[option.name]) for option in self.options}
