"""sympy expressions that stay as they were written.

Left to itself sympy reorders a sum, reduces 2/4 and drops the base of a logarithm, so its output
no longer looks like the working that a student would do. These keep their form until `.doit()`
turns them into ordinary sympy.
"""

import decimal as decimals
import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import sympy

from irlearn.text import decimal, latex_number

Number: TypeAlias = Fraction | float  # a float only where the value is irrational
SHOWN_FIRST, SHOWN_LAST = 8, 2  # the terms of a long sum that are written out
LONGEST_POWER = 100_000  # in bits; a power that needs more is valued as a float


@lru_cache(maxsize=4096, typed=True)
def number(value: Any) -> Any:
    """A Python number as an exact sympy one. 0.8 means 8/10, and is still written 0.8."""
    if isinstance(value, float):
        return sympy.oo if value == math.inf else Decimal(Fraction(repr(value)))
    if isinstance(value, int | Fraction):
        return sympy.Rational(value.numerator, value.denominator)
    return value


def value_of(expression: Any) -> Number:
    """The value of an expression that has no symbols left."""
    if expression.is_Rational:
        return _fraction(expression)
    return expression.value if isinstance(expression, Written) else float(expression)


@lru_cache(maxsize=4096)
def _fraction(rational: Any) -> Fraction:
    return Fraction(rational.p, rational.q)


def nodes(expression: Any, kind: type) -> Iterator[Any]:
    """The pieces of one kind that are written out. What a rounded value stands for is not."""
    if isinstance(expression, kind):
        yield expression
    if not isinstance(expression, Rounded):
        for argument in expression.args:
            yield from nodes(argument, kind)


class Written(sympy.Expr):  # type: ignore[misc]
    """An operation that is printed as it stands. `latex` and `text` are its layouts."""

    is_commutative = True
    latex = text = "{}"
    binding = 4  # how tightly it holds together: 1 a sum, 2 a product, 3 a power, 4 an atom
    needs = 0  # an argument that binds less tightly than this is put in brackets

    def __new__(cls, *args: Any) -> Any:
        return super().__new__(
            cls, *(arg if isinstance(arg, sympy.Basic) else number(arg) for arg in args)
        )

    @staticmethod
    def compute(*values: Any) -> Any:
        return values[0]

    def exactly(self, *args: Any) -> Any:
        return self.compute(*args)

    @cached_property
    def value(self) -> Number:
        result = self.compute(*map(value_of, self.args))
        return result if isinstance(result, float | Fraction) else Fraction(result)

    def doit(self, **hints: Any) -> Any:
        return self._done(**hints) if hints else self._exact

    @cached_property
    def _exact(self) -> Any:
        return self._done()

    def _done(self, **hints: Any) -> Any:
        return sympy.sympify(self.exactly(*(arg.doit(**hints) for arg in self.args)))

    def _latex(self, printer: Any) -> str:
        return self.lay_out(self.latex, printer)

    def _sympystr(self, printer: Any) -> str:
        return self.lay_out(self.text, printer)

    def lay_out(self, layout: str, printer: Any) -> str:
        arguments = [_printed(arg, printer, self.needs) for arg in self.args]
        return layout.format(*arguments) if "{" in layout else layout.join(arguments)


def _binding(expression: Any) -> int:
    if isinstance(expression, Written):
        return expression.binding
    if expression.is_Add:
        return 1
    return 2 if expression.is_Mul or (expression.is_Rational and expression.q > 1) else 4


def _printed(expression: Any, printer: Any, needs: int = 0) -> str:
    printed: str = printer._print(expression)
    if _binding(expression) >= needs:
        return printed
    if printer.printmethod != "_latex":
        return f"({printed})"
    if any(nodes(expression, Series)):  # \left and \right cannot span a break in the line
        return rf"\Bigl({printed}\Bigr)"
    return rf"\left({printed}\right)"


