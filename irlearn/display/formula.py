"""A measure's formula in symbols, and what each symbol means."""

import re
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from irlearn.errors import InputError
from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.confusion_matrix import rate_only
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, resolve_loosely
from irlearn.text import printable

from .notation import Symbolic, i, read
from .typesetting import latex
from .working import formula_of, label, mean_formula


class Equation(sympy.Eq):  # type: ignore[misc]
    """A sympy equation that typesets its words upright."""

    def __repr__(self) -> str:
        return printable(str(super().__repr__()))

    __str__ = __repr__

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {latex(self.lhs)} = {latex(self.rhs)}$"


def formula(measure: MeasureLike, *, sets: bool = False, **options: Any) -> Any:
    """A measure's formula, as a sympy equation. Write "P@k" for the form with a cutoff.

    It stays in the textbook's order. `.rhs.doit()` gives ordinary sympy to reason with.
    `sets=True` writes precision, recall or fall-out in sets of documents.

    >>> formula("P", sets=True).rhs
    |relevant ∩ retrieved|/|retrieved|
    >>> formula("F").rhs.doit().subs("beta", 1)
    2*P*R/(P + R)
    """
    if rate := rate_only(measure, options.get("pooled", False)):
        if sets:
            raise _no_set_form(rate.title)
        return Equation(sympy.Symbol(rate.title), read(rate.text), evaluate=False)
    if isinstance(measure, str):
        measure = re.sub(r"@\s*[kKr]\s*$", "@1", measure)  # any number gives the same symbols
    resolved = resolve_loosely(measure, **options)
    is_mean = resolved.definition.is_mean
    name = sympy.Symbol(label(resolved, mean=is_mean, in_symbols=True))
    if sets:
        if not (text := _in_sets(resolved)):
            raise _no_set_form(resolved.definition.name)
        top = {"retrieved": sympy.Symbol("top k")} if resolved.k else {}
        return Equation(name, read(text, **top), evaluate=False)
    if resolved.definition.formula is None:
        raise InputError(f"{resolved} has no formula. Give one to define_measure.")
    body = mean_formula(resolved, in_symbols=True) if is_mean else _in_one_piece(resolved)
    return Equation(name, body, evaluate=False)


def _in_sets(measure: Measure) -> str:
    stated = measure.definition.formula_for(measure.options)
    return stated.in_sets if stated else ""


def _no_set_form(name: str) -> InputError:
    names = ", ".join(each.name for each in CATALOGUE if _in_sets(resolve_loosely(each.name)))
    return InputError(f"{name} has no formula in sets: only {names} do. Leave out sets=True.")


def _in_one_piece(measure: Measure) -> Any:
    """The formula with its sums in place. Parts that are not sums, like F's P, keep their names."""
    stated = formula_of(measure)
    sums = {symbol: part for symbol, part, _ in stated.parts if part.has(sympy.Sum)}
    return stated.expression.xreplace(sums)


def legend(stated: Symbolic) -> list[tuple[Any, str]]:
    """Each symbol of a formula, with its meaning in words."""
    words = {symbol: words for symbol, _, words in stated.parts}
    entries: dict[Any, tuple[Any, str]] = {}
    for expression in [*(part for _, part, _ in stated.parts), stated.expression]:
        for node in sympy.preorder_traversal(expression):
            if isinstance(node, AppliedUndef):
                of_a_rank = (
                    node.func(i) if node.args[0].is_Symbol and node.func in entries else node
                )
                entries[node.func] = (of_a_rank, stated.meaning(node.func).words)
            elif node.is_Symbol:
                entries[node] = (node, words.get(node) or stated.meaning(node).words)
    return list(entries.values())
