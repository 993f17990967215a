"""Paired tests. Each reads one difference per query and gives a two-sided p-value."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import add
from random import Random
from statistics import NormalDist, fmean
from typing import Any, Literal, TypeAlias

from irlearn.errors import InputError, shown, suggestion
from irlearn.measures.inputs import read_number, scalar

TestName: TypeAlias = Literal["t", "randomisation", "wilcoxon"]

RESAMPLES = 9_999
FEW_EXTREME = 100  # with fewer such resamples, p would be uncertain by over a tenth of itself
BIASED_RESAMPLES = 2_500
NEGLIGIBLE = 1e-300  # a smaller p-value is given as 0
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


def standard_error(differences: Sequence[float]) -> float:
    """How far the mean of this many differences typically falls from the true mean."""
    count, mean = len(differences), fmean(differences)
    return math.hypot(*(one - mean for one in differences)) / math.sqrt(count * (count - 1))


def t_tails(t: float, freedom: int) -> float:
    """The chance that Student's t, with these degrees of freedom, falls this far from 0.

    >>> t_tails(1, freedom=1)
    0.5
    """
    import mpmath

    # The tails hold less than this bound. Far out, the exact series takes seconds to say "0".
    if (1 + t * t / freedom) ** (-freedom / 2) < NEGLIGIBLE:
        return 0.0
    with mpmath.workdps(30):
        share = freedom / (freedom + mpmath.mpf(t) ** 2)
        return float(mpmath.betainc(freedom / 2, 0.5, 0, share, regularized=True))


@lru_cache(maxsize=256)
def critical_t(alpha: float, freedom: int) -> float:
    """The t whose two tails hold `alpha`.

    >>> round(critical_t(0.05, freedom=9), 3)
    2.262
    """
    import mpmath

    # In logarithms the tails fall almost in a straight line, so a few steps find the place.
    def excess(log_t: float) -> float:
        return math.log(t_tails(math.exp(log_t), freedom) / alpha)

    normal = math.log(-NormalDist().inv_cdf(alpha / 2))
    return math.exp(mpmath.findroot(excess, (normal, normal + 0.01), tol=1e-12))


def confidence_interval(differences: Sequence[float], alpha: float = 0.05) -> tuple[float, float]:
    """Student's interval for the mean difference. One query rules nothing out.

    >>> [round(end, 3) for end in confidence_interval([0.1, 0.2, 0.3])]
    [-0.048, 0.448]
    """
    if len(differences) < 2:
        return -math.inf, math.inf
    if is_constant(differences):
        return differences[0], differences[0]
    margin = critical_t(alpha, len(differences) - 1) * standard_error(differences)
    return fmean(differences) - margin, fmean(differences) + margin


def t_test(differences: Sequence[float]) -> float:
    """Student's paired t-test.

    With no spread, t would divide by 0, and call two equal wins a certainty. The answer then is
    the randomisation test's exact one: the chance that every sign falls the same way.

    >>> round(t_test([0.1, 0.2, 0.3]), 3), t_test([0.1, 0.1, 0.1]), t_test([0, 0, 0])
    (0.074, 0.25, 1.0)
    """
    if is_constant(differences):
        return 0.5 ** (len(differences) - 1) if differences[0] else 1.0
    return t_tails(fmean(differences) / standard_error(differences), len(differences) - 1)


def t_and_df(differences: Sequence[float], test: str) -> dict[str, Any]:
    """What a report gives beside the p of a t-test."""
    if test != "t" or is_constant(differences):
        return {"t": None, "df": None}
    return {"t": fmean(differences) / standard_error(differences), "df": len(differences) - 1}


def wilcoxon_test(differences: Sequence[float]) -> float:
    """Wilcoxon's signed-rank test, which leaves out the queries that tie."""
    from scipy import stats

    if sum(one != 0 for one in differences) < 2:
        return 1.0
    return float(stats.wilcoxon(_rankable(differences)).pvalue)


def _rankable(differences: Sequence[float]) -> list[float]:
    """Rounded, so that 0.3 - 0.2 and 0.2 - 0.1 share a rank."""
    return [float(f"{one:.10g}") for one in differences]


def leaning(differences: Sequence[float], test: str) -> float:
    """Its sign says which side a test favours. Wilcoxon's ranks can go against the mean."""
    if test != "wilcoxon":
        return fmean(differences)
    from scipy import stats

    untied = [one for one in _rankable(differences) if one]
    return sum(map(math.copysign, stats.rankdata([abs(one) for one in untied]), untied))


