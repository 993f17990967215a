"""A paired test on two lists of scores, wherever they came from."""

import math
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field
from itertools import count
from statistics import fmean
from typing import Any

from irlearn.errors import InputError, shown, warn
from irlearn.measures.inputs import read_id, read_number
from irlearn.measures.queries import listed
from irlearn.text import counted, decimal

from .significance import (
    NOISE,
    TESTS,
    TestName,
    checked_alpha,
    checked_seed,
    checked_test,
    confidence_interval,
    is_constant,
    paired_differences,
    t_and_df,
)

_SUMMARIES = {"all", "amean", "mean", "average", "avg", "overall"}
_FORM = "Pass a score for each query, as a list, {query: score} or a column of `per_query`."


@dataclass(frozen=True)
class PairedTest:
    """The mean difference, Student's interval for it, and the test's two-sided p-value."""

    difference: float
    ci_low: float
    ci_high: float
    p: float
    significant: bool
    wins: int
    ties: int
    losses: int
    t: float | None  # Student's, if that is the test and the differences vary
    df: int | None  # its degrees of freedom
    _alpha: float = field(compare=False)
    _method: str = field(compare=False)

    def __repr__(self) -> str:
        queries = counted(self.wins + self.ties + self.losses, "query", "queries")
        statistic = "" if self.t is None else f"t({self.df}) is {self.t:.2f} and "
        return (
            f"Mean difference {signed(self.difference)}, {confidence(self._alpha)} CI "
            f"{signed_interval(self.ci_low, self.ci_high)}, over {queries}: "
            f"{self.wins} higher, {self.ties} tied, {self.losses} lower.\n"
            f"In a two-sided {self._method}, {statistic}p is {probability(self.p, self._alpha)}: "
            f"{'' if self.significant else 'not '}significant at {self._alpha:g}."
        )


def paired_test(
    scores: Iterable[float] | Mapping[Any, float],
    baseline: Iterable[float] | Mapping[Any, float],
    *,
    test: TestName = "t",
    alpha: float = 0.05,
    seed: int = 0,
) -> PairedTest:
    """Test whether two systems' scores on the same queries differ, as `compare` does for runs.

    Dicts and pandas Series are paired by query, and lists by position. A row that sums up the
    others, such as trec_eval's "all", is left out. The result has
    `difference` (scores less baseline), `ci_low`, `ci_high`, `p` and `significant`, and counts as
    `wins`, `ties` and `losses` the queries where the score is higher, equal and lower. A t-test
    also gives `t`, and `df`, its degrees of freedom.

    >>> paired_test([0.6, 0.5, 0.9], [0.5, 0.3, 0.6])
    Mean difference +0.200, 95% CI [-0.048, +0.448], over 3 queries: 3 higher, 0 tied, 0 lower.
    In a two-sided paired t-test, t(2) is 3.46 and p is 0.0742: not significant at 0.05.
    """
    name, alpha, seed = checked_test(test), checked_alpha(alpha), checked_seed(seed)
    ours, theirs = _paired(_read(scores, "scores"), _read(baseline, "baseline"))
    differences = paired_differences(ours, theirs)
    if name == "t" and len(differences) > 1 and differences[0] and is_constant(differences):
        warn("Every difference is the same, so t is undefined: p is the randomisation test's.")
    p_value, method = TESTS[name]
    p, mean = p_value(differences, seed), fmean(differences)
    return PairedTest(
        mean if abs(mean) > NOISE * max(map(abs, differences)) else 0.0,
        *confidence_interval(differences, alpha),
        p=p,
        significant=p < alpha,
        wins=sum(difference > 0 for difference in differences),
        ties=differences.count(0),
        losses=sum(difference < 0 for difference in differences),
        **t_and_df(differences, name),
        _alpha=alpha,
        _method=method.format(seed=seed),
    )


def _read(scores: Any, name: str) -> list[float] | dict[str, float]:
    is_column = isinstance(scores, Iterable) and getattr(scores, "ndim", 1) == 1
    if not is_column or isinstance(scores, str | bytes | AbstractSet):
        raise InputError(f"Found {shown(scores)} in place of the {name}. {_FORM}")
    if not hasattr(scores, "items"):
        return [read_number(one, f"Item {at} of the {name}") for at, one in enumerate(scores, 1)]
    by_query = {
        str(read_id(query, name)): read_number(one, f"Query {shown(query)} of the {name}")
        for query, one in scores.items()
    }
    if len(by_query) < len(scores):
        raise InputError(f"A query is in the {name} twice. {_FORM}")
    return by_query


def _is_summary(name: str, *sides: dict[str, float]) -> bool:
    """Whether a row sums up the others, as the last of `trec_eval -q` does.

    Where queries are words, "all" may be one, and then only its value can tell.
    """
    if name.lower() not in _SUMMARIES:
        return False
    for side in (side for side in sides if name in side):
        others = {query: one for query, one in side.items() if query.lower() not in _SUMMARIES}
        if not others:
            return False
        numbered = all(any(map(str.isdigit, query)) for query in others)
        if not numbered and abs(side[name] - fmean(others.values())) > 0.001:  # both are rounded
            return False
    return True


def _paired(
    ours: list[float] | dict[str, float], theirs: list[float] | dict[str, float]
) -> tuple[list[float], list[float]]:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for name in [name for name in ours | theirs if _is_summary(name, ours, theirs)]:
            ours.pop(name, None)
            theirs.pop(name, None)
        if unpaired := sorted(ours.keys() ^ theirs.keys()):
            raise InputError(
                f"Only one side has a score for {listed(unpaired)}. Give both the same queries: "
                "an unanswered one usually scores 0."
            )
        return _paired([*ours.values()], [theirs[query] for query in ours])
    if isinstance(ours, dict) or isinstance(theirs, dict):
        raise InputError(
            "Only one side names its queries, so the pairs are in doubt. Pass two lists in the "
            "same order, or two dicts or Series."
        )
    if not ours or len(ours) != len(theirs):
        raise InputError(
            f"Found {counted(len(ours), 'score')}, and {len(theirs):,} for the baseline. A paired "
            "test needs one of each for every query."
        )
    return ours, theirs


def confidence(alpha: float) -> str:
    return f"{100 * (1 - alpha):.10g}%"


def signed(value: float, digits: int | None = None) -> str:
    """Three places, like the means, unless that would make a difference look like none."""
    is_usual = digits is None and abs(value) > 0.0005
    return ("+" if value > 0 else "") + (f"{value:.3f}" if is_usual else decimal(value, digits))


def signed_interval(low: float, high: float, digits: int | None = None) -> str:
    return f"[{signed(low, digits)}, {signed(high, digits)}]" if math.isfinite(low) else "none"


def probability(p: float, alpha: float) -> str:
    """Four places, unless rounding would carry it across alpha.

    >>> probability(0.0312, 0.05), probability(0.04997, 0.05), probability(1e-9, 0.05)
    ('0.0312', '0.04997', '<0.0001')
    """
    if p < 0.0001:
        return "<0.0001"
    places = next(n for n in count(4) if (round(p, n) < alpha) == (p < alpha))
    return f"{p:.{places}f}"
