"""The record that describes a measure to the rest of the package."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .inputs import Judgments, Ranking
from .means import ARITHMETIC_MEAN, Mean
from .option import MeasureOption
from .queries import ManyJudgments, ManyRankings, Unanswered, judge_queries
from .ranking import judge

if TYPE_CHECKING:
    from .notation import Formula


@dataclass(frozen=True, eq=False)
class Definition:
    """One measure: what it is called, how it is computed, and how it is shown."""

    name: str  # as it is written in "AP@10"
    symbol: str  # of one query's value, in formulas
    title: str
    summary: str
    function: Callable[..., float]  # public: (judgments, ranking, **options)
    arithmetic: Callable[..., float]  # (JudgedRanking, **options)
    options: Sequence[MeasureOption]
    formula: Callable[..., "Formula"] | None  # (**options); a user's own may have none
    set_formula: Callable[[int | None], Any] | None = None  # in sets of documents, given k
    convention: str = ""  # what someone checking by hand must know
    # Other spellings, each with the options that it fixes.
    aliases: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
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

    @cached_property
    def defaults(self) -> dict[str, Any]:
        """Each option with its default, or REQUIRED."""
        return {option.name: option.default for option in self.options}

    def score(self, judgments: Judgments, ranking: Ranking, **options: Any) -> float:
        """Check the input, then do the arithmetic."""
        options = self._checked(options)
        query = judge(
            judgments, ranking, any_order=self.ignores_order(options), rel=options.get("rel")
        )
        return float(self.arithmetic(query, **options))

    def score_many(
        self, qrels: ManyJudgments, run: ManyRankings, unanswered: Unanswered, **options: Any
    ) -> float:
        """Check the input, then take the mean of the arithmetic over the queries."""
        options = self._checked(options)
        queries = judge_queries(qrels, run, rel=options["rel"], unanswered=unanswered)
        return self.mean.arithmetic(
            [self.arithmetic(query, **options) for query in queries.values()]
        )

    def ignores_order(self, options: Mapping[str, Any]) -> bool:
        return self.counts_a_set and options["k"] is None

    def _checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {option.name: option.checked(values[option.name]) for option in self.options}

    def __reduce__(self) -> tuple[Any, ...]:
        """It is pickled by name, as its lambdas cannot be."""
        from .catalogue import definition_named

        return definition_named, (self.name,)


def ratio(numerator: float, denominator: float) -> float:
    """Division, with 0/0 taken as 0: no relevant documents, or no results, score nothing."""
    return numerator / denominator if denominator else 0.0
