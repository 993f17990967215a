"""A simulated judge regrades the toy collection, and twelve systems are ordered by its grades."""

from collections import Counter
from functools import cache
from random import Random
from statistics import NormalDist, fmean

from irlearn import toy
from irlearn.display.chart import Axis, Chart, Line, Points
from irlearn.display.style import BLUE, GREY, ORANGE
from irlearn.display.tables import Table
from irlearn.explorers.controls import slider
from irlearn.explorers.scene import Scene, Settings, View
from irlearn.measures.names import resolve
from irlearn.measures.ranking import join
from irlearn.studies.agreement import kappa_of
from irlearn.studies.tau import tau_of
from irlearn.text import decimal
from irlearn.toy.signals import signals

GRADES = range(4)
MEASURE = resolve("nDCG@10")
# The weights of text, popularity and freshness, in tenths.
MIXES = [
    *[(10, 0, 0), (6, 2, 2), (2, 4, 4), (0, 5, 5)],
    *[(6, 4, 0), (4, 6, 0), (2, 8, 0), (0, 10, 0)],
    *[(6, 0, 4), (4, 0, 6), (2, 0, 8), (0, 0, 10)],
]

Mix = tuple[int, int, int]
Qrels = dict[str, dict[str, int]]


@cache
def systems() -> dict[Mix, dict[str, list[str]]]:
    return {
        (text, popular, fresh): toy.run(text=text, popularity=popular, freshness=fresh)
        for text, popular, fresh in MIXES
    }


@cache
def reference() -> Qrels:
    """The toy grades of every document that some system returns."""
    return {
        query: {id_: grades[id_] for run in systems().values() for id_ in run[query]}
        for query, grades in toy.qrels().items()
    }


@cache
def _errors(judge: int) -> dict[str, dict[str, float]]:
    toss, bell = Random(judge).random, NormalDist()
    return {query: {id_: bell.inv_cdf(toss()) for id_ in ids} for query, ids in reference().items()}


def judged(noise: float, leniency: float, taste: float, judge: int) -> Qrels:
    def grade(query: str, id_: str) -> int:
        freshness = signals(toy.queries[query].text)[id_].freshness
        error = noise * _errors(judge)[query][id_] + leniency + taste * (freshness - 0.5)
        return min(max(round(reference()[query][id_] + error), GRADES[0]), GRADES[-1])

    return {query: {id_: grade(query, id_) for id_ in ids} for query, ids in reference().items()}


def means_by(qrels: Qrels) -> list[float]:
    return [
        fmean(MEASURE.of(join(qrels[query], run[query])) for query in qrels)
        for run in systems().values()
    ]


@cache
def _true_means() -> list[float]:
    return means_by(reference())


class SimulatedJudge(Scene):
    title = "A simulated judge"
    subtitle = "Twelve toy systems, by mean nDCG@10 over 30 queries"
    controls = (
        slider("noise", "Noise", [step / 4 for step in range(9)], 0.25),
        slider("leniency", "Leniency", [step / 4 for step in range(-4, 5)], 0),
        slider("taste", "Taste", [step / 4 for step in range(13)], 0),
        slider("judge", "Judge", range(1, 11), 1),
    )

    def view(self, settings: Settings) -> View:
        qrels, true = judged(**settings), _true_means()
        means = means_by(qrels)
        tally = Counter[tuple[float, ...]](
            (grade, qrels[query][id_])
            for query, grades in reference().items()
            for id_, grade in grades.items()
        )
        winner = means.index(max(means))
        rows = [[f"reference {row}", *(str(tally[row, at]) for at in GRADES)] for row in GRADES]
        return View(
            {
                "Kappa": kappa_of(tally) or 0.0,
                "Tau": tau_of(true, means) or 0.0,
                "True place of its winner": 1 + sum(mean > true[winner] for mean in true),
            },
            table=Table(["judge says", *map(str, GRADES)], rows).as_html(),
            charts=[_chart(true, means)],
            facts={"means": means},
        )


def _chart(true: list[float], means: list[float]) -> Chart:
    def points(fresh: bool, colour: str, label: str, marker: str) -> Points:
        chosen = [at for at, mix in enumerate(MIXES) if (mix[2] > 5) == fresh]
        x, y = (tuple(side[at] for at in chosen) for side in (true, means))
        return Points(x, y, colour, label, marker=marker)

    return Chart(
        Axis("By the reference", 0.4, 0.8),
        Axis("By the judge", 0.2, 1),
        (
            Line((0.4, 0.8), (0.4, 0.8), GREY, "same score", ":"),
            points(True, ORANGE, "mostly freshness", "D"),
            points(False, BLUE, "other systems", "o"),
        ),
        f"The systems score from {decimal(min(true))} to {decimal(max(true))} by the reference, "
        f"and from {decimal(min(means))} to {decimal(max(means))} by the judge.",
    )


def scene() -> Scene:
    return SimulatedJudge()


EXPERIMENTS = {"simulated-judge": scene}
