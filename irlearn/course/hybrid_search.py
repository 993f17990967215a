"""The lesson on hybrid search."""

from fractions import Fraction
from functools import cache
from random import Random

import irlearn as ir
from irlearn import fuse, reciprocal_rank
from irlearn.authoring import (
    BLUE,
    Axis,
    Chart,
    Construct,
    Line,
    Numeric,
    Opener,
    Points,
    Rule,
    View,
    WriteFunction,
    an_order,
    require,
    slider,
    tuple_of,
)

# The opener


@cache
def _made_up() -> dict[float, float]:
    """Mean nDCG@10 at each dense weight, for two equally good retrievers whose errors differ."""
    noise, queries = Random(0), range(100)
    runs = [
        ir.read_run(
            {q: {doc: 2 * (doc == 0) + noise.gauss(0, 1) for doc in range(30)} for q in queries}
        )
        for _ in range(2)
    ]
    qrels = {query: [0] for query in queries}
    fused = {w / 10: ir.fuse(runs, "minmax", weights=[10 - w, w]) for w in range(11)}
    return {w: ir.evaluate(qrels, run, "nDCG@10").mean["nDCG@10"] for w, run in fused.items()}


def _mixed(weight: float) -> View:
    scores = _made_up()
    alone = max(scores[0], scores[1])
    marks = (
        Rule(y=alone, label="the better retriever alone"),
        Line(tuple(scores), tuple(scores.values()), BLUE, "hybrid"),
        Points((weight,), (scores[weight],), BLUE, size=10),
    )
    caption = f"Compared with the better retriever alone: {scores[weight] - alone:+.3f}."
    across = Axis("Weight of the second retriever")
    chart = Chart(across, Axis("Mean nDCG@10", 0.6, 1), marks, caption)
    return View({"nDCG@10": scores[weight]}, charts=[chart], caption=caption)


OPENER = Opener(
    "A made-up case: two equally good retrievers that make different errors",
    slider("weight", "Weight of the second", [step / 10 for step in range(11)], 0),
    _mixed,
)


# The exercises


def rrf_scores(first: list[str], second: list[str], offset: int) -> dict[str, float]:
    scores = dict.fromkeys(first + second, 0.0)
    for ranking in first, second:
        for rank, document in enumerate(ranking, start=1):
            scores[document] += 1 / (offset + rank)
    return scores


def _points(ranking: list[str], offset: int) -> dict[str, float]:
    return {document: 1 / (offset + rank) for rank, document in enumerate(ranking, start=1)}


def _ranks_from_zero(first: list[str], second: list[str], offset: int) -> dict[str, float]:
    return rrf_scores(first, second, offset - 1)


def _overwriting(first: list[str], second: list[str], offset: int) -> dict[str, float]:
    return _points(first, offset) | _points(second, offset)


def _only_in_both(first: list[str], second: list[str], offset: int) -> dict[str, float]:
    scores = rrf_scores(first, second, offset)
    return {document: scores[document] for document in first if document in second}


def _always_sixty(first: list[str], second: list[str], offset: int) -> dict[str, float]:
    return rrf_scores(first, second, 60)


