"""What a chart shows, as a value. Equal values draw the same, so drawings can be reused."""

from dataclasses import dataclass, replace
from typing import Literal

from .style import BLUE, GREY

Numbers = tuple[float, ...]

WIDTH, HEIGHT = 400, 216  # in points, which a page shows at about one to a pixel
CORNER = 9  # the radius of a box's corners
MARGIN = 0.03  # of an axis's span, so that a mark at its very end is seen whole


@dataclass(frozen=True)
class Axis:
    """An axis, with its label and its range."""

    label: str
    low: float = 0
    high: float = 1
    whole: bool = False  # ticks at whole numbers only
    log: bool = False
    names: tuple[tuple[float, str], ...] = ()  # ticks with words in place of numbers

    def limits(self) -> tuple[float, float]:
        margin = 0 if self.log else MARGIN * (self.high - self.low or 1)
        return self.low - margin, self.high + margin


@dataclass(frozen=True)
class Line:
    """A line through some points."""

    x: Numbers
    y: Numbers
    colour: str = BLUE
    label: str = ""
    style: str = "-"  # matplotlib's: "-", "--", ":" or "-."
    marker: str = ""  # matplotlib's: "o", "s", "D", "^", "v", "x", "+", "_" or "|"
    steps: bool = False  # each y holds from the x before it up to its own


@dataclass(frozen=True)
class Points:
    """Separate points."""

    x: Numbers
    y: Numbers
    colour: str = BLUE
    label: str = ""
    filled: bool = True
    marker: str = "o"
    size: float = 6


@dataclass(frozen=True)
class Bars:
    """Bars that rise from 0."""

    x: Numbers  # of their centres
    y: Numbers
    width: float = 0.8
    colour: str = BLUE
    label: str = ""
    opacity: float = 0.8


@dataclass(frozen=True)
class Rule:
    """A guide line across the whole chart, at one x or at one y."""

    x: float | None = None
    y: float | None = None
    colour: str = GREY
    label: str = ""
    style: str = "--"


@dataclass(frozen=True)
class Note:
    """A few characters written just above a point."""

    x: float
    y: float
    text: str
    align: Literal["left", "center", "right"] = "center"
    bold: bool = False


@dataclass(frozen=True)
class Box:
    """A tinted outline with round corners, around the marks that belong together."""

    x: tuple[float, float]
    y: tuple[float, float]
    colour: str = BLUE
    style: str = "-"
    opacity: float = 0.13


Mark = Line | Points | Bars | Rule | Note | Box
Key = Line | Points | Bars


@dataclass(frozen=True)
class Chart:
    """Two axes, a tuple of marks, and a description for a reader who cannot see it."""

    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    description: str  # the text alternative: what a reader would take from it
    framed: bool = True  # if not, it is a diagram: no axes are drawn, and it fills the picture

    def legend(self) -> tuple[Key, ...]:
        """The labelled marks without their data: all that the legend depends on."""
        return tuple(
            _key(mark) for mark in self.marks if not isinstance(mark, Note | Box) and mark.label
        )


def _key(mark: Key | Rule) -> Key:
    if isinstance(mark, Rule):
        return Line((), (), mark.colour, mark.label, mark.style)
    if isinstance(mark, Bars):
        return replace(mark, x=(), y=(), width=1)
    return replace(mark, x=(), y=())
