"""A measure with its options settled: a value that prints as it parses."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from irlearn._errors import InputError, shown, suggestion
from irlearn._judged.inputs import Id, Judgments, Ranking, read_query
from irlearn._judged.ranking import JudgedRanking, join

from .definition import REQUIRED, Definition
from .options import checked


@dataclass(frozen=True)
class Measure:
    definition: Definition
    options: Mapping[str, Any]  # every option of the arithmetic
    judged_only: bool = False

    def __str__(self) -> str:
        at = self.options.get(self.definition.after_at)
        settings = [
            f"{option}={value!r}"
            for option, value in self.options.items()
            if option != self.definition.after_at and value != self.definition.defaults[option]
        ] + ["judged_only=True"] * self.judged_only
        return (
            self.definition.name
            + (f"({', '.join(settings)})" if settings else "")
            + ("" if at in (None, REQUIRED) else f"@{at}")
        )

    def __hash__(self) -> int:
        return hash(str(self))  # an option may be a dict

    def with_options(self, **changes: Any) -> "Measure":
        """The same measure with some options changed."""
        known = [*self.options, "judged_only"]
        for option in changes:
            if option not in known:
                raise InputError(
                    f"{self.definition.name} has no option {shown(option)}. Its options are "
                    f"{', '.join(known)}.{suggestion(option, known)}"
                )
        changes = checked(changes)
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

    def is_relevant(self, grade: float | None) -> bool:
        """Graded measures have no threshold: to them any grade above 0 counts."""
        return grade is not None and grade >= self.threshold

    @property
    def threshold(self) -> float:
        return float(self.options.get("rel", math.ulp(0)))

    @property
    def lower_is_better(self) -> bool:
        # A residual is what is still unknown, and the less of that the better.
        return self.definition.lower_is_better or bool(self.options.get("residual"))

    def of(self, query: JudgedRanking) -> float:
        """The value for one query that has already been joined."""
        return float(self.definition.arithmetic(self.as_seen(query), **self.options))

    def mean(self, scores: Sequence[float]) -> float:
        """The value for many queries, from the value of each."""
        return self.definition.mean.arithmetic(scores)

    def read(self, judgments: Judgments, ranking: Ranking) -> tuple[dict[Id, float], list[Id]]:
        """One query's input, checked as this measure needs it."""
        return read_query(judgments, ranking, any_order=self.definition.ignores_order(self.options))

    def __call__(self, judgments: Judgments, ranking: Ranking) -> float:
        """The value for one query as a caller holds it."""
        return self.of(join(*self.read(judgments, ranking)))
