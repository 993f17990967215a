"""The two ways in which the scores of many queries become one number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, fsum, log
from typing import Any

FLOOR = 1e-5  # trec_eval's, so that one score of 0 does not wipe out a geometric mean


@dataclass(frozen=True)
class Mean:
    arithmetic: Callable[[Sequence[float]], float]
    formula: Callable[[Any], Any]  # from the symbol for one query's score
    scale: Callable[[float], float]  # on which the mean is a plain average


def arithmetic_mean(scores: Sequence[float]) -> float:
    return fsum(scores) / len(scores)


def _arithmetic_formula(score: Any) -> Any:
    from .notation import Over, Q, Sum, Times, q

    return Times(Over(1, Q), Sum(score, (q, 1, Q)))


def floored_log(score: float) -> float:
    return log(max(score, FLOOR))


def geometric_mean(scores: Sequence[float]) -> float:
    return exp(arithmetic_mean([floored_log(score) for score in scores]))


def _geometric_formula(score: Any) -> Any:
    from .notation import Exp, Greatest, Ln, number

    return Exp(_arithmetic_formula(Ln(Greatest(score, number(FLOOR)))))


ARITHMETIC_MEAN = Mean(
    arithmetic_mean,
    _arithmetic_formula,
    scale=float,
)
GEOMETRIC_MEAN = Mean(
    geometric_mean,
    _geometric_formula,
    scale=floored_log,
)
