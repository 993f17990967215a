"""What a chart shows, as a value. Equal values draw the same, so drawings can be reused."""

from dataclasses import dataclass

from irlearn._style import BLUE, GREY

Numbers = tuple[float, ...]


@dataclass(frozen=True)
class Axis:
    label: str
    low: float = 0
    high: float = 1
    whole: bool = False  # ticks at whole numbers only
    log: bool = False
    names: tuple[tuple[float, str], ...] = ()  # ticks with words in place of numbers


@dataclass(frozen=True)
class Line:
    x: Numbers
    y: Numbers
    colour: str = BLUE
    label: str = ""
    style: str = "-"  # matplotlib's: "-", "--", ":" or "-."
    marker: str = ""  # matplotlib's: "o", "s", "^", ...
    steps: bool = False  # each y holds from the x before it up to its own


@dataclass(frozen=True)
class Points:
    x: Numbers
    y: Numbers
    colour: str = BLUE
    label: str = ""
    filled: bool = True
    marker: str = "o"
    size: float = 6


@dataclass(frozen=True)
class Bars:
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


Mark = Line | Points | Bars | Rule | Note


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    description: str  # the text alternative: what a reader would take from it
