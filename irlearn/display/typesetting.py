"""Printing the working with sympy, in pieces between which a line may break."""

import re
import textwrap
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from irlearn.text import decimal

from .math_html import math_html
from .substitution import settled
from .working import Step
from .written import At, Rounded, Series, nodes, value_of

TEXT_WIDTH = 88
TERMS_PER_LINE = 6
_TERM = re.compile("\x01(\\d*)\x02(.*?)\x03")


class Piece(NamedTuple):
    latex: str
    rank: int | None = None  # of the result that this term belongs to


class _Latex(LatexPrinter):  # type: ignore[misc]
    def mark(self, text: str, term: Any) -> str:
        return f"\x01{term.args[0] if isinstance(term, At) else ''}\x02{text}\x03"

    def _print_Symbol(self, symbol: Any, style: str = "plain") -> str:
        return name_in_latex(symbol.name)

    def _print_Function(self, function: Any, exp: Any = None) -> str:
        arguments = ", ".join(map(self._print, function.args))
        return f"{name_in_latex(function.func.__name__)}({arguments})"

    def _print_Product(self, product: Any) -> str:
        ((index, first, last),) = product.limits
        limits = f"_{{{self._print(index)}={first}}}^{{{self._print(last)}}}"
        return rf"\prod{limits} \left({self._print(product.function)}\right)"


class _Text(StrPrinter):  # type: ignore[misc]
    def _print_Sum(self, total: Any) -> str:
        return self._big_operator("sum", total)

    def _print_Product(self, product: Any) -> str:
        return self._big_operator("product", product)

    def _big_operator(self, name: str, operator: Any) -> str:
        ((index, first, last),) = operator.limits
        return f"{name}[{index}={first}..{last}]({self._print(operator.function)})"

    def _print_LatticeOp(self, operation: Any) -> str:
        return str(super()._print_LatticeOp(operation)).replace("Min", "min").replace("Max", "max")

    def _print_Infinity(self, _: Any) -> str:
        return "infinity"


_LATEX, _TEXT = _Latex(), _Text()


def name_in_latex(name: str) -> str:
    """A symbol's name: a word stands upright, so that it does not read as a product."""
    if name in ("alpha", "beta"):
        return rf"\{name}"
    if "α-" in name:  # pdflatex has no such character
        return r"\alpha\text{-}".join(part and name_in_latex(part) for part in name.split("α-"))
    return name if len(name) == 1 else r"\mathrm{" + name.replace(" ", r"\ ") + "}"


@lru_cache(maxsize=512)
def latex(expression: Any) -> str:
    return _TERM.sub(r"\2", _LATEX.doprint(expression))


def text(expression: Any) -> str:
    return str(_TEXT.doprint(expression))


def _results(step: Step) -> list[tuple[bool, Any]]:
    """What follows the numbers: the exact value if it is short, then the decimal.

    Each comes with whether it is exactly equal.
    """
    value, exact = value_of(step.numbers), settled(step.numbers)
    rounded = (isinstance(value, Fraction) and Fraction(decimal(value)) == value, Rounded(exact))
    if isinstance(exact, Rounded):
        return [rounded]
    return [(True, exact)] + ([] if exact.is_Integer else [rounded])


def _chain(step: Step, printer: Any, about: str) -> list[str]:
    """Each link of a step after its formula, with its sign. Nothing is said twice."""
    links = [(not any(nodes(step.numbers, Rounded)), step.numbers), *_results(step)]
    printed: dict[str, str] = {}
    for equal, expression in links:
        body = printer.doprint(expression)
        printed.setdefault(_TERM.sub(r"\2", body), f"{'=' if equal else about} {body}")
    return list(printed.values())


def pieces(step: Step) -> list[Piece]:
    """A step in LaTeX. Each term of a sum is a piece of its own."""
    found = [Piece(f"{latex(step.name)} = {latex(step.symbols)}")]
    for link in _chain(step, _LATEX, r"\approx"):
        before, *rest = _TERM.split(link)
        found.append(Piece(before))
        for rank, term, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            found += [Piece(term, int(rank) if rank else None), Piece(after)]
    return [piece for piece in found if piece.latex]


def as_latex(steps: list[Step]) -> str:
    """The steps as one aligned block, with long sums broken across lines."""
    lines = []
    for step in steps:
        lines.append(f"{latex(step.name)} &= {latex(step.symbols)}")
        first, *results = _chain(step, _LATEX, r"\approx")
        lines.append("&" + _with_breaks(first))
        if results and any(nodes(step.numbers, Series)):
            lines.append("&")
        lines[-1] += " " + " ".join(results)
    return "\\begin{aligned}\n" + " \\\\\n".join(map(str.strip, lines)) + "\n\\end{aligned}"


def _with_breaks(marked: str) -> str:
    count = 0

    def unmark(term: re.Match[str]) -> str:
        nonlocal count
        count += 1
        return (" \\\\\n&\\qquad " if count > 1 and count % TERMS_PER_LINE == 1 else "") + term[2]

    return _TERM.sub(unmark, marked)


def as_text(steps: list[Step]) -> str:
    """The steps as plain text, with the equals signs in a column."""
    lines = []
    for step in steps:
        name = text(step.name)
        margin = " " * (len(name) + 1)
        first, *results = _chain(step, _TEXT, "≈")
        lines.append(f"{name} = {text(step.symbols)}")
        for line in first, " ".join(results):
            lines += textwrap.wrap(
                line, TEXT_WIDTH, initial_indent=margin, subsequent_indent=margin + "    "
            )
    return "\n".join(lines)


def as_html(steps: list[Step]) -> str:
    """The steps as plain HTML. Each piece is a formula of its own, so long sums wrap."""
    return "".join(
        '<div style="margin:10px 0">'
        + " ".join(math_html(piece.latex) for piece in pieces(step))
        + "</div>"
        for step in steps
    )
