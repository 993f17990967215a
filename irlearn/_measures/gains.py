"""What a grade is worth to the graded measures."""

import math
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from irlearn._errors import InputError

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
    from irlearn._notation import Function, Minus, Power

    if gain == "linear":
        return grade
    return Minus(Power(2, grade), 1) if gain == "exponential" else Function("gain")(grade)


def gain_meanings() -> dict[Any, Any]:
    from irlearn._notation import Function, Meaning

    def look_up(case: Any, grade: float) -> float:
        return gain_of(grade, case.options["gain"])

    return {Function("gain"): Meaning("the gain that your table gives to that grade", look_up)}
