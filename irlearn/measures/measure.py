"""A measure with its options settled: a value that prints as it parses."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from irlearn.errors import InputError, shown, suggestion

from .definition import Definition
from .inputs import Id, Judgments, Ranking, read_query
from .option import JUDGED_ONLY, REQUIRED, MeasureOption, Variant
from .ranking import JudgedRanking, join


@dataclass(frozen=True)
class Measure:
    definition: Definition
    options: Mapping[str, Any]  # every option of the arithmetic
    judged_only: bool = False

    def __str__(self) -> str:
        return self.name_with(self.departures())

    __repr__ = __str__

    def settings(self) -> list[tuple[MeasureOption, Any]]:
        """Each option with its value."""
        own = [(option, self.options[option.name]) for option in self.definition.options]
        return [*own, (JUDGED_ONLY, self.judged_only)]

    def departures(self) -> set[str]:
        """The options that are not at their defaults."""
        return {option.name for option, value in self.settings() if value != option.default}

    def name_with(self, options: Collection[str]) -> str:
        """Its name, with its cutoff and with those options spelled out."""
        at = self.options.get(self.definition.after_at)
        spelled = [
            f"{option.name}={value!r}"
            for option, value in self.settings()
            if option.name in options and option.name != self.definition.after_at
        ]
        return (
            self.definition.name
            + (f"({', '.join(spelled)})" if spelled else "")
            + ("" if at in (None, REQUIRED) else f"@{at}")
        )

    def __hash__(self) -> int:
        return hash(str(self))  # an option may be a dict

    def with_options(self, **changes: Any) -> "Measure":
        """The same measure with some options changed."""
        known = {option.name: option for option, _ in self.settings()}
        changes = self.definition.restated(**changes)
        for option in changes:
            if option not in known:
                raise InputError(
                    f"{self.definition.name} has no option {shown(option)}. Its options are "
                    f"{', '.join(known)}.{suggestion(option, known)}"
                )
        changes = {name: known[name].checked(value) for name, value in changes.items()}
        judged_only = changes.pop("judged_only", self.judged_only)
        return Measure(self.definition, {**self.options, **changes}, judged_only)

    def missing_options(self) -> list[str]:
        """The options that have no default and have not been given."""
        return [option for option, value in self.options.items() if value is REQUIRED]

    def as_seen(self, query: JudgedRanking) -> JudgedRanking:
        """The list that the arithmetic is done on."""
        return query.without_unjudged() if self.judged_only else query

    def cutoff(self, query: JudgedRanking) -> int | None:
        """The last rank that the measure looks at, or None for the whole list."""
        return self.definition.cutoff(query, **self.options)

    def may_reach(self, rank: int, query: JudgedRanking) -> bool:
        """Whether the result at that rank could count. Closing up a list can bring any within k."""
        return self.judged_only or rank <= (self.cutoff(query) or rank)

    def is_relevant(self, grade: float | None) -> bool:
        """Graded measures have no threshold: to them any grade above 0 counts."""
        return grade is not None and grade >= self.threshold

    @property
    def threshold(self) -> float:
        return float(self.options.get("rel", math.ulp(0)))

    @property
    def k(self) -> int | None:
        return self.options.get("k")

    @property
    def room(self) -> int | None:
        """The number of documents in the collection, if the measure is told it."""
        return self.definition.room(**self.options)

    @property
    def is_binary(self) -> bool:
        """Whether it asks only if a result is relevant, and not how relevant."""
        return "rel" in self.options

    @property
    def variant(self) -> Variant | None:
        """What it gives in place of its score, if an option says so."""
        return next(
            (option.variant for option, on in self.settings() if option.variant and on), None
        )

    @property
    def symbol(self) -> str:
        return (self.variant or self.definition).symbol

    @property
    def lower_is_better(self) -> bool:
        return (self.variant or self.definition).lower_is_better

    def scale(self, grades: Sequence[float]) -> Sequence[float]:
        """Those grades above 0 or, if its options rule some out, others that it can score."""
        for option, value in self.settings():
            grades = option.scale(value, grades)
        return grades

    def of(self, query: JudgedRanking) -> float:
        """The value for one query that has already been joined."""
        return float(self.definition.arithmetic(self.as_seen(query), **self.options))

    @property
    def if_unanswered(self) -> float:
        """What a query with no results adds to a mean: the worst score, so silence never pays."""
        return float(self.definition.highest or 0) if self.lower_is_better else 0.0

    def mean(self, scores: Sequence[float]) -> float:
        """The value for many queries, from the value of each."""
        return self.definition.mean.arithmetic(scores)

    def read(self, judgments: Judgments, ranking: Ranking) -> tuple[dict[Id, float], list[Id]]:
        """One query's input, checked as this measure needs it."""
        any_order = self.definition.ignores_order(self.options)
        return read_query(judgments, ranking, any_order=any_order, rel=self.options.get("rel"))

    def __call__(self, judgments: Judgments, ranking: Ranking, **options: Any) -> float:
        """The value for one query as a caller holds it."""
        measure = self.with_options(**options) if options else self
        return measure.of(join(*measure.read(judgments, ranking)))
