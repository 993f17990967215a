"""How measures are themselves judged: by the runs that they tell apart, and how steadily."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, starmap
from math import ceil, sqrt
from random import Random
from statistics import NormalDist, fmean, median
from typing import Any

from irlearn.display.tables import Table
from irlearn.errors import InputError, shown
from irlearn.evaluation.comparison_runs import evaluate_runs
from irlearn.evaluation.scorers import Measures
from irlearn.evaluation.significance import (
    checked_alpha,
    checked_seed,
    critical_t,
    is_constant,
    paired_differences,
    standard_error,
    t_test,
)
from irlearn.files.sources import Source
from irlearn.measures.inputs import read_number, scalar
from irlearn.text import counted

from .tau import tau_of

SPLITS = 500
MAX_RUNS = 150
FEWEST_QUERIES = 4
USUAL = ("AP", "nDCG@10", "P@10", "RR")
_POWER = NormalDist().inv_cdf(0.8)
_FORM = "Pass qrels and several runs, or scores alone as {measure: {run: {query: score}}}."

Scores = Mapping[str, Sequence[Sequence[float]]]  # by measure: each run's score on each query


def compare_measures(
    qrels: Source,
    runs: Source = None,
    measures: Measures = USUAL,
    *,
    alpha: float = 0.05,
    seed: int = 0,
) -> "MeasureStudy":
    """Judge some measures on many runs: how well each tells the runs apart, and how steadily.

    `qrels`, `runs` and `measures` are as `compare` takes them. If you have only the scores, pass
    {measure: {run: {query: score}}} alone. The result is a table. Its `separated` counts, for each
    measure, the `pairs` of runs for which a paired t-test gives p < `alpha`, uncorrected.

    >>> from irlearn import trec_dl_2019
    >>> study = compare_measures({"nDCG@10": trec_dl_2019("nDCG@10")})
    >>> study.separated, study.pairs
    ({'nDCG@10': 479}, 666)
    """
    alpha, seed = checked_alpha(alpha), checked_seed(seed)
    if runs is None:
        return MeasureStudy(_read(qrels), alpha, seed)
    scores = {}
    for each in evaluate_runs(qrels, runs, measures, "zero").scores():
        sign = -1 if each.lower_is_better else 1
        by_run = each.by_run.values()
        scores[each.measure] = [[sign * each.mean.scale(x) for x in run] for run in by_run]
    return MeasureStudy(scores, alpha, seed)


def _read(given: Any) -> Scores:
    try:
        runs = list(first := next(iter(given.values())))
        queries = list(first[runs[0]].keys())
        for measure, by_run in given.items():
            if set(by_run) != set(runs) or any(set(by_run[r].keys()) != set(queries) for r in runs):
                raise InputError(
                    f"For {shown(measure)}, the runs or the queries differ. Give every measure and "
                    "run the same ones: an unanswered query usually scores 0."
                )
    except (AttributeError, TypeError, IndexError, StopIteration):
        raise InputError(f"There are no runs. {_FORM}") from None
    return {
        str(measure): [[read_number(by_run[run][q], "A score") for q in queries] for run in runs]
        for measure, by_run in given.items()
    }


class MeasureStudy:
    """Some measures, judged on the same runs and queries."""

    def __init__(self, scores: Scores, alpha: float, seed: int) -> None:
        first = next(iter(scores.values()))
        self._scores, self._alpha, self._seed = scores, alpha, seed
        self.runs, self.queries = len(first), len(first[0])
        if not 2 <= self.runs <= MAX_RUNS or self.queries < FEWEST_QUERIES:
            raise InputError(
                f"The study needs 2 to {MAX_RUNS} runs and at least {FEWEST_QUERIES} queries, and "
                f"has {self.runs:,} and {self.queries:,}."
            )
        self.pairs = self.runs * (self.runs - 1) // 2
        self.separated = {
            measure: sum(map(self._is_separated, self._differences(measure))) for measure in scores
        }

    def swap_rate(self, queries: int | None = None) -> dict[str, float]:
        """How often two separate sets of so many queries disagree about the better of two runs.

        Each set is half of the queries, unless a number is given. It is the share over all pairs
        of runs and 500 random splits. A tie is no swap.
        """
        half = self.queries // 2
        size = half if queries is None else scalar(queries)
        if type(size) is not int or not 1 <= size <= half:
            raise InputError(f"Two separate sets can have 1 to {half} queries, not {shown(size)}.")
        random = Random(self._seed)
        splits = [random.sample(range(self.queries), 2 * size) for _ in range(SPLITS)]

        def swaps(runs: Sequence[Sequence[float]], split: list[int]) -> int:
            totals = (
                [
                    round(sum(map(run.__getitem__, part)), 10)
                    for part in (split[:size], split[size:])
                ]
                for run in runs
            )
            return sum((a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(totals, 2))

        return {
            measure: fmean(swaps(runs, split) for split in splits) / self.pairs
            for measure, runs in self._scores.items()
        }

    def agreement(self, measure: str, other: str) -> float | None:
        """Kendall's tau between the orders in which two measures put the runs."""
        means = ([round(fmean(run), 12) for run in self._of(name)] for name in (measure, other))
        return tau_of(*means)

    def queries_needed(self, difference: float = 0.05) -> dict[str, int]:
        """About how many queries a t-test needs to show so large a difference four times in five.

        It takes the spread of the differences from the median pair of runs.
        """
        if not read_number(difference, "The difference") > 0:
            raise InputError(f"The difference must be above 0, and is {shown(difference)}.")
        edge = NormalDist().inv_cdf(1 - self._alpha / 2)
        needed = {}
        for measure in self._scores:
            spread = median(map(standard_error, self._differences(measure))) * sqrt(self.queries)
            needed[measure] = ceil(((edge + _POWER) * spread / difference) ** 2 + edge**2 / 2)
        return needed

    def __repr__(self) -> str:
        return self._table().as_text()

    def _repr_html_(self) -> str:
        return self._table().as_html()

    def _table(self) -> Table:
        first, swaps, needed = next(iter(self._scores)), self.swap_rate(), self.queries_needed()
        taus = {measure: self.agreement(measure, first) for measure in self._scores}
        rows = [
            [
                measure,
                f"{count:,} ({count / self.pairs:.0%})",
                f"{swaps[measure]:.2f}",
                "none" if taus[measure] is None else f"{taus[measure]:.2f}",
                f"{needed[measure]:,}",
            ]
            for measure, count in self.separated.items()
        ]
        note = (
            f"{counted(self.runs, 'run')}, {counted(self.pairs, 'pair')} and {self.queries:,} "
            f"queries. A pair is separated if a paired t-test gives p < {self._alpha:g}. The swap "
            "rate is for two halves of the queries. Queries needed is for a difference of 0.05."
        )
        head = ["Measure", "Pairs separated", "Swap rate", f"Tau with {first}", "Queries needed"]
        return Table(head, rows, notes=[note], named_rows=True)

    def _of(self, measure: str) -> Sequence[Sequence[float]]:
        if measure not in self._scores:
            raise InputError(f"{shown(measure)} is not among {shown([*self._scores])}.")
        return self._scores[measure]

    def _differences(self, measure: str) -> Iterator[list[float]]:
        return starmap(paired_differences, combinations(self._scores[measure], 2))

    def _is_separated(self, differences: list[float]) -> bool:
        if is_constant(differences):
            return t_test(differences) < self._alpha
        # The same as p < alpha, and far quicker than finding each p.
        edge = critical_t(self._alpha, self.queries - 1)
        return abs(fmean(differences)) > edge * standard_error(differences)
