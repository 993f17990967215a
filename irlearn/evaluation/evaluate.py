"""Scoring a whole run against its qrels."""

from collections.abc import Callable

from irlearn.errors import InputError, shown, warn
from irlearn.files.joining import join_all, mismatch_notes, nothing_relevant_notes, with_whole_ids
from irlearn.files.progress import progress
from irlearn.files.qrels import Qrels, load_qrels
from irlearn.files.run import Run, load_run
from irlearn.files.sources import Source
from irlearn.measures.inputs import read_number
from irlearn.measures.measure import Measure
from irlearn.measures.queries import Unanswered, select_queries
from irlearn.measures.ranking import JudgedRanking

from .result import Evaluation
from .scorers import (
    DEFAULT_MEASURES,
    Measures,
    Scorer,
    all_ignore_order,
    need_subtopics,
    resolve_measures,
    unanswered_score,
)
from .ties import tie_effect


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
    A judged query with no results gets the worst score, which is 0 unless lower is better.
    `unanswered="skip"` leaves it out instead.

    >>> qrels, run = {"q1": {"a"}, "q2": {"y"}}, {"q1": ["a", "b"], "q2": ["x", "y"]}
    >>> evaluate(qrels, run, ["AP", "P@1"]).mean
    {'AP': 0.75, 'P@1': 0.5}
    """
    scorers = resolve_measures(measures)
    select_queries(["any"], ["any"], unanswered)  # a bad option fails before the long work
    judgments = load_qrels(qrels, subtopics=need_subtopics(scorers))
    rankings = load_run(run, any_order=all_ignore_order(scorers))
    result = score_run(with_whole_ids(judgments, [rankings]), rankings, scorers, unanswered)
    said = already_said(qrels, run)
    for note in result._warnings:
        if note not in said:
            warn(note)
    return result


def already_said(*sources: Source) -> list[str]:
    """The warnings that were given when any of these were read."""
    return [note for each in sources if isinstance(each, Qrels | Run) for note in each._notes]


def score_run(
    qrels: Qrels, run: Run, measures: dict[str, Scorer], unanswered: Unanswered
) -> Evaluation:
    """As `evaluate`, for input that has been read. It warns of nothing itself."""
    counted, notes = select_queries(qrels, run, unanswered)
    queries, near_miss = join_all(qrels, run, counted)
    scores: dict[str, list[float]] = {label: [] for label in measures}
    with progress("Scoring", len(queries), " queries") as advance:
        for done, (query, judged) in enumerate(queries.items(), 1):
            for label, measure in measures.items():
                try:
                    if isinstance(measure, Measure):
                        score = Measure.of if judged.length else unanswered_score
                        scores[label].append(score(measure, judged))
                    else:
                        scores[label].append(_call(measure, label, query, qrels, run))
                except InputError as error:
                    raise InputError(f"{label} for query {shown(query)}: {error}") from error
            advance(done)
    ours = {label: measure for label, measure in measures.items() if isinstance(measure, Measure)}
    notes = [note.replace(": scored 0.", f": {_fate(queries, scores)}.") for note in notes]
    notes = qrels._notes + run._notes + notes + mismatch_notes(qrels, run, queries, near_miss)
    notes += nothing_relevant_notes(queries, ours, scores)
    effect = tie_effect(queries, run, ours, scores)
    return Evaluation(qrels, run, queries, measures, scores, notes, effect)


def _fate(queries: dict[str, JudgedRanking], scores: dict[str, list[float]]) -> str:
    """What the unanswered queries scored."""
    places = [at for at, query in enumerate(queries.values()) if not query.length]
    given = {label: sorted({each[at] for at in places}) for label, each in scores.items()}
    unusual = [
        f"{values[0]:g}{f' to {values[-1]:g}' if values[1:] else ''} for {label}"
        for label, values in given.items()
        if any(values)
    ]
    if not unusual:
        return "scored 0"
    others = ", and 0 for the other measures" if len(unusual) < len(scores) else ""
    return f"given the worst score, {', '.join(unusual)}{others}"


def _call(function: Callable[..., float], label: str, query: str, qrels: Qrels, run: Run) -> float:
    """A student's function gets copies, so that changing them harms nothing."""
    if query not in run:
        return 0.0
    try:
        value = function(dict(qrels[query]), list(run[query]))
    except Exception as error:
        error.add_note(f"Raised by {label}(judgments, ranking) for query {shown(query)}.")
        raise
    return float(read_number(value, "The value returned"))
