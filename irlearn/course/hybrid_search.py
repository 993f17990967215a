"""Exercises for the lesson on hybrid search."""

from fractions import Fraction

from irlearn import fuse, reciprocal_rank
from irlearn.authoring import (
    Choice,
    Construct,
    Numeric,
    Option,
    WriteFunction,
    an_order,
    require,
    tuple_of,
)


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
            a has 1/2, b has 1/3 + 1/4 and c has 1/4 + 1/2. So BM25's favourite ends below b, which
            neither system put first.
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
            "Two votes at any of these ranks beat one vote for first place.",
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
                "The best of 200 owes something to luck with these 20 queries.",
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
                "The ceiling is on recall. If ten of the best documents are among the 50, what "
                "could nDCG@10 be?",
            ),
        },
        answer=("a", "c"),
        hints=(
            "A reranker changes the order of the candidates, and never the set.",
            "Which queries chose the setting, and which gave it its score?",
        ),
        reasoning="""
            The first stage's recall is a ceiling on recall at every later stage. It limits nDCG@10
            only where the best documents are among those missed. And 0.71 is a tuned score: they
            need held-out queries to learn what the setting is worth.
        """,
    ),
)
