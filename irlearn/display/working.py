"""The working: a formula, line by line, with one ranking's numbers in it."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sympy import Function, Sum, Symbol

from irlearn.errors import InputError, shown
from irlearn.measures.confusion_matrix import ClassCounts, Rate
from irlearn.measures.formula import Case
from irlearn.measures.measure import Measure
from irlearn.measures.ranking import JudgedRanking, join

from .notation import Q, Symbolic, from_sympy, q, read, symbolic
from .substitution import Effort, Substitution, settled
from .written import At, Candidates, Over, Rounded, Series, nodes, number, value_of

NO_FORMULA = Symbolic(None)  # a user's own measure need not have one


@dataclass(frozen=True)
class Step:
    """One line: a name, its formula, and that formula with numbers."""

    name: Any
    symbols: Any
    numbers: Any


@dataclass(frozen=True)
class Working:
    steps: Sequence[Step]  # the last is the measure itself; there are none if it has no formula

    @property
    def result(self) -> Any:
        return self.steps[-1].numbers

    def terms(self) -> dict[int, list[Any]]:
        """The terms that each rank puts into the result."""
        by_rank = defaultdict(list)
        for step in self.steps:
            for rank, term in _ranked_terms(step.numbers):
                by_rank[rank].append(term)
        return by_rank

    def contributions(self) -> dict[int, float]:
        """Each rank's share of the result, in proportion to its terms."""
        sizes = {
            rank: sum(float(value_of(term)) for term in terms)
            for rank, terms in self.terms().items()
        }
        whole = math.fsum(sizes.values())
        scale = float(value_of(self.result)) / whole if whole else 0
        return {rank: scale * size for rank, size in sizes.items()}

    def divides_zero_by_zero(self) -> bool:
        fractions = (over for step in self.steps for over in nodes(step.numbers, Over))
        return any(value_of(over.args[1]) == 0 for over in fractions)


def _ranked_terms(expression: Any) -> Iterator[tuple[int, Any]]:
    if isinstance(expression, At):
        yield int(expression.args[0]), expression.args[1]
    elif isinstance(expression, Candidates):
        yield from _ranked_terms(expression.best)
    elif not isinstance(expression, Rounded):  # which holds an earlier step, already counted
        for argument in expression.args:
            yield from _ranked_terms(argument)


@lru_cache(maxsize=512)
def formula_of(measure: Measure) -> Symbolic:
    formula, has_cutoff = measure.definition.formula_for(measure.options), measure.k is not None
    if formula is None:
        return NO_FORMULA
    if isinstance(formula.text, str):
        return symbolic(formula, has_cutoff=has_cutoff)
    return from_sympy(formula.text, measure.options, has_cutoff=has_cutoff)


def label(measure: Measure, *, mean: bool = False, in_symbols: bool = False) -> str:
    """What stands on the left of the formula."""
    definition = measure.definition
    name = definition.symbol
    if mean:
        name = definition.name if definition.is_mean else f"mean {name}"
    at = measure.options.get(definition.after_at)
    if at is None:
        return "Residual" if measure.options.get("residual") else name
    return f"{name}@{definition.after_at[0] if in_symbols else at}"


def work_out(measure: Measure, query: JudgedRanking, effort: Effort | None = None) -> Working:
    """The working for one query."""
    if (formula := formula_of(measure)) is NO_FORMULA:
        return Working([])
    case = Case(measure.as_seen(query), measure.options)
    if not formula.is_own:
        return work_through(label(measure), formula, case, effort)
    computed = measure.of(query)
    try:
        working = work_through(label(measure), formula, case, effort)
        worked = float(value_of(working.result))
    except InputError:
        raise
    except (ArithmeticError, TypeError, ValueError):  # such as the logarithm of 0
        worked = math.nan
    if not math.isclose(worked, computed, rel_tol=1e-9, abs_tol=1e-12):
        raise _disagreement(measure, query, worked, computed)
    return working


def _disagreement(
    measure: Measure, query: JudgedRanking, worked: float, computed: float
) -> InputError:
    grade_at = dict(query.judged())
    grades = [grade_at.get(rank) for rank in range(1, query.length + 1)]
    missed = sorted((Counter(query.all_grades) - Counter(query.grades)).elements())
    return InputError(
        f"The formula and the function disagree. For {measure} on "
        f"from_grades({shown(grades)}, missed={shown(missed)}), the formula gives {worked:.10g} "
        f"and the function {computed:.10g}. Correct one of them, or define it without a formula."
    )


def work_through(name: str, formula: Symbolic, case: Case, effort: Effort | None = None) -> Working:
    """Settle each part of a formula, then the whole."""
    substitution = Substitution(formula, case, effort)
    steps: list[Step] = []
    parts: dict[Any, Any] = {}
    for symbol, expression, _ in formula.parts:
        steps.append(Step(symbol, expression, substitution.fill(expression, parts)))
        parts[symbol] = settled(steps[-1].numbers)
    numbers = substitution.fill(formula.expression, parts)
    return Working([*steps, Step(Symbol(name), formula.expression, numbers)])


def mean_formula(measure: Measure, *, in_symbols: bool = False) -> Any:
    return _mean_formula(measure.definition.mean.formula, label(measure, in_symbols=in_symbols))


@lru_cache(maxsize=64)
def _mean_formula(text: str, score: str) -> Any:
    return read(text, score=Function(score)(q))


def work_out_mean(measure: Measure, scores: Sequence[Any]) -> Working:
    """The working for many queries, from each one's score as a sympy number."""
    symbols = mean_formula(measure)
    (total,) = symbols.atoms(Sum)
    score = Function(label(measure))(q)
    terms = [
        At(place, total.function.xreplace({score: each})) for place, each in enumerate(scores, 1)
    ]
    numbers = symbols.xreplace({total: Series(*terms), Q: number(len(scores))})
    return Working([Step(Symbol(label(measure, mean=True)), symbols, numbers)])


def work_out_rate(
    rate: Rate, matrix: ClassCounts, label: Hashable = None, beta: float = 1
) -> tuple[Symbolic, Working]:
    rows = [(row[place], sum(row)) for place, row in enumerate(matrix.counts) if sum(row)]
    numbers = {"beta": beta, "rows": rows, "total": sum(size for _, size in rows)}
    columns = zip(*matrix.counts, strict=True)
    numbers["margins"] = [*zip(map(sum, matrix.counts), map(sum, columns), strict=True)]
    numbers["agreed"] = sum(correct for correct, _ in rows)
    binary = len(matrix.labels) == len(rows) == 2 and matrix.positive is not None
    if binary or not rate.over_classes:
        numbers |= matrix.outcomes(label)._asdict()
    formula = symbolic(rate.formula(binary=binary))
    return formula, work_through(rate.title, formula, Case(join({}, []), numbers))
