"""Drawing a chart as SVG, for a web page."""

import html
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from .chart import (
    CORNER,
    HEIGHT,
    WIDTH,
    Axis,
    Bars,
    Box,
    Chart,
    Key,
    Line,
    Mark,
    Note,
    Points,
    Rule,
)
from .style import GREY, html_image

__all__ = ["HEIGHT", "WIDTH", "as_layers", "as_still"]

LEFT, RIGHT, TOP, BOTTOM = 50, 390, 27, 178  # the edges of the area inside the axes
FONT = 11
INK = "currentColor"  # the page's own, light or dark
DASHES = {"-": "", "--": "6 3", ":": "1.6 2.6", "-.": "9 3 2 3"}
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
# Each marker's strokes, as corners around its centre, in units of half its size.
MARKERS: dict[str, list[list[tuple[float, float]]]] = {
    "s": [[(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]],
    "D": [[(0, -1.4), (1.4, 0), (0, 1.4), (-1.4, 0), (0, -1.4)]],
    "^": [[(0, -1), (1, 1), (-1, 1), (0, -1)]],
    "v": [[(0, 1), (1, -1), (-1, -1), (0, 1)]],
    "x": [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]],
    "+": [[(-1, 0), (1, 0)], [(0, -1), (0, 1)]],
    "_": [[(-1, 0), (1, 0)]],
    "|": [[(0, -1), (0, 1)]],
}

Place = tuple[float, float]


