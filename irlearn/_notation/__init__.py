"""All that a measure needs to state its formula in sympy."""

from sympy import Function, Max, Min, Sum, Symbol, oo

from .formula import (
    COMMON,
    Case,
    Formula,
    Meaning,
    Part,
    Q,
    R,
    found,
    found_part,
    grade,
    hits,
    i,
    is_judged,
    last_rank,
    n,
    option,
    q,
    rel,
)
from .written import (
    At,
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
    Times,
    number,
)

__all__ = [
    "COMMON", "At", "AtLeast", "Case", "Exp", "Formula", "Function", "Greatest", "Least", "Ln",
    "Log2", "Max", "Maximum", "Meaning", "Min", "Minus", "Over", "Part", "Plus", "Power", "Product",
    "Q", "R", "Reduced", "Sum", "Symbol", "Times", "found", "found_part", "grade", "hits", "i",
    "is_judged", "last_rank", "n", "number", "oo", "option", "q", "rel",
]  # fmt: skip
