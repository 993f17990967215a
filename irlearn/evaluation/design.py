"""The options of a test, checked."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from irlearn.errors import InputError, shown, suggestion
from irlearn.measures.inputs import read_number, scalar

from .significance import TESTS

TestName: TypeAlias = Literal["t", "randomisation", "wilcoxon"]


@dataclass(frozen=True)
class Design:
    """How the runs are tested."""

    baseline: str
    test: str
    correction: str | None
    alpha: float
    seed: int
    all_pairs: bool = False

    def pairs(self, runs: list[str]) -> list[tuple[str, str]]:
        """Each run with each that it is tested against."""
        if self.all_pairs:
            return [(run, earlier) for at, run in enumerate(runs) for earlier in runs[:at]]
        return [(run, self.baseline) for run in runs if run != self.baseline]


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