@dataclass(frozen=True)
class Scale:
    """From an axis's values to places in the picture."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    def __call__(self, value: float) -> float:
        if self.log:
            share = math.log(value / self.low) / math.log(self.high / self.low)
        else:
            share = (value - self.low) / (self.high - self.low)
        return self.start + share * (self.end - self.start)


def as_layers(chart: Chart) -> list[str]:
    """SVG fragments to stack in order: the frame, then each mark.

    A page replaces only the layers that have changed.
    """
    if chart.framed:
        x, y = _scales(chart.x, chart.y)
        frame = _frame(chart.x, chart.y, chart.legend())
    else:
        x, y = (
            Scale(chart.x.low, chart.x.high, 0, WIDTH),
            Scale(chart.y.low, chart.y.high, HEIGHT, 0),
        )
        frame = ""
    return [frame, *(_layer(mark, x, y) for mark in chart.marks)]


def as_still(chart: Chart) -> str:
    """An HTML image, since an untrusted notebook drops inline SVG.

    An image cannot know the page's colours, so it brings its own paper.
    """
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH + 8}" height="{HEIGHT + 8}" '
        f'color="#222" fill="{INK}" font-family="system-ui,sans-serif" stroke-linejoin="round">'
        '<rect width="100%" height="100%" rx="6" fill="#fff"/>'
        f'<g transform="translate(4 4)">{"".join(as_layers(chart))}</g></svg>'
    )
    return html_image(picture.encode(), "svg+xml", chart.description)


def _scales(x: Axis, y: Axis) -> tuple[Scale, Scale]:
    return Scale(*x.limits(), LEFT, RIGHT, x.log), Scale(*y.limits(), BOTTOM, TOP, y.log)


@lru_cache(maxsize=64)
def _frame(x: Axis, y: Axis, keys: tuple[Key, ...]) -> str:
    across, up = _scales(x, y)
    columns = [(across(value), name) for value, name in ticks(x, most=10 if x.whole else 7)]
    rows = [(up(value), name) for value, name in ticks(y, most=6)]
    grid: list[list[Place]] = [[(at, TOP), (at, BOTTOM)] for at, _ in columns]
    grid += [[(LEFT, at), (RIGHT, at)] for at, _ in rows]
    axes: list[list[Place]] = [[(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)]]
    axes += [[(at, BOTTOM), (at, BOTTOM + 3.5)] for at, _ in columns]
    axes += [[(LEFT - 3.5, at), (LEFT, at)] for at, _ in rows]
    return "".join(
        [
            _stroke(grid, GREY, 0.15),
            _stroke(axes, INK, 0.8),
            *(_text(at, BOTTOM + 16, name) for at, name in columns),
            *(_text(LEFT - 6, at + 4, name, "right") for at, name in rows),
            _text((LEFT + RIGHT) / 2, HEIGHT - 6, x.label),
            f'<g transform="rotate(-90)">{_text(-(TOP + BOTTOM) / 2, FONT, y.label)}</g>',
            *_legend(keys),
        ]
    )


def ticks(axis: Axis, most: int) -> Sequence[tuple[float, str]]:
    """Round values along an axis, with no more than `most` steps, and how each is written.

    >>> [name for _, name in ticks(Axis("", -0.2, 0.1), most=4)]
    ['−0.2', '−0.1', '0.0', '0.1']
    """
    if axis.names:
        return axis.names
    low, high = axis.limits()
    if axis.log:
        powers = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
        return [(10**power, f"{10**power:,g}") for power in powers]
    least = max((axis.high - axis.low or 1) / most, 1 if axis.whole else 0)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= least * 0.999)
    places = max(0, -math.floor(math.log10(step)))
    values = [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
    style = f",.{places}f" if high < 10_000 or axis.whole else ".2g"
    return [(value, format(value, style).replace("-", "−")) for value in values]


def _legend(keys: Sequence[Key]) -> Iterator[str]:
    """A sample of each labelled mark and its label, in a row above the axes, or in two."""
    # The page chooses the font, so the room for a label is a generous guess.
    widths = [30 + sum(3.8 if each in " ,.'fijlrt" else 6.9 for each in key.label) for key in keys]
    start = max(0, min(LEFT, WIDTH - sum(widths))) if sum(widths) <= WIDTH else LEFT
    left, middle = start, TOP - 9 if sum(widths) <= WIDTH else TOP - 21
    for key, width in zip(keys, widths, strict=True):
        if left + width > WIDTH + 1:
            left, middle = start, middle + 13
        sample: Key
        if isinstance(key, Bars):
            sample = replace(key, x=(0.5,), y=(1,))
        elif isinstance(key, Line):
            sample = replace(key, x=(0, 1), y=(0.5, 0.5), marker="")
            if key.marker:
                yield _markers([(left + 9, middle)], key.marker, 4, key.colour)
        else:
            sample = replace(key, x=(0.5,), y=(0.5,), size=min(key.size, 9))
        yield _layer(sample, Scale(0, 1, left, left + 18), Scale(0, 1, middle + 4, middle - 4))
        yield _text(left + 22, middle + 4, key.label, "left")
        left += width


@lru_cache(maxsize=1024)
def _layer(mark: Mark, x: Scale, y: Scale) -> str:
    match mark:
        case Line():
            places = list(zip(map(x, mark.x), map(y, mark.y), strict=True))
            line = _stroke(
                [_stairs(places) if mark.steps else places], mark.colour, 1.6, mark.style
            )
            return line + _markers(places, mark.marker, 4, mark.colour) if mark.marker else line
        case Points():
            places = list(zip(map(x, mark.x), map(y, mark.y), strict=True))
            return _markers(places, mark.marker, mark.size, mark.colour, filled=mark.filled)
        case Bars():
            half, floor = mark.width / 2, y(0)
            outlines = "".join(
                f"M{_short(x(at - half))} {_short(floor)}V{_short(y(top))}H{_short(x(at + half))}"
                f"V{_short(floor)}z"
                for at, top in zip(mark.x, mark.y, strict=True)
            )
            return f'<path d="{outlines}"{_pen(mark.colour, 0.6)}{_wash(mark)}/>'
        case Rule():
            if mark.x is not None:
                ends = [(x(mark.x), y.start), (x(mark.x), y.end)]
            else:
                ends = [(x.start, y(mark.y or 0)), (x.end, y(mark.y or 0))]
            return _stroke([ends], mark.colour, 1.2, mark.style)
        case Box():
            (left, right), (top, bottom) = sorted(map(x, mark.x)), sorted(map(y, mark.y))
            return (
                f'<rect x="{_short(left)}" y="{_short(top)}" width="{_short(right - left)}" '
                f'height="{_short(bottom - top)}" rx="{CORNER}"'
                f"{_pen(mark.colour, 1.4, mark.style)}{_wash(mark)}/>"
            )
        case Note():
            return _text(x(mark.x), y(mark.y) - 5, mark.text, mark.align, bold=mark.bold)


def _stairs(places: list[Place]) -> list[Place]:
    """The corners of a line on which each height holds from the place before it."""
    corners = places[:1]
    for x, y in places[1:]:
        corners += [(corners[-1][0], y), (x, y)]
    return corners


def _markers(
    places: list[Place], shape: str, size: float, colour: str, *, filled: bool = True
) -> str:
    half = size / 2
    if shape == "o" and filled:  # A line of no length with round ends is a dot, in few bytes.
        dots = "".join(f"M{_short(x)} {_short(y)}h0" for x, y in places)
        return f'<path d="{dots}"{_pen(colour, size + 1)} stroke-linecap="round"/>'
    if shape == "o":
        ring = f"a{half:g} {half:g} 0 1 0 -.01 0z"
        path = "".join(f"M{_short(x)} {_short(y + half)}{ring}" for x, y in places)
    else:
        path = _path(
            [(x + half * right, y + half * down) for right, down in stroke]
            for x, y in places
            for stroke in MARKERS[shape]
        )
    return f'<path d="{path}"{_pen(colour, 1.2)} fill="{colour if filled else "none"}"/>'


def _stroke(lines: Iterable[Sequence[Place]], colour: str, width: float, style: str = "-") -> str:
    return f'<path d="{_path(lines)}"{_pen(colour, width, style)} fill="none"/>'


def _path(lines: Iterable[Sequence[Place]]) -> str:
    return "".join(
        "M" + " ".join(f"{_short(x)} {_short(y)}" for x, y in line) for line in lines if line
    )


def _pen(colour: str, width: float, style: str = "-") -> str:
    dashes = f' stroke-dasharray="{DASHES[style]}"' if DASHES[style] else ""
    return f' stroke="{colour}" stroke-width="{width:.3g}"{dashes}'


def _wash(mark: Bars | Box) -> str:
    return f' fill="{mark.colour}" fill-opacity="{mark.opacity}"'


def _text(x: float, y: float, text: str, align: str = "center", *, bold: bool = False) -> str:
    # XML allows no control characters, and runs of spaces would close up.
    words = html.escape(re.sub(r"[\x00-\x1f]| (?= )", "\N{NO-BREAK SPACE}", text))
    words = re.sub(r"[$\\]", r"<tspan>\g<0></tspan>", words)  # so that Jupyter finds no formula
    weight = ' font-weight="bold"' if bold else ""
    return (
        f'<text x="{_short(x)}" y="{_short(y)}" font-size="{FONT}" text-anchor="{ANCHORS[align]}"'
        f' fill="{INK}"{weight}>{words}</text>'
    )


def _short(place: float) -> str:
    return f"{place:.1f}".removesuffix(".0")
