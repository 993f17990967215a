"""Auditing a judge against a reference: on single grades, and on the order of systems."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, quantiles
from typing import Any, TypeAlias

from irlearn.display.matrix import ConfusionMatrix
from irlearn.display.tables import Cell, Row, Table
from irlearn.errors import InputError, shown, warn
from irlearn.evaluation.significance import checked_seed
from irlearn.files.assessors import check_scale, paired, read_assessors
from irlearn.files.run import Run, Runs, read_runs
from irlearn.files.sources import Source
from irlearn.measures.catalogue import checked
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, resolve
from irlearn.measures.option import is_count, number
from irlearn.measures.queries import listed, select_queries
from irlearn.measures.ranking import join
from irlearn.text import counted

from .agreement import Tally, alpha_of, as_relevant_or_not, kappa_of
from .tau import tau_of

Pairs: TypeAlias = dict[str, dict[str, tuple[float, float]]]  # {query: {document: both grades}}
# Figures by name, from a sample of the queries' positions. None stands for 0/0.
Statistics: TypeAlias = Callable[[Sequence[int]], dict[str, float | None]]

RESAMPLES = 1000
FEW_QUERIES = 20
MAX_GRADES = 20
WELL_COVERED = 0.9


@dataclass(frozen=True, repr=False)
class Audit:
    """A judge against a reference. `audit_judge` makes one."""

    matrix: ConfusionMatrix  # a row for each of the reference's grades
    values: dict[str, float]  # by the names in the report
    intervals: dict[str, tuple[float, float]]  # by the same names
    means: dict[str, tuple[float, ...]]  # for each run: by the reference, and by the judge
    notes: list[str]

    def to_markdown(self) -> str:
        """The report as Markdown."""
        return "\n".join(map(Table.as_markdown, self._tables()))

    def __repr__(self) -> str:
        return "\n\n".join(map(Table.as_text, self._tables()))

    def _repr_html_(self) -> str:
        return "".join(map(Table.as_html, self._tables()))

    def _tables(self) -> tuple[Table, Table]:
        grades = [f"{grade:g}" for grade in self.matrix.labels]
        counts: list[Row] = [
            [f"Reference {grade}", *(Cell(f"{count:,}") for count in row)]
            for grade, row in zip(grades, self.matrix.counts, strict=True)
        ]
        figures: list[Row] = [
            [name, Cell(f"{value:z.3f}"), Cell(self._interval(name))]
            for name, value in self.values.items()
        ]
        return (
            Table(["Grades", *(f"Judge {grade}" for grade in grades)], counts, named_rows=True),
            Table(["Figure", "Value", "95% CI"], figures, notes=self.notes, named_rows=True),
        )

    def _interval(self, name: str) -> str:
        ends = self.intervals.get(name)
        return "[{:z.3f}, {:z.3f}]".format(*ends) if ends else "none"


def audit_judge(
    reference: Source,
    judge: Source,
    runs: Runs | None = None,
    measure: MeasureLike = "nDCG@10",
    *,
    rel: float = 1,
    top: int = 10,
    seed: int = 0,
) -> Audit:
    """How far a judge's qrels can stand in for those of a reference, on the pairs that both judged.

    The report has their confusion matrix and their agreement, where `rel` is the lowest grade
    that is relevant. With `runs`, as in `pool`, it also has Kendall's tau between the two orders
    that `measure` gives: of all the runs, and of the reference's `top` best. Each figure has a
    95% interval, from resampling the queries with `seed`.

    >>> people = {"q1": {"a": 2, "b": 0}, "q2": {"c": 1, "d": 0}}
    >>> model = {"q1": {"a": 2, "b": 1}, "q2": {"c": 1, "d": 0}}
    >>> audit_judge(people, model).values["Same grade"]
    0.75
    """
    rel, seed, scorer = checked({"rel": rel})["rel"], checked_seed(seed), resolve(measure)
    top = number(lambda top: is_count(top) and top > 1, "a whole number, 2 or more")("top", top)
    both = read_assessors({"reference": reference, "judge": judge})
    pairs: Pairs = {}
    for (query, document), grades in paired(*both).items():
        pairs.setdefault(query, {})[document] = grades
    tally: Tally = Counter(grades for query in pairs.values() for grades in query.values())
    labels = {label for both_labels in tally for label in both_labels}
    check_scale(labels, "An audit", MAX_GRADES)
    scale = sorted(labels)
    notes = _notes_on_pairs(tally, [len(each) for each in both], len(pairs), rel)
    statistics, means = [_agreement(pairs, rel)], {}
    if runs is not None:
        order = _Order(pairs, read_runs(runs), scorer, top)
        statistics.append(order.taus)
        means = order.means(range(len(pairs)))
        notes += order.notes(means)

    def figures(sample: Sequence[int]) -> dict[str, float | None]:
        return {name: value for each in statistics for name, value in each(sample).items()}

    found = figures(range(len(pairs)))
    values = {name: value for name, value in found.items() if value is not None}
    if undefined := [name for name in found if name not in values]:
        notes.append(f"Left out, as 0/0 where nothing varies: {'; '.join(undefined)}.")
    matrix = ConfusionMatrix([[tally[row, column] for column in scale] for row in scale], scale)
    intervals = _intervals(figures, len(pairs), seed) if len(pairs) > 1 else {}
    return Audit(matrix, values, intervals, means, notes)


def _agreement(pairs: Pairs, rel: float) -> Statistics:
    by_query = [Counter(query.values()) for query in pairs.values()]
    cells = {cell: [query[cell] for query in by_query] for cell in set().union(*by_query)}

    def figures(sample: Sequence[int]) -> dict[str, float | None]:
        tally: Tally = {
            cell: sum(map(counts.__getitem__, sample)) for cell, counts in cells.items()
        }
        counts = list(tally.values())
        return {
            "Same grade": fmean([ours == theirs for ours, theirs in tally], counts),
            "Leniency": fmean([theirs - ours for ours, theirs in tally], counts),
            "Kappa, grades": kappa_of(tally),
            "Kappa, linear": kappa_of(tally, "linear"),
            "Kappa, quadratic": kappa_of(tally, "quadratic"),
            "Kappa, relevant or not": kappa_of(as_relevant_or_not(tally, rel)),
            "Alpha, ordinal": alpha_of(tally),
        }

    return figures


class _Order:
    """The runs, scored on the shared pairs by the reference's grades and by the judge's."""

    def __init__(self, pairs: Pairs, runs: Mapping[Any, Run], measure: Measure, top: int):
        if len(runs) < 2:
            raise InputError("An order needs at least two runs. Add another, or leave them out.")
        self.measure, self.top = measure, top
        self.sign = -1 if measure.lower_is_better else 1
        self.coverage = resolve("Judged", k=measure.k)
        self.scores: dict[str, list[list[float]]] = {}  # for each side, by query
        self.covered: dict[str, float] = {}
        sides = [
            {query: {id_: both[side] for id_, both in pairs[query].items()} for query in pairs}
            for side in (0, 1)
        ]
        for key, whole_run in runs.items():
            name, run = str(key), _rankings(key, whole_run, pairs)
            joined = [[join(qrels[query], run[query]) for query in pairs] for qrels in sides]
            self.scores[name] = [[*map(measure.of, queries)] for queries in joined]
            self.covered[name] = fmean(self.coverage.of(each) for each in joined[0] if each.length)

    def means(self, sample: Sequence[int]) -> dict[str, tuple[float, ...]]:
        """Each run's two means, with the reference's best run first."""
        means = {
            name: tuple(self.measure.mean([*map(side.__getitem__, sample)]) for side in sides)
            for name, sides in self.scores.items()
        }
        return dict(sorted(means.items(), key=lambda run: -self.sign * run[1][0]))

    def taus(self, sample: Sequence[int]) -> dict[str, float | None]:
        means = list(self.means(sample).values())
        groups = {"Tau": means, "Tau, top": means[: self.top]}
        return {
            name: tau_of(*zip(*group, strict=True))
            for name, group in groups.items()
            if name == "Tau" or len(group) < len(means)
        }

    def notes(self, means: Mapping[str, tuple[float, ...]]) -> list[str]:
        ours, theirs = (max(means, key=lambda run: self.sign * means[run][at]) for at in (0, 1))
        at_top = f", and then the reference's best {self.top}" * (self.top < len(means))
        notes = [
            f"Tau orders the {len(means)} runs by {self.measure}{at_top}. The best is "
            f"{shown(ours)} for the reference, and {shown(theirs)} for the judge."
        ]
        least = min(self.covered, key=self.covered.__getitem__)
        if self.covered[least] < WELL_COVERED:
            notes.append(
                f"On the shared pairs, {self.coverage} is as low as {self.covered[least]:.2f}, for "
                f"{shown(least)}. Both sides miss the same results, which can raise tau: have "
                "both judge whole queries."
            )
        return notes


def _rankings(name: object, run: Run, queries: Collection[str]) -> dict[str, list[str]]:
    """A run on just these queries. It may well answer more, as the reference is often a sample."""
    try:
        select_queries(queries, run, "zero")
    except InputError as error:
        raise InputError(f"Run {shown(name)}: {error}") from None
    if missing := [query for query in queries if query not in run]:
        warn(f"Run {shown(name)}: No results for {listed(missing)}: scored as an empty list.")
    return {query: list(run.get(query, ())) for query in queries}


def _intervals(figures: Statistics, queries: int, seed: int) -> dict[str, tuple[float, float]]:
    """The percentile bootstrap. It draws whole queries, as a judge's errors cluster in them."""
    draw, drawn = Random(seed).choices, defaultdict(list)
    for _ in range(RESAMPLES):
        for name, value in figures(draw(range(queries), k=queries)).items():
            if value is not None:
                drawn[name].append(value)
    cuts = {name: quantiles(drawn[name], n=40, method="inclusive") for name in drawn}
    return {name: (cut[0], cut[-1]) for name, cut in cuts.items()}


def _notes_on_pairs(tally: Tally, sizes: Sequence[int], queries: int, rel: float) -> list[str]:
    shared = sum(tally.values())
    notes = [
        f"On the {counted(shared, 'pair')} that both judged, in "
        f"{counted(queries, 'query', 'queries')}. Leniency is the judge's mean grade less the "
        f"reference's. A grade of {rel:g} or more is relevant."
    ]
    if max(sizes) > shared:
        notes.append(
            f"Left out: {sizes[0] - shared:,} that only the reference judged, and "
            f"{sizes[1] - shared:,} that only the judge did."
        )
    ours, theirs = map(set, zip(*tally, strict=True))
    if beyond := [grade for grade in sorted(theirs) if not min(ours) <= grade <= max(ours)]:
        notes.append(
            f"The judge gave the grades {shown(beyond)}, but the reference's run from "
            f"{min(ours):g} to {max(ours):g}. Check that they use one scale."
        )
    if queries < FEW_QUERIES:
        fate = "there are none" if queries == 1 else f"with under {FEW_QUERIES} they are too narrow"
        notes.append(f"Intervals come from resampling the queries, so {fate}.")
    return notes