class Plus(Written):
    latex = text = " + "
    binding = 1
    compute = staticmethod(lambda *terms: sum(terms))


class Minus(Written):
    latex = text = " - "
    binding, needs = 1, 2
    compute = staticmethod(lambda first, second: first - second)


class Times(Written):
    latex, text = r" \cdot ", " * "
    binding = needs = 2
    compute = staticmethod(lambda *factors: math.prod(factors))


class Over(Written):
    """A fraction, in which 0/0 is 0."""

    latex = r"\frac{{{}}}{{{}}}"
    binding = 2

    @staticmethod
    def compute(*values: Any) -> Any:
        top, bottom = values
        return 0 if bottom == 0 or bottom == math.inf else top / bottom

    def _latex(self, printer: Any) -> str:
        # Without it, a sum's own fractions get tiny.
        full_size = r"\displaystyle " if any(nodes(self, sympy.Sum)) else ""
        return self.latex.format(*(full_size + printer._print(arg) for arg in self.args))

    def _sympystr(self, printer: Any) -> str:
        return "/".join(_printed(arg, printer, needs=3) for arg in self.args)


class Power(Written):
    binding = 3

    @staticmethod
    def compute(*values: Any) -> Any:
        base, exponent = values
        if isinstance(base, Fraction) and exponent * math.log2(base.denominator) > LONGEST_POWER:
            return float(base) ** exponent
        return base**exponent

    def _latex(self, printer: Any) -> str:
        base, exponent = self.args
        return f"{_printed(base, printer, needs=4)}^{{{printer._print(exponent)}}}"

    def _sympystr(self, printer: Any) -> str:
        return "^".join(_printed(arg, printer, needs=4) for arg in self.args)


class Log2(Written):
    text = "log2({})"

    @staticmethod
    def compute(*values: Any) -> Any:
        power = math.log2(values[0])
        return int(power) if power.is_integer() else power

    def exactly(self, *args: Any) -> Any:
        return sympy.log(args[0], 2)

    def _latex(self, printer: Any) -> str:
        return rf"\log_{{2}}\,{_printed(self.args[0], printer, needs=4)}"


class Ln(Written):
    latex, text = r"\ln\,{}", "ln({})"
    compute = staticmethod(lambda value: math.log(value))

    def exactly(self, *args: Any) -> Any:
        return sympy.log(args[0])


class Exp(Written):
    latex, text = r"\exp\Bigl({}\Bigr)", "exp({})"
    compute = staticmethod(lambda value: math.exp(value))

    def exactly(self, *args: Any) -> Any:
        return sympy.exp(args[0], evaluate=False)  # evaluating would factorise every score


class Least(Written):
    latex, text = r"\min({}, {})", "min({}, {})"
    compute = staticmethod(lambda *values: min(values))

    def exactly(self, *args: Any) -> Any:
        return sympy.Min(*args)


class Greatest(Written):
    latex, text = r"\max({}, {})", "max({}, {})"
    compute = staticmethod(lambda *values: max(values))

    def exactly(self, *args: Any) -> Any:
        return sympy.Max(*args)


class AtLeast(Written):
    """1 if the first is at least the second, otherwise 0."""

    latex, text = r" \geq ", " >= "
    # As floats, like the measures themselves, so that a recall given as 5 / 7 is met by 5 of 7.
    compute = staticmethod(lambda first, second: int(float(first) >= float(second)))

    def doit(self, **hints: Any) -> Any:
        return self


class Maximum(Written):
    """The highest value of a term over the ranks i that meet a condition; 0 if none does."""

    latex, text = r"\max_{{i}} \left\{{ {0} \;:\; {1} \right\}}", "max over i of {{{0} : {1}}}"

    def doit(self, **hints: Any) -> Any:
        return self


class Product(sympy.Product):  # type: ignore[misc]
    """sympy's own leaves its factor as written when it cannot find a closed form."""

    def doit(self, **hints: Any) -> Any:
        return sympy.Product(self.function.doit(**hints), *self.limits)


