"""The lesson on mean average precision."""

from fractions import Fraction
from statistics import fmean, geometric_mean
from typing import Any

import irlearn as ir
from irlearn import InputError, toy
from irlearn.authoring import (
    BLUE,
    ORANGE,
    Axis,
    Bars,
    ByHand,
    Chart,
    Choice,
    Construct,
    Numeric,
    Opener,
    Option,
    Rule,
    View,
    WriteMeasure,
    a_number,
    require,
    slider,
    tuple_of,
)

# The opener


def _aps(popularity: float) -> list[float]:
    qrels, run = toy.qrels(), toy.run(popularity=popularity)
    return [ir.average_precision(qrels[query], run[query]) for query in qrels]


def _changes(popularity: float) -> View:
    aps = _aps(popularity)
    changes = sorted((now - before for now, before in zip(aps, _aps(0), strict=True)), reverse=True)
    rose = {place: change for place, change in enumerate(changes, 1) if change > 1e-9}
    fell = {place: change for place, change in enumerate(changes, 1) if change < -1e-9}
    caption = f"AP rose for {len(rose)} of the queries, and fell for {len(fell)}."
    bars = (
        Bars(tuple(rose), tuple(rose.values()), colour=BLUE, label="better"),
        Bars(tuple(fell), tuple(fell.values()), colour=ORANGE, label="worse"),
        Rule(y=fmean(changes), label="mean change"),
    )
    chart = Chart(
        Axis("Queries", 0.5, 30.5, whole=True), Axis("Change in AP", -0.6, 0.6), bars, caption
    )
    return View({"MAP": fmean(aps)}, charts=[chart], caption=caption)


OPENER = Opener(
    "One change to the engine, and its effect on each of 30 queries",
    slider("popularity", "Favour popular pages", [step / 10 for step in range(11)], 0.2),
    _changes,
)


# The exercises


def mean_average_precision(qrels: dict[str, dict[str, int]], run: dict[str, list[str]]) -> float:
    scores = []
    for query, judgments in qrels.items():
        relevant = {document for document, grade in judgments.items() if grade >= 1}
        ranking = run.get(query, [])
        hits = [rank for rank, document in enumerate(ranking, start=1) if document in relevant]
        total = sum(found / rank for found, rank in enumerate(hits, start=1))
        scores.append(total / len(relevant) if relevant else 0.0)
    return sum(scores) / len(scores)


def _skipping(qrels: dict[str, dict[str, int]], run: dict[str, list[str]]) -> float:
    answered = {query: judgments for query, judgments in qrels.items() if run.get(query)}
    return mean_average_precision(answered, run) if answered else 0.0


def _gmap(scores: list[float]) -> float:
    return geometric_mean(max(score, 0.00001) for score in scores)  # trec_eval's floor


def _an_ap(answer: Any) -> float:
    score = a_number(answer)
    if not 0 <= score <= 1:
        raise InputError(f"An AP lies between 0 and 1, so it cannot be {score:g}.")
    return score


