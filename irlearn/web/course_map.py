"""The course's parts and lessons, read from the map in its first notebook."""

import html
import re
from dataclasses import dataclass

from nbformat import NotebookNode

_PART = re.compile(r"\| *\*\*(.+?)\*\*")
_LESSON = re.compile(r"\| *\[(.+?)\]\((\w+)\.ipynb\) *\|(.*?)\|(.*?)\|")


@dataclass(frozen=True)
class Stop:
    """One row of the map."""

    title: str
    page: str
    question: str = ""
    minutes: str = ""


def parts_of(notebook: NotebookNode) -> dict[str, list[Stop]]:
    """The table under "The map", where a bold row begins a part and a linked row is a lesson."""
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    parts: dict[str, list[Stop]] = {}
    part = "Lessons"
    for line in prose.partition("# The map\n")[2].partition("\n#")[0].splitlines():
        if heading := _PART.match(line):
            part = heading[1]
        elif lesson := _LESSON.match(line):
            parts.setdefault(part, []).append(Stop(*map(str.strip, lesson.groups())))
    return parts


def as_html(parts: dict[str, list[Stop]]) -> str:
    """A card for each lesson, under its part."""
    sections = "".join(
        f"<h3>{html.escape(part)}</h3><ul>{''.join(map(_card, stops))}</ul>"
        for part, stops in parts.items()
    )
    return f'<div class="irl-map cards">{sections}</div>'


def _card(stop: Stop) -> str:
    time = stop.minutes and f"<small>{html.escape(stop.minutes)} minutes</small>"
    return (
        f'<li><a href="{stop.page}.ipynb">{html.escape(stop.title)}</a>'
        f"<p>{html.escape(stop.question)}</p>{time}</li>"
    )
