"""Sets of documents in a formula. Given sympy's FiniteSets, `.doit()` counts them."""

from typing import Any

from sympy import FiniteSet, Symbol

from .written import Written

relevant_set, nonrelevant_set = Symbol("relevant"), Symbol("nonrelevant")


def retrieved_set(cutoff: int | None) -> Any:
    return Symbol("retrieved" if cutoff is None else "top k")


class Size(Written):
    """The number of documents that are in every one of the sets."""

    def exactly(self, *args: Any) -> Any:
        if all(isinstance(each, FiniteSet) for each in args):
            return len(set.intersection(*map(set, args)))
        return self

    def _latex(self, printer: Any) -> str:
        return r"\left|" + r" \cap ".join(map(printer._print, self.args)) + r"\right|"

    def _sympystr(self, printer: Any) -> str:
        return "|" + " ∩ ".join(map(printer._print, self.args)) + "|"
