"""The numbers of a comparison: one row for each measure and run."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from irlearn._errors import shown
from irlearn._measures.means import Mean

from .significance import (
    CORRECTIONS,
    NOISE,
    TESTS,
    confidence_interval,
    is_constant,
    paired_differences,
)


@dataclass(frozen=True)
class Design:
    """How the runs are tested."""

    baseline: str
    test: str
    correction: str | None
    alpha: float
    seed: int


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
class Row:
    """One run against the baseline, by one measure. The fields are the DataFrame's columns."""

    measure: str
    run: str
    mean: float
    best: bool
    wins: int
    ties: int
    losses: int
    difference: float
    ci_low: float
    ci_high: float
    p: float
    p_adjusted: float
    significant: bool


def rows_for(scores: Scores, design: Design) -> list[Row]:
    """Every run's row for one measure. These tests are one family, and are corrected together."""
    means = {run: scores.mean.arithmetic(values) for run, values in scores.by_run.items()}
    best = (min if scores.lower_is_better else max)(means.values())
    differences = {run: scores.differences(run, design.baseline) for run in means}
    test, _ = TESTS[design.test]
    p = {run: test(differences[run], design.seed) for run in means if run != design.baseline}
    adjusted = dict(zip(p, CORRECTIONS[design.correction](list(p.values())), strict=True))
    better = -1 if scores.lower_is_better else 1
    rows = []
    for run, by_query in differences.items():
        low, high = confidence_interval(by_query, design.alpha)
        level = math.isclose(means[run], means[design.baseline], rel_tol=NOISE)
        rows.append(
            Row(
                scores.measure,
                run,
                means[run],
                best=math.isclose(means[run], best, rel_tol=NOISE),
                wins=sum(better * difference > 0 for difference in by_query),
                ties=by_query.count(0),
                losses=sum(better * difference < 0 for difference in by_query),
                difference=0.0 if level else fmean(by_query),
                ci_low=low,
                ci_high=high,
                p=p.get(run, 1.0),
                p_adjusted=adjusted.get(run, 1.0),
                significant=adjusted.get(run, 1.0) < design.alpha,
            )
        )
    return rows


def notes_for(scores: Scores, design: Design) -> list[str]:
    """What a reader must know to take one measure's rows the right way."""
    notes = []
    if scores.lower_is_better:
        notes.append(f"For {scores.measure}, lower is better, and a win is a lower score.")
    if scores.mean.scale is not float and len(scores.by_run) > 1:
        notes.append(
            f"{scores.measure} is a geometric mean, so its differences, intervals and tests are "
            "of the natural logarithms of the scores."
        )
    for run in scores.by_run:
        by_query = scores.differences(run, design.baseline)
        if design.test == "t" and len(by_query) > 1 and by_query[0] and is_constant(by_query):
            notes.append(
                f"Run {shown(run)} differs by the same {scores.measure} on every query, so t is "
                "undefined: p is the exact randomisation test's."
            )
    return notes
