"""The sliders and menus of an explorer, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from irlearn.errors import InputError, shown


@dataclass(frozen=True)
class Control:
    """A setting and the values that it may take, as (what the reader sees, the value)."""

    name: str
    label: str
    choices: Sequence[tuple[str, Any]]
    start: Any
    is_menu: bool = False

    def place(self, value: Any) -> int:
        values = [choice for _, choice in self.choices]
        if isinstance(value, float) and value not in values and round(value, 12) in values:
            return values.index(round(value, 12))  # as for 1 - 0.8
        if value not in values:
            raise InputError(
                f"{self.name}={shown(value)} is not among its values, {shown(values)}."
            )
        return values.index(value)

    def text(self, value: Any) -> str:
        return self.choices[self.place(value)][0]


def slider(name: str, label: str, values: Sequence[Any], start: Any) -> Control:
    """A slider over rising numbers. `start` joins them if it is not among them."""
    choices = [(f"{value:,.10g}", value) for value in sorted({*values, start} - {None})]
    return Control(name, label, choices + [("all", None)] * (start is None), start)


def menu(name: str, label: str, values: Sequence[Any], start: Any) -> Control:
    """A menu of words. A `start` that is not among them is offered as "as given"."""
    choices = [(str(value), value) for value in values]
    return Control(
        name, label, choices + [("as given", start)] * (start not in values), start, True
    )


def twentieths(first: int = 0, last: int = 20) -> list[float]:
    """0, 0.05, ... 1, each as the float that a person would type."""
    return [step / 20 for step in range(first, last + 1)]


def weight_sliders(weights: Mapping[str, float], labels: Mapping[str, str]) -> list[Control]:
    """A slider for each signal of an engine."""
    return [slider(name, labels.get(name, name), twentieths(), weights[name]) for name in weights]
