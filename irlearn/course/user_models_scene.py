"""Simulated readers go down one list, and their record closes in on RBP or ERR."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from irlearn import toy
from irlearn.display.chart import Axis, Chart, Line, Points, Rule
from irlearn.display.style import BLUE, GREEN, PURPLE, grade_mark
from irlearn.display.tables import Table
from irlearn.display.working import Step, work_out
from irlearn.explorers.controls import menu, slider, twentieths
from irlearn.explorers.scene import Scene, Settings, View
from irlearn.measures.cumulative_gain import gain_of
from irlearn.measures.measure import Measure
from irlearn.measures.names import resolve
from irlearn.measures.ranking import JudgedRanking, join
from irlearn.text import counted, decimal

QUERY, TOP_GRADE, SEED = "boiled-egg", 3, 0
ERR = resolve("ERR", max_grade=TOP_GRADE)
PATIENCES = twentieths(0, 19)
CROWDS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000)

Toss = Callable[[], float]


class Tally(NamedTuple):
    score: float
    reached: list[int]  # how many readers got to each rank


def browse(p: float, toss: Toss) -> int:
    """How many results RBP's reader reads. They go on with chance p, even past the list's end."""
    read = 1
    while toss() < p:
        read += 1
    return read


def hunt(chances: Sequence[float], toss: Toss) -> float:
    """The rank at which ERR's reader is satisfied, or infinity if they never are."""
    for rank, chance in enumerate(chances, 1):
        if chance and toss() < chance:
            return rank
    return math.inf


@cache
def example() -> JudgedRanking:
    return join(toy.judgments(QUERY), toy.search(QUERY))


@cache
def browsers(p: float) -> dict[int, Tally]:
    def seen_per_read(stops: Counter[float]) -> float:
        seen = sum(_reaching(rank, stops) for rank in example().hits(None, rel=1))
        return seen / sum(read * readers for read, readers in stops.items())

    toss = Random(SEED).random
    return _tallies([browse(p, toss) for _ in range(max(CROWDS))], seen_per_read)


@cache
def hunters() -> dict[int, Tally]:
    def mean_reciprocal(stops: Counter[float]) -> float:
        return sum(readers / rank for rank, readers in stops.items()) / stops.total()

    toss = Random(SEED).random
    chances = [gain_of(grade, "exponential") / 2**TOP_GRADE for grade in example().grades]
    return _tallies([hunt(chances, toss) for _ in range(max(CROWDS))], mean_reciprocal)


def _tallies(
    last_ranks: Sequence[float], score: Callable[[Counter[float]], float]
) -> dict[int, Tally]:
    """The record of one growing crowd, at each of the sizes in CROWDS."""
    record: dict[int, Tally] = {}
    stops: Counter[float] = Counter()
    for crowd in CROWDS:
        stops.update(last_ranks[stops.total() : crowd])
        record[crowd] = Tally(score(stops), [_reaching(rank, stops) for rank in example().ranks])
    return record


def _reaching(rank: int, stops: Counter[float]) -> int:
    return sum(readers for last, readers in stops.items() if last >= rank)


class Readers(Scene):
    title = "Simulated readers"
    subtitle = f"of the results for “{toy.queries[QUERY].text}”"
    controls = (
        slider("readers", "Readers", CROWDS, 10),
        slider("p", "Patience p", PATIENCES, 0.8),
        menu("model", "Model", ["RBP", "ERR"], "RBP"),
    )

    def view(self, settings: Settings) -> View:
        model, crowd, p = settings["model"], settings["readers"], settings["p"]
        if model == "RBP":
            measure, record = resolve("RBP", p=p), browsers(p)
            caption = "Relevant results seen, over all results read."
        else:
            measure, record = ERR, hunters()
            caption = "The mean of 1/rank where satisfied. ERR has no p."
        exact = measure.of(example())
        return View(
            {"Simulated": record[crowd].score, model: exact},
            table=_table(record[crowd].reached),
            charts=[_chart(record, crowd, exact)],
            steps=_steps(measure),
            caption=caption,
            facts={"reached": record[crowd].reached},
        )

    def longest_steps(self, settings: Settings) -> Sequence[Step]:
        return _steps(ERR)


@cache
def _steps(measure: Measure) -> Sequence[Step]:
    return work_out(measure, example()).steps


@cache
def _titles() -> list[str]:
    return [toy.documents[id_].title for id_ in toy.search(QUERY)]


def _table(reached: list[int]) -> str:
    rows = [
        [str(rank), title, grade_mark(grade, grade > 0), f"{count:,}"]
        for (rank, grade), title, count in zip(example().judged(), _titles(), reached, strict=True)
    ]
    tints = [GREEN if grade else None for grade in example().grades]
    return Table(["rank", "title", "grade", "read by"], rows, left=(1, 2), tints=tints).as_html()


def _chart(record: dict[int, Tally], crowd: int, exact: float) -> Chart:
    sizes = tuple(size for size in CROWDS if size <= crowd)
    scores = tuple(record[size].score for size in sizes)
    ticks = tuple((10**power, f"{10**power:,}") for power in range(5))
    return Chart(
        Axis("Readers so far", 0.8, 12_500, log=True, names=ticks),
        Axis("Score", 0, 0.8),
        (
            Rule(y=exact, colour=PURPLE, label="formula"),
            Line(sizes, scores, BLUE, "simulated"),
            Points(sizes[-1:], scores[-1:], BLUE),
        ),
        f"After {counted(crowd, 'reader')} the simulated score is {decimal(scores[-1])}, "
        f"and the formula gives {decimal(exact)}.",
    )


def scene() -> Scene:
    return Readers()


EXPERIMENTS = {"readers": scene}
