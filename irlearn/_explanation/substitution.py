"""Putting one ranking's numbers into a formula, without doing the arithmetic."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from irlearn._notation.formula import SELECTORS, Case, Formula, i
from irlearn._notation.written import (
    At,
    Candidates,
    Maximum,
    Reduced,
    Rounded,
    Series,
    Times,
    Written,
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


def settled(expression: Any) -> Any:
    """An expression as one number: a short fraction if it is one, else a rounded decimal."""
    value = value_of(expression)
    if isinstance(value, float) or value.denominator > LONGEST_FRACTION:
        return Rounded(expression)
    return number(value)


class Substitution:
    def __init__(self, formula: Formula, case: Case) -> None:
        self.formula, self.case = formula, case
        self._known: dict[Any, Any] = {}

    def fill(self, expression: Any, bound: Bound) -> Any:
        """The expression with a number for each symbol, and its sums written out."""
        if expression.is_Number:
            return expression
        if expression in bound:
            return bound[expression]
        if expression.is_Symbol:
            return self._look_up(expression)
        if isinstance(expression, sympy.Sum):
            return self._series(expression, bound)
        if isinstance(expression, sympy.Product):
            factors = [self.fill(expression.function, at) for at in self._steps(expression, bound)]
            return settled(Times(*factors))
        if isinstance(expression, Maximum):
            return self._maximum(expression, bound)
        arguments = [self.fill(argument, bound) for argument in expression.args]
        if isinstance(expression, AppliedUndef):
            return self._look_up(expression.func, *arguments)
        if isinstance(expression, Reduced):
            return settled(arguments[0])
        if isinstance(expression, Times) and isinstance(expression.args[0], SELECTORS):
            selected, *factors = arguments
            return (
                selected if selected == 0 else factors[0] if len(factors) == 1 else Times(*factors)
            )
        if isinstance(expression, Written):
            return expression.func(*arguments)
        return number(_CARRIED_OUT[expression.func](map(value_of, arguments)))

    def _look_up(self, symbol: Any, *arguments: Any) -> Any:
        key = (symbol, *arguments)
        if key not in self._known:
            value = self.formula.meaning(symbol).value
            assert value, f"{symbol} has no value outside a sum"
            plain = (int(each) if each.is_Integer else float(value_of(each)) for each in arguments)
            self._known[key] = number(value(self.case, *plain))
        return self._known[key]

    def _steps(self, operator: Any, bound: Bound) -> Iterator[Bound]:
        """The bindings for each step of a sum or a product."""
        ((index, first, last),) = operator.limits
        span = range(int(first), int(self.fill(last, bound)) + 1)
        indices = self.formula.ranks if index == i else self.formula.meaning(index).indices
        for step in indices(self.case) if indices else span:
            if step >= span.stop:
                break
            yield {**bound, index: number(step)}

    def _series(self, total: Any, bound: Bound) -> Any:
        (index,) = total.variables
        terms = []
        for at in self._steps(total, bound):
            term = self.fill(total.function, at)
            if isinstance(term, Candidates):
                term = term.best
            if index != i:
                terms.append(term)
            # A result that is selected shows its term even if it earns 0, as it may in Bpref.
            elif value_of(term) != 0 or (term != 0 and total.function.has(*SELECTORS)):
                terms.append(At(at[i], term))
        return Series(*terms) if terms else number(0)

    def _maximum(self, maximum: Any, bound: Bound) -> Any:
        term, condition = maximum.args
        # Every maximum that a measure takes is reached at a relevant result.
        ranks = map(number, self.case.query.hits(None, self.case.options["rel"]))
        terms = [
            At(rank, self.fill(term, {**bound, i: rank}))
            for rank in ranks
            if value_of(self.fill(condition, {**bound, i: rank}))
        ]
        return Candidates(*terms) if terms else number(0)
