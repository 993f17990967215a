"""The controls for a measure's options, fitted to the data. Each option says what it offers."""

from collections.abc import Iterable, Mapping
from typing import Any

from irlearn.measures.catalogue import OPTIONS
from irlearn.measures.measure import Measure
from irlearn.measures.names import resolve
from irlearn.measures.option import REQUIRED, MeasureOption
from irlearn.measures.option import Extent as Extent

from .controls import Control, menu, slider


def completed(measure: Measure, extent: Extent) -> Measure:
    """The measure with a start for each option that has no default, as a slider will set it."""
    starts = {
        option.name: option.start(extent)
        for option, value in measure.settings()
        if value is REQUIRED and option.start
    }
    return resolve(measure, **starts)


def offered_controls(measure: Measure, extent: Extent) -> list[Control]:
    controls = [
        option_control(option, start, **extent._asdict()) for option, start in measure.settings()
    ]
    return [control for control in controls if control]


def usual_controls(measure: Measure, extent: Extent, *, has_weights: bool) -> list[Control]:
    # The toy engine's weights are enough to move; a list of one's own needs at least a cutoff.
    left_out = {
        option.name
        for option, value in measure.settings()
        if option.on_request or (has_weights and value is None)
    }
    return [each for each in offered_controls(measure, extent) if each.name not in left_out]


def at_its_longest(measure: Measure, settings: Mapping[str, Any], length: int) -> Measure:
    """The measure at the settings that give it the longest working."""
    longest = {
        option.name: option.longest(length)
        for option, _ in measure.settings()
        if option.name in settings and option.longest
    }
    return measure.with_options(**longest)


def collection_size(measure: Measure, extent: Extent) -> int:
    return measure.room or extent.documents


def option_control(option: MeasureOption | str, start: Any, **extent: Any) -> Control | None:
    """The control for an option, if it has anything to offer on data of that `Extent`."""
    option = OPTIONS[option] if isinstance(option, str) else option
    if not (values := option.offers(Extent(**extent))):
        return None
    kind = menu if any(isinstance(value, str | bool) for value in values) else slider
    return kind(option.name, option.label, values, start)


def grade_scale(measure: Measure, used: Iterable[float], *, is_toy: bool) -> list[float]:
    """The grades that a reader may give: those in use, and the whole ones below the best."""
    grades = {0, *used}
    best = max(*grades, 3 if is_toy else 0) or 1
    return sorted(grades.union(measure.scale([*range(1, min(int(best), 10)), best])))
