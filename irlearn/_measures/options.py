"""What each option of a measure may be. An option means the same in every measure."""

from collections.abc import Callable, Mapping
from typing import Any

from irlearn._errors import InputError, shown, suggestion
from irlearn._judged.inputs import read_number, scalar

Check = Callable[[str, Any], Any]


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options as plain Python values, or an error that names the bad one."""
    return {name: _CHECKS[name](name, scalar(value)) for name, value in options.items()}


def _number(allowed: Callable[[float], bool], wanted: str) -> Check:
    def check(name: str, value: Any) -> float:
        if isinstance(value, bool | str | None) or not allowed(read_number(value, name)):
            raise InputError(f"{name}={shown(value)} is not allowed: {name} must be {wanted}.")
        return read_number(value, name)

    return check


def _choice(*choices: str | bool) -> Check:
    def check(name: str, value: Any) -> Any:
        if not isinstance(value, str | int) or value not in choices:
            raise InputError(
                f"{name}={shown(value)} is not allowed: choose from "
                f"{', '.join(map(repr, choices))}.{suggestion(value, map(str, choices))}"
            )
        return choices[choices.index(value)]

    return check


def _is_count(number: float) -> bool:
    return isinstance(number, int) and number >= 1


def _cutoff(name: str, value: Any) -> Any:
    wanted = "a whole number of results, 1 or more, or None for the whole list"
    return None if value is None else _number(_is_count, wanted)(name, value)


def _gain(name: str, value: Any) -> Any:
    if not isinstance(value, Mapping):
        return _choice("linear", "exponential")(name, value)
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


_CHECKS: dict[str, Check] = {
    "k": _cutoff,
    "rel": _number(lambda rel: rel > 0, "above 0: it is the lowest grade that is relevant"),
    "beta": _number(lambda beta: 0 <= beta <= 1e6, "from 0 (precision) to a million (recall)"),
    "recall": _number(lambda level: 0 <= level <= 1, "from 0 to 1"),
    "collection_size": _number(_is_count, "the number of documents in the collection"),
    "p": _number(lambda p: 0 <= p < 1, "at least 0 and below 1"),
    "max_grade": _number(lambda grade: 0 < grade <= 100, "above 0 and at most 100"),
    "gain": _gain,
    "discount": _choice("log2", "original"),
    "denominator": _choice("relevant", "min", "hits"),
    "residual": _choice(True, False),
    "judged_only": _choice(True, False),
}
