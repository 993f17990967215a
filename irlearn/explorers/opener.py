"""The picture that opens a lesson: one slider, and a view for each of its few positions."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from irlearn.display.chart import Axis, Bars, Chart, Note
from irlearn.display.kinds import chart_of
from irlearn.display.style import BLUE, GREEN, GREY, ORANGE, tint
from irlearn.errors import InputError
from irlearn.measures.inputs import Judgments, Ranking
from irlearn.measures.names import MeasureLike, resolve
from irlearn.measures.ranking import join

from .controls import Control
from .scene import Scene, Settings, View

MAX_POSITIONS = 25
_BOX = "display:inline-block;box-sizing:border-box;text-align:center;vertical-align:bottom"


class Opener(Scene):
    """A scene with one slider, whose `view(value)` gives a `View` for each of its values.

    It has at most 25 positions. The web edition stores them all, so it needs no Python there.
    """

    def __init__(self, title: str, control: Control, view: Callable[[Any], View]) -> None:
        if control.is_menu or len(control.choices) > MAX_POSITIONS:
            raise InputError(f"An opener has one slider, with at most {MAX_POSITIONS} positions.")
        self.title, self.controls, self._view_at = title, [control], view

    def view(self, settings: Settings) -> View:
        return self._view_at(settings[self.controls[0].name])


def list_view(
    measures: Mapping[str, MeasureLike],
    judgments: Judgments,
    ranking: Ranking,
    *,
    chart: str | Chart | None = None,
    marked: int | None = None,
    caption: str = "",
) -> View:
    """A short result list as a row of boxes, with its scores and a chart.

    `measures` is {label: measure}. The first gives the cutoff. `chart` is a `Chart`, or a kind that
    `irlearn.plot` draws, or else there is a bar for each score. `marked` is a rank to outline.
    """
    resolved = {label: resolve(measure) for label, measure in measures.items()}
    main = next(iter(resolved.values()))
    grades, order = main.read(judgments, ranking)
    query = join(grades, order)
    scores = {label: measure.of(query) for label, measure in resolved.items()}
    if not isinstance(chart, Chart):
        chart = chart_of(chart, main, query) if chart else bar_chart(scores)
    missed = sorted(grades[id_] for id_ in grades.keys() - {*order} if grades[id_] > 0)
    row = _row([grades.get(id_) for id_ in order], missed[::-1], main.cutoff(query), marked)
    return View(scores, table=row, charts=[chart], caption=caption)


def bar_chart(
    values: Mapping[Any, float],
    across: str = "",
    up: str = "Score",
    *,
    top: float = 1,
    strong: Collection[Any] | None = None,
) -> Chart:
    """A bar for each of {label: value}. If some labels are `strong`, the other bars are grey."""
    places = {label: place for place, label in enumerate(values, 1)}

    def bars(labels: list[Any], colour: str, opacity: float) -> Bars:
        x, y = (tuple(each[label] for label in labels) for each in (places, values))
        return Bars(x, y, 0.7, colour, opacity=opacity)

    chosen = [label for label in values if strong is None or label in strong]
    names = tuple((place, str(label)) for label, place in places.items())
    return Chart(
        Axis(across, 0.5, len(values) + 0.5, names=names),
        Axis(up, 0, top),
        (
            bars([label for label in values if label not in chosen], GREY, 0.2),
            bars(chosen, BLUE, 0.6),
            *(Note(places[label], value, f"{value + 1e-9:.2f}") for label, value in values.items()),
        ),
        f"{up}. " + ", ".join(f"{across} {x}: {y:.2f}".strip() for x, y in values.items()) + ".",
    )


def _row(
    grades: list[float | None], missed: list[float], cutoff: int | None, marked: int | None
) -> str:
    is_graded = any(grade not in (None, 0, 1) for grade in [*grades, *missed])

    def sign(grade: float | None) -> str:
        return "?" if grade is None else f"{grade:g}" if is_graded else "R" if grade else "N"

    def result(rank: int, grade: float | None) -> str:
        counts = cutoff is None or rank <= cutoff
        wash = tint(GREEN, 0.4 if counts else 0.1) if grade else tint(GREY, 0.2 * counts)
        edge = BLUE if rank == marked else "transparent" if counts else tint(GREY, 0.3)
        line = "currentColor" if rank == cutoff else "transparent"
        return (
            f'<span style="{_BOX};width:{100 / max(len(grades), 10):.2f}%;padding:0 2px;'
            f'border-right:2px dashed {line}"><small>{rank}</small>'
            f'<span style="display:block;line-height:2;border-radius:5px;border:2px solid {edge};'
            f'background-color:{wash};font-weight:{700 if grade else 400}">'
            f"{sign(grade)}</span></span>"
        )

    look = f"{_BOX};width:1.4em;margin-left:3px;outline:1px dashed {ORANGE};border-radius:4px"
    lacking = "".join(f'<span style="{look}">{sign(grade)}</span>' for grade in missed)
    key = "Grades, from 0 (not relevant) to 3." if is_graded else "R is relevant, and N is not."
    return (
        f'<div style="min-width:280px">{"".join(map(result, range(1, len(grades) + 1), grades))}'
        f'<div style="margin-top:4px;font-size:85%;line-height:1.5">{key} '
        f"Relevant but missed: {lacking or 'none'}</div></div>"
    )
