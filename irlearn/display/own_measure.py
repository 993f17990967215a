"""`define_measure`: a measure of the user's own, which is then treated as the library's are."""

import functools
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.measures.definition import Definition
from irlearn.measures.formula import Formula
from irlearn.measures.from_grades import from_grades
from irlearn.measures.inputs import read_number
from irlearn.measures.measure import Measure
from irlearn.measures.option import JUDGED_ONLY, REL, K, MeasureOption
from irlearn.measures.ranking import JudgedRanking, judge

_NAME = re.compile(r"\w[\w -]{0,39}")  # safe in HTML and in LaTeX


def define_measure(
    function: Callable[..., float],
    *,
    name: str | None = None,
    formula: Any = None,
    choices: Mapping[str, Sequence[Any]] | None = None,
    highest: float | None = 1,
    lower_is_better: bool = False,
) -> Measure:
    """A measure of your own, to pass to `evaluate`, `compare`, `explore` and `explain`.

    `function(query, ...)` is written like the library's own: see `source`. Its other parameters
    are the measure's options. `k` and `rel` mean what they always do, and any other needs a
    default. `choices` is {option: values} for an explorer's controls. `formula` is a sympy
    expression, for the working. `highest` is the top of the scale, or None if it has none.

    >>> def hits(query, k, rel):
    ...     return len(query.hits(k, rel))
    >>> top_two = define_measure(hits, highest=None).with_options(k=2)
    >>> top_two, top_two({"a", "c"}, ["a", "b", "c"])
    (hits@2, 1.0)
    """
    recipe = function, name, formula, dict(choices or {}), highest, lower_is_better
    if isinstance(formula, str):
        raise InputError(f"formula={shown(formula)} must be a sympy expression.")
    definition = _definition(*recipe)
    measure = Measure(definition, definition.defaults).with_options(**definition.defaults)
    if formula is not None:
        _check_formula(measure)
    return measure


@dataclass(frozen=True, eq=False)
class _OwnDefinition(Definition):
    recipe: tuple[Any, ...] = field(default=(), repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return _definition, self.recipe


def _definition(
    function: Any,
    name: str | None,
    formula: Any,
    choices: Mapping[str, Sequence[Any]],
    highest: float | None,
    lower_is_better: bool,
) -> Definition:
    options = _options_of(function, choices)
    label = getattr(function, "__name__", None) if name is None else name
    if not isinstance(label, str) or not _NAME.fullmatch(label):
        raise InputError(
            f"{shown(label)} cannot name a measure. Pass name=, with up to 40 letters, digits, "
            "spaces and hyphens."
        )
    if highest is not None and read_number(highest, "highest") <= 0:
        raise InputError(f"highest={highest} must be above 0, or None if there is no top.")

    @functools.wraps(function)
    def arithmetic(query: JudgedRanking, **values: Any) -> float:
        # A copy, since the other measures of an evaluation are given the same query.
        return read_number(function(query.copy(), **values), f"The value of {label}")

    return _OwnDefinition(
        name=label,
        symbol=label.replace("_", " "),
        title=label,
        summary=(inspect.getdoc(function) or "").partition("\n")[0],
        function=function,
        arithmetic=arithmetic,
        options=options,
        formula=None if formula is None else Formula(formula),
        highest=highest,
        lower_is_better=bool(lower_is_better),
        recipe=(function, name, formula, choices, highest, lower_is_better),
    )


def _options_of(function: Any, choices: Mapping[str, Sequence[Any]]) -> list[MeasureOption]:
    try:
        query, *parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        raise InputError(f"{shown(function)} must be a function of a query.") from None
    if query.name == "judgments":
        raise InputError(
            "The function is given one joined query, not judgments and a ranking. To see how "
            "one is written, call irlearn.source('RR')."
        )
    options = [_option(parameter, choices.get(parameter.name, ())) for parameter in parameters]
    own = {option.name for option in options} - {K.name, REL.name}
    if unknown := choices.keys() - own:
        raise InputError(
            f"choices= names {shown(unknown)}. It is for the function's options other than k "
            "and rel, which have their sliders already."
        )
    return options


def _option(parameter: inspect.Parameter, values: Sequence[Any]) -> MeasureOption:
    name, default = parameter.name, parameter.default
    if shared := {K.name: K, REL.name: REL}.get(name):
        return shared if default is parameter.empty else replace(shared, default=default)
    if default is parameter.empty or name == JUDGED_ONLY.name:
        raise InputError(
            f"The function's parameter {name} cannot be an option. After the query it may take "
            "k, rel, and parameters of your own that have defaults."
        )
    offered = list(values)
    return MeasureOption(
        name, default, lambda _, value: value, label=name, offers=lambda _: offered
    )


def _check_formula(measure: Measure) -> None:
    """Try a few workings now, since one that does not end in the score is refused."""
    from .working import work_out

    cutoffs = [measure.with_options(k=3)] if "k" in measure.options else []
    for each in measure, *cutoffs:
        for grades, missed in ([1, 0, 1], []), ([0, 2, None, 1, 0, 3], [1, 2]):
            work_out(each, judge(*from_grades(grades, missed)))
