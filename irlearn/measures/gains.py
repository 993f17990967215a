"""What a grade is worth to the graded measures."""

import math
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias

from irlearn.errors import InputError, shown

from .attempt import Attempt
from .definition import ratio
from .inputs import read_number
from .mistake import DEFAULT_CONVENTION, Mistake
from .option import MeasureOption, choice

Gain: TypeAlias = Literal["linear", "exponential"] | Mapping[Any, float]
Worth: TypeAlias = Callable[[float], float]  # from a grade to its gain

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


def _in_words(gain: Gain) -> str:
    if isinstance(gain, Mapping):
        return "Each grade gains what the measure's name says."
    return f"Grade $g$ gains ${'g' if gain == 'linear' else '2^g - 1'}$."


def worth_in(a: Attempt) -> Worth:
    return lambda grade: gain_of(grade, a.options["gain"])


def _with_example(words: str) -> Callable[[Attempt], str]:
    def says(a: Attempt) -> str:
        grade = max(a.grades, default=0) or a.top_grade
        return f"{words} Here a grade of {grade:g} gains {worth_in(a)(grade):g}."

    return says


def is_exponential(options: Mapping[str, Any]) -> bool:
    return bool(options["gain"] == "exponential")


def _with_table(a: Attempt, worth: Worth) -> Attempt:
    return a.with_options(gain={grade: worth(grade) for grade in a.judgments.values()})


GAIN = MeasureOption(
    "gain",
    "linear",
    _check,
    scale=lambda gain, grades: [g for g in gain if g > 0] if isinstance(gain, Mapping) else grades,
    label="Gain",
    offers=lambda extent: ("linear", "exponential") if max(extent.grades) <= MAX_EXPONENT else (),
    longest=lambda length: "exponential",
    in_words=_in_words,
    mistakes=(
        Mistake(
            "exponential-gain",
            "Exponential gain",
            _with_example("You used the gain 2^grade − 1."),
            options={"gain": "exponential"},
            whose="many papers, XGBoost, LightGBM, Spark and Elasticsearch",
        ),
        Mistake(
            "linear-gain",
            "Linear gain",
            _with_example("You used each grade as its own gain."),
            options={"gain": "linear"},
            whose=DEFAULT_CONVENTION,
        ),
        Mistake(
            "binary-gain",
            "Ignored the grades",
            _with_example("You gave every relevant result a gain of 1."),
            reads=lambda a: _with_table(a, lambda grade: 1),
        ),
        Mistake(
            "hit-gain-without-minus-one",
            "Left the − 1 out of each hit's gain",
            _with_example("You used 2^grade, with no − 1, for each relevant result."),
            reads=lambda a: _with_table(a, lambda grade: 2.0**grade),
        ),
    ),
)


def gain_mistakes(score: Callable[[Attempt, Worth], float]) -> tuple[Mistake, ...]:
    """Gains that no table can give. `score` works the measure out with one."""
    caret = _with_example("In Python `^` is exclusive or. Write `2**grade - 1`.")
    return (
        Mistake(
            "gain-without-minus-one",
            "Left the − 1 out of the gain",
            _with_example("You used 2^grade, with no − 1, so even grade 0 gains 1."),
            lambda a: score(a, lambda grade: 2.0**grade),
        ),
        Mistake(
            "minus-one-in-exponent",
            "Put the − 1 in the exponent",
            _with_example("You used 2^(grade − 1). Subtract after taking the power."),
            lambda a: score(a, lambda grade: 2.0 ** (grade - 1)),
            when=is_exponential,
        ),
        Mistake(
            "caret-for-power",
            "Wrote ^ for a power",
            caret,
            lambda a: score(a, lambda grade: 2 ^ (int(grade) - 1)),
            when=is_exponential,
        ),
        Mistake(
            "bracketed-caret-for-power",
            "Wrote ^ for a power",
            caret,
            lambda a: score(a, lambda grade: (2 ^ int(grade)) - 1),
            when=is_exponential,
        ),
        Mistake(
            "negative-gain",
            "Let a negative grade subtract",
            lambda a: f"You let a grade of {min(a.judgments.values())} subtract. It gains 0.",
            lambda a: score(a, lambda grade: grade if grade < 0 else worth_in(a)(grade)),
        ),
    )


GAIN_AVERAGED = Mistake(
    "gain-averaged",
    "Averaged the gains",
    "You divided the sum by the {retrieved:result}. This measure is the sum itself.",
    lambda a: ratio(a.value, a.retrieved),
)
