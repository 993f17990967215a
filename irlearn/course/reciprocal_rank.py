"""The lesson on reciprocal rank, MRR and success."""

from fractions import Fraction

from irlearn import from_grades
from irlearn.authoring import (
    ByHand,
    Choice,
    Construct,
    Numeric,
    Opener,
    Option,
    View,
    WriteMeasure,
    a_ranking,
    bar_chart,
    list_view,
    require,
    slider,
    tuple_of,
)

# The opener


def _answer_at(rank: int) -> View:
    return list_view(
        {"Reciprocal rank": "RR"},
        *from_grades("N" * (rank - 1) + "R" + "N" * (10 - rank)),
        chart=bar_chart({at: 1 / at for at in range(1, 11)}, "Rank", strong=[rank]),
        marked=rank,
        caption=f"The user stops at rank {rank}, and the score is 1/{rank}.",
    )


OPENER = Opener(
    "A user reads down the list until they find the answer",
    slider("rank", "Rank of the answer", range(1, 11), 1),
    _answer_at,
)


# The exercises

_SEARCHES = {
    "q1": from_grades("NRNRN"),
    "q2": from_grades("RNNNN", missed=2),
    "q3": from_grades("NNNNN", missed=1),
    "q4": from_grades("NNNRR"),
}


def mean_reciprocal_rank(qrels: dict[str, dict[str, int]], run: dict[str, list[str]]) -> float:
    total = 0.0
    for query, judgments in qrels.items():
        for rank, document in enumerate(run.get(query, []), start=1):
            if judgments.get(document, 0) >= 1:
                total += 1 / rank
                break
    return total / len(qrels)


def _without_stopping(qrels: dict[str, dict[str, int]], run: dict[str, list[str]]) -> float:
    return sum(
        1 / rank
        for query, judgments in qrels.items()
        for rank, document in enumerate(run.get(query, []), start=1)
        if judgments.get(document, 0) >= 1
    ) / len(qrels)


EXERCISES = (
    ByHand(
        name="mrr-by-hand",
        question="A system answers four queries like this. What is its MRR?",
        measure="MRR",
        data=(
            {query: judgments for query, (judgments, _) in _SEARCHES.items()},
            {query: ranking for query, (_, ranking) in _SEARCHES.items()},
        ),
        hints=(
            "For each query, find the first relevant result, and ignore everything else.",
            "Take 1 over each rank. A query with no relevant result scores 0.",
            "Add the four scores, and divide by four.",
        ),
        reasoning="""
            The first relevant results are at ranks 2, 1, nowhere and 4, which score $1/2$, $1$, $0$
            and $1/4$. The second query's missed documents cost nothing. The third query still
            counts.
        """,
        wrong=[("3/7", "Take each reciprocal first"), (0.55, "Stop at the first")],
    ),
    Numeric(
        name="rr-success-or-recall",
        question="""
            A query has 5 relevant documents, and a search returns `"N N R N R N R"`, where `"R"`
            is relevant and `"N"` is not. Give RR, Success@5 and recall at 5.
        """,
        answer=(Fraction(1, 3), 1, Fraction(2, 5)),
        labels=("RR", "Success@5", "Recall@5"),
        replies={
            (
                Fraction(1, 3),
                1,
                1,
            ): "One relevant result is enough for success, but recall is a share.",
            (
                Fraction(1, 3),
                2,
                Fraction(2, 5),
            ): "Success does not count the relevant results. It is 0 or 1.",
            (Fraction(1, 2), 1, Fraction(2, 5)): "Ranks are counted from 1, not from 0.",
        },
        hints=(
            "RR and success need only the first relevant result.",
            "Recall at 5 is the number of relevant results in the top five, divided by all the "
            "relevant documents.",
        ),
        reasoning="""
            The first relevant result is at rank 3, which decides both RR and Success@5. Only recall
            counts the second one, and the five that exist.
        """,
    ),
    Construct(
        name="rr-construct",
        question="""
            A query has 4 relevant documents. Write two rankings of five results, so that the first
            has at least **twice the RR** of the second, and the second has at least
            **twice the AP** of the first. Both must find something.

            Write `"R"` for a relevant result and `"N"` for any other, as in `("RNNRN", "NRNRN")`.
            Remember that AP adds the precision at each relevant result, and here divides by 4.
        """,
        form=tuple_of(2, a_ranking(length=5, relevant=4)),
        conditions=(
            require(
                "The number of rankings that find something",
                lambda both: sum(ranked.score("Success") for ranked in both),
                equals=2,
            ),
            require(
                "The first RR, minus twice the second,",
                lambda both: both[0].score("RR") - 2 * both[1].score("RR"),
                at_least=0,
            ),
            require(
                "The second AP, minus twice the first,",
                lambda both: both[1].score("AP") - 2 * both[0].score("AP"),
                at_least=0,
            ),
        ),
        answer=("RNNNN", "NRRRR"),
        hints=(
            "Give the first ranking one relevant result, at rank 1.",
            "Start the second with one non-relevant result, and then all four relevant ones.",
        ),
        reasoning="""
            The first has RR 1 and AP 0.25. The second has RR 0.5 and AP 0.679. Neither measure is
            wrong: one user wanted an answer, and the other wanted them all.
        """,
        wrong=[
            (("RRNNN", "NRRRR"), "The second AP"),
            (("RNNNN", "RRRRN"), "The first RR"),
            (("NNNNN", "NNNNN"), "find something"),
        ],
    ),
    WriteMeasure(
        name="mrr-implement",
        question="""
            Write `mean_reciprocal_rank(qrels, run)`. `qrels` is `{query: {document: grade}}`, where
            a grade of 1 or more is relevant, and `run` is `{query: [documents, best first]}`. A
            result with no judgment is not relevant. Every query in `qrels` counts, and scores 0 if
            its list is empty or missing from `run`.
        """,
        measure="MRR",
        answer=mean_reciprocal_rank,
        hints=(
            "Loop over `qrels`, and get each list with `run.get(query, [])`.",
            "Go down it with `enumerate(..., start=1)`. At a relevant result, add `1 / rank` "
            "and `break`.",
            "Divide the total by `len(qrels)`.",
        ),
        reasoning="""
            The `break` ignores every later result. Dividing by `len(qrels)` keeps the
            failures in the mean, so a system gains nothing by skipping a hard query.
        """,
        wrong=[(_without_stopping, "Stop at the first")],
    ),
    Choice(
        name="rr-choose",
        question="""
            A shop's help page shows three articles side by side, all equally easy to see. A visitor
            is satisfied if any one of them solves their problem, and several articles often would.
            Which measure, averaged over visitors, gives the share who are satisfied?
        """,
        options={
            "a": Option(
                "RR@3", "It gives the third article a third of the credit. Does order matter here?"
            ),
            "b": Option("Success@3", "It is 1 for a satisfied visitor, and 0 for any other."),
            "c": Option(
                "Recall at 3",
                "It lowers the score for helpful articles that the visitor never needed.",
            ),
            "d": Option(
                "Precision at 3", "It wants all three to help. How many does the visitor need?"
            ),
        },
        answer="b",
        hints=(
            "Think of a visitor for whom only the third article helps, out of four that would "
            "have.",
            "That visitor is satisfied. Which measure gives them a 1?",
        ),
        reasoning="""
            One relevant result is enough, and its place among the three does not matter. That is
            success, and its mean, the hit rate, is the share of visitors helped. If the articles
            were read out one after another, the wait would matter, and RR would be the better
            choice.
        """,
    ),
)
