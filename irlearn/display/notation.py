"""Reading a formula into sympy, from a measure's text or from a user's own expression."""

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import sympy
from sympy import Function, Symbol
from sympy.core.function import AppliedUndef

from irlearn.errors import InputError, shown
from irlearn.measures.formula import COMMON, Formula, Meaning, Part, option

from .written import (
    AtLeast,
    Exp,
    Greatest,
    Least,
    Ln,
    Log2,
    Maximum,
    Minus,
    Over,
    Plus,
    Power,
    Product,
    Reduced,
    Size,
    Times,
    Word,
    number,
)

i, k, n, R, q, Q = sympy.symbols("i k n R q Q")
rel, hits, grade, is_judged = map(Function, ("rel", "hits", "grade", "judged"))

# A factor that is 1 or 0 only selects the terms of a sum, and is not written in the working.
SELECTORS = (rel, is_judged)


@dataclass(frozen=True)
class Symbolic:
    """A formula in sympy, with the meaning of each of its symbols."""

    expression: Any
    parts: Sequence[tuple[Any, Any, str]] = ()  # each one's symbol, expression and words
    # By name, since sympy is slow to hash a function, and by whether it is a plain symbol.
    meanings: Mapping[tuple[str, bool], Meaning] = field(default_factory=dict)
    counts_unjudged: bool = False
    has_contributions: bool = False
    is_own: bool = False  # a user wrote it, so it may not agree with the arithmetic

    def meaning(self, symbol: Any) -> Meaning:
        return self.meanings[symbol.name, symbol.is_Symbol]


def symbolic(formula: Formula, *, has_cutoff: bool = False) -> Symbolic:
    """One of the library's formulas."""
    names = {} if has_cutoff else {"k": n}
    return Symbolic(
        read(formula.text, **names),
        [
            (read(name), read(each.text, **names), each.words)
            for name, each in formula.where.items()
            if isinstance(each, Part)
        ],
        _with_common(formula.where),
        formula.counts_unjudged,
        formula.has_contributions,
    )


def _with_common(where: Mapping[str, Part | Meaning]) -> dict[tuple[str, bool], Meaning]:
    return {
        (name.partition("(")[0], "(" not in name): each
        for name, each in {**COMMON, **where}.items()
        if isinstance(each, Meaning)
    }


_LIMITS = re.compile(r"\[(\w)=(\d+)\.\.([^]]+)]")
_OPERATORS = {ast.Add: Plus, ast.Sub: Minus, ast.Mult: Times, ast.Div: Over, ast.Pow: Power}
_FUNCTIONS = {"log2": Log2, "ln": Ln, "exp": Exp, "min": Least, "max": Greatest, "highest": Maximum}


