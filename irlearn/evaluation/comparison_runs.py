"""Evaluating several named runs, and pairing their queries by id."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from irlearn.errors import InputError, shown, warn
from irlearn.files.qrels import load_qrels
from irlearn.files.run import Run, load_run
from irlearn.files.several_runs import is_one_table, read_runs
from irlearn.files.sources import Source
from irlearn.measures.means import ARITHMETIC_MEAN
from irlearn.measures.measure import Measure
from irlearn.measures.queries import Unanswered, select_queries
from irlearn.text import counted

from .evaluate import already_said, score_run
from .outcomes import Scores
from .result import Evaluation
from .scorers import Measures, all_ignore_order, resolve_measures
from .ties import TIE_ORDER

_EXAMPLE = "Pass {name: run}, as in {'bm25': 'bm25.run', 'mine': my_run}."


@dataclass(frozen=True)
class PairedRuns:
    results: dict[str, Evaluation]
    queries: list[str]  # those that every run was scored on
    warnings: list[str]  # about doubtful input
    remarks: list[str]

    def scores(self) -> Iterator[Scores]:
        """Each measure's values on the paired queries."""
        for label, measure in next(iter(self.results.values()))._measures.items():
            by_run = {}
            for name, result in self.results.items():
                by_query = dict(zip(result._queries, result._scores[label], strict=True))
                by_run[name] = [by_query[query] for query in self.queries]
            if isinstance(measure, Measure):
                yield Scores(label, by_run, measure.definition.mean, measure.lower_is_better)
            else:
                yield Scores(label, by_run, ARITHMETIC_MEAN, lower_is_better=False)

    def mean(self, run: str, measure: Measure) -> float:
        """One run's mean of any further measure, on the paired queries."""
        judged = self.results[run]._queries
        return measure.mean([measure.of(judged[query]) for query in self.queries])


def named_runs(runs: Any) -> dict[str, Source]:
    """{name: run}, with each name as text."""
    if is_one_table(runs):
        return read_runs(runs)
    if not isinstance(runs, Mapping) or isinstance(runs, Run) or not runs:
        raise InputError(f"Found {shown(runs)} in place of the runs. {_EXAMPLE}")
    named = {str(name): run for name, run in runs.items()}
    if len(named) < len(runs):
        raise InputError("Two runs' names are the same as text. Give each run its own.")
    return named


def evaluate_runs(
    qrels: Source, runs: Mapping[str, Source], measures: Measures, unanswered: Unanswered
) -> PairedRuns:
    """Evaluate each run, and give each warning once, naming the runs that it is about."""
    scorers = resolve_measures(measures)
    select_queries(["any"], ["any"], unanswered)  # a bad option fails before the long work
    judgments = load_qrels(qrels)
    results = {}
    for name, run in runs.items():
        try:
            rankings = load_run(run, any_order=all_ignore_order(scorers))
            results[name] = score_run(judgments, rankings, scorers, unanswered)
        except InputError as error:
            hint = f" Is this one query's ranking? {_EXAMPLE}" if name in judgments else ""
            raise InputError(f"Run {shown(name)}: {error}{hint}") from None
    queries = [query for query in judgments if all(query in r._queries for r in results.values())]
    if not queries:
        raise InputError("No judged query is answered by every run. Use unanswered='zero'.")
    warnings = _attributed({name: result._warnings for name, result in results.items()})
    for note, attributed in warnings.items():
        if note not in already_said(qrels, *runs.values()):
            warn(attributed)
    doubts = list(warnings.values())
    if any(len(result._queries) > len(queries) for result in results.values()):
        shared = counted(len(queries), "query", "queries")
        doubts.append(f"Every run is scored on just the {shared} that they all answer.")
    return PairedRuns(results, queries, doubts, _tie_notes(results))


def _tie_notes(results: Mapping[str, Evaluation]) -> list[str]:
    """The rule for ties once, then what it does to each run."""
    effects = {name: [each._ties.in_brief()] for name, each in results.items() if each._ties}
    return [f"Tied scores were {TIE_ORDER}.", *_attributed(effects).values()] if effects else []


def _attributed(notes_by_run: Mapping[str, list[str]]) -> dict[str, str]:
    """Each different note, and the same note led by the runs that have it."""
    runs_by_note: dict[str, list[str]] = {}
    for run, notes in notes_by_run.items():
        for note in dict.fromkeys(notes):
            runs_by_note.setdefault(note, []).append(shown(run))
    return {
        note: f"{'Runs' if len(runs) > 1 else 'Run'} {', '.join(runs)}: {note}"
        for note, runs in runs_by_note.items()
    }
