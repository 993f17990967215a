"""The lesson on normalised DCG."""

from math import log2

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
    require_that,
    slider,
)

# The opener


def _with_better_missed(missed: int) -> View:
    return list_view(
        {"nDCG": "nDCG@5", "DCG": "DCG@5"},
        *from_grades("22101", missed=[3] * missed),
        chart="ideal",
        caption="The list and its DCG stay the same. The ideal list gets better.",
    )


OPENER = Opener(
    "The same five results, beside the best list that is possible",
    slider("missed", "Grade 3s missed", range(6), 1),
    _with_better_missed,
)


# The exercises


def ndcg_at_5(judgments: dict[str, int], ranking: list[str]) -> float:

    def dcg_at_5(grades: list[int]) -> float:
        return sum(grade / log2(rank + 1) for rank, grade in enumerate(grades[:5], start=1))

    found = dcg_at_5([judgments.get(document, 0) for document in ranking])
    best = dcg_at_5(sorted(judgments.values(), reverse=True))
    return found / best if best else 0.0


def _ideal_from_results(judgments: dict[str, int], ranking: list[str]) -> float:
    return ndcg_at_5({document: judgments.get(document, 0) for document in ranking}, ranking)


def _ignoring_grades(judgments: dict[str, int], ranking: list[str]) -> float:
    return ndcg_at_5({document: min(grade, 1) for document, grade in judgments.items()}, ranking)


EXERCISES = (
    Numeric(
        name="ndcg-ideal",
        question="""
            A search returns six results, with the grades 1, 0, 2, 0, 1, 3. It misses two more
            documents, graded 2 and 3. Which four grades go into the ideal DCG@4? Give them in rank
            order.
        """,
        answer=(3, 3, 2, 2),
        labels=("rank 1", "rank 2", "rank 3", "rank 4"),
        replies={
            (3, 2, 1, 1): "That is the retrieved list, sorted. The ideal has the missed ones too.",
            (2, 1, 0, 0): "That is the top four, sorted. Sort all the judgments, and then cut.",
            (3, 3, 3, 3): "The ideal can hold only documents that exist. Count the grade 3s.",
        },
        hints=(
            "List all eight grades. It does not matter which were retrieved.",
            "Sort them, best first, and only then keep four.",
        ),
        reasoning="""
            All the grades, sorted, are 3, 3, 2, 2, 1, 1, 0, 0. Of the first four, two were missed,
            and one was retrieved below the cutoff.
        """,
    ),
    ByHand(
        name="ndcg-by-hand",
        question=r"""
            What is nDCG@3 for this search? Use linear gain and the usual discount, and give three
            decimal places; $\log_2 3 \approx 1.585$.
        """,
        measure="nDCG@3",
        data=from_grades("2011", missed=[3]),
        hints=(
            r"The denominators at ranks 1, 2 and 3 are 1, $\log_2 3$ and 2. Find DCG@3 first.",
            "The ideal ranking begins with the missed document.",
            "Find the DCG of the grades 3, 2, 1, and divide by it.",
        ),
        reasoning=r"""
            DCG@3 is $2 + 1/2 = 2.5$. The ideal ranking is 3, 2, 1, 1, which we cut at three, so
            IDCG@3 is $3 + 2/\log_2 3 + 1/2 \approx 4.762$.
        """,
        wrong=[(0.798, "retrieved or not"), (0.481, "Cut it at 3"), (2.5, "ideal ranking")],
    ),
    Choice(
        name="ndcg-what-changes",
        question="""
            A search returns the grades 1, 2, 0, and misses a document of grade 1. Which of these
            would change its nDCG@3, with the usual discount?
        """,
        options={
            "a": Option(
                "Using natural logarithms, in both DCG and the ideal DCG.",
                "A new base multiplies the numerator and the denominator by the same factor.",
            ),
            "b": Option(
                "Judging another document, which was not retrieved, as grade 3.",
                "The list's DCG stays as it was, but the ideal gets better.",
            ),
            "c": Option(
                "Judging another document, which was not retrieved, as grade 1.",
                "Write out the top three of the ideal, before and after. Is the new document "
                "among them?",
            ),
            "d": Option(
                "Using exponential gain, in both DCG and the ideal DCG.",
                "It triples the gain of a 2 and leaves a 1 alone, so there is no common factor.",
            ),
        },
        answer=("b", "d"),
        hints=(
            "The ideal top three is 2, 1, 1. Which changes alter it?",
            "A change cancels if it multiplies every term of both sums by the same number.",
        ),
        reasoning="""
            A new grade 3 makes the ideal 3, 2, 1, and the score falls from 0.722 to 0.475. A new
            grade 1 lands below the cutoff. The base is a common factor, and cancels. Exponential
            gain is not, and gives 0.700.
        """,
    ),
    Construct(
        name="ndcg-construct",
        question="""
            A query has five relevant documents, graded 3, 3, 2, 1 and 1, and plenty graded 0. Write
            a list of three results that are **all relevant** and **sorted best first**, and yet
            have **nDCG@3 below 0.6**. Give their grades, as in `"321"`.
        """,
        form=a_ranking(length=3, pool=[3, 3, 2, 1, 1]),
        conditions=(
            require_that(
                lambda ranked: 0 not in ranked.grades, "All three results must be relevant."
            ),
            require_that(
                lambda ranked: ranked.grades == sorted(ranked.grades, reverse=True),
                "No result may be above a better one.",
            ),
            require("nDCG@3", lambda ranked: ranked.score("nDCG@3"), below=0.6),
        ),
        answer="211",
        hints=(
            "Whatever you return, the ideal top three is 3, 3, 2.",
            "The order must be right, so leave out the best documents.",
        ),
        reasoning="""
            The grades 2, 1, 1 have a DCG of 3.131, out of an ideal 5.893, so nDCG@3 is 0.531.
            Precision is 1 and the order is right, but both of the best documents were missed.
            An ideal made from the results would have given this list 1.
        """,
        wrong=[("311", "nDCG@3 is 0.701"), ("112", "above a better one"), ("100", "be relevant")],
    ),
    WriteMeasure(
        name="ndcg-implement",
        question="""
            Write `ndcg_at_5(judgments, ranking)`, with linear gain and the usual discount.
            `judgments` is a dict from document to grade, from 0 to 4, and `ranking` is a list of
            documents, best first, which may be short or empty. A result with no judgment has grade
            0. If nothing is relevant, return 0. You will want `from math import log2`.
        """,
        measure="nDCG@5",
        answer=ndcg_at_5,
        hints=(
            "Write a helper that takes a list of grades, and returns the DCG of its first five.",
            "Call it on the results' grades, and on `sorted(judgments.values(), reverse=True)`.",
            "Check that the ideal DCG is not 0 before you divide.",
        ),
        reasoning="""
            One helper serves both sums, so they cannot differ in gain, discount or cutoff. The line
            that makes the ideal never mentions `ranking`: if yours does, look at it again.
        """,
        wrong=[(_ideal_from_results, "retrieved or not"), (_ignoring_grades, "a gain of 1")],
    ),
)
