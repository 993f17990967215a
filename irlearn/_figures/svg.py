"""Charts as pictures for a web page, without pyplot, which callbacks must not touch."""

import io
import re
import threading
from functools import lru_cache

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.text import Text

from .chart import Axis, Chart, Mark
from .draw import artist_for, as_image, draw, draw_frame, legend_keys

WIDTH, HEIGHT = 400, 216  # in points, which the page shows at about one to a pixel
_INK = "#010203"  # stands in for the page's own text colour
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_BODY = re.compile(r"</defs>(.*)</svg>", re.DOTALL)  # what follows matplotlib's style sheet
_DRAWING = threading.Lock()  # matplotlib's caches are shared, and callbacks may run on any thread


def _blank() -> tuple[Figure, Axes]:
    figure = Figure((WIDTH / 72, HEIGHT / 72), dpi=72)
    return figure, figure.add_axes((0.125, 0.18, 0.85, 0.70))


def as_still(chart: Chart) -> str:
    """An HTML image, for where no script runs."""
    with _DRAWING:
        figure, ax = _blank()
        draw(chart, ax)
        return as_image(figure, chart.description, WIDTH, dpi=108)


def as_layers(chart: Chart) -> list[str]:
    """SVG fragments to stack in order: the frame, then each mark.

    Axes and their text are nine tenths of matplotlib's work and seldom change, so each layer is
    drawn once and reused for as long as it stays the same.
    """
    with _DRAWING:
        ax, frame = _frame(chart.x, chart.y, legend_keys(chart))
        return [frame, *(_layer(mark, ax) for mark in chart.marks)]


@lru_cache(maxsize=24)
def _frame(x: Axis, y: Axis, keys: tuple[Mark, ...]) -> tuple[Axes, str]:
    _, ax = _blank()
    draw_frame(ax, x, y, keys)
    ax.patch.set_visible(False)
    ax.tick_params(which="both", colors=_INK)
    ax.spines[:].set_color(_INK)
    for text in ax.findobj(Text):
        text.set_color(_INK)
    return ax, _render(ax)


@lru_cache(maxsize=1024)
def _layer(mark: Mark, ax: Axes) -> str:
    artist = artist_for(mark, ax)
    artist.set_figure(ax.figure)
    if isinstance(artist, Text):
        artist.set_color(_INK)
    return _render(artist)


def _render(artist: Artist) -> str:
    out = io.StringIO()
    renderer = RendererSVG(WIDTH, HEIGHT, out, metadata=_NO_METADATA)  # type: ignore[no-untyped-call]
    artist.draw(renderer)
    renderer.finalize()  # type: ignore[no-untyped-call]
    body = _BODY.search(out.getvalue())
    assert body
    return re.sub(r"\s+", " ", body[1]).replace(_INK, "currentColor")
