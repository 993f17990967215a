"""One weight, scored on the queries that it is tuned on and on those that are held out."""

import csv
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path
from random import Random
from statistics import fmean

from irlearn import toy
from irlearn.display.chart import Axis, Chart, Line, Rule
from irlearn.display.style import BLUE, ORANGE
from irlearn.display.tables import Table
from irlearn.explorers.controls import menu, slider
from irlearn.explorers.scene import Scene, Settings, View
from irlearn.files.sources import Source
from irlearn.fusion import Fusion
from irlearn.measures.names import resolve
from irlearn.studies.collection import load_toy
from irlearn.studies.tuning import scores_at
from irlearn.text import decimal

REAL = Path(__file__).with_name("hybrid_search_dl_2019.csv")  # made by scripts/hybrid_dl_2019.py
TOY, TREC = "Toy recipes", "TREC DL 2019"
WEIGHTS = [tenths / 10 for tenths in range(11)]  # of the dense run; BM25 has the rest
SIZES = (3, 5, 10, 15, 20)
SPLITS = range(1, 21)
RRF = "RRF"
REACH = 0.15  # how far the chart goes either side of 0: no lead is larger

Scores = Mapping[float | str, Mapping[str, float]]  # each query's, for RRF and for each weight


def hybrid_scores(qrels: Mapping[str, Mapping[str, float]], bm25: Source, dense: Source) -> Scores:
    """nDCG@10."""
    measure, grid = resolve("nDCG@10"), [(round(1 - weight, 1), weight) for weight in WEIGHTS]
    mixes = scores_at(grid, qrels, Fusion([bm25, dense], "minmax"), measure)
    (rrf,) = scores_at([(1, 1)], qrels, Fusion([bm25, dense], "rrf"), measure).values()
    return {RRF: rrf, **{weight: scores for (_, weight), scores in mixes.items()}}


@cache
def scores_on(data: str) -> Scores:
    if data == TOY:
        collection = load_toy()
        index = toy.BM25(collection.documents)
        bm25 = {query: index.scores(text) for query, text in collection.queries.items()}
        return hybrid_scores(collection.qrels, bm25, toy.model_scores("dense"))
    with REAL.open(encoding="utf-8", newline="") as file:
        (_, *queries), *rows = csv.reader(file)
    return {
        mix if mix == RRF else float(mix): dict(zip(queries, map(float, scores), strict=True))
        for mix, *scores in rows
    }


def split(data: str, size: int, seed: int) -> tuple[list[str], list[str]]:
    """Some queries to tune on, and the rest."""
    queries = list(scores_on(data)[RRF])
    Random(seed).shuffle(queries)
    return queries[:size], queries[size:]


def mean(data: str, mix: float | str, queries: Sequence[str]) -> float:
    return fmean([scores_on(data)[mix][query] for query in queries])


def lead(data: str, weight: float, queries: Sequence[str]) -> float:
    """Over the dense run alone."""
    return round(mean(data, weight, queries) - mean(data, 1, queries), 12)


def best_weight(data: str, queries: Sequence[str]) -> float:
    """Of several that tie, the nearest to an even mix, as in `tune`."""
    return max(WEIGHTS, key=lambda weight: (lead(data, weight, queries), -abs(weight - 0.5)))


@cache
def usual_leads(data: str, size: int) -> tuple[float, float]:
    """The best weight's lead where it was chosen and where it was not, averaged over the splits."""
    splits = [split(data, size, seed) for seed in SPLITS]
    chosen = [(best_weight(data, tuning), tuning, held_out) for tuning, held_out in splits]
    return (
        fmean(lead(data, weight, tuning) for weight, tuning, _ in chosen),
        fmean(lead(data, weight, held_out) for weight, _, held_out in chosen),
    )


class TuningAWeight(Scene):
    title = "Tuning a weight"
    subtitle = "A lead is the mix's mean nDCG@10, less that of the dense run alone"
    controls = (
        slider("weight", "Dense weight", WEIGHTS, 0.5),
        slider("size", "Tuning queries", SIZES, 10),
        slider("split", "Split", SPLITS, 1),
        menu("data", "Data", [TOY, TREC], TOY),
    )

    def view(self, settings: Settings) -> View:
        data, weight, size = settings["data"], settings["weight"], settings["size"]
        tuning, held_out = split(data, size, settings["split"])
        best, (promised, kept) = best_weight(data, tuning), usual_leads(data, size)
        mixes: dict[str, float | str] = {
            "BM25 alone": 0,
            "Dense alone": 1,
            "RRF": RRF,
            f"Your weight, {weight:.1f}": weight,
            f"Best in tuning, {best:.1f}": best,
        }
        groups = tuning, held_out, tuning + held_out
        rows = [
            [name, *(decimal(mean(data, mix, queries)) for queries in groups)]
            for name, mix in mixes.items()
        ]
        return View(
            {
                "Lead in tuning": lead(data, weight, tuning),
                "Lead held out": lead(data, weight, held_out),
            },
            table=Table(["nDCG@10", "tuning", "held out", "all"], rows, named_rows=True).as_html(),
            charts=[_chart(data, weight, tuning, held_out)],
            caption=f"Averaged over the {len(SPLITS)} splits, the best in tuning has a lead of "
            f"{_signed(promised)} there, and {_signed(kept)} held out.",
            facts={"best": best, "usual_leads": (promised, kept)},
        )


def _signed(value: float) -> str:
    return f"{value:+.3f}".replace("-", "−")


def _chart(data: str, weight: float, tuning: list[str], held_out: list[str]) -> Chart:
    def curve(queries: list[str], colour: str, label: str, style: str) -> Line:
        """From the dense run alone, leftwards until it falls off the chart."""
        weights = tuple(takewhile(lambda w: lead(data, w, queries) >= -REACH, WEIGHTS[::-1]))
        leads = tuple(lead(data, each, queries) for each in weights)
        return Line(weights, leads, colour, label, style, marker="o")

    return Chart(
        Axis("Dense weight"),
        Axis("Lead over dense alone", -REACH, REACH),
        (
            Rule(y=0, style="-"),
            curve(tuning, BLUE, "tuning", "-"),
            curve(held_out, ORANGE, "held out", "--"),
            Rule(x=weight, label="your weight"),
        ),
        f"The lead at each weight. It peaks at {best_weight(data, tuning):g} on the tuning "
        f"queries, and at {best_weight(data, held_out):g} on those held out.",
    )


def scene() -> Scene:
    return TuningAWeight()


EXPERIMENTS = {"hybrid-weight": scene}