class Reduced(Written):
    """A piece that the formula spells out and the working gives as one number."""

    @property
    def binding(self) -> int:  # type: ignore[override]
        return _binding(self.args[0])


class At(Written):
    """A piece of the working that belongs to the result at one rank: At(rank, piece)."""

    latex = text = "{1}"
    compute = staticmethod(lambda rank, piece: piece)

    @property
    def binding(self) -> int:  # type: ignore[override]
        return _binding(self.args[1])


class Decimal(Written):
    """A number that was given as a decimal, and is written as one."""

    def lay_out(self, layout: str, printer: Any) -> str:
        return format(decimals.Decimal(repr(float(self.value))), "f")


class Rounded(Written):
    """A value that is carried exactly, but is too long to write except as a decimal."""

    @property
    def binding(self) -> int:  # type: ignore[override]
        return 2 if "e" in decimal(self.value) else 4

    def _latex(self, printer: Any) -> str:
        return latex_number(decimal(self.value))

    def _sympystr(self, printer: Any) -> str:
        return decimal(self.value)


class Series(Written):
    """A sum over ranks, written out. A long one keeps its first and last terms."""

    joiner, opening, closing = " + ", "", ""
    compute = staticmethod(lambda *terms: sum(terms))

    @property
    def binding(self) -> int:  # type: ignore[override]
        return 4 if self.opening else 1 if len(self.args) > 1 else 2

    def exactly(self, *args: Any) -> Any:
        return sympy.Add(*args)

    def shown(self) -> set[int]:
        places = range(len(self.args))
        if len(places) <= SHOWN_FIRST + SHOWN_LAST + 2:
            return set(places)
        return {*places[:SHOWN_FIRST], *places[-SHOWN_LAST:]}

    def _latex(self, printer: Any) -> str:
        return self._written_out(printer, r"\cdots", f"\\{self.opening}" if self.opening else "")

    def _sympystr(self, printer: Any) -> str:
        return self._written_out(printer, "...", self.opening)

    def _written_out(self, printer: Any, dots: str, opening: str) -> str:
        mark, shown, terms = getattr(printer, "mark", lambda text, term: text), self.shown(), []
        for place, term in enumerate(self.args):
            if place in shown:
                terms.append(mark(_printed(term, printer, needs=2), term))
            elif place - 1 in shown:
                terms.append(mark(dots, None))
        return opening + self.joiner.join(terms) + self.closing


class Candidates(Series):
    """A maximum over ranks, written out."""

    joiner, opening, closing = ", ", "max(", ")"
    compute = staticmethod(lambda *terms: max(terms))

    def exactly(self, *args: Any) -> Any:
        return self.best.doit()

    @cached_property
    def best(self) -> Any:
        return max(self.args, key=value_of)

    def shown(self) -> set[int]:
        return super().shown() | {self.args.index(self.best)}


class Size(Written):
    """The number of documents that are in every one of the sets. `.doit()` counts FiniteSets."""

    def exactly(self, *args: Any) -> Any:
        if all(isinstance(each, sympy.FiniteSet) for each in args):
            return len(set.intersection(*map(set, args)))
        return self

    def _latex(self, printer: Any) -> str:
        return r"\left|" + r" \cap ".join(map(printer._print, self.args)) + r"\right|"

    def _sympystr(self, printer: Any) -> str:
        return "|" + " ∩ ".join(map(printer._print, self.args)) + "|"


class Word(sympy.Symbol):  # type: ignore[misc]
    """A word written in place of its customary initial, where that letter has another meaning.

    To `subs` and `doit` it is still the letter, so that it meets a textbook's algebra.
    """

    def doit(self, **hints: Any) -> Any:
        return sympy.Symbol(self.name[0])

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return new if old in (self.doit(), sympy.Symbol(self.name)) else None
