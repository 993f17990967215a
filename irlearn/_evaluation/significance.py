"""Paired tests. Each reads one difference per query and gives a two-sided p-value."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

RESAMPLES = 9_999
NOISE = 1e-12  # differences smaller than this share of a score are floating-point error


def paired_differences(scores: Sequence[float], baseline: Sequence[float]) -> list[float]:
    """Each query's score less the baseline's, and exactly 0 where the two tie."""
    return [
        0.0 if math.isclose(score, base, rel_tol=NOISE) else score - base
        for score, base in zip(scores, baseline, strict=True)
    ]


def is_constant(differences: Sequence[float]) -> bool:
    """Whether the differences have no spread, beyond floating-point error."""
    return math.isclose(min(differences), max(differences), rel_tol=1000 * NOISE)


def confidence_interval(differences: Sequence[float], alpha: float = 0.05) -> tuple[float, float]:
    """Student's interval for the mean difference. One query rules nothing out.

    >>> [round(end, 3) for end in confidence_interval([0.1, 0.2, 0.3])]
    [-0.048, 0.448]
    """
    if len(differences) < 2:
        return -math.inf, math.inf
    if is_constant(differences):
        return differences[0], differences[0]
    low, high = stats.ttest_1samp(differences, 0).confidence_interval(1 - alpha)
    return float(low), float(high)


def t_test(differences: Sequence[float]) -> float:
    """Student's paired t-test.

    With no spread, t would divide by 0, and call two equal wins a certainty. The answer then is
    the randomisation test's exact one: the chance that every sign falls the same way.

    >>> round(t_test([0.1, 0.2, 0.3]), 3), t_test([0.1, 0.1, 0.1]), t_test([0, 0, 0])
    (0.074, 0.25, 1.0)
    """
    if is_constant(differences):
        return 0.5 ** (len(differences) - 1) if differences[0] else 1.0
    return float(stats.ttest_1samp(differences, 0).pvalue)


def wilcoxon_test(differences: Sequence[float]) -> float:
    """Wilcoxon's signed-rank test, which leaves out the queries that tie."""
    if np.count_nonzero(differences) < 2:
        return 1.0
    # Rounded, so that 0.3 - 0.2 and 0.2 - 0.1 share a rank.
    return float(stats.wilcoxon([float(f"{one:.10g}") for one in differences]).pvalue)


def null_distribution(
    differences: Sequence[float], seed: int = 0, resamples: int = RESAMPLES
) -> NDArray[np.float64]:
    """The mean differences that chance gives, if each query's sign is the toss of a coin.

    It holds every pattern of signs if there are no more than `resamples`. Otherwise it holds that
    many at random, and the observed one.

    >>> sorted(null_distribution([1, 3]).tolist())
    [-2.0, -1.0, 1.0, 2.0]
    """
    untied = np.array([one for one in differences if one], dtype=float)  # a tie has no sign
    generator = np.random.default_rng(seed)

    def mean(signed: Any, axis: int = -1) -> Any:
        return np.sum(signed, axis=axis) / len(differences)

    def tossed(size: Any) -> Any:
        return untied * (2 * generator.integers(2, size=size, dtype=np.int8) - 1)

    if len(untied) < 2:
        return np.array([-mean(untied), mean(untied)])
    if 2 ** len(untied) <= resamples:
        every = stats.permutation_test(
            (untied,), mean, permutation_type="samples", n_resamples=resamples
        )
        return np.asarray(every.null_distribution)
    # permutation_test would sample too, but shuffles a pair where one toss will do.
    batch = max(1, 1_000_000 // len(untied))
    some = stats.monte_carlo_test(untied, tossed, mean, n_resamples=resamples, batch=batch)
    return np.append(some.null_distribution, mean(untied))


def share_as_extreme(null: NDArray[np.float64], differences: Sequence[float]) -> float:
    """The share of a null distribution that is at least as far from 0 as the mean difference."""
    observed = abs(math.fsum(differences)) / len(differences)
    return float(np.mean(np.abs(null) >= observed - NOISE * max(map(abs, differences))))


def randomisation_test(differences: Sequence[float], seed: int = 0) -> float:
    """Fisher's randomisation test of the mean difference.

    >>> randomisation_test([0.1, 0.2, 0.3])
    0.25
    """
    return share_as_extreme(null_distribution(differences, seed), differences)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjustment: the smallest of m p-values times m, the next times m - 1, and so on.

    >>> holm([0.04, 0.01, 0.03])
    [0.06, 0.03, 0.06]
    """
    adjusted, floor = list(p_values), 0.0
    for step, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = max(floor, (len(p_values) - step) * p_values[index])  # so that order is kept
        adjusted[index] = min(floor, 1.0)
    return adjusted


def bonferroni(p_values: Sequence[float]) -> list[float]:
    """Bonferroni's adjustment: each of m p-values times m."""
    return [min(len(p_values) * p, 1.0) for p in p_values]


# Each test takes the differences and a seed, and comes with its name in a report.
TESTS: dict[str, tuple[Callable[[Sequence[float], int], float], str]] = {
    "t": (lambda differences, _: t_test(differences), "paired t-test"),
    "randomisation": (randomisation_test, "paired randomisation test (seed {seed})"),
    "wilcoxon": (lambda differences, _: wilcoxon_test(differences), "Wilcoxon signed-rank test"),
}
CORRECTIONS: dict[str | None, Callable[[Sequence[float]], list[float]]] = {
    "holm": holm,
    "bonferroni": bonferroni,
    None: list,
}
