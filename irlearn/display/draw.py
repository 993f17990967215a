"""Drawing a chart with matplotlib, as a figure for a report."""

import io
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Patch
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation

from irlearn.errors import InputError
from irlearn.measures.inputs import Judgments, Ranking
from irlearn.measures.names import MeasureLike, resolve
from irlearn.measures.ranking import judge

from .chart import CORNER, Axis, Bars, Box, Chart, Key, Line, Mark, Note, Points, Rule
from .kinds import chart_of
from .style import GREY, html_image

MAX_RESULTS = 2000


def plot(
    measure: MeasureLike,
    judgments: Judgments,
    ranking: Ranking,
    *,
    chart: str | None = None,
    rival: Ranking | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw one ranking as the measure's explorer does, on `ax` or a new figure, and return it.

    `chart` picks another view: "cutoff" (the measure against k), "balance" (precision and recall
    against k), "curve" (precision against recall), "area" (AP's strips), "roc", "ideal", "sets"
    (the relevant and retrieved documents as dots), or "discount" (DCG's weight for each rank).
    `rival` is a second ranking to draw beside the first.

    >>> from matplotlib.figure import Figure
    >>> plot("AP", {"a", "c"}, ["a", "b", "c"], ax=Figure().subplots()).get_xlabel()
    'Recall'
    """
    resolved = resolve(measure, **options)
    query = resolved.as_seen(judge(judgments, ranking, rel=resolved.options.get("rel")))
    other = None if rival is None else resolved.as_seen(judge(judgments, rival))
    if (length := max(query.length, other.length if other else 0)) > MAX_RESULTS:
        raise InputError(
            f"plot draws up to {MAX_RESULTS:,} results, not {length:,}. Pass the top of the list."
        )
    return draw(chart_of(chart or resolved.definition.chart, resolved, query, other), ax)


class DescribedFigure(Figure):
    """A figure that a notebook shows with its label as the text alternative."""

    def _repr_html_(self) -> str:
        picture = io.BytesIO()
        self.savefig(
            picture, format="png", metadata={"Software": None}, dpi=100, bbox_inches="tight"
        )
        return html_image(picture.getvalue(), "png", self.get_label())


def draw(chart: Chart, ax: Axes | None = None) -> Axes:
    """Draw on `ax`, or on a new pyplot figure, and return the axes."""
    if ax is None:
        from matplotlib import pyplot

        figure = pyplot.figure(
            figsize=(5.6, 3.6), layout="constrained", FigureClass=DescribedFigure
        )
        figure.set_label(chart.description)
        ax = figure.subplots()
    if chart.framed:
        _draw_frame(ax, chart.x, chart.y, chart.legend())
    else:
        ax.set(xlim=(chart.x.low, chart.x.high), ylim=(chart.y.low, chart.y.high), aspect="equal")
        ax.set_axis_off()
    for mark in chart.marks:
        artist = artist_for(mark, ax)
        if isinstance(artist, Line2D):
            ax.add_line(artist)
        else:
            ax.add_artist(artist)
    return ax


def _draw_frame(ax: Axes, x: Axis, y: Axis, keys: tuple[Key, ...]) -> None:
    """Everything but the data: axes, grid and legend."""
    for name, side, axis in ("x", ax.xaxis, x), ("y", ax.yaxis, y):
        if axis.log:
            ax.set(**{f"{name}scale": "log"})
        ax.set(**{f"{name}lim": axis.limits()})
        side.set_label_text(axis.label, parse_math=False)
        if axis.names:
            places, names = zip(*axis.names, strict=True)
            side.set_ticks(places, names, parse_math=False)
        elif axis.whole:
            side.set_major_locator(MaxNLocator(nbins=10, integer=True, steps=[1, 2, 5, 10]))
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color=GREY, alpha=0.2, linewidth=0.6)
    ax.set_axisbelow(True)
    if keys:
        _draw_legend(ax, keys)


def _draw_legend(ax: Axes, keys: tuple[Key, ...]) -> None:
    handles = [
        Patch(color=key.colour, alpha=key.opacity) if isinstance(key, Bars) else artist_for(key, ax)
        for key in keys
    ]
    labels = [key.label for key in keys]
    legend = ax.legend(
        handles,
        labels,
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=len(labels) if len("     ".join(labels)) <= 64 else 1 + (max(map(len, labels)) < 30),
        frameon=False,
        fontsize="small",
        borderaxespad=0.1,
        columnspacing=1,
        handletextpad=0.4,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)


def artist_for(mark: Mark, ax: Axes) -> Artist:
    """The matplotlib artist for one mark, placed in the coordinates of `ax`."""
    match mark:
        case Line():
            return Line2D(
                mark.x,
                mark.y,
                color=mark.colour,
                label=mark.label,
                linestyle=mark.style,  # type: ignore[arg-type]
                linewidth=1.6,
                marker=mark.marker,
                markersize=4,
                drawstyle="steps-pre" if mark.steps else "default",
                transform=ax.transData,
            )
        case Points():
            return Line2D(
                mark.x,
                mark.y,
                color=mark.colour,
                label=mark.label,
                linestyle="",
                marker=mark.marker,
                markersize=mark.size,
                markerfacecolor=mark.colour if mark.filled else "none",
                transform=ax.transData,
            )
        case Bars():
            half = mark.width / 2
            return PolyCollection(
                [
                    [(x - half, 0), (x - half, y), (x + half, y), (x + half, 0)]
                    for x, y in zip(mark.x, mark.y, strict=True)
                ],
                facecolor=to_rgba(mark.colour, mark.opacity),
                edgecolor=mark.colour,
                linewidth=0.6,
                label=mark.label,
                transform=ax.transData,
            )
        case Rule():
            upright = mark.x is not None
            at = (mark.x or mark.y or 0,) * 2
            return Line2D(
                at if upright else (0, 1),
                (0, 1) if upright else at,
                color=mark.colour,
                linestyle=mark.style,  # type: ignore[arg-type]
                linewidth=1,
                transform=ax.get_xaxis_transform() if upright else ax.get_yaxis_transform(),
            )
        case Box(x=(left, right), y=(bottom, top)):
            return FancyBboxPatch(
                (left, bottom),
                right - left,
                top - bottom,
                boxstyle=f"round,pad=0,rounding_size={CORNER}",
                facecolor=to_rgba(mark.colour, mark.opacity),
                edgecolor=mark.colour,
                linestyle=mark.style,
                linewidth=1.4,
                clip_on=False,
                transform=ax.transData,
            )
        case Note():
            lift = ScaledTranslation(0, 5 / 72, ax.figure.dpi_scale_trans)
            return Text(
                mark.x,
                mark.y,
                mark.text,
                fontsize="small",
                horizontalalignment=mark.align,
                fontweight="bold" if mark.bold else "normal",
                parse_math=False,
                transform=ax.transData + lift,
            )
