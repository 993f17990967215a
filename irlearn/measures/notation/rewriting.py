"""From a formula in ordinary sympy to one whose working can be written out."""

from collections.abc import Collection
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from irlearn.errors import InputError, shown

from .formula import SELECTORS, Formula, R, grade, hits, i, is_judged, k, n, option, rel
from .written import Exp, Greatest, Least, Ln, Log2, Minus, Over, Plus, Power, Times, number

_OF_A_RANK = {function.__name__: function for function in (rel, hits, grade, is_judged)}
_WRITTEN = {sympy.log: Ln, sympy.exp: Exp, sympy.Min: Least, sympy.Max: Greatest}


def formula_from(expression: Any, options: Collection[str], *, has_cutoff: bool) -> Formula:
    """Symbols are known by name. Without a cutoff, k is the length of the list."""
    if not isinstance(expression, sympy.Expr):
        raise InputError(f"formula={shown(expression)} must be a sympy expression.")
    own = {name: sympy.Symbol(name.replace("_", " ")) for name in set(options) - {"k", "rel"}}
    symbols = {"n": n, "R": R, "k": k if has_cutoff else n, **own}
    _, in_sums = expression.as_independent(sympy.Sum, as_Add=False)
    subtracts = any(
        term.could_extract_minus_sign()
        for each in expression.atoms(sympy.Add)
        for term in each.args
    )
    return Formula(
        _rewritten(expression, symbols),
        meanings={symbol: option(name, "an option of the measure") for name, symbol in own.items()},
        ranks=lambda case: range(1, case.query.length + 1),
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