EXERCISES = (
    ByHand(
        name="map-by-hand",
        question="A system answers three queries like this. What is its MAP?",
        measure="MAP",
        data=(
            {
                "soup": {"a": 1, "b": 0, "c": 1, "d": 0, "e": 1, "f": 1},
                "rice": {"g": 0, "h": 1, "i": 0},
                "jam": {"j": 0, "k": 0, "l": 0, "m": 1},
            },
            {"soup": ["a", "b", "c", "d"], "rice": ["g", "h", "i"], "jam": ["j", "k", "l"]},
        ),
        hints=(
            "Compute each query's AP on its own. A missed document counts as 0.",
            "The soup has four relevant documents, so its AP is $(1/1 + 2/3)/4$.",
            "Take the mean of all three, including the one that failed.",
        ),
        reasoning="""
            The three APs are $5/12$, $1/2$ and 0. They add up to $11/12$, and each query has the
            same weight, so MAP is $11/36$.
        """,
        wrong=[("11/24", "Failures count"), ("13/36", "divided once")],
    ),
    Numeric(
        name="map-correct-the-report",
        question="""
            A report claims a MAP of 0.45 on a test of 50 queries. You find that the system crashed
            on 10 of them, and that the mean was taken over the rest. What is the true MAP?
        """,
        answer=Fraction(9, 25),
        replies={
            0.45: "That is the mean of the answered queries. The other ten count too, as 0.",
            0.375: "The ten crashes are among the 50 queries, so only 40 were answered.",
            0.5625: "Ten more scores of 0 must pull the mean down. Is your fraction upside down?",
        },
        hints=(
            "From the reported mean, recover the sum of the APs.",
            "The crashes add nothing to that sum, but they do add to the number of queries.",
        ),
        reasoning="""
            The 40 answered queries add up to $40 \\times 0.45 = 18$, and $18/50 = 0.36$. A rival
            that answered all 50 and scored 0.40 has the higher MAP.
        """,
    ),
    Choice(
        name="map-macro-or-micro",
        question="""
            A test has two queries: a broad one with 18 relevant documents, and a narrow one with 2.
            A change raises the broad query's AP by 0.1, and lowers the narrow one's by 0.3. What
            happens to MAP, and to the micro-average?
        """,
        options={
            "a": Option(
                "Both fall.",
                "The loss is the larger, but does the micro-average weigh the two queries alike?",
            ),
            "b": Option(
                "Both rise.",
                "The broad query has more documents, but does that give it more weight in MAP?",
            ),
            "c": Option(
                "MAP rises, and the micro-average falls.",
                "They do disagree. Which of them gives each query the same weight?",
            ),
            "d": Option(
                "MAP falls, and the micro-average rises.",
                "MAP gives the same weight to each query, and the micro-average to each relevant "
                "document.",
            ),
        },
        answer="d",
        hints=(
            "In MAP, each of the two changes has a weight of $1/2$.",
            "In the micro-average, the weights are $18/20$ and $2/20$.",
        ),
        reasoning="""
            MAP changes by $(0.1 - 0.3)/2 = -0.1$. The micro-average changes by
            $(18 \\times 0.1 - 2 \\times 0.3)/20 = +0.06$. The same results give opposite
            conclusions, so a report must say which mean it took.
        """,
    ),
    Construct(
        name="map-against-gmap",
        question="""
            Two systems answer the same two queries. Invent their APs, so that
            **the first system wins on MAP** and **the second wins on GMAP**, each by at least 0.1.

            Give a pair of APs for each system, as in `((0.6, 0.5), (0.3, 0.2))`.
        """,
        form=tuple_of(2, tuple_of(2, _an_ap)),
        conditions=(
            require(
                "The first system's lead in MAP",
                lambda both: fmean(both[0]) - fmean(both[1]),
                at_least=0.1,
            ),
            require(
                "The second system's lead in GMAP",
                lambda both: _gmap(both[1]) - _gmap(both[0]),
                at_least=0.1,
            ),
        ),
        answer=((1.0, 0.04), (0.4, 0.4)),
        hints=(
            "For two queries, GMAP is the square root of the product of the APs.",
            "A system that scores the same on both queries has a GMAP equal to its MAP.",
            "Make the first system very good on one query, and very poor on the other.",
        ),
        reasoning="""
            The uneven system has a MAP of 0.52 and a GMAP of $\\sqrt{0.04} = 0.2$. The steady one
            has 0.4 for both. The more uneven the scores, the further GMAP falls below MAP.
        """,
        wrong=[
            (((0.6, 0.5), (0.3, 0.2)), "lead in GMAP"),
            (((0.5, 0.0), (0.4, 0.4)), "lead in MAP"),
            (((2, 0), (0.4, 0.4)), "between 0 and 1"),
        ],
    ),
    WriteMeasure(
        name="map-implement",
        question="""
            Write `mean_average_precision(qrels, run)`. `qrels` is `{query: {document: grade}}`,
            where a grade of 1 or more is relevant, and `run` is `{query: [documents, best first]}`.
            A result with no judgment is not relevant. Every query in `qrels` counts, and no other.
            It scores 0 if the run has no results for it, or if nothing is relevant to it.
        """,
        measure="MAP",
        answer=mean_average_precision,
        hints=(
            "Loop over `qrels`, so that no query can go missing.",
            "`run.get(query, [])` turns an unanswered query into an empty list.",
            "Collect one AP for each query, then divide their sum by how many there are.",
        ),
        reasoning="""
            The judgments say which queries are on the test, so the loop goes over `qrels`. A loop
            over `run` would let the system choose its own questions.
        """,
        wrong=[(_skipping, "An unanswered query scores 0")],
    ),
)
