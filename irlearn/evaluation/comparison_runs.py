"""Evaluating several named runs, and pairing their queries by id."""

import re
from collections.abc import Iterator, Mapping, Sequence, ValuesView
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from irlearn.errors import InputError, shown, warn
from irlearn.files.columns import Columns
from irlearn.files.joining import with_whole_ids
from irlearn.files.qrels import load_qrels
from irlearn.files.run import Run, is_one_table, read_runs, systems_in
from irlearn.files.sources import Source
from irlearn.measures.definition import ARITHMETIC_MEAN, Mean
from irlearn.measures.measure import Measure
from irlearn.measures.queries import Unanswered, select_queries
from irlearn.text import counted

from .evaluate import already_said, score_run
from .result import Evaluation
from .scorers import Measures, all_ignore_order, need_subtopics, resolve_measures, unanswered_score
from .significance import paired_differences
from .ties import TIE_ORDER

_EXAMPLE = "Pass a list of runs or {name: run}, as in {'bm25': 'bm25.run', 'mine': my_run}."
_ENDING = re.compile(r"(?i)(?<=.)(\.(run|res|results?|trec|txt|out|[ct]sv|jsonl?|xlsx))*(\.gz)?$")


@dataclass(frozen=True)
class Scores:
    """One measure's value for each run, on the same queries in the same order."""

    measure: str
    by_run: Mapping[str, Sequence[float]]
    mean: Mean
    lower_is_better: bool

    def differences(self, run: str, baseline: str) -> list[float]:
        """On the scale where the mean is a plain average, which for GMAP is the logarithm."""
        ours, theirs = ([*map(self.mean.scale, self.by_run[name])] for name in (run, baseline))
        return paired_differences(ours, theirs)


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
        judged = [self.results[run]._queries[query] for query in self.queries]
        return measure.mean(
            [measure.of(one) if one.length else unanswered_score(measure, one) for one in judged]
        )


def named_runs(runs: Any) -> dict[str, Source]:
    """{name: run}, with each name as text. In a list, files go by name and others by number."""
    if is_one_table(runs):
        return read_runs(runs)
    if isinstance(runs, list | tuple | ValuesView) and runs:
        return dict(zip(names_of([*runs]), runs, strict=True))
    if not isinstance(runs, Mapping) or isinstance(runs, Run) or not runs:
        raise InputError(f"Found {shown(runs)} in place of the runs. {_EXAMPLE}")
    named = {str(name): run for name, run in runs.items()}
    if len(named) < len(runs):
        raise InputError("Two runs' names are the same as text. Give each run its own.")
    return named


def names_of(runs: list[Source]) -> list[str]:
    """A file's name loses its folders and its ending, if that still tells the runs apart."""
    paths = [Path(run) if isinstance(run, str | PathLike) else None for run in runs]
    short = [_ENDING.sub("", path.name) if path else str(n) for n, path in enumerate(paths, 1)]
    full = [path.as_posix() if path else str(n) for n, path in enumerate(paths, 1)]
    names = short if len(set(short)) == len(runs) else full
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"Two runs are called {shown(repeated[0])}. Rename or leave out one.")
    return names


def load_runs(
    runs: Any, *, columns: Columns | None = None, any_order: bool = False
) -> dict[str, Run]:
    """Every system's run, by name. A source that holds several systems gives them all."""
    found: list[tuple[str, str | None, Run]] = []
    for name, source in named_runs(runs).items():
        try:
            systems = systems_in(source, columns, any_order)
        except InputError as error:
            one_ranking = isinstance(source, Mapping | list | tuple)
            hint = f" Is this one query's ranking? {_EXAMPLE}" if one_ranking else ""
            raise InputError(f"Run {shown(name)}: {error}{hint}") from None
        found += [(name, system, run) for system, run in systems.items()]
    names = [system or name for name, system, _ in found]
    if len(set(names)) < len(names):
        names = [f"{name}/{system}" if system else name for name, system, _ in found]
    return {name: run for name, (_, _, run) in zip(names, found, strict=True)}


def evaluate_runs(
    qrels: Source, runs: Source, measures: Measures, unanswered: Unanswered
) -> PairedRuns:
    """Evaluate each run, and give each warning once, naming the runs that it is about."""
    scorers = resolve_measures(measures)
    select_queries(["any"], ["any"], unanswered)  # a bad option fails before the long work
    judgments, runs = load_qrels(qrels, subtopics=need_subtopics(scorers)), named_runs(runs)
    loaded = load_runs(runs, any_order=all_ignore_order(scorers))
    judgments, results = with_whole_ids(judgments, loaded.values()), {}
    for name, run in loaded.items():
        try:
            results[name] = score_run(judgments, run, scorers, unanswered)
        except InputError as error:
            raise InputError(f"Run {shown(name)}: {error}") from None
    queries = [query for query in judgments if all(query in r._queries for r in results.values())]
    if not queries:
        raise InputError("No judged query is answered by every run. Use unanswered='zero'.")
    warnings = attributed({name: result._warnings for name, result in results.items()})
    for note, with_runs in warnings.items():
        if note not in already_said(qrels, *runs.values()):
            warn(with_runs)
    doubts = list(warnings.values())
    if any(len(result._queries) > len(queries) for result in results.values()):
        shared = counted(len(queries), "query", "queries")
        doubts.append(f"Every run is scored on just the {shared} that they all answer.")
    return PairedRuns(results, queries, doubts, _tie_notes(results))


def _tie_notes(results: Mapping[str, Evaluation]) -> list[str]:
    """The rule for ties once, then what it does to each run."""
    effects = {name: [each._ties.in_brief()] for name, each in results.items() if each._ties}
    return [f"Tied scores were {TIE_ORDER}.", *attributed(effects).values()] if effects else []


def attributed(notes_by_run: Mapping[str, list[str]]) -> dict[str, str]:
    """Each different note, and the same note led by the runs that have it."""
    runs_by_note: dict[str, list[str]] = {}
    for run, notes in notes_by_run.items():
        for note in dict.fromkeys(notes):
            runs_by_note.setdefault(note, []).append(shown(run))
    return {
        note: f"{'Runs' if len(runs) > 1 else 'Run'} {', '.join(runs)}: {note}"
        for note, runs in runs_by_note.items()
    }
