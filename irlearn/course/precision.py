"""The lesson on precision."""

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
    list_view,
    require,
    slider,
    tuple_of,
)

# The opener


def _at_cutoff(k: int) -> View:
    pattern = "RNRRNNRNNR"
    found = pattern[:k].count("R")
    return list_view(
        {"Precision": f"P@{k}", "Recall": f"R@{k}"},
        *from_grades(pattern, relevant=6),
        chart="balance",
        caption=f"{found} of the {k} shown are relevant. {found} of the 6 relevant are shown.",
    )


OPENER = Opener(
    "The user sees only the results before the dashed line",
    slider("k", "Results shown", range(1, 11), 3),
    _at_cutoff,
)


# The exercises


def precision_at_5(judgments: dict[str, int], ranking: list[str]) -> float:
    hits = [document for document in ranking[:5] if judgments.get(document, 0) >= 1]
    return len(hits) / 5


def _over_the_lists_length(judgments: dict[str, int], ranking: list[str]) -> float:
    return precision_at_5(judgments, ranking) * 5 / len(ranking[:5]) if ranking else 0.0


def _ignoring_grades(judgments: dict[str, int], ranking: list[str]) -> float:
    return precision_at_5(dict.fromkeys(judgments, 1), ranking)


EXERCISES = (
    ByHand(
        name="precision-by-hand",
        question="A search returns these ten results. What is its P@8?",
        measure="P@8",
        data=from_grades("20103?0001", missed=[2]),
        hints=(
            "Look at ranks 1 to 8 only. Ignore the later results and the missed document.",
            "Count the results with a grade of 1 or more. An unjudged result is not one of them.",
            "Divide by the cutoff, 8.",
        ),
        reasoning="""
            The relevant results in the top 8 are at ranks 1, 3 and 5. Each counts once, whatever
            its grade. The unjudged result counts as not relevant.
        """,
        wrong=[("4/8", "unjudged"), ("3/5", "recall"), ("4/10", "no cutoff")],
    ),
    Numeric(
        name="precision-ceiling",
        question="""
            A team is told to reach a mean P@10 of 0.8 on three queries, which have 2, 6 and 25
            relevant documents. What mean P@10 would a **perfect** engine get?
        """,
        answer=Fraction(3, 5),
        replies={
            1: "Even a perfect engine has ten places to fill. With only 2 relevant documents, "
            "what goes in the other eight?",
            Fraction(11, 10): "Only ten of the 25 relevant documents fit in the top ten.",
            Fraction(9, 5): "That is the sum of the three scores. Now take their mean.",
        },
        hints=(
            "A perfect engine puts the relevant documents first. How many are in each top ten?",
            "The first query's best P@10 is $2/10$. Find the other two, and take the mean.",
        ),
        reasoning="""
            The best scores are $2/10$, $6/10$ and $10/10$, whose mean is 0.6. No engine can reach
            the target. Find the best possible score before you set a target.
        """,
    ),
    Choice(
        name="precision-predict",
        question="""
            A search returns `"NRRNNRNR"`, where `"R"` is relevant and `"N"` is not. Which of
            these changes, each made alone, would raise its P@5?
        """,
        options={
            "a": Option(
                "Swap ranks 1 and 2.",
                "That is better for the user, but both results stay in the top five.",
            ),
            "b": Option("Swap ranks 5 and 6.", "That brings a relevant result into the top five."),
            "c": Option(
                "Return only the first three results.",
                "Cutting the list to three raises its set precision. What does P@5 divide by?",
            ),
            "d": Option(
                "Swap ranks 2 and 8.",
                "Both results are relevant, so the top five still have two.",
            ),
            "e": Option(
                "Remove the result at rank 1, so that the rest move up.",
                "Removing the first result brings the relevant one at rank 6 into the top five.",
            ),
        },
        answer=("b", "e"),
        hints=(
            "The denominator is always 5, so only the relevant results in the top five matter.",
            "Write out the top five after each change. Two of them are relevant now.",
        ),
        reasoning="""
            P@5 is $2/5$, and rises only if a third relevant result enters the top five. The one
            at rank 6 enters when it is swapped with rank 5, and when result 1 is removed.
        """,
    ),
    Construct(
        name="precision-construct",
        question="""
            Two cutoffs can disagree about which of two rankings is better. Write two
            rankings of six results, where **the first wins on P@3** and **the second wins on P@6**.

            Write `"R"` for a relevant result and `"N"` for any other, as in `("RNNRNN", "NRNRNN")`.
            The query has 4 relevant documents, so neither list can hold more.
        """,
        form=tuple_of(2, a_ranking(length=6, relevant=4)),
        conditions=(
            require(
                "The first ranking's lead in P@3",
                lambda both: both[0].score("P@3") - both[1].score("P@3"),
                above=0,
            ),
            require(
                "The second ranking's lead in P@6",
                lambda both: both[1].score("P@6") - both[0].score("P@6"),
                above=0,
            ),
        ),
        answer=("RRNNNN", "RNNRRR"),
        hints=(
            "The first needs more relevant results in its top three. The second needs more in all.",
            "Put the first ranking's relevant results early, and most of the second's late.",
        ),
        reasoning="""
            At a cutoff of 3 the scores are $2/3$ and $1/3$. At 6 they are $2/6$ and $4/6$.
            The cutoff can decide the winner, so choose it before you see the results.
        """,
        wrong=[
            (("RRRNNN", "NNNRRR"), "lead in P@6"),
            (("RNNNNN", "RNNRRR"), "lead in P@3"),
        ],
    ),
    WriteMeasure(
        name="precision-implement",
        question="""
            Write `precision_at_5(judgments, ranking)`. `judgments` is a dict from document to
            grade, where a grade of 1 or more is relevant, and `ranking` is a list of documents,
            best first. A result with no judgment is not relevant. The list may be of any length,
            even empty.
        """,
        measure="P@5",
        answer=precision_at_5,
        hints=(
            "`ranking[:5]` is the top five, or the whole list if it is shorter.",
            "`judgments.get(document, 0)` is a result's grade, and 0 if it has none.",
            "Count the relevant results. The denominator does not depend on the list.",
        ),
        reasoning="""
            Divide by 5, and not by the length of the slice. Then a short list's empty places
            count as not relevant, and an empty list causes no division by zero.
        """,
        wrong=[
            (_over_the_lists_length, "an empty place"),
            (_ignoring_grades, "every judged document"),
        ],
    ),
)
