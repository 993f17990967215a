"""One comparison, repeated on twenty samples of simulated queries whose truth is known."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from statistics import NormalDist, fmean

from irlearn.display.chart import Axis, Bars, Chart, Rule
from irlearn.display.style import BLUE, GREEN, GREY, ORANGE, tint
from irlearn.display.tables import Markup, Table
from irlearn.evaluation.significance import (
    as_extreme,
    confidence_interval,
    critical_t,
    null_distribution,
)
from irlearn.explorers.controls import slider
from irlearn.explorers.scene import Scene, Settings, View
from irlearn.text import decimal

SIZES = (10, 15, 20, 30, 40, 50, 75, 100, 150, 200)
SAMPLES = range(1, 21)
SPREAD = 0.1  # the standard deviation of one query's difference
RESAMPLES = 1_999  # fewer than `compare` takes, to keep up with a slider
ALPHA = 0.05
REACH, BAR = 0.15, 0.005  # how far the chart goes either side of 0, and the width of a bar


@cache
def luck(sample: int) -> list[float]:
    """How far each simulated query's difference falls from the true one."""
    toss, bell = Random(sample).random, NormalDist(0, SPREAD)
    return [bell.inv_cdf(toss()) for _ in range(max(SIZES))]


@cache
def power(size: int, truth: float) -> float:
    """The share of all possible samples whose interval excludes 0.

    A sample's mean and its spread vary independently. So this is the chance that the mean is far
    enough from 0, averaged over the spreads that a sample may have.
    """
    freedom, error = size - 1, SPREAD / math.sqrt(size)
    mean, margin = NormalDist(truth, error), critical_t(ALPHA, freedom) * error
    ratios = [step / 40 for step in range(1, 100)]  # of a sample's spread to the true one
    density = [ratio ** (freedom - 1) * math.exp(-freedom * ratio**2 / 2) for ratio in ratios]
    chances = [mean.cdf(-margin * ratio) + 1 - mean.cdf(margin * ratio) for ratio in ratios]
    return fmean(chances, density)


@cache
def _around_zero(size: int) -> list[tuple[float, float]]:
    """Each sample's interval with no true gain. A gain moves it along, and keeps its width."""
    return [confidence_interval(luck(sample)[:size], ALPHA) for sample in SAMPLES]


class Significance(Scene):
    title = "Simulated queries"
    subtitle = "Twenty samples; p, the mean and the chart are for the one marked ▸"
    controls = (
        slider("queries", "Queries", SIZES, 30),
        slider("truth", "True gain", [step / 100 for step in range(6)], 0.03),
        slider("sample", "Sample", SAMPLES, 1),
    )

    def view(self, settings: Settings) -> View:
        size, truth, sample = settings["queries"], settings["truth"], settings["sample"]
        mean, p, chart = _tested(size, truth, sample)
        intervals = [(truth + low, truth + high) for low, high in _around_zero(size)]
        return View(
            {
                "p": p,
                "Mean difference": mean,
                "Intervals that exclude 0": sum(not low <= 0 <= high for low, high in intervals),
                "That hold the truth": sum(low <= truth <= high for low, high in intervals),
            },
            table=_table(intervals, sample),
            charts=[chart],
            caption=f"In the long run, {power(size, truth):.0%} of samples get a star.",
            facts={"intervals": intervals, "power": power(size, truth)},
        )


@lru_cache(maxsize=256)
def _tested(size: int, truth: float, sample: int) -> tuple[float, float, Chart]:
    differences = [truth + each for each in luck(sample)[:size]]
    null = null_distribution(differences, resamples=RESAMPLES)
    extreme = as_extreme(null, differences)
    mean, p = fmean(differences), len(extreme) / len(null)
    chart = Chart(
        Axis("Mean difference, with the signs tossed", -REACH, REACH),
        Axis("Share of patterns", 0, 0.3),
        (
            _bars(null, len(null), GREY, "by chance", 0.35),
            _bars(extreme, len(null), ORANGE, "as far from 0", 0.9),
            Rule(x=mean, colour=BLUE, label="observed"),
        ),
        f"The null distribution for {size} queries. A share of {decimal(p)} lies at least as far "
        f"from 0 as the observed {decimal(mean)}.",
    )
    return mean, p, chart


def _bars(means: Sequence[float], total: int, colour: str, label: str, opacity: float) -> Bars:
    counts = Counter([math.floor(mean / BAR) for mean in means])
    bars = [bar for bar in sorted(counts) if abs(bar + 0.5) * BAR < REACH]
    centres = tuple((bar + 0.5) * BAR for bar in bars)
    return Bars(centres, tuple(counts[bar] / total for bar in bars), BAR, colour, label, opacity)


def signed(end: float) -> str:
    """An interval's end, with enough places to show which side of 0 it is on.

    >>> signed(0.0691), signed(0.00031), signed(-0.00002)
    ('+0.069', '+0.0003', '−0.00002')
    """
    places = 3
    while end and not round(end, places):
        places += 1
    return f"{end:+.{places}f}".replace("-", "−")


def _table(intervals: list[tuple[float, float]], chosen: int) -> str:
    def cells(sample: int) -> list[str]:
        low, high = intervals[sample - 1]
        text, look = f"{signed(low)} to {signed(high)}", ""
        if not low <= 0 <= high:
            text, look = f"{text} *", f";background-color:{tint(GREEN, 0.25)}"
        # A fixed width keeps the columns still as stars and digits come and go.
        style = f"display:inline-block;width:10.5em;white-space:nowrap{look}"
        number = f"▸ {sample}" if sample == chosen else str(sample)
        return [number, Markup(f'<span style="{style}">{text}</span>')]

    half = len(intervals) // 2
    rows = [cells(sample) + cells(sample + half) for sample in SAMPLES[:half]]
    return Table(["sample", "95% interval"] * 2, rows, left=(1, 3)).as_html()


def scene() -> Scene:
    return Significance()


EXPERIMENTS = {"significance": scene}
