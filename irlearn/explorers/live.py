"""A view as the plain data that the scripts in page/ put on the page."""

import json
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from latex2mathml.converter import convert

from irlearn.display import style, svg
from irlearn.display.typesetting import Piece, pieces
from irlearn.display.working import Step
from irlearn.display.written import Series
from irlearn.text import decimal

from .goal import REACHED, STATUSES, Goal
from .scene import Opened, Results, Row, Scene, Settings, View


def score_text(score: float) -> str:
    return f"{score:,}" if isinstance(score, int) else decimal(score)


def fixed_parts(scene: Scene, settings: Settings, goal: Goal | None) -> dict[str, Any]:
    return {
        "title": scene.title,
        "subtitle": scene.subtitle,
        "controls": [
            {
                "name": control.name,
                "label": control.label,
                "texts": [text for text, _ in control.choices],
                "start": control.place(control.start),
                "isMenu": control.is_menu,
            }
            for control in scene.controls
        ],
        "goal": goal.text if goal else "",
        "goalStatuses": STATUSES,
        "longest": _working(scene.longest_steps(settings), badges=True),
        "chartBox": f"0 0 {svg.WIDTH} {svg.HEIGHT}",
        "colours": {"green": style.GREEN, "orange": style.ORANGE, "blue": style.BLUE},
    }


def changing_parts(view: View, goal_status: str, places: Sequence[int]) -> dict[str, str]:
    """A view in three parts, as JSON. The two bulky ones seldom change, and so are seldom sent."""
    layers = [svg.as_layers(chart) for chart in view.charts]
    shown = [*view.results.rows, *view.results.missed] if view.results else []
    parts = {
        "frames": [frame for frame, *_ in layers],
        "documents": {
            row.id: (row.title, row.about) for row in sorted(shown, key=attrgetter("id"))
        },
        "view": {
            "scores": [(label, score_text(score)) for label, score in view.scores.items()],
            "caption": view.caption,
            "goal": (goal_status == REACHED, goal_status),
            "results": view.results and _results(view.results),
            "table": view.table,
            "charts": [
                (chart.description, marks)
                for chart, (_, *marks) in zip(view.charts, layers, strict=True)
            ],
            "working": _working(view.steps, badges=view.results is not None),
            "tiles": view.tiles,
            "opened": view.opened and _opened(view.opened),
        },
    }
    as_json = {name: json.dumps(part, ensure_ascii=False) for name, part in parts.items()}
    return as_json | {"places": ",".join(map(str, places))}


def _opened(opened: Opened) -> dict[str, Any]:
    return {
        "query": opened.query,
        "title": opened.title,
        "subtitle": opened.subtitle,
        "longest": _working(opened.longest_steps, badges=True),
    }


def _results(results: Results) -> dict[str, Any]:
    def row(each: Row) -> tuple[Any, ...]:
        mark = style.grade_mark(each.grade, each.relevant)
        return (
            each.id,
            each.rank,
            each.grade,
            mark,
            each.relevant,
            each.moved,
            each.adds,
            each.share,
        )

    count, below = results.missed_count, results.below_cutoff
    missed = []
    if count:
        listed = f", {len(results.missed)} listed" if len(results.missed) < count else ""
        missed.append(f"{count:,}{listed}{' (click to add)' if results.grades else ''}")
    if below:
        missed.append(f"{below} below the cutoff")
    return {
        "rows": list(map(row, results.rows)),
        "missed": list(map(row, results.missed)),
        "missedLabel": f"Relevant but missed: {', '.join(missed) or 'none'}",
        "cutoff": results.cutoff,
        "grades": results.grades,
        "room": max(results.room, len(results.rows)),
    }


def _working(steps: Sequence[Step], *, badges: bool) -> list[tuple[bool, list[str]]]:
    return [_step(step, badges) for step in steps]


@lru_cache(maxsize=256)
def _step(step: Step, badges: bool) -> tuple[bool, list[str]]:
    """Whether a step is a sum, which needs a line to itself, and the HTML of each piece."""
    return step.numbers.has(Series), [_piece(piece, badges) for piece in pieces(step)]


def _piece(piece: Piece, badges: bool) -> str:
    if piece.rank is None or not badges:
        return _mathml(piece.latex)
    # The badge is the one on the result's row, so that the eye can go from one to the other.
    return (
        f'<span class="irl-term" data-rank="{piece.rank}">{_mathml(piece.latex)}'
        f'<span class="irl-rank" role="img" aria-label="from rank {piece.rank}">'
        f"{piece.rank}</span></span>"
    )


@lru_cache(maxsize=4096)
def _mathml(latex: str) -> str:
    """The browser sets MathML itself, at once, where MathJax would make the formula flicker."""
    return convert(latex, display="block").replace(
        ' xmlns="http://www.w3.org/1998/Math/MathML"', ""
    )
