"""What goes into a comparison's tests, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from irlearn.measures.definition import Mean

from .significance import paired_differences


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
class Outcome:
    """One run against another, by one measure."""

    measure: str
    run: str
    baseline: str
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
    winner: str | None  # the better of the two, if the test tells them apart
