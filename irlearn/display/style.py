"""One look for lists, formulas, charts and feedback.

Saved outputs may be shown untrusted, where only inline styles survive, and on a light or a dark
page. So text keeps the page's own colour, tints are translucent, and marks are mid-tones.
"""

import base64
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
