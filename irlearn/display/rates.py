"""The working for a rate of a confusion matrix."""

from collections.abc import Hashable

from irlearn.errors import InputError, shown
from irlearn.measures.catalogue import checked
from irlearn.measures.confusion_matrix import ConfusionMatrix
from irlearn.measures.confusion_rates import RATES, Rate, find_rate
from irlearn.measures.notation.formula import Case, Formula
from irlearn.measures.ranking import join

from .explanation import Explanation, Table
from .formula import legend
from .working import Working, work_through


def explain_rate(
    name: object, matrix: ConfusionMatrix, label: Hashable = None, beta: float = 1
) -> Explanation:
    rate = find_rate(name)
    if rate is None:
        titles = ", ".join(rate.title for rate in RATES)
        raise InputError(f"A confusion matrix has no rate {shown(name)}. Its rates are {titles}.")
    beta = checked({"beta": beta})["beta"]
    weights = {"beta": beta} if rate.method is ConfusionMatrix.f_measure else {}
    value = rate.method(matrix, label, **weights) if rate.of_one_class else rate.method(matrix)
    formula, working = work_out_rate(rate, matrix, label, beta)
    notes = ["Rows are the actual classes, and columns the predicted ones."]
    if rate.of_one_class:
        notes.append(f"The positive class is {matrix.positive if label is None else label}.")
    if working.divides_zero_by_zero():
        notes.append("There is nothing to divide by here, and 0/0 is taken as 0.")
    head, *rows = matrix._table()
    table = Table(head, rows, [None] * len(rows), left=(0,))
    return Explanation(rate.title, value, working, table, legend(formula), notes)


def work_out_rate(
    rate: Rate, matrix: ConfusionMatrix, label: Hashable = None, beta: float = 1
) -> tuple[Formula, Working]:
    rows = [(row[place], sum(row)) for place, row in enumerate(matrix.counts) if sum(row)]
    numbers = {"beta": beta, "rows": rows, "total": sum(size for _, size in rows)}
    binary = len(matrix.labels) == len(rows) == 2 and matrix.positive is not None
    if binary or rate.of_one_class:
        numbers |= matrix.outcomes(label)._asdict()
    formula = rate.formula(binary)
    return formula, work_through(rate.title, formula, Case(join({}, []), numbers))
