"""All that a lesson's module of exercises needs to import. See docs/exercises.md."""

from .choice import Choice, Option
from .coding import Function, Implement
from .computing import ByHand, Number
from .construct import Construct, holds, require
from .forms import Ranked, number, order_of, pair, pattern, several

__all__ = [
    "ByHand",
    "Choice",
    "Construct",
    "Function",
    "Implement",
    "Number",
    "Option",
    "Ranked",
    "holds",
    "number",
    "order_of",
    "pair",
    "pattern",
    "require",
    "several",
]
