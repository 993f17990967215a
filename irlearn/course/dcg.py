"""The lesson on discounted cumulative gain."""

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
    bar_chart,
    list_view,
    require,
    slider,
    tuple_of,
)

# The opener


def _best_at(rank: int) -> View:
    others = [1, 0, 1, 0, 1, 0, 0, 1, 0]
    grades = [*others[: rank - 1], 3, *others[rank - 1 :]]
    adds = {at: grade / log2(at + 1) for at, grade in enumerate(grades, 1)}
    return list_view(
        {"DCG": "DCG"},
        *from_grades(grades),
        chart=bar_chart(adds, "Rank", "Adds to DCG", top=3, strong=[rank]),
        marked=rank,
        caption=f"At rank {rank}, the result with grade 3 adds {adds[rank]:.2f}.",
    )


OPENER = Opener(
    "The best result moves through the list",
    slider("rank", "Its rank", range(1, 11), 1),
    _best_at,
)


# The exercises


def dcg(judgments: dict[str, int], ranking: list[str]) -> float:
    from math import log2

    total = 0.0
    for rank, document in enumerate(ranking, start=1):
        gain = 2 ** judgments.get(document, 0) - 1
        total += gain / log2(rank + 1)
    return total


def _with_linear_gain(judgments: dict[str, int], ranking: list[str]) -> float:
    return sum(judgments.get(each, 0) / log2(i + 2) for i, each in enumerate(ranking))


def _with_caret(judgments: dict[str, int], ranking: list[str]) -> float:
    return sum((2 ^ judgments.get(each, 0) - 1) / log2(i + 2) for i, each in enumerate(ranking))


EXERCISES = (
    ByHand(
        name="dcg-by-hand",
        question=r"""
            What is DCG@5 for these results? Use linear gain and the discount $\log_2(i + 1)$, and
            give three decimal places.
        """,
        measure="DCG@5",
        data=from_grades("203102", missed=[3]),
        hints=(
            "Only the top five count, and a grade of 0 adds nothing. That leaves three terms.",
            r"The denominators at ranks 1, 3 and 4 are $\log_2 2$, $\log_2 4$ and $\log_2 5$.",
        ),
        reasoning=r"""
            The terms are $2/1$, $3/2$ and $1/\log_2 5 \approx 0.431$. The result at rank 6 is below
            the cutoff, and DCG never looks at the missed document.
        """,
        wrong=[(6, "cumulative gain"), (4.393, "rank 2 is whole too")],
    ),
    Numeric(
        name="dcg-three-ways",
        question=r"""
            Three results have the grades 2, 0, 3. Give three scores for them:
            the default DCG, DCG with exponential gain, and DCG with linear gain and the original
            discount. Give three decimal places where you need them; $\log_2 3 \approx 1.585$.
        """,
        answer=(3.5, 6.5, 2 + 3 / log2(3)),
        labels=("default", "exponential gain", "original discount"),
        replies={
            (3.5, 8, 2 + 3 / log2(3)): "Exponential gain subtracts 1 after taking the power.",
            (3.5, 6.5, 3.5): "The original discount divides rank 3 by log2(3), not by log2(4).",
        },
        hints=(
            "Rank 1 has no discount in any of the formulas, and rank 2 has nothing to add.",
            "Exponential gain turns the grades 2 and 3 into 3 and 7, and keeps the usual discount.",
            r"The usual denominator at rank 3 is $\log_2 4$. The original one is $\log_2 3$.",
        ),
        reasoning=r"""
            The sums are $2 + 3/2$, then $3 + 7/2$, then $2 + 3/\log_2 3$. One list has three
            scores, and each is called DCG.
        """,
    ),
    Choice(
        name="dcg-predict",
        question="""
            A list has the grades 1, 3, 0, 2, 0, 3. You swap the first two results. Which of these
            scores rise?
        """,
        options={
            "a": Option("CG@5", "CG@5 adds the same five gains, in a different order."),
            "b": Option("CG@1", "Only rank 1 counts, and it now holds a better result."),
            "c": Option("DCG@5", "The larger gain now has the smaller denominator."),
            "d": Option(
                "DCG@5 with the original discount",
                "What does the original discount divide ranks 1 and 2 by?",
            ),
        },
        answer=("b", "c"),
        hints=(
            "A swap matters only to a measure that treats the two ranks differently.",
            "For each measure, write down how much of a gain counts at rank 1, and at rank 2.",
        ),
        reasoning="""
            CG@1 counts rank 1 and not rank 2, so it rises from 1 to 3. DCG@5 counts all of rank 1
            and about 0.63 of rank 2, so it rises too. CG@5 and the original discount count both
            ranks in full, and cannot see the swap.
        """,
    ),
    Construct(
        name="dcg-construct",
        question="""
            Write two lists of three grades, from 0 to 3, so that the **first** wins with linear
            gain and the **second** wins with exponential gain. Use the usual discount, and answer
            as in `("102", "310")`.
        """,
        form=tuple_of(2, a_ranking(length=3, allow="0123")),
        conditions=(
            require(
                "The first list's lead with linear gain",
                lambda both: both[0].score("DCG") - both[1].score("DCG"),
                above=0,
            ),
            require(
                "The second list's lead with exponential gain",
                lambda both: (
                    both[1].score("DCG", gain="exponential")
                    - both[0].score("DCG", gain="exponential")
                ),
                above=0,
            ),
        ),
        answer=("220", "300"),
        hints=(
            "Exponential gain favours the top grade. Give the second list a 3, and the first none.",
            "A lone 3 at rank 1 scores 3 or 7. Which lower grades can pass 3, but not 7?",
        ),
        reasoning="""
            With linear gain, the two 2s score 3.262 against 3. With exponential gain they score
            4.893 against 7. Whether two useful results beat one perfect one is a question about
            your users, and the gain is your answer to it.
        """,
        wrong=[(("300", "220"), "lead with linear gain"), (("333", "300"), "exponential gain")],
    ),
    WriteMeasure(
        name="dcg-implement",
        question="""
            Write `dcg(judgments, ranking)` for the whole list, with **exponential gain** and the
            usual discount. `judgments` is a dict from document to grade, from 0 to 4, and `ranking`
            is a list of documents, best first, which may be empty. A result with no judgment has
            grade 0. You will want `from math import log2`.
        """,
        measure="DCG(gain='exponential')",
        answer=dcg,
        hints=(
            "`enumerate(ranking, start=1)` gives each result its rank.",
            "`judgments.get(document, 0)` gives 0 for an unjudged result.",
            "Add `(2**grade - 1) / log2(rank + 1)` for each. In Python, `^` is not a power.",
        ),
        reasoning="""
            Subtracting 1 makes a grade of 0 worth nothing. Adding 1 to the rank makes the first
            denominator 1, where it would otherwise be 0.
        """,
        wrong=[(_with_linear_gain, "its own gain"), (_with_caret, "exclusive or")],
    ),
)
