"""The lesson on recall."""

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
    list_view,
    require,
    slider,
)

# The opener


def _with_missed(missed: int) -> View:
    return list_view(
        {"Recall": "R", "Precision": "P"},
        *from_grades("RRNRN", missed=missed),
        chart="sets",
        caption=f"The list has 3 of the {3 + missed} relevant documents.",
    )


OPENER = Opener(
    "The same five results, and the relevant documents that the search missed",
    slider("missed", "Documents missed", range(8), 1),
    _with_missed,
)


# The exercises


def recall_at_5(judgments: dict[str, int], ranking: list[str]) -> float:
    relevant = {document for document, grade in judgments.items() if grade >= 1}
    hits = [document for document in ranking[:5] if document in relevant]
    return len(hits) / len(relevant) if relevant else 0.0


def _forgetting_the_missed(judgments: dict[str, int], ranking: list[str]) -> float:
    return recall_at_5({document: judgments.get(document, 0) for document in ranking}, ranking)


def _success(judgments: dict[str, int], ranking: list[str]) -> float:
    return float(recall_at_5(judgments, ranking) > 0)


EXERCISES = (
    ByHand(
        name="recall-by-hand",
        question="A search returns these eight results. What is its Recall@5?",
        measure="R@5",
        data=from_grades("30120010", missed=[2, 3, 1]),
        hints=(
            "Count the results in the top five that have a grade of 1 or more.",
            "Count all the relevant documents: above the cutoff, below it, and missed.",
        ),
        reasoning="""
            The top five have 3 relevant results. One more relevant document is at rank 7, and 3
            were missed, which makes 7 in all. The cutoff changes only the numerator.
        """,
        wrong=[("3/5", "precision"), ("3/4", "cannot tell you what it missed"), ("4/7", "cutoff")],
    ),
    Numeric(
        name="recall-count-the-missed",
        question="""
            A report says that a patent search had a P@20 of 0.6 and a Recall@20 of 0.25. How
            many relevant patents are **not** in its top 20?
        """,
        answer=36,
        replies={
            48: "That is all the relevant patents. Some of them were found.",
            12: "That is the number found. What share of the relevant patents are they?",
            8: "That is the number of results that are not relevant. The missed patents are "
            "outside the top 20.",
            15: "Recall is a share of the relevant patents, and not of the 20 results.",
        },
        hints=(
            "Precision and the cutoff give you the number of relevant results.",
            "Those are a quarter of all the relevant patents.",
        ),
        reasoning=r"""
            There are $0.6 \times 20 = 12$ relevant results. They are a quarter of the relevant
            patents, so $R = 48$, and $48 - 12 = 36$ are missing from a list that looks quite good.
        """,
    ),
    Construct(
        name="recall-construct",
        question="""
            A query has 6 relevant documents. Write a ranking, of any length, whose **recall is
            exactly twice its precision**, and is at least 0.5.

            Write `"R"` for a relevant result and `"N"` for any other, as in `"RNNR"`.
            Relevant documents that you leave out count as missed.
        """,
        form=a_ranking(relevant=6),
        conditions=(
            require("Recall", lambda ranked: ranked.score("R"), at_least=0.5),
            require(
                "Recall minus twice the precision",
                lambda ranked: ranked.score("R") - 2 * ranked.score("P"),
                equals=0,
            ),
        ),
        answer="RRRNNNNNNNNN",
        hints=(
            "Both count the relevant results. Recall divides them by 6, and precision by the "
            "length.",
            "Recall is precision times $n/R$, where $n$ is the length. What must $n$ be?",
        ),
        reasoning="""
            Recall over precision is $n/R$, whatever is found, so the list must have 12 results.
            Any 3 or more of them may be relevant: 3 give a recall of $3/6$ and a precision of
            $3/12$.
        """,
        wrong=[("RRRNNN", "twice the precision"), ("RNNNNNNNNNNN", "must be at least 0.5")],
    ),
    WriteMeasure(
        name="recall-implement",
        question="""
            Write `recall_at_5(judgments, ranking)`. `judgments` is a dict from document to grade,
            where a grade of 1 or more is relevant, and `ranking` is a list of documents, best
            first. A result with no judgment is not relevant. If nothing is relevant, return 0.
        """,
        measure="R@5",
        answer=recall_at_5,
        hints=(
            "Build the set of relevant documents from `judgments.items()`. Some grades are 0.",
            "Count those of `ranking[:5]` that are in the set, and divide by the set's size.",
        ),
        reasoning="""
            The set is built without using the ranking, so it holds the missed documents too.
            It is not `len(judgments)`, which would count those that were judged not relevant.
        """,
        wrong=[(_forgetting_the_missed, "cannot tell you what it missed"), (_success, "hit rate")],
    ),
    Choice(
        name="recall-find-the-bug",
        question="""
            This function was right on a data set with one relevant document for each query. On a
            new data set it reports a very high recall, while users complain of missing results.

            ```python
            def recall_at_k(relevant, ranking, k):
                for document in ranking[:k]:
                    if document in relevant:
                        return 1.0
                return 0.0
            ```

            With `k = 2`, which test would expose the bug?
        """,
        options={
            "a": Option(
                '`relevant = {"x"}` and `ranking = ["z", "x"]`',
                "The function gives 1 there, and so does recall: the only answer was found.",
            ),
            "b": Option(
                '`relevant = {"x", "y"}` and `ranking = ["y", "x"]`',
                "The function gives 1 there, and so does recall: both answers were found.",
            ),
            "c": Option(
                '`relevant = {"x", "y"}` and `ranking = ["w", "z", "x"]`',
                "The function gives 0 there, and so does recall: x is below the cutoff.",
            ),
            "d": Option(
                '`relevant = {"x", "y"}` and `ranking = ["x", "z", "y"]`',
                "The function gives 1, though only one of the two is in the top 2. Recall is 1/2.",
            ),
        },
        answer="d",
        hints=(
            "Which values can this function return? Which can recall take?",
            "Look for a case where some of the relevant documents, but not all, are in the top 2.",
        ),
        reasoning="""
            The function stops at the first relevant result, so it computes success. That equals
            recall when nothing or everything is found, and with one relevant document there is no
            other case.
        """,
    ),
)
