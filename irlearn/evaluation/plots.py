"""Figures for a report. Each draws on `ax`, or on a new figure, and returns the axes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice

from matplotlib.axes import Axes

from irlearn.display.chart import Axis, Bars, Chart, Line, Rule
from irlearn.display.draw import draw
from irlearn.display.style import BLUE, ORANGE, SERIES
from irlearn.errors import InputError, shown
from irlearn.files.sources import Source
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, resolve
from irlearn.measures.queries import Unanswered
from irlearn.text import counted

from .comparison_runs import PairedRuns, evaluate_runs, named_runs
from .result import LEVELS

CUTOFFS = (1, 2, 3, 5, 10, 20, 30, 50, 100)
MAX_CUTOFFS = 1_000
MAX_NAMED_QUERIES = 60  # more ids than this would overlap under the bars
MAX_LABEL = 24  # characters of a query's id


def plot_precision_recall(
    qrels: Source,
    runs: Mapping[str, Source],
    *,
    rel: float = 1,
    unanswered: Unanswered = "zero",
    ax: Axes | None = None,
) -> Axes:
    """Each run's interpolated precision at recall 0, 0.1, …, 1, averaged over the queries.

    `runs` is {name: run}. For the numbers, use `evaluate(...).precision_recall()`.
    """
    measures = [resolve("IPrec", recall=level, rel=rel) for level in LEVELS]
    paired = evaluate_runs(qrels, named_runs(runs), measures[:1], unanswered)
    chart = Chart(
        Axis("Recall"),
        Axis("Mean interpolated precision"),
        _curves(paired, LEVELS, measures),
        f"Averaged precision-recall curves of {', '.join(paired.results)}.",
    )
    return draw(chart, ax)


def plot_cutoffs(
    qrels: Source,
    runs: Mapping[str, Source],
    measure: MeasureLike,
    *,
    cutoffs: Iterable[int] = CUTOFFS,
    unanswered: Unanswered = "zero",
    ax: Axes | None = None,
) -> Axes:
    """Each run's mean of a measure, such as "nDCG" or "R(rel=2)", against the cutoff k.

    `runs` is {name: run}. Cutoffs that span a factor of 50 or more get a logarithmic axis.
    """
    measures = _at_cutoffs(resolve(measure), cutoffs)
    ks = tuple(one.options["k"] for one in measures)
    paired = evaluate_runs(qrels, named_runs(runs), measures[-1:], unanswered)
    curves = _curves(paired, ks, measures)
    name = f"{measures[0].with_options(k=None)}@k"
    highest = max(max(curve.y) for curve in curves)
    chart = Chart(
        _cutoff_axis(ks),
        Axis(name, high=1.05 * highest or 1),
        curves,
        f"{name} of {', '.join(paired.results)}, for k from {ks[0]} to {ks[-1]}.",
    )
    return draw(chart, ax)


def plot_differences(
    qrels: Source,
    run: Source,
    baseline: Source,
    measure: MeasureLike,
    *,
    unanswered: Unanswered = "zero",
    ax: Axes | None = None,
) -> Axes:
    """A bar for each query: the run's score less the baseline's, from highest to lowest."""
    if isinstance(measure, Iterable) and not isinstance(measure, str):
        raise InputError(f"Found {shown(measure)} in place of the measure. Pass one, such as 'AP'.")
    paired = evaluate_runs(qrels, {"run": run, "baseline": baseline}, [measure], unanswered)
    (scores,) = paired.scores()
    by_query = dict(zip(paired.queries, scores.differences("run", "baseline"), strict=True))
    queries = sorted(by_query, key=lambda query: (-by_query[query], query))
    heights = dict(enumerate((by_query[query] for query in queries), 1))
    better = -1 if scores.lower_is_better else 1
    wins = {place: height for place, height in heights.items() if better * height > 0}
    losses = {place: height for place, height in heights.items() if better * height < 0}
    ties = len(heights) - len(wins) - len(losses)
    named = len(queries) <= MAX_NAMED_QUERIES
    extent = [0, *heights.values()] if wins or losses else [-1, 1]
    quantity = scores.measure if scores.mean.scale is float else f"{scores.measure}, logarithms"
    chart = Chart(
        Axis(
            f"Queries, in order of difference ({counted(ties, 'tie')})",
            low=0.5,
            high=len(queries) + 0.5,
            whole=True,
            names=tuple(enumerate(map(_short, queries), 1)) if named else (),
        ),
        Axis(f"{quantity}: run − baseline", min(extent), max(extent)),
        (
            Bars(tuple(wins), tuple(wins.values()), colour=BLUE, label=counted(len(wins), "win")),
            Bars(
                tuple(losses),
                tuple(losses.values()),
                colour=ORANGE,
                label=counted(len(losses), "loss", "losses"),
            ),
            Rule(y=0, style="-"),
        ),
        f"By {scores.measure}, the run wins {len(wins)}, ties {ties} and loses {len(losses)}.",
    )
    ax = draw(chart, ax)
    if named:
        ax.tick_params("x", labelrotation=90, labelsize=min(9, 300 / len(queries)))
        ax.grid(False, axis="x")
    return ax


def _curves(
    paired: PairedRuns, x: tuple[float, ...], measures: Sequence[Measure]
) -> tuple[Line, ...]:
    """A line for each run, which its dashes and markers tell apart even in black and white."""
    looks = zip(cycle(SERIES), cycle(["-", "--", "-.", ":"]), cycle("os^Dv"))
    return tuple(
        Line(x, tuple(paired.mean(name, one) for one in measures), colour, name, dashes, marker)
        for name, (colour, dashes, marker) in zip(paired.results, looks, strict=False)
    )


def _at_cutoffs(measure: Measure, cutoffs: Iterable[int]) -> list[Measure]:
    if "k" not in measure.options:
        raise InputError(f"{measure} has no cutoff. Choose a measure that has, such as P or nDCG.")
    given = list(islice(cutoffs, MAX_CUTOFFS + 1)) if isinstance(cutoffs, Iterable) else []
    if not 1 <= len(given) <= MAX_CUTOFFS or None in given:
        raise InputError(
            f"cutoffs={shown(cutoffs)} must hold from 1 to {MAX_CUTOFFS:,} whole numbers, "
            "as [5, 10, 20] and range(1, 21) do."
        )
    by_k = {one.options["k"]: one for one in (measure.with_options(k=k) for k in given)}
    return [by_k[k] for k in sorted(by_k)]


def _cutoff_axis(ks: Sequence[int]) -> Axis:
    if ks[-1] < 50 * ks[0]:
        return Axis("Cutoff k", ks[0], ks[-1], whole=True)
    rounds = (first * 10**power for power in range(len(str(ks[-1]))) for first in (1, 2, 5))
    names = tuple((k, str(k)) for k in rounds if ks[0] <= k <= ks[-1])
    return Axis("Cutoff k (logarithmic)", ks[0] / 1.15, ks[-1] * 1.15, log=True, names=names)


def _short(query: str) -> str:
    return query if len(query) <= MAX_LABEL else query[: MAX_LABEL - 1] + "…"
