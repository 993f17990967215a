"""Two rankers are scored on a log of simulated clicks, which only the worse of them collected."""

import math
from bisect import bisect
from functools import cache, lru_cache
from itertools import accumulate
from random import Random
from statistics import fmean

from sympy import Function, Symbol

from irlearn import toy
from irlearn.display.chart import Axis, Chart, Line, Points, Rule
from irlearn.display.style import BLUE, GREEN, GREY, ORANGE, PURPLE, grade_mark
from irlearn.display.tables import Table
from irlearn.display.working import Step
from irlearn.display.written import Over, Power, Times, number
from irlearn.explorers.controls import slider
from irlearn.explorers.scene import Scene, Settings, View
from irlearn.studies.clicks import click_log
from irlearn.text import decimal

QUERY = "roman-pasta"
OLD = toy.search(QUERY)
GRADES = [toy.judgments(QUERY)[document] for document in OLD]
APPEALS = [0.1 + 0.2 * grade for grade in GRADES]
RANKS = tuple(range(1, len(OLD) + 1))
BEST = GRADES.index(max(GRADES)) + 1  # the rank of the result that the new ranker puts first
NEW_RANKS = [1 if rank == BEST else rank + (rank < BEST) for rank in RANKS]
REAL_RATES = click_log("clara2")["click rates"]
BIASES = [step / 4 for step in range(13)]
SIZES = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)
LOGS = range(1, 21)
LOWEST, HIGHEST = -0.2, 1.2  # the leads that the chart has room for


@cache
def luck(rank: int) -> list[float]:
    """One toss for each log. Keeping it while a slider moves shows the slider's effect alone."""
    toss = Random(rank).random
    return [toss() for _ in LOGS]


def binomial(searches: int, chance: float, tosses: list[float]) -> list[int]:
    """For each toss, a count of clicks. It is as if every search were simulated, but quicker."""
    mean = searches * chance
    reach = 6 * math.sqrt(mean) + 6  # no count beyond this has a chance worth keeping
    counts = range(max(round(mean - reach), 0), min(round(mean + reach), searches) + 1)
    odds, weights = chance / (1 - chance), [1.0]
    for count in counts[1:]:
        weights.append(weights[-1] * odds * (searches - count + 1) / count)
    below = list(accumulate(weights))
    return [counts[bisect(below, toss * below[-1])] for toss in tosses]


@lru_cache(maxsize=256)
def logs(searches: int, bias: float) -> list[tuple[int, ...]]:
    """Each log's clicks at each rank."""
    by_rank = [binomial(searches, APPEALS[i - 1] / i**bias, luck(i)) for i in RANKS]
    return list(zip(*by_rank, strict=True))


def lead(gains: list[float]) -> float:
    """The new ranker's DCG less the old one's, with these gains for the old one's results."""
    return sum(
        gain / math.log2(new + 1) - gain / math.log2(old + 1)
        for gain, old, new in zip(gains, RANKS, NEW_RANKS, strict=True)
    )


class ClickLogs(Scene):
    title = "Simulated clicks"
    subtitle = f"on the old ranker's results for “{toy.queries[QUERY].text}”"
    controls = (
        slider("bias", "Bias η", BIASES, 0),
        slider("correction", "Correction", BIASES, 0),
        slider("searches", "Searches S", SIZES, 10_000),
        slider("log", "Log", LOGS, 1),
    )

    def view(self, settings: Settings) -> View:
        searches, correction, log = settings["searches"], settings["correction"], settings["log"]
        clicks = logs(searches, settings["bias"])
        estimates = [[each[i - 1] * i**correction / searches for i in RANKS] for each in clicks]
        leads, truth = [lead(each) for each in estimates], lead(APPEALS)
        return View(
            {
                "Lead": leads[log - 1],
                "True lead": truth,
                "Logs above 0": sum(each > 0 for each in leads),
                "Typical error": math.sqrt(fmean((each - truth) ** 2 for each in leads)),
                f"estimate({BEST})": estimates[log - 1][BEST - 1],
            },
            table=_table(clicks[log - 1], estimates[log - 1]),
            charts=[_leads_chart(leads, log, truth), _rates_chart(clicks[log - 1], searches)],
            steps=[_step(clicks[log - 1][BEST - 1], searches, correction)],
            facts={"leads": leads, "clicks": clicks[log - 1]},
        )


def _step(clicks: int, searches: int, correction: float) -> Step:
    rank = number(BEST)
    return Step(
        Function("estimate")(rank),
        Over(Function("clicks")(rank), Times(Symbol("S"), Function("look")(rank))),
        Over(number(clicks), Times(number(searches), Power(rank, number(-correction or 0)))),
    )


def _table(clicks: tuple[int, ...], estimates: list[float]) -> str:
    rows = [
        [
            f"{old} → {new}",
            toy.documents[document].title,
            grade_mark(grade, grade > 0),
            f"{count:,}",
            f"{estimate:.2f}",
        ]
        for old, new, document, grade, count, estimate in zip(
            RANKS, NEW_RANKS, OLD, GRADES, clicks, estimates, strict=True
        )
    ]
    tints = [GREEN if grade else None for grade in GRADES]
    head = ["old → new", "title", "grade", "clicks", "estimate"]
    return Table(head, rows, left=(1, 2), tints=tints).as_html()


def _leads_chart(leads: list[float], chosen: int, truth: float) -> Chart:
    inside = {log: each for log, each in enumerate(leads, 1) if LOWEST <= each <= HIGHEST}
    drawn = [min(max(each, LOWEST), HIGHEST) for each in leads]
    outside = tuple(log for log in LOGS if log not in inside)
    return Chart(
        Axis("Log", 1, len(LOGS), whole=True),
        Axis("New ranker's lead", LOWEST, HIGHEST),
        (
            Rule(y=0, colour=GREY, style=":"),
            Rule(y=truth, colour=PURPLE, label="truth"),
            Points(tuple(inside), tuple(inside.values()), BLUE, "estimate", size=5),
            Points(
                outside,
                tuple(drawn[log - 1] for log in outside),
                ORANGE,
                "off the chart",
                marker="x",
            ),
            Points((chosen,), (drawn[chosen - 1],), BLUE, filled=False, size=11),
        ),
        f"Twenty logs put the new ranker's lead between {decimal(min(leads))} and "
        f"{decimal(max(leads))}. It is truly {decimal(truth)}.",
    )


def _rates_chart(clicks: tuple[int, ...], searches: int) -> Chart:
    rates = tuple(min(count / searches, 0.8) for count in clicks)
    return Chart(
        Axis("Rank", 1, len(RANKS), whole=True),
        Axis("Click rate", 0, 0.8),
        (
            Line(RANKS, rates, BLUE, "simulated", marker="o"),
            Line(RANKS, tuple(REAL_RATES), ORANGE, "real (CLARA 2)", "--", "s"),
        ),
        f"The simulated click rate is {decimal(rates[0])} at rank 1 and {decimal(rates[BEST - 1])} "
        f"at rank {BEST}. In a real log it is {decimal(REAL_RATES[0])} and "
        f"{decimal(REAL_RATES[BEST - 1])}.",
    )


def scene() -> Scene:
    return ClickLogs()


EXPERIMENTS = {"click-logs": scene}