def read(text: str, **names: Any) -> Any:
    """Text in the notation of `measures.formula`. `names` gives what to put for some symbols.

    >>> read("1/R * sum[i=1..k](rel(i))", k=n)
    1/R * Sum(rel(i), (i, 1, n))
    """

    def of(node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return number(value)
            case ast.Name(name):
                return names.get(name, Word(name) if name == "Recall" else Symbol(name))
            case ast.List([piece]):
                return _as_one_number(of(piece))
            case ast.Compare(left, [ast.GtE()], [right]):
                return AtLeast(of(left), of(right))
            case ast.BinOp(ast.Name(), ast.Add() | ast.Sub() as sign, ast.Constant()):  # as i + 1
                return _as_one_number(_OPERATORS[type(sign)](of(node.left), of(node.right)))
            case ast.BinOp(left, sign, right):
                operation, first = _OPERATORS[type(sign)], of(left)
                goes_on = operation in (Plus, Times) and isinstance(first, operation)
                return operation(*(first.args if goes_on else [first]), of(right))
            case ast.Call(ast.Call(ast.Name(name), limits), [term]):
                return {"sum": sympy.Sum, "product": Product}[name](
                    of(term), tuple(map(of, limits))
                )
            case ast.Call(ast.Name("count"), [ast.BinOp(first, ast.BitAnd(), second)]):
                return Size(of(first), of(second))
            case ast.Call(ast.Name("count"), [documents]):
                return Size(of(documents))
            case ast.Call(ast.Name(name), arguments):
                return (_FUNCTIONS.get(name) or Function(name))(*map(of, arguments))
        raise SyntaxError(f"A formula cannot hold {ast.unparse(node)}")

    return of(ast.parse(_LIMITS.sub(r"(\1, \2, \3)", text), mode="eval").body)


def _as_one_number(piece: Any) -> Any:
    """The working carries out ordinary sympy operations, so the simple ones become those."""
    is_simple = isinstance(piece, Plus | Minus | Least | Greatest)
    return piece.exactly(*piece.args) if is_simple else Reduced(piece)


# A user's formula comes as ordinary sympy, and is rewritten so that it keeps its form.

_OF_A_RANK = {function.__name__: function for function in (rel, hits, grade, is_judged)}
_WRITTEN = {sympy.log: Ln, sympy.exp: Exp, sympy.Min: Least, sympy.Max: Greatest}


def from_sympy(expression: Any, options: Collection[str], *, has_cutoff: bool) -> Symbolic:
    """Symbols are known by name. Without a cutoff, k is the length of the list."""
    if not isinstance(expression, sympy.Expr):
        raise InputError(f"formula={shown(expression)} must be a sympy expression.")
    own = {name: Symbol(name.replace("_", " ")) for name in set(options) - {"k", "rel"}}
    symbols = {"n": n, "R": R, "k": k if has_cutoff else n, **own}
    _, in_sums = expression.as_independent(sympy.Sum, as_Add=False)
    subtracts = any(
        term.could_extract_minus_sign()
        for each in expression.atoms(sympy.Add)
        for term in each.args
    )
    return Symbolic(
        _rewritten(expression, symbols),
        meanings=_with_common(
            {each.name: option(name, "an option of the measure") for name, each in own.items()}
        ),
        counts_unjudged=True,
        has_contributions=isinstance(in_sums, sympy.Sum) and not subtracts,
        is_own=True,
    )


def _rewritten(node: Any, symbols: dict[str, Any]) -> Any:
    def each(nodes: Any) -> list[Any]:
        return [_rewritten(argument, symbols) for argument in nodes]

    if node.is_Rational or node.is_Float:
        return node if node.is_Rational else number(float(node))
    if node.is_Symbol and node.name in symbols:
        return symbols[node.name]
    if isinstance(node, AppliedUndef) and node.name in _OF_A_RANK and len(node.args) == 1:
        return _OF_A_RANK[node.name](*each(node.args))
    if isinstance(node, sympy.Sum) and _is_over_ranks(node) and "i" not in symbols:
        (last,) = each(node.limits[0][2:])
        return sympy.Sum(_rewritten(node.function, {**symbols, "i": i}), (i, 1, last))
    if node.is_Add:
        taken = [-term for term in node.args if term.could_extract_minus_sign()]
        added = [term for term in node.as_ordered_terms() if -term not in taken]
        total = _joined(Plus, each(added), empty=0)
        return Minus(total, _joined(Plus, each(taken), empty=0)) if taken else total
    if node.is_Mul or (node.is_Pow and node.exp.is_negative):
        return _product(node, symbols)
    if node.is_Pow:
        return Power(*each(node.args))
    if node.func in _WRITTEN and len(node.args) <= 2:
        return _WRITTEN[node.func](*each(node.args))
    raise InputError(
        f"The formula holds {shown(node)}, which a working cannot show. Use numbers, "
        f"{', '.join(symbols)}, arithmetic, log, exp, Min and Max of two, and sums over i from 1 "
        f"that are not nested, with {', '.join(f'{name}(i)' for name in _OF_A_RANK)}."
    )


def _is_over_ranks(total: Any) -> bool:
    return len(total.limits) == 1 and (total.limits[0][0].name, total.limits[0][1]) == ("i", 1)


def _product(node: Any, symbols: dict[str, Any]) -> Any:
    top, bottom = (list(sympy.Mul.make_args(side)) for side in sympy.fraction(node))
    above, below = ([_rewritten(f, symbols) for f in side if f != 1] for side in (top, bottom))
    # sympy keeps log(x, 2) as log(x) / log(2).
    for with_base, with_logarithm in (above, below), (below, above):
        logarithm = next((f for f in with_logarithm if isinstance(f, Ln)), None)
        if Ln(2) in with_base and logarithm is not None:
            with_base.remove(Ln(2))
            with_logarithm[with_logarithm.index(logarithm)] = Log2(*logarithm.args)
    selectors = [factor for factor in above if isinstance(factor, SELECTORS)][:1]
    rest = _joined(Times, [factor for factor in above if factor not in selectors], empty=1)
    rest = Over(rest, _joined(Times, below, empty=1)) if below else rest
    return Times(*selectors, rest) if selectors else rest


def _joined(operation: Any, parts: list[Any], empty: int) -> Any:
    return operation(*parts) if len(parts) > 1 else parts[0] if parts else number(empty)
