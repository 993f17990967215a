"""Three systems make a pool, and a fourth is scored on the judgments that it bought."""

from functools import cache

from irlearn import toy
from irlearn.display.chart import Axis, Chart, Line, Points, Rule
from irlearn.display.style import BLUE, GREY, ORANGE
from irlearn.display.tables import Table
from irlearn.explorers.controls import menu, slider
from irlearn.explorers.scene import Scene, Settings, View
from irlearn.measures.names import resolve
from irlearn.measures.ranking import JudgedRanking, join
from irlearn.studies.tau import kendall_tau
from irlearn.text import decimal

LENGTH = 20
DEPTHS = (1, 2, 3, 4, 5, 6, 8, 10, 15, LENGTH)
MEASURES = {"AP": "AP", "AP, judged only": "AP(judged_only=True)", "Bpref": "Bpref"}
COVERAGE, NEW = "Judged@10", "new"
OLD, ALL = "old systems", "all four"


@cache
def systems() -> dict[str, dict[str, list[str]]]:
    """Three mixes of the engine's signals, and one that also searches for the words of the need."""
    return {
        "text": toy.run(text=1, popularity=0, freshness=0, depth=LENGTH),
        "popular": toy.run(popularity=0.4, freshness=0, depth=LENGTH),
        "fresh": toy.run(popularity=0, freshness=0.4, depth=LENGTH),
        NEW: {
            id_: toy.search(f"{query.text} {query.need}", popularity=0, freshness=0, depth=LENGTH)
            for id_, query in toy.queries.items()
        },
    }


@cache
def qrels_of(pooled: str, depth: int | None) -> dict[str, dict[str, int]]:
    """The judgments that a pool buys. With no depth, every document is judged."""
    if depth is None:
        return toy.qrels()
    runs = [run for system, run in systems().items() if pooled == ALL or system != NEW]
    return {
        query: {id_: grades[id_] for run in runs for id_ in run[query][:depth]}
        for query, grades in qrels_of(ALL, None).items()
    }


@cache
def _joined(pooled: str, depth: int | None) -> dict[str, list[JudgedRanking]]:
    qrels = qrels_of(pooled, depth)
    return {
        system: [join(qrels[query], run[query]) for query in qrels]
        for system, run in systems().items()
    }


@cache
def means_of(name: str, pooled: str, depth: int | None) -> dict[str, float]:
    measure = resolve(name)
    return {
        system: measure.mean([measure.of(query) for query in queries])
        for system, queries in _joined(pooled, depth).items()
    }


class PoolDepth(Scene):
    title = "Four systems, one pool"
    subtitle = "Means over the 30 toy queries"
    controls = (
        slider("depth", "Pool depth", DEPTHS, 3),
        menu("pooled", "Pooled", [OLD, ALL], OLD),
        menu("measure", "Measure", list(MEASURES), "AP"),
    )

    def view(self, settings: Settings) -> View:
        name, pooled, depth = MEASURES[settings["measure"]], settings["pooled"], settings["depth"]
        means, complete = means_of(name, pooled, depth), means_of(name, ALL, None)
        coverage = means_of(COVERAGE, pooled, depth)
        rows = [
            [
                system,
                decimal(coverage[system]),
                *(f"{decimal(of[system])} ({_place(of, system)})" for of in (means, complete)),
            ]
            for system in means
        ]
        return View(
            {
                "Lead": _lead(means),
                "Judgments": sum(map(len, qrels_of(pooled, depth).values())),
                "Tau": kendall_tau(means, complete),
            },
            table=Table(
                ["system", COVERAGE, "on the pool", "fully judged"],
                rows,
                tints=[BLUE if system == NEW else None for system in means],
            ).as_html(),
            charts=[_chart(name, pooled, depth)],
            caption="The lead is the new system's score less the best old one's.",
            facts={"means": means, "coverage": coverage},
        )


def _chart(name: str, pooled: str, depth: int) -> Chart:
    leads = {each: _lead(means_of(name, pooled, each)) for each in DEPTHS}
    now, complete = leads[depth], _lead(means_of(name, ALL, None))
    return Chart(
        Axis("Pool depth", 0, LENGTH, whole=True),
        Axis("The new system's lead", -0.2, 0.1),
        (
            Rule(y=0, colour=GREY, style="-"),
            Line(DEPTHS, tuple(leads.values()), BLUE, "on the pool"),
            Rule(y=complete, colour=ORANGE, label="fully judged"),
            Points((depth,), (now,), BLUE, size=8),
        ),
        f"The new system's lead is {decimal(now)} on this pool, and {decimal(complete)} "
        "when every document is judged.",
    )


def _lead(means: dict[str, float]) -> float:
    return means[NEW] - max(mean for system, mean in means.items() if system != NEW)


def _place(means: dict[str, float], system: str) -> str:
    return ("1st", "2nd", "3rd", "4th")[sum(mean > means[system] for mean in means.values())]


def scene() -> Scene:
    return PoolDepth()


EXPERIMENTS = {"pool-depth": scene}
