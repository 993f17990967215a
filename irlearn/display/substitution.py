"""Putting one ranking's numbers into a formula, without doing the arithmetic."""

import math
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from irlearn.errors import InputError
from irlearn.measures.formula import Case

from .notation import SELECTORS, Symbolic, i
from .written import (
    At,
    Candidates,
    Maximum,
    Number,
    Reduced,
    Rounded,
    Series,
    Times,
    number,
    value_of,
)

LONGEST_FRACTION = 10**6  # past this denominator a fraction tells a reader nothing

# Ordinary sympy operations in a formula, such as the i + 1 of a discount, are carried out.
_CARRIED_OUT: dict[Any, Callable[[Any], Any]] = {
    sympy.Add: sum,
    sympy.Mul: math.prod,
    sympy.Min: min,
    sympy.Max: max,
}
Bound = Mapping[Any, Any]


@lru_cache(maxsize=1024)
def settled(expression: Any) -> Any:
    """An expression as one number: a short fraction if it is one, else a rounded decimal."""
    value = value_of(expression)
    if isinstance(value, float) or value.denominator > LONGEST_FRACTION:
        return Rounded(expression)
    return number(value)


@lru_cache(maxsize=4096)
def _applied(operation: Any, *arguments: Any) -> Any:
    """One operation on numbers. As a slider moves, most terms come back, with their values."""
    if operation in _CARRIED_OUT:
        return number(_CARRIED_OUT[operation](map(value_of, arguments)))
    return operation(*arguments)


class Effort:
    """A bound on the arithmetic of one working, so that what would take minutes is refused.

    It is counted, not timed, so that every machine refuses the same input.
    """

    def __init__(self) -> None:
        self._left = 500_000.0  # a unit takes a few microseconds

    def spend_on_queries(self, count: int) -> None:
        self._spend(count * 30)

    def spend_on_terms(self, count: int) -> None:
        self._spend(count * (10 + count / 100))  # a term may look at all those above it

    def spend_on_digits(self, value: Number) -> None:
        if not isinstance(value, float):
            self._spend((value.denominator.bit_length() / 700) ** 2)

    def _spend(self, units: float) -> None:
        self._left -= units
        if self._left < 0:
            raise InputError(
                "This is too long to work out exactly. Give the measure a cutoff, as in '@100', or "
                "pass fewer results or queries. For the score alone, use evaluate."
            )


class Substitution:
    def __init__(self, formula: Symbolic, case: Case, effort: Effort | None = None) -> None:
        self.formula, self.case, self._effort = formula, case, effort or Effort()
        self._known: dict[Any, Any] = {}

    def fill(self, expression: Any, bound: Bound) -> Any:
        """The expression with a number for each symbol, and its sums written out."""
        if expression.is_Number:
            return expression
        if expression.is_Symbol:
            return bound[expression] if expression in bound else self._look_up(expression)
        if isinstance(expression, sympy.Sum):
            return self._series(expression, bound)
        if isinstance(expression, sympy.Product):
            return self._product(expression, bound)
        if isinstance(expression, Maximum):
            return self._maximum(expression, bound)
        if isinstance(expression, Times) and isinstance(expression.args[0], SELECTORS):
            if self.fill(expression.args[0], bound) == 0:
                return number(0)
            factors = [self.fill(factor, bound) for factor in expression.args[1:]]
            return factors[0] if len(factors) == 1 else _applied(Times, *factors)
        arguments = [self.fill(argument, bound) for argument in expression.args]
        if isinstance(expression, AppliedUndef):
            return self._look_up(expression.func, *arguments)
        if isinstance(expression, Reduced):
            return settled(arguments[0])
        return _applied(expression.func, *arguments)

    def _look_up(self, symbol: Any, *arguments: Any) -> Any:
        key = (symbol.name, *arguments)  # a name, since sympy is slow to hash a function
        if key not in self._known:
            meaning = self.formula.meaning(symbol)
            assert meaning.value, f"{symbol} has no value outside a sum"
            plain = (int(each) if each.is_Integer else float(value_of(each)) for each in arguments)
            value = number(meaning.value(self.case, *plain))
            self._known[key] = At(value, value) if meaning.is_rank and value.is_finite else value
        return self._known[key]

    def _steps(self, operator: Any, bound: Bound) -> Sequence[int]:
        """The values that the index of a sum or a product takes."""
        ((index, first, last),) = operator.limits
        end = int(self.fill(last, bound))
        steps: Sequence[int] = range(int(first), end + 1)
        if index == i:  # only the ranks at which a term can be other than 0
            query = self.case.query
            steps = range(1, query.length + 1) if self.formula.counts_unjudged else query.ranks
        elif indices := self.formula.meaning(index).indices:
            steps = list(indices(self.case))
        return steps[: bisect_right(steps, end)]

    def _series(self, total: Any, bound: Bound) -> Any:
        (index,), steps = total.variables, self._steps(total, bound)
        self._effort.spend_on_terms(len(steps))
        terms = []
        for step in map(number, steps):
            term = self.fill(total.function, {**bound, index: step})
            if isinstance(term, Candidates):
                term = term.best
            value = value_of(term)
            self._effort.spend_on_digits(value)
            if index != i:
                terms.append(term)
            # A result that is selected shows its term even if it earns 0, as it may in Bpref.
            elif value or (term != 0 and total.function.has(*SELECTORS)):
                terms.append(_applied(At, step, term))
        return Series(*terms) if terms else number(0)

    def _product(self, product: Any, bound: Bound) -> Any:
        """A product, by halves. The next rank's product has the same halves, all but a few."""
        (index,), steps, factor = product.variables, self._steps(product, bound), product.function
        context = tuple(bound.get(symbol) for symbol in factor.free_symbols - {index})

        def between(start: int, stop: int) -> Any:
            key = (product, context, start, stop)
            if key not in self._known:
                if stop - start == 1:
                    whole = self.fill(factor, {**bound, index: number(steps[start])})
                else:
                    middle = start + 2 ** ((stop - start - 1).bit_length() - 1)
                    whole = _applied(Times, between(start, middle), between(middle, stop))
                self._known[key] = settled(whole)
            return self._known[key]

        return between(0, len(steps)) if steps else number(1)

    def _maximum(self, maximum: Any, bound: Bound) -> Any:
        term, condition = maximum.args
        # Every maximum that a measure takes is reached at a relevant result.
        ranks = self.case.query.hits(None, self.case.options["rel"])
        self._effort.spend_on_terms(len(ranks))
        terms = [
            _applied(At, rank, self.fill(term, {**bound, i: rank}))
            for rank in map(number, ranks)
            if value_of(self.fill(condition, {**bound, i: rank}))
        ]
        return Candidates(*terms) if terms else number(0)
