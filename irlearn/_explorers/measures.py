"""The measures of an explorer, as its controls change their options."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from irlearn._measures.measure import Measure
from irlearn._measures.names import MeasureLike, resolve, resolve_loosely

from .scene import Settings

_AT_K = re.compile(r"@\s*k\s*$", re.IGNORECASE)


class Measures:
    """A main measure, whose options the controls set, and others that are scored beside it.

    Another measure shares the main one's cutoff if it is written like "R@k", and any other
    option that it leaves at its default.
    """

    def __init__(self, main: Measure, others: Sequence[MeasureLike]) -> None:
        self._main = main
        self._others = [
            (resolve_loosely(_AT_K.sub("", other)), True)
            if isinstance(other, str) and _AT_K.search(other)
            else (resolve_loosely(other), False)
            for other in others
        ]

    def has_option(self, name: str) -> bool:
        return name in self._main.options or name == "judged_only"

    def main(self, settings: Settings) -> Measure:
        return self._main.with_options(
            **{name: settings[name] for name in settings if self.has_option(name)}
        )

    def at(self, settings: Settings) -> dict[str, Measure]:
        """Every measure by the label of its score, the main one first."""
        main = self.main(settings)
        by_label = {self._label(main, main): main}
        for other, shares_cutoff in self._others:
            shared: dict[str, Any] = {
                option: main.options[option]
                for option, default in other.definition.defaults.items()
                if option in main.options
                and other.options[option] == default
                and (option != "k" or shares_cutoff)
            }
            measure = resolve(other, **shared)
            by_label.setdefault(self._label(measure, main), measure)
        return by_label

    @staticmethod
    def _label(measure: Measure, main: Measure) -> str:
        """A measure's name, without the options that the controls and the working already show."""
        definition = measure.definition
        hidden = {
            option: definition.defaults[option]
            for option, value in measure.options.items()
            if option not in (definition.after_at, "residual") and value == main.options.get(option)
        }
        return str(replace(measure, options={**measure.options, **hidden}))
