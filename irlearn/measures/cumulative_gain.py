"""Cumulative gain: the sum of the results' gains. A gain is what a grade is worth."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from irlearn.errors import InputError, shown

from .definition import Definition
from .formula import Formula, Meaning
from .inputs import Judgments, Ranking, read_number
from .option import K, MeasureOption, choice
from .ranking import JudgedRanking

Gain: TypeAlias = Literal["linear", "exponential"] | Mapping[Any, float]

NO_GAIN = "Unjudged results and negative grades gain 0."
MAX_EXPONENT = 1000  # 2**1024 is past the largest float


def cumulative_gain_of(query: JudgedRanking, k: int | None, gain: Gain) -> float:
    return sum(gain_of(grade, gain) for _, grade in query.judged(k))


def gain_of(grade: float, gain: Gain) -> float:
    if grade <= 0:
        return 0
    if gain == "linear":
        return grade
    if gain == "exponential":
        if grade > MAX_EXPONENT:
            raise InputError(f"A grade of {grade} is too large for exponential gain. Use 'linear'.")
        return float(2.0**grade - 1)
    if grade not in gain:
        raise InputError(f"gain has no entry for grade {grade}. Add one for every grade above 0.")
    return gain[grade]


def formula(gain: Gain, **_: Any) -> Formula:
    return Formula(f"sum[i=1..k]({gain_as_text('grade(i)', gain)})", {"gain(i)": GAIN_TABLE})


def gain_as_text(grade: str, gain: Gain) -> str:
    if gain == "linear":
        return grade
    return f"(2**{grade} - 1)" if gain == "exponential" else f"gain({grade})"


GAIN_TABLE = Meaning(
    "the gain that your table gives to that grade",
    lambda case, grade: gain_of(grade, case.options["gain"]),
)


def cumulative_gain(
    judgments: Judgments, ranking: Ranking, k: int | None = None, *, gain: Gain = "linear"
) -> float:
    """The sum of the gains in the top k.

    A gain is the grade (`"linear"`), 2**grade - 1 (`"exponential"`), or given by {grade: gain}.

    >>> cumulative_gain({"a": 3, "c": 2, "z": 3}, ["a", "b", "c"])
    5.0
    """
    return CUMULATIVE_GAIN.score(judgments, ranking, k=k, gain=gain)


def _check_gain(name: str, value: Any) -> Any:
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
    _check_gain,
    scale=lambda gain, grades: [g for g in gain if g > 0] if isinstance(gain, Mapping) else grades,
    label="Gain",
    offers=lambda extent: ("linear", "exponential") if max(extent.grades) <= MAX_EXPONENT else (),
    longest=lambda length: "exponential",
)


CUMULATIVE_GAIN = Definition(
    name="CG",
    title="Cumulative gain",
    summary="The sum of the results' gains, in any order.",
    function=cumulative_gain,
    arithmetic=cumulative_gain_of,
    options=(K, GAIN),
    formula=formula,
    convention=NO_GAIN,
    counts_a_set=True,
    highest=None,
    chart="ideal",
)
