"""The lesson on tuning."""

import csv
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import takewhile
from pathlib import Path
from random import Random
from statistics import fmean

import irlearn as ir
from irlearn import toy
from irlearn.authoring import (
    BLUE,
    GREY,
    ORANGE,
    Axis,
    Chart,
    Choice,
    Line,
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
    decimal,
    menu,
    slider,
)

REAL = Path(__file__).with_name("tuning_dl_2019.csv")  # made by scripts/hybrid_dl_2019.py
TOY, TREC = "Toy recipes", "TREC DL 2019"
WEIGHTS = [tenths / 10 for tenths in range(11)]  # of the dense run; BM25 has the rest
SIZES = (3, 5, 10, 15, 20)
SPLITS = range(1, 21)
RRF = "RRF"
REACH = 0.15  # how far the chart goes either side of 0: no lead is larger

Scores = Mapping[float | str, Mapping[str, float]]  # each query's, for RRF and for each weight


def hybrid_scores(qrels: Mapping[str, Mapping[str, float]], bm25: object, dense: object) -> Scores:
    """nDCG@10."""
    runs = [ir.read_run(bm25), ir.read_run(dense)]
    fused: dict[float | str, ir.Run] = {RRF: ir.fuse(runs)}
    fused |= {w: ir.fuse(runs, "minmax", weights=[round(1 - w, 1), w]) for w in WEIGHTS}
    return {
        mix: {query: ir.ndcg(qrels[query], list(run[query])[:10], k=10) for query in qrels}
        for mix, run in fused.items()
    }


@cache
def scores_on(data: str) -> Scores:
    if data == TOY:
        collection = ir.load_toy()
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
    subtitle = "The lead is the hybrid's mean nDCG@10 minus that of the dense run alone"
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
            caption=f"Averaged over the {len(SPLITS)} splits, the best weight has a lead of "
            f"{_signed(promised)} in tuning, and {_signed(kept)} held out.",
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


EXPERIMENTS = {"hybrid-weight": TuningAWeight}


# The opener


def _best_of(tried: int) -> View:
    noise = Random(5)
    scores = [(noise.gauss(0.5, 0.03), noise.gauss(0.5, 0.03)) for _ in range(tried)]
    tuned, held_out = max(scores)
    x, y = zip(*scores, strict=True)
    caption = "Every setting has the same true score, 0.5. The differences are chance."
    marks = (
        Points(x, y, GREY, "one setting", size=4),
        Points((tuned,), (held_out,), BLUE, "chosen", size=10),
    )
    chart = Chart(
        Axis("Score on the tuning queries", 0.4, 0.6),
        Axis("On new queries", 0.4, 0.6),
        marks,
        caption,
    )
    return View(
        {"Best score in tuning": tuned, "On new queries": held_out}, charts=[chart], caption=caption
    )


OPENER = Opener(
    "A simulation: try many settings, and keep the one with the best score",
    slider("tried", "Settings tried", (1, 2, 5, 10, 20, 50, 100, 200), 1),
    _best_of,
)


# The exercises

_Scores = dict[str, list[float]]


def held_out_score(scores: _Scores, tuning: int) -> float:
    best = max(scores, key=lambda setting: sum(scores[setting][:tuning]))
    held_out = scores[best][tuning:]
    return sum(held_out) / len(held_out)


def _best_on_the_rest(scores: _Scores, tuning: int) -> float:
    return max(fmean(each[tuning:]) for each in scores.values())


def _on_the_tuning_queries(scores: _Scores, tuning: int) -> float:
    return max(fmean(each[:tuning]) for each in scores.values())


def _on_all_queries(scores: _Scores, tuning: int) -> float:
    return fmean(max(scores.values(), key=lambda each: sum(each[:tuning])))


