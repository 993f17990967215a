"""Scoring a whole run against its qrels."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeAlias

from irlearn._errors import InputError, shown, warn
from irlearn._judged.inputs import read_number
from irlearn._judged.queries import Unanswered, nothing_relevant_notes, select_queries
from irlearn._measures.catalogue import CATALOGUE
from irlearn._measures.measure import Measure
from irlearn._measures.names import MeasureLike, resolve
from irlearn._reading.progress import progress
from irlearn._reading.qrels import Qrels, load_qrels
from irlearn._reading.run import Run, load_run
from irlearn._reading.sources import Source

from .joining import join_all
from .mismatches import mismatch_notes
from .result import Evaluation, Scorer
from .ties import tie_notes

Measures: TypeAlias = MeasureLike | Iterable[MeasureLike] | Mapping[str, MeasureLike]

DEFAULT_MEASURES = ("AP", "nDCG@10", "P@10", "R@100", "RR")


def evaluate(
    qrels: Source,
    run: Source,
    measures: Measures = DEFAULT_MEASURES,
    *,
    unanswered: Unanswered = "zero",
) -> Evaluation:
    """Score every query of a run, and take the means.

    `qrels` and `run` are anything that `read_qrels` and `read_run` take. `measures` is one measure,
    a list, or {label: measure}. Each is a name such as "nDCG@10", one of irlearn's functions, or
    your own `function(judgments, ranking)`, which gets {id: grade} and a list of ids, best first.
    A judged query with no results scores 0, unless `unanswered="skip"` leaves it out.

    >>> qrels, run = {"q1": {"a"}, "q2": {"y"}}, {"q1": ["a", "b"], "q2": ["x", "y"]}
    >>> evaluate(qrels, run, ["AP", "P@1"]).mean
    {'AP': 0.75, 'P@1': 0.5}
    """
    scorers = resolve_measures(measures)
    select_queries(["any"], ["any"], unanswered)  # a bad option fails before the long work
    any_order = all(
        isinstance(measure, Measure) and measure.definition.ignores_order(measure.options)
        for measure in scorers.values()
    )
    judgments, rankings = load_qrels(qrels), load_run(run, any_order=any_order)
    result = score_run(judgments, rankings, scorers, unanswered)
    said = judgments._notes * (judgments is qrels) + rankings._notes * (rankings is run)
    for note in result._warnings:
        if note not in said:
            warn(note)
    return result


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


def score_run(
    qrels: Qrels, run: Run, measures: dict[str, Scorer], unanswered: Unanswered
) -> Evaluation:
    """As `evaluate`, for input that has been read. It warns of nothing itself."""
    counted, notes = select_queries(qrels, run, unanswered)
    queries, ties = join_all(qrels, run, counted)
    scores: dict[str, list[float]] = {label: [] for label in measures}
    with progress("Scoring", len(queries), " queries") as advance:
        for done, (query, judged) in enumerate(queries.items(), 1):
            for label, measure in measures.items():
                try:
                    if isinstance(measure, Measure):
                        scores[label].append(measure.of(judged))
                    else:
                        scores[label].append(_call(measure, label, query, qrels, run))
                except InputError as error:
                    raise InputError(f"{label} for query {shown(query)}: {error}") from error
            advance(done)
    ours = {label: measure for label, measure in measures.items() if isinstance(measure, Measure)}
    notes = qrels._notes + run._notes + notes + mismatch_notes(qrels, run, queries)
    for rel in sorted({each.options["rel"] for each in ours.values() if "rel" in each.options}):
        notes += nothing_relevant_notes(queries, rel)
    if not any(each.options.get("rel", 2) <= 1 for each in ours.values()):
        ungraded = {query: each for query, each in queries.items() if max(each.all_grades) <= 0}
        notes += nothing_relevant_notes(ungraded, 1)
    remarks = tie_notes(queries, ties, ours, scores)
    return Evaluation(qrels, run, queries, measures, scores, notes, remarks)


def _call(function: Callable[..., float], label: str, query: str, qrels: Qrels, run: Run) -> float:
    """A student's function gets copies, so that changing them harms nothing."""
    if query not in run:
        return 0.0
    try:
        value = function(qrels[query], list(run[query]))
    except Exception as error:
        error.add_note(f"Raised by {label}(judgments, ranking) for query {shown(query)}.")
        raise
    return float(read_number(value, "The value returned"))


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
