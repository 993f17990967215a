"""The measures that a caller asks for, irlearn's or their own, each under its label."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeAlias

from irlearn.errors import InputError, shown
from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, resolve
from irlearn.measures.ranking import JudgedRanking

Measures: TypeAlias = MeasureLike | Iterable[MeasureLike] | Mapping[str, MeasureLike]
Scorer: TypeAlias = Measure | Callable[..., float]

DEFAULT_MEASURES = ("AP", "nDCG@10", "P@10", "R@100", "RR")


def resolve_measures(measures: Measures) -> dict[str, Scorer]:
    """Each measure under the label that the caller knows it by."""
    if isinstance(measures, Mapping):
        labelled = list(measures.items())
    else:
        one = isinstance(measures, str) or not isinstance(measures, Iterable)
        given: Any = [measures] if one else measures
        labelled = [(_label(measure), measure) for measure in given]
        if isinstance(measures, set | frozenset):
            labelled.sort(key=lambda pair: pair[0])
    if not labelled:
        raise InputError("There are no measures. Name at least one, such as 'AP' or 'nDCG@10'.")
    scorers: dict[str, Scorer] = {}
    for label, measure in labelled:
        if not isinstance(label, str):
            raise InputError(f"The label {shown(label)} must be text. Pass {{label: measure}}.")
        scorer = _scorer(measure)
        if scorers.setdefault(label, scorer) != scorer:
            raise InputError(
                f"Two different measures are called {shown(label)}. Name them with a dict, as in "
                "{'mine': my_function, 'library': 'AP'}."
            )
    return scorers


def all_ignore_order(scorers: Mapping[str, Scorer]) -> bool:
    """Whether a query's results may be a set."""
    return all(
        isinstance(measure, Measure) and measure.definition.ignores_order(measure.options)
        for measure in scorers.values()
    )


def need_subtopics(scorers: Mapping[str, Scorer]) -> bool:
    return any(isinstance(m, Measure) and m.definition.reads_subtopics for m in scorers.values())


def unanswered_score(measure: Measure, query: JudgedRanking) -> float:
    """The worst score, so that a run gains nothing by leaving a query unanswered."""
    value, highest = measure.of(query), measure.definition.highest
    if not measure.lower_is_better:
        return min(value, 0.0)
    if highest is None and value <= 0:
        raise InputError(
            "there are no results, which would earn the best score, and the measure has no worst. "
            "Give define_measure its highest=, or pass unanswered='skip'."
        )
    return max(value, float(highest or 0))


def _scorer(measure: Any) -> Scorer:
    function = measure.func if isinstance(measure, partial) and not measure.args else measure
    if any(function is definition.function for definition in CATALOGUE):
        return resolve(function, **getattr(measure, "keywords", {}))
    if _is_from_ir_measures(measure):
        return resolve(str(measure))
    if callable(measure) and not isinstance(measure, Measure):
        own: Callable[..., float] = measure
        return own
    return resolve(measure)


def _label(measure: Any) -> str:
    if isinstance(measure, str) or _is_from_ir_measures(measure):
        return str(measure)
    if name := getattr(measure, "__name__", None):
        return str(name)
    scorer = _scorer(measure)
    if isinstance(scorer, Measure):
        return str(scorer)
    return _label(measure.func) if isinstance(measure, partial) else type(measure).__name__


def _is_from_ir_measures(measure: object) -> bool:
    return type(measure).__module__.startswith("ir_measures.")
