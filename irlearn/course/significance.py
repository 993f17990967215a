"""The lesson on significance."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from random import Random
from statistics import NormalDist, fmean

import irlearn as ir
from irlearn import paired_test
from irlearn.authoring import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    Axis,
    Bars,
    Chart,
    Choice,
    Construct,
    Line,
    Markup,
    Numeric,
    Opener,
    Option,
    Points,
    Rule,
    Scene,
    Settings,
    Table,
    View,
    WriteFunction,
    a_number,
    critical_t,
    decimal,
    null_distribution,
    require,
    require_that,
    slider,
    tint,
    tuple_of,
)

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
    return [_interval(luck(sample)[:size]) for sample in SAMPLES]


def _interval(differences: list[float]) -> tuple[float, float]:
    mean, size = fmean(differences), len(differences)
    error = math.dist(differences, [mean] * size) / math.sqrt(size * (size - 1))
    return mean - critical_t(ALPHA, size - 1) * error, mean + critical_t(ALPHA, size - 1) * error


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
                "That hold the true gain": sum(low <= truth <= high for low, high in intervals),
            },
            table=_table(intervals, sample),
            charts=[chart],
            caption=f"In the long run, {power(size, truth):.0%} of samples are significant (*).",
            facts={"intervals": intervals, "power": power(size, truth)},
        )


@lru_cache(maxsize=256)
def _tested(size: int, truth: float, sample: int) -> tuple[float, float, Chart]:
    differences = [truth + each for each in luck(sample)[:size]]
    null = null_distribution(differences, resamples=RESAMPLES)
    extreme = [mean for mean in null if abs(mean) >= abs(fmean(differences)) - 1e-12]
    mean, p = fmean(differences), len(extreme) / len(null)
    chart = Chart(
        Axis("Mean difference, with random signs", -REACH, REACH),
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


EXPERIMENTS = {"significance": Significance}


# The opener


def _with_queries(size: int) -> View:
    differences = [0.03 + each for each in luck(7)[:size]]
    test = ir.paired_test(differences, [0] * size)
    heights = tuple(0.05 + 0.6 * (0.618 * at % 1) for at in range(size))  # only to keep dots apart
    caption = f"The interval {'excludes' if test.significant else 'includes'} 0: "
    caption += "the gain is significant." if test.significant else "the gain may be chance."
    marks = (
        Rule(x=0),
        Points(tuple(differences), heights, GREY, "one query", size=3),
        Line(
            (test.ci_low, test.ci_high), (0.85, 0.85), BLUE, "mean, with 95% interval", marker="|"
        ),
        Points((test.difference,), (0.85,), BLUE, size=8),
    )
    across = Axis("New system's score minus the old one's", -0.3, 0.35)
    chart = Chart(across, Axis("", names=((0, ""),)), marks, caption)
    return View({"p": test.p}, charts=[chart], caption=caption)


OPENER = Opener(
    "Simulated queries, on which a new system truly gains 0.03",
    slider("queries", "Queries", SIZES, 10),
    _with_queries,
)


# The exercises


def p_value(differences: list[int]) -> float:
    totals = [0]
    for difference in differences:
        totals = [total + sign * difference for total in totals for sign in (1, -1)]
    return sum(abs(total) >= abs(sum(differences)) for total in totals) / len(totals)


def _totals(differences: list[int]) -> list[int]:
    if not differences:
        return [0]
    return [total + sign * differences[0] for total in _totals(differences[1:]) for sign in (1, -1)]


def _one_sided(differences: list[int]) -> float:
    return fmean(total >= sum(differences) for total in _totals(differences))


def _strictly_beyond(differences: list[int]) -> float:
    return fmean(abs(total) > abs(sum(differences)) for total in _totals(differences))


def _expecting_a_gain(differences: list[int]) -> float:
    return fmean(abs(total) >= sum(differences) for total in _totals(differences))


def _randomisation_p(differences: list[float]) -> float:
    return paired_test(differences, [0] * len(differences), test="randomisation").p


EXERCISES = (
    Numeric(
        name="significance-by-hand",
        question="""
            On four queries, a new system's score minus the baseline's is 0.4, 0.3, −0.2 and 0.1.
            What is the p-value of the two-sided randomisation test?
        """,
        answer=Fraction(3, 8),
        replies={
            Fraction(3, 16): "That counts one direction. A total as far below 0 is as extreme.",
            Fraction(1, 4): "Count the totals that are exactly as far from 0 as yours, too.",
            Fraction(3, 4): "That is the share of queries won. Count patterns of signs.",
            Fraction(3, 20): "That is the mean difference. How often would chance match it?",
        },
        hints=(
            "The observed total is 0.6, and there are $2^4$ patterns of signs.",
            "With every sign positive the total is 1. Which single flips keep it at 0.6 or more?",
            "Each such pattern has a mirror image, as far below 0.",
        ),
        reasoning="""
            Totals of 1, 0.8 and 0.6 come from flipping nothing, the 0.1 or the 0.2. With their
            mirror images, that is 6 patterns of the 16.
        """,
    ),
    Numeric(
        name="holm-by-hand",
        question="""
            Three runs are tested against one baseline. A has p = 0.04, B has 0.01 and C has 0.03.
            What are their p-values after Holm's correction?
        """,
        answer=(0.06, 0.03, 0.06),
        labels=("A", "B", "C"),
        replies={
            (0.12, 0.03, 0.09): "You multiplied them all by 3, which is Bonferroni's correction. "
            "Holm's multiplier falls by 1 at each step.",
            (0.04, 0.03, 0.06): "A had a larger p than C, and must not end with a smaller one.",
            (0.12, 0.02, 0.03): "Sort the p-values first. The smallest gets the largest "
            "multiplier.",
            (0.03, 0.06, 0.06): "Those are in sorted order. Put them back in the order A, B, C.",
        },
        hints=(
            "Smallest first, the order is B, C, A. Multiply them by 3, 2 and 1.",
            "Go through them in that order, and raise any that is below the one before it.",
        ),
        reasoning="""
            B becomes 0.03 and C becomes 0.06. A would stay at 0.04, but is raised to match C. All
            three looked significant, and only B still is.
        """,
    ),
    Construct(
        name="significance-construct",
        question="""
            Invent two experiments, each a list of six differences between −1 and 1. The **first**
            must be a significant gain (p below 0.05 in the randomisation test). The **second**
            must have a mean gain at least **0.1 higher**, and yet not be significant.

            Answer with two lists, as in `([0.1, 0, 0.2, -0.1, 0, 0.3], [0, 0.2, 0, 0.1, 0, 0])`.
        """,
        form=tuple_of(2, tuple_of(6, a_number)),
        conditions=(
            require_that(
                lambda both: all(abs(difference) <= 1 for each in both for difference in each),
                "Keep every difference between −1 and 1.",
            ),
            require("The first's mean", lambda both: fmean(both[0]), above=0),
            require("The first's p", lambda both: _randomisation_p(both[0]), below=0.05),
            require("The second's p", lambda both: _randomisation_p(both[1]), at_least=0.05),
            require(
                "The second's lead in the mean",
                lambda both: fmean(both[1]) - fmean(both[0]),
                at_least=0.1,
            ),
        ),
        answer=([0.01] * 6, [0.9, 0, 0, 0, 0, 0]),
        hints=(
            "Six queries have 64 patterns, so p is below 0.05 only if just 2 are as extreme.",
            "Make the first win every query by very little. Give the second one large gain.",
        ),
        reasoning="""
            Six tiny wins give p = 2/64. One huge win gives a mean 15 times as large, and p = 1,
            since both of its signs are equally far from 0. So p does not measure a gain's size.
        """,
        wrong=[(([0.1] * 6, [0.5] * 6), "second's p is 0.031")],
    ),
    WriteFunction(
        name="significance-implement",
        question="""
            Write `p_value(differences)`: the two-sided randomisation test, over every pattern of
            signs. The differences are a short list of whole numbers (hundredths, say), so that
            you can compare totals exactly. Some may be 0, and their total may be negative.
        """,
        answer=p_value,
        cases=[
            ([5],),
            ([1, 2, 3],),
            ([4, 3, 2, -1],),
            ([-4, -3, -2, 1],),
            ([0, 0, 0],),
            ([7, 0, -2, 5, 5, 1, -3, 9],),
        ],
        replies={
            _one_sided: "Your test is one-sided. Compare distances from 0, with `abs`.",
            _strictly_beyond: "At least as extreme includes equally extreme: use `>=`.",
            _expecting_a_gain: "The observed total may be negative, so it needs `abs` too.",
        },
        hints=(
            "With `product` from `itertools`, `product(*[(d, -d) for d in differences])` gives "
            "every pattern of signs.",
            "Count the patterns whose total is at least as far from 0 as `sum(differences)`.",
        ),
        reasoning="""
            Each difference doubles the list of totals, once added and once subtracted. The observed
            pattern is among them, so p is never 0.
        """,
    ),
    Choice(
        name="significance-interpret",
        question="""
            In one planned comparison on 50 queries, a new system gains 0.020, with p = 0.19 and a
            95% interval from −0.010 to +0.050. Which statements follow?
        """,
        options={
            "a": Option(
                "There is a 19% chance that the systems are equally good.",
                "p assumes that they are equally good. It is not the chance that they are.",
            ),
            "b": Option(
                "If they were equally good, about 19% of such experiments would show a gap at "
                "least this many standard errors wide, in one direction or the other.",
                "That is what a p-value says.",
            ),
            "c": Option(
                "The new system has been shown to be no better.",
                "Look at the upper end of the interval.",
            ),
            "d": Option(
                "The data are compatible with no gain, and also with a gain of 0.04.",
                "The interval holds both.",
            ),
            "e": Option(
                "On 95% of queries, the difference lies between −0.010 and +0.050.",
                "The interval is for the mean difference. Single queries vary much more.",
            ),
        },
        answer=("b", "d"),
        hints=(
            "A p-value starts with “if the null hypothesis were true”.",
            "The interval lists the true mean differences that the test would not reject.",
        ),
        reasoning="""
            The experiment is inconclusive: the truth could be a small loss, no change or a useful
            gain. Four times the queries would roughly halve the interval's width.
        """,
    ),
)