EXERCISES = (
    Numeric(
        name="hybrid-rrf-by-hand",
        question="""
            BM25 returns a, b, c, in that order. A dense model returns c, d, b. With an offset of 1,
            what scores does reciprocal rank fusion give a, b and c?
        """,
        answer=(Fraction(1, 2), Fraction(7, 12), Fraction(3, 4)),
        labels=("a", "b", "c"),
        replies={
            (1, Fraction(5, 6), Fraction(4, 3)): "Add the offset to each rank, and count the "
            "ranks from 1.",
            (Fraction(7, 10), Fraction(7, 12), Fraction(3, 4)): "A list that lacks a document "
            "gives it nothing, not the points of the next rank.",
            (Fraction(1, 4), Fraction(7, 24), Fraction(3, 8)): "Add the points; do not average.",
        },
        hints=(
            "Ranks 1, 2 and 3 are worth 1/2, 1/3 and 1/4.",
            "Add each document's points from the two lists. One of them lacks a.",
        ),
        reasoning="""
            a has 1/2, b has 1/3 + 1/4 and c has 1/4 + 1/2. So BM25's first result ends below b,
            which neither system put first.
        """,
    ),
    Numeric(
        name="hybrid-mix-by-hand",
        question="""
            For one query, BM25's scores run from 2 to 12, and the dense model's from 0.3 to 0.7. A
            document has 10 from BM25 and 0.4 from the dense model. What is its min-max weighted
            sum, at a dense weight of $w = 0.8$?
        """,
        answer=Fraction(9, 25),
        replies={
            Fraction(58, 25): "Scale each score from 0 to 1 before you weight it.",
            Fraction(69, 100): "The weight 0.8 goes to the dense score, and BM25 gets the rest.",
            Fraction(131, 210): "You divided by the highest score. Take the lowest away first, "
            "from both the score and the highest.",
        },
        hints=(
            "BM25's scaled score is (10 − 2) / (12 − 2). Scale the dense score in the same way.",
            "Take 0.8 of the scaled dense score, and 0.2 of BM25's.",
        ),
        reasoning="The scaled scores are 0.25 and 0.8, and 0.8 × 0.25 + 0.2 × 0.8 = 0.36.",
    ),
    Construct(
        name="hybrid-construct",
        question="""
            Make fusion lose to **both** of its parts. Each of two systems returns three of the
            documents a, b, x, y and z, of which only a and b are relevant. Each must have an RR of
            1, and their reciprocal rank fusion, with an offset of 60, an RR of 1/3 or less.

            Answer with two rankings, as in `("xab", "yzb")`.
        """,
        form=tuple_of(2, an_order("abxyz", {"a", "b"}, length=3)),
        conditions=(
            require("The first's RR", lambda both: both[0].score("RR"), equals=1),
            require("The second's RR", lambda both: both[1].score("RR"), equals=1),
            require(
                "The fusion's RR",
                lambda both: reciprocal_rank(
                    {"a", "b"}, list(fuse([{"q": each.ranking} for each in both])["q"])
                ),
                at_most=1 / 3,
            ),
        ),
        answer=("axy", "bxy"),
        hints=(
            "A document in both lists beats one that is first in only one.",
            "Let the systems differ on what is right, and agree on what is wrong.",
        ),
        reasoning="""
            x gets 2/62 and y gets 2/63, while a and b get only 1/61 each. Fusion rewards agreement,
            so it helps when systems agree on good documents and make *different* mistakes.
        """,
        wrong=[(("axy", "axy"), "fusion's RR is 1"), (("xab", "yzb"), "first's RR is 0.5")],
    ),
    WriteFunction(
        name="hybrid-implement",
        question="""
            Write `rrf_scores(first, second, offset)`. It takes two lists of ids, best first, and
            returns `{id: score}` by reciprocal rank fusion, for every document in either list.
        """,
        answer=rrf_scores,
        cases=[
            (["a"], ["a"], 1),
            (["a", "b"], ["b", "c"], 1),
            (["a", "b", "c"], [], 60),
            (["d", "a", "c", "b"], ["b", "e", "d"], 10),
        ],
        replies={
            _ranks_from_zero: "Ranks count from 1: use `enumerate(ranking, start=1)`.",
            _overwriting: "The second list's points replace the first's. Add them.",
            _only_in_both: "A document that is in just one list gets a score too.",
            _always_sixty: "Use the `offset` that you are given. It is not always 60.",
        },
        hints=(
            "Start with an empty dict, and go through each list with `enumerate`.",
            "`scores.get(document, 0)` gives a document's points so far.",
        ),
        reasoning="Each list adds its own points, so a document that a list lacks needs no case.",
    ),
)