EXERCISES = (
    Numeric(
        name="tuning-by-hand",
        question="""
            Two settings are scored on two folds of equal size. What is the cross-validated score?

            | Setting | Fold 1 | Fold 2 |
            |---|---|---|
            | A | 0.6 | 0.4 |
            | B | 0.5 | 0.7 |
        """,
        answer=Fraction(9, 20),
        replies={
            Fraction(13, 20): "You chose each fold's setting on that same fold. Choose it on the "
            "other fold.",
            Fraction(3, 5): "That is the mean of B, the best setting on all the queries. It is a "
            "tuned score, and no query was held out.",
        },
        hints=(
            "To score fold 1, choose the setting that is best on fold 2.",
            "Do the same for fold 2. Then take the mean of the two scores.",
        ),
        reasoning="""
            B is best on fold 2, and scores 0.5 on fold 1. A is best on fold 1, and scores 0.4 on
            fold 2. The mean is 0.45, which is below the tuned score of 0.6.
        """,
    ),
    Numeric(
        name="tuning-upper-bound",
        question="""
            A query has 8 relevant documents. The first stage finds 3 of them in its top 20, and 2
            more at ranks 21 to 50. A reranker reorders the top 20. What is the highest possible AP
            of those 20 results?
        """,
        answer=Fraction(3, 8),
        replies={
            1: "AP divides by all 8 relevant documents, and not only by those that were found.",
            Fraction(5, 8): "The reranker sees only the top 20.",
            Fraction(3, 20): "That is P@20. For AP, add the precision at each relevant result.",
        },
        hints=(
            "A perfect reranker puts the 3 relevant results at ranks 1, 2 and 3.",
            "The precision at each of them is 1. What is the denominator of AP?",
        ),
        reasoning="The best AP is $(1 + 1 + 1)/8$, which is the recall of the first stage at 20.",
    ),
    WriteFunction(
        name="tuning-implement",
        question="""
            Write `held_out_score(scores, tuning)`. `scores` is a dict from each setting to a list
            with one score for each query. Choose the setting with the best mean on the first
            `tuning` queries. Return its mean on the other queries. There will be no ties.
        """,
        answer=held_out_score,
        cases=[
            ({"a": [0.9, 0.2], "b": [0.4, 0.6]}, 1),
            ({"a": [0.1, 0.3, 0.9, 0.8], "b": [0.4, 0.6, 0.5, 0.1]}, 2),
            ({"a": [0.2, 0.7, 0.1], "b": [0.5, 0.1, 0.6], "c": [0.3, 0.35, 0.9]}, 1),
            ({"a": [0.2, 0.7, 0.1], "b": [0.5, 0.1, 0.6], "c": [0.3, 0.35, 0.9]}, 2),
        ],
        replies={
            _best_on_the_rest: "You chose the setting on the held-out queries. They must play no "
            "part in the choice.",
            _on_the_tuning_queries: "That is the score on the tuning queries. Return the other.",
            _on_all_queries: "Your mean includes the tuning queries. Leave them out.",
        },
        hints=(
            "`scores[setting][:tuning]` holds the tuning queries, and `[tuning:]` the others.",
            "`max(scores, key=...)` gives the setting for which `key` is highest.",
        ),
        reasoning="The first line reads only the tuning queries, and the others only the rest.",
    ),
    Choice(
        name="hybrid-interpret",
        question="""
            A team's first stage has R@50 of 0.6, and a reranker reorders its top 50. They tried 200
            settings on their 20 judged queries, and the best has nDCG@10 of 0.71. Which statements
            follow?
        """,
        options={
            "a": Option(
                "On new queries like these, they should expect less than 0.71.",
                "The best of 200 on only 20 queries is partly chance. That is overfitting.",
            ),
            "b": Option(
                "A good enough reranker would raise R@50 above 0.6.",
                "It reorders the same 50 documents. Which are in the top 50 afterwards?",
            ),
            "c": Option(
                "Their R@10 is at most 0.6, whatever the reranker.",
                "The top 10 are drawn from those 50.",
            ),
            "d": Option(
                "Fusing in a second retriever could not lower their score.",
                "Fusion can lose to the better of its parts, and even to both.",
            ),
            "e": Option(
                "Their nDCG@10 is at most 0.6, whatever the reranker.",
                "The upper bound is on recall. If ten of the best documents are among the 50, what "
                "could nDCG@10 be?",
            ),
        },
        answer=("a", "c"),
        hints=(
            "A reranker changes the order of the candidates, and never the set.",
            "Which queries chose the setting, and which gave it its score?",
        ),
        reasoning="""
            The first stage's recall is an upper bound on recall at every later stage. It limits
            nDCG@10 only where the best documents are among those missed. And 0.71 is a tuned score:
            they need held-out queries to learn what the setting is worth.
        """,
    ),
)
