"""The measures of an explorer, as its controls change their options."""

import copy
import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, of_one_query, read_name, resolve, resolve_loosely

from .scene import Settings

_AT_K = re.compile(r"@\s*k\s*$", re.IGNORECASE)


class _Beside(NamedTuple):
    """A measure that is scored beside the main one."""

    measure: Measure
    own: set[str]  # the options that it does not take from the main one

    @staticmethod
    def read(given: MeasureLike) -> "_Beside":
        if not isinstance(given, str):
            measure = resolve_loosely(given)
            return _Beside(measure, measure.departures() | {"k"})
        name = _AT_K.sub("", given)
        cutoff = {"k"} if name == given else set()
        return _Beside(resolve_loosely(name), {*read_name(name)[1], *cutoff})

    def following(self, main: Measure) -> Measure:
        shared = (self.measure.options.keys() & main.options.keys()) - self.own
        return resolve(self.measure, **{option: main.options[option] for option in shared})


class Measures:
    """A main measure, whose options the controls set, and others that are scored beside it.

    Another measure shares the main one's cutoff if it is written like "R@k", and any other
    option that its name does not set.
    """

    def __init__(self, main: Measure, others: Sequence[MeasureLike]) -> None:
        self._main = main
        self._others = [_Beside.read(other) for other in others]

    def of_one_query(self) -> "Measures":
        """The same, with AP in place of MAP."""
        single = copy.copy(self)
        single._main = of_one_query(self._main)
        single._others = [o._replace(measure=of_one_query(o.measure)) for o in self._others]
        return single

    def deepest_cutoff(self) -> float:
        """How far down a list any of them looks."""
        fixed = [other.measure for other in self._others if "k" in other.own]
        return max(math.inf if m.judged_only else m.k or math.inf for m in [self._main, *fixed])

    def has_option(self, name: str) -> bool:
        return any(option.name == name for option, _ in self._main.settings())

    def main(self, settings: Settings) -> Measure:
        return self._main.with_options(
            **{name: settings[name] for name in settings if self.has_option(name)}
        )

    def at(self, settings: Settings) -> dict[str, Measure]:
        """Every measure by the label of its score, the main one first.

        A label spells out each option that is not at its default, unless a control shows it.
        """
        main = self.main(settings)
        # A variant is another quantity, so a control is not enough to say what is scored.
        shown = {
            option.name
            for option, _ in main.settings()
            if option.name in settings and option.name in main.options and not option.variant
        }
        by_label = {main.name_with(main.departures() - shown): main}
        for other in self._others:
            measure = other.following(main)
            changed = shown | main.departures()
            spelled = (measure.departures() - shown) | (other.own & changed)
            by_label.setdefault(measure.name_with(spelled), measure)
        return by_label

    def named(self, name: str, settings: Settings) -> Measure:
        """What a goal means by a name. "P@5" is the score on screen, even if it is P(rel=2)@5."""
        main = self.main(settings)
        for measure in self.at(settings).values():
            own = {
                option.name
                for option, value in measure.settings()
                if option.variant or value != main.options.get(option.name)
            }
            if name == measure.name_with(own & measure.departures()):
                return measure
        return resolve(name)
