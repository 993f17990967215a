"""One look for lists, formulas, charts and feedback.

Saved outputs may be shown untrusted, where only inline styles survive, and on a light or a dark
page. So text keeps the page's own colour, tints are translucent, and marks are mid-tones.
"""

import base64
from collections.abc import Mapping
from typing import Literal

from irlearn.text import html_attribute

GREEN = "#1a936a"  # relevant, and right
ORANGE = "#d26a0c"  # missed, and not right yet
BLUE = "#2f7ed8"  # the measure itself
PURPLE = "#9668cf"  # a rival, or a second measure
GREY = "#878787"  # not relevant, and guide lines
SERIES = (BLUE, ORANGE, GREEN, PURPLE, "#d6457f", GREY)

Kind = Literal["right", "wrong", "note"]
_KINDS = {"right": GREEN, "wrong": ORANGE, "note": BLUE}


def tint(colour: str, strength: float = 0.14) -> str:
    """A translucent wash of a colour, under which the page's text stays readable."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{strength})"


def panel(kind: Kind, body: str) -> str:
    """A box around some HTML. Its words must say what its colour says."""
    colour = _KINDS[kind]
    return (
        f'<div style="border-left:4px solid {colour};background-color:{tint(colour, 0.09)};'
        f'padding:6px 12px;margin:4px 0">{body}</div>'
    )


def grade_mark(grade: float | None, relevant: bool) -> str:
    """A grade with a sign that tells relevance without colour."""
    if grade is None:
        return "?"
    return f"{'●' if relevant else '○'} {grade:g}"


def html_image(picture: bytes, kind: Literal["png", "svg+xml"], description: object) -> str:
    """An image that needs no script and no file, so that it shows in any notebook."""
    data = base64.b64encode(picture).decode()
    return f'<img src="data:image/{kind};base64,{data}" alt="{html_attribute(description)}">'


def html_table(
    head: list[str],
    rows: list[list[str]],
    *,
    left: tuple[int, ...] = (0,),
    tints: list[str | None] | None = None,
    named_rows: bool = False,
    headings: Mapping[int, str] | None = None,
) -> str:
    """A table of cells that are already HTML. Columns named in `left` hold words.

    With `named_rows`, a row's first cell is its header. `headings` stand above the rows with
    those indexes, and each starts a group.
    """

    def style(column: int, more: str = "") -> str:
        return f'style="text-align:{"left" if column in left else "right"};padding:2px 10px{more}"'

    top = "".join(f'<th scope="col" {style(at)}>{cell}</th>' for at, cell in enumerate(head))
    groups = [""]
    for place, (row, colour) in enumerate(zip(rows, tints or [None] * len(rows), strict=True)):
        if headings and place in headings:
            rule = style(0, f";border-top:1px solid {tint(GREY, 0.5)}")
            groups.append(
                f'<tr><th scope="rowgroup" colspan="{len(head)}" {rule}>{headings[place]}</th></tr>'
            )
        wash = f";background-color:{tint(colour)}" if colour else ""
        cells = [f"<td {style(at, wash)}>{cell}</td>" for at, cell in enumerate(row)]
        if named_rows:
            look = style(0, f"{wash};font-weight:normal;overflow-wrap:anywhere;max-width:20em")
            cells[0] = f'<th scope="row" {look}>{row[0]}</th>'
        groups[-1] += f"<tr>{''.join(cells)}</tr>"
    body = "".join(f"<tbody>{group}</tbody>" for group in groups if group)
    return (
        f'<table style="margin:6px 0;table-layout:auto"><thead><tr>{top}</tr></thead>{body}</table>'
    )
