"""The record that describes an option of a measure, and the options that most measures share."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from irlearn.errors import InputError, shown, suggestion

from .inputs import read_number, scalar

Check: TypeAlias = Callable[[str, Any], Any]
REQUIRED = inspect.Parameter.empty


class Extent(NamedTuple):
    """The size of the data that an explorer's controls must span."""

    length: int
    documents: int
    grades: Sequence[float]


class Variant(NamedTuple):
    """Another quantity, which a measure gives in place of its score when an option is on."""

    symbol: str
    lower_is_better: bool


@dataclass(frozen=True, eq=False)
class MeasureOption:
    name: str
    default: Any
    check: Check
    _: KW_ONLY
    variant: Variant | None = None
    # Given a value, turns some grades above 0 into ones that can be scored.
    scale: Callable[[Any, Sequence[float]], Sequence[float]] = lambda value, grades: grades

    # In an explorer:
    label: str = ""
    offers: Callable[[Extent], Sequence[Any]] = lambda extent: ()  # on a slider, or words in a menu
    on_request: bool = False  # its control is shown only if it is asked for by name
    start: Callable[[Extent], Any] | None = None  # if it is REQUIRED
    longest: Callable[[int], Any] | None = None  # the value with the longest working, by length

    def checked(self, value: Any) -> Any:
        """The value as plain Python, or an error that says what is allowed."""
        return self.check(self.name, scalar(value))


def number(
    allowed: Callable[[float], bool], wanted: str, tidy: Callable[[float], float] = lambda x: x
) -> Check:
    def check(name: str, value: Any) -> float:
        if isinstance(value, bool | str | None) or not allowed(tidy(read_number(value, name))):
            raise InputError(f"{name}={shown(value)} is not allowed: {name} must be {wanted}.")
        return read_number(tidy(read_number(value, name)), name)

    return check


def choice(*choices: str | bool) -> Check:
    def check(name: str, value: Any) -> Any:
        if not isinstance(value, str | int) or value not in choices:
            raise InputError(
                f"{name}={shown(value)} is not allowed: choose from "
                f"{', '.join(map(repr, choices))}.{suggestion(value, map(str, choices))}"
            )
        return choices[choices.index(value)]

    return check


def is_count(value: float) -> bool:
    return isinstance(value, int) and value >= 1


def as_meant(value: float) -> float:
    """The fraction that a computed number stands for: 3 * 0.1 is just above 3/10."""
    for largest_denominator, error in (1000, 1e-7), (10**6, 1e-15):  # in 32 bits, and in 64
        fraction = float(Fraction(value).limit_denominator(largest_denominator))
        if abs(fraction - value) <= error * abs(value):
            return fraction
    return value


def twentieths(last: int = 20) -> list[float]:
    """0, 0.05, ... 1, each as the float that a person would type."""
    return [step / 20 for step in range(last + 1)]


def one_of(
    name: str, words: Sequence[str], *, label: str, on_request: bool = False
) -> MeasureOption:
    """An option with a few named values, of which the first is the default."""
    return MeasureOption(
        name, words[0], choice(*words), label=label, offers=lambda _: words, on_request=on_request
    )


def switch(name: str, *, label: str, variant: Variant | None = None) -> MeasureOption:
    """An option that is off unless it is asked for."""
    return MeasureOption(
        name,
        False,
        choice(True, False),
        variant=variant,
        label=label,
        offers=lambda _: (False, True),
        on_request=True,
    )


def _check_cutoff(name: str, value: Any) -> Any:
    wanted = "a whole number of results, 1 or more, or None for the whole list"
    return None if value is None else number(is_count, wanted)(name, value)


K = MeasureOption(
    "k",
    None,
    _check_cutoff,
    label="Cutoff k",
    offers=lambda extent: range(1, max(extent.length, 1) + 1),
    longest=lambda length: max(length, 1),
)


REL = MeasureOption(
    "rel",
    1,
    number(
        lambda rel: rel > 0,
        "above 0: it is the lowest grade that is relevant",
        tidy=lambda rel: min(rel, as_meant(rel)),  # never up, past a grade that equals it
    ),
    label="Relevant from",
    offers=lambda extent: [grade for grade in extent.grades if grade > 0],
    on_request=True,
)

# Every measure has this one. It changes the list, so no arithmetic needs to know of it.
JUDGED_ONLY = switch("judged_only", label="Judged only")
