"""What a grade is worth to the graded measures."""

import math
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from irlearn.errors import InputError, shown

from .inputs import read_number
from .option import MeasureOption, choice

Gain: TypeAlias = Literal["linear", "exponential"] | Mapping[Any, float]

NO_GAIN = "Unjudged results and negative grades gain 0."
MAX_EXPONENT = 1000  # 2**1024 is past the largest float


def gain_of(grade: float, gain: Gain) -> float:
    if grade <= 0:
        return 0
    if gain == "linear":
        return grade
    if gain == "exponential":
        if grade > MAX_EXPONENT:
            raise InputError(f"A grade of {grade} is too large for exponential gain. Use 'linear'.")
        return math.pow(2, grade) - 1
    if grade not in gain:
        raise InputError(f"gain has no entry for grade {grade}. Add one for every grade above 0.")
    return gain[grade]


def gain_in_symbols(grade: Any, gain: Gain) -> Any:
    from .notation import Function, Minus, Power

    if gain == "linear":
        return grade
    return Minus(Power(2, grade), 1) if gain == "exponential" else Function("gain")(grade)


def gain_meanings() -> dict[Any, Any]:
    from .notation import Function, Meaning

    def look_up(case: Any, grade: float) -> float:
        return gain_of(grade, case.options["gain"])

    return {Function("gain"): Meaning("the gain that your table gives to that grade", look_up)}


def _check(name: str, value: Any) -> Any:
    if not isinstance(value, Mapping):
        return choice("linear", "exponential")(name, value)
    gains = {
        read_number(grade, "A grade in gain"): read_number(gain, f"The gain of {shown(grade)}")
        for grade, gain in value.items()
    }
    for grade, gain in gains.items():
        if gain < 0 or (grade <= 0 and gain != 0):
            raise InputError(
                f"gain maps grade {grade} to {gain}. No gain may be negative, and grades of 0 or "
                "less gain 0, as unjudged results do."
            )
    return dict(sorted(gains.items()))


GAIN = MeasureOption(
    "gain",
    "linear",
    _check,
    scale=lambda gain, grades: [g for g in gain if g > 0] if isinstance(gain, Mapping) else grades,
    label="Gain",
    offers=lambda extent: ("linear", "exponential") if max(extent.grades) <= MAX_EXPONENT else (),
    longest=lambda length: "exponential",
)
