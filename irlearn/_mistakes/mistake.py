"""A mistake or rival convention: the steps that it replaces, and what to say about it."""

import math
import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from irlearn._errors import InputError, shown
from irlearn._judged.queries import listed
from irlearn._measures.measure import Measure
from irlearn._text import counted

from .cases import Case, Queries, Query
from .steps import BY_MEASURE, MANY_QUERIES, ONE_QUERY, Step, Steps


@dataclass(frozen=True, eq=False)
class Mistake:
    name: str
    measures: str  # their symbols; "*" for all, or "=k" for all that have that option
    title: str
    # A template over the right steps, where "{found:result}" reads "3 results", or a function of
    # them. It speaks of the case's own numbers, but never gives the right value.
    says: str | Step
    steps: Steps = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)  # of ours, that do the same
    whose: str = ""  # who follows this convention; empty for an error
    remedy: Step | None = None  # the option that reproduces it, where that depends on the case
    when: Callable[[Mapping[str, Any]], Any] = lambda options: True
    plausible: Step = lambda a: True  # as the cause of one number, on this data
    of_mean: bool = False  # it replaces steps of the mean, not of each query

    def applies_to(self, measure: Measure, many: bool) -> bool:
        scopes = {"*", measure.definition.symbol, *(f"={option}" for option in measure.options)}
        return (
            not scopes.isdisjoint(self.measures.split())
            and (many or not self.of_mean)
            and bool(self.when({"k": None, **measure.options, "name": measure.definition.name}))
        )

    def replaced(self) -> Steps:
        return _constants(self.options) | self.steps

    def goes_with(self, other: "Mistake") -> bool:
        """Whether one person could make both: they must not replace the same step."""
        return self.of_mean != other.of_mean or self.replaced().keys().isdisjoint(other.replaced())

    def explained(self, measure: Measure, case: Case) -> str:
        if isinstance(case, Queries) and not self.of_mean:
            name, query = self.first_affected(measure, case)
            return f"Take query {shown(name)}. {self.explained(measure, query)}"
        right = Attempt(measure, case)
        return self.says(right) if callable(self.says) else _Wording().format(self.says, right)

    def standing(self, measure: Measure, case: Case) -> str:
        """Whether this is an error or a convention, and how to reproduce it."""
        if not self.whose:
            return "This is an error."
        option = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        option = self.remedy(Attempt(measure, self.scene(measure, case))) if self.remedy else option
        how = f"`{option}` reproduces it" if option else "irlearn has no option for it"
        return f"This is the convention of {self.whose}; {how}."

    def scene(self, measure: Measure, case: Case) -> Case:
        """The data that its steps work on: all the queries, or one where it matters."""
        if isinstance(case, Queries) and not self.of_mean:
            return self.first_affected(measure, case)[1]
        return case

    def first_affected(self, measure: Measure, case: Queries) -> tuple[str, Query]:
        queries = list(case.queries.items())
        return next((each for each in queries if matters([self], measure, each[1])), queries[0])


Cause: TypeAlias = tuple[Mistake, ...]  # one mistake, or two made together


class Attempt:
    """A measure worked out step by step, with some mistakes. Each step is taken when needed."""

    def __init__(self, measure: Measure, case: Case, mistakes: Sequence[Mistake] = ()) -> None:
        self.measure, self.case, self._mistakes = measure, case, mistakes
        many = isinstance(case, Queries)
        own = BY_MEASURE.get(measure.definition.symbol, {})
        self._steps = dict(MANY_QUERIES) if many else ONE_QUERY | own
        changed: Steps = {}
        for mistake in mistakes:
            # A query's "reported" is never read, and the mean's is: that step belongs to both.
            if mistake.of_mean == many or "reported" in mistake.steps:
                changed |= mistake.replaced()
        self._steps |= changed
        options = {**measure.options, "judged_only": measure.judged_only}
        vars(self).update({name: options[name] for name in options.keys() - changed.keys()})

    def __getattr__(self, step: str) -> Any:
        if step not in self._steps:
            raise AttributeError(step)
        vars(self)[step] = self._steps[step](self)
        return vars(self)[step]

    def attempt(self, name: str) -> "Attempt":
        assert isinstance(self.case, Queries)
        return Attempt(self.measure, self.case.query(name), self._mistakes)


def value_with(mistakes: Sequence[Mistake], measure: Measure, case: Case) -> float | None:
    """The number that these mistakes lead to, or None if they lead to none."""
    try:
        return float(Attempt(measure, case, mistakes).reported)
    except (ArithmeticError, InputError, ValueError):
        return None


def matters(mistakes: Sequence[Mistake], measure: Measure, case: Case) -> bool:
    value = value_with(mistakes, measure, case)
    return value is not None and not equal(value, case.score(measure))


def equal(one: float, other: float) -> bool:
    """Equal but for floating-point error, even that of 32 bits."""
    return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-12)


def _constants(options: Mapping[str, Any]) -> Steps:
    def constant(value: Any) -> Step:
        return lambda a: value

    return {name: constant(value) for name, value in options.items()}


class _Wording(string.Formatter):
    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return getattr(args[0], str(key))

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list):
            return listed(value)
        if format_spec:
            return counted(value, *format_spec.split("/"))
        return f"{value:,.4g}" if isinstance(value, float) else f"{value:,}"