def _every_sum(choices: Sequence[tuple[float, float]]) -> list[float]:
    """The sum for every way of taking one number from each pair.

    >>> _every_sum([(-1, 1), (-3, 3)])
    [-4.0, -2.0, 2.0, 4.0]
    """
    sums = [0.0]
    for pair in choices:
        sums = [total + value for value in pair for total in sums]
    return sums


def null_distribution(
    differences: Sequence[float], seed: int = 0, resamples: int = RESAMPLES
) -> list[float]:
    """The mean differences that chance gives, if each query's sign is the toss of a coin.

    It holds every pattern of signs if there are no more than `resamples`. Otherwise it holds that
    many at random, and the observed one.

    >>> sorted(null_distribution([1, 3]))
    [-2.0, -1.0, 1.0, 2.0]
    """
    signs = [(-one, one) for one in differences if one]  # a tie has no sign
    if 2 ** len(signs) <= resamples:
        return [total / len(differences) for total in _every_sum(signs)]
    generator, totals = Random(seed), [0.0] * resamples
    for start in range(0, len(signs), 8):  # a random byte signs eight queries at once
        sums = _every_sum([*signs[start : start + 8], *[(0, 0)] * 7][:8])
        tosses = generator.randbytes(resamples)
        totals = [total + sums[byte] for total, byte in zip(totals, tosses, strict=True)]
    return [total / len(differences) for total in [*totals, math.fsum(differences)]]


def as_extreme(null: Sequence[float], differences: Sequence[float]) -> list[float]:
    """The part of a null distribution that is at least as far from 0 as the mean difference."""
    observed = abs(fmean(differences)) - NOISE * max(map(abs, differences))
    return [mean for mean in null if abs(mean) >= observed]


def randomisation_test(differences: Sequence[float], seed: int = 0) -> float:
    """Fisher's randomisation test of the mean difference.

    >>> randomisation_test([0.1, 0.2, 0.3])
    0.25
    """
    null = null_distribution(differences, seed)
    extreme = len(as_extreme(null, differences))
    if len(null) > RESAMPLES and extreme < FEW_EXTREME:
        return _far_tails(differences, seed)
    return extreme / len(null)


def _far_tails(differences: Sequence[float], seed: int) -> float:
    """The randomisation test's p where it is too small for fair coins to measure.

    They cannot show a p under 1 in 10,000, which a correction for many tests may need. So the
    coins are biased until extreme patterns are common, and each pattern counts for as much less
    as the bias made it likelier. This is importance sampling.
    """
    largest = max(map(abs, differences))
    sizes = [abs(one) / largest for one in differences if one]
    # A pattern is as extreme as the observed one if its losing side adds up to no more.
    sides = (math.fsum(max(sign * one, 0) for one in differences) for sign in (1, -1))
    limit = min(sides) / largest + NOISE * len(differences) / 2

    def usual_loss(bias: float) -> float:
        return sum(size * (1 - math.tanh(bias * size / 2)) / 2 for size in sizes)

    biases = [1.01**step / len(sizes) for step in range(5000)]
    bias = biases[bisect_left(biases, -limit, key=lambda bias: -usual_loss(bias))]
    generator, losses, log_scale = Random(seed), [0.0] * BIASED_RESAMPLES, 0.0
    for start in range(0, len(sizes), 8):
        sums = _every_sum([(0, size) for size in sizes[start : start + 8]])
        odds = [math.exp(-bias * loss) for loss in sums]
        log_scale += math.log(fmean(odds))
        losses = [*map(add, losses, generator.choices(sums, odds, k=len(losses)))]
    return 2 * fmean([math.exp(log_scale + bias * loss) if loss <= limit else 0 for loss in losses])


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


def checked_test(test: str) -> str:
    return str(choice("test", "randomisation" if str(test) == "randomization" else test, [*TESTS]))


def choice(option: str, value: Any, choices: list[Any]) -> Any:
    if not isinstance(value, str | None) or value not in choices:
        raise InputError(
            f"{option}={shown(value)} is not allowed: choose from "
            f"{', '.join(map(shown, choices))}.{suggestion(value, filter(None, choices))}"
        )
    return value


def checked_alpha(alpha: float) -> float:
    level = read_number(alpha, "alpha")
    if not 1e-9 <= level <= 0.5:
        raise InputError(
            f"alpha={shown(alpha)} is not allowed: it is the risk of a false alarm, from 1e-9 to "
            "0.5. For 95% confidence, pass alpha=0.05."
        )
    return level


def checked_seed(seed: int) -> int:
    number = scalar(seed)
    if type(number) is not int or number < 0:
        raise InputError(f"seed={shown(seed)} must be a whole number, 0 or more.")
    return number
