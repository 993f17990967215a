"""The lesson on the F-measure."""

from fractions import Fraction

import irlearn as ir
from irlearn import f_measure, from_grades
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
    require,
    slider,
    tuple_of,
)

# The opener


def _returning(results: int) -> View:
    search = ir.from_counts(tp=5, fp=results - 5, fn=0)
    precision, f = ir.precision(*search), ir.f_measure(*search)
    scores = {"Precision": precision, "Recall": 1, "Average": (precision + 1) / 2, "F": f}
    return View(
        {"F": f},
        charts=[bar_chart(scores, strong=["Average", "F"])],
        caption=f"The user reads {results - 5:,} non-relevant results.",
    )


OPENER = Opener(
    "A search returns all 5 relevant documents, and some others",
    slider("results", "Results returned", (5, 6, 8, 10, 15, 20, 30, 50, 100, 200, 500), 8),
    _returning,
)


# The exercises


def f2(judgments: dict[str, int], ranking: list[str]) -> float:
    relevant = {document for document, grade in judgments.items() if grade >= 1}
    found = len(relevant.intersection(ranking))
    if found == 0:
        return 0.0
    precision, recall = found / len(ranking), found / len(relevant)
    beta = 2
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


def _not_squared(judgments: dict[str, int], ranking: list[str]) -> float:
    return f_measure(judgments, ranking, beta=2**0.5)


def _swapped(judgments: dict[str, int], ranking: list[str]) -> float:
    return f_measure(judgments, ranking, beta=1 / 2)


EXERCISES = (
    ByHand(
        name="f-by-hand",
        question="A search returns these four results, and no more. What is its $F_1$?",
        measure="F",
        data=from_grades("RNRR", missed=7),
        hints=(
            "Precision divides the relevant results by the length of the list.",
            "Recall divides them by all the relevant documents, including the missed ones.",
            "Now take twice their product, over their sum. It should lie nearer to the lower.",
        ),
        reasoning="""
            Precision is $3/4$ and recall is $3/10$. Their reciprocals are $4/3$ and $10/3$, which
            average $7/3$, so $F_1 = 3/7$. The ordinary average, 0.525, is higher.
        """,
        wrong=[(0.525, "ordinary average")],
    ),
    Choice(
        name="f-choose-beta",
        question="""
            A team is searching for every trial of a drug. Reading a useless paper costs them a
            minute, but missing a trial could change their conclusion. Which measure suits them?
        """,
        options={
            "a": Option(
                "$F_{0.5}$, because it puts a small weight on precision in the denominator.",
                "What is left of the formula when β reaches 0?",
            ),
            "b": Option(
                "$F_1$, because the harmonic mean already favours recall.",
                "It stays near whichever number is lower, and treats the two alike. "
                "This team does not.",
            ),
            "c": Option(
                "$F_3$, because a large $\\beta$ moves F towards recall.",
                "A missed trial is a loss of recall, and that is this team's main risk.",
            ),
            "d": Option(
                "Recall alone, because then the best system is sure to be a useful one.",
                "What recall does a system get by returning every paper ever published?",
            ),
        },
        answer="c",
        hints=(
            "Does a missed trial lower precision, or recall?",
            "Remember the two limits of $F_\\beta$, at 0 and at infinity.",
        ),
        reasoning="""
            $F_3$ gives recall nine times the weight of precision. Precision still matters:
            few of all papers are trials of this drug, so a system that returns everything has a
            precision near 0, and an $F_3$ near 0.
        """,
    ),
    Numeric(
        name="f-reach-a-target",
        question="""
            A filter has a recall of 0.5. What precision does it need for an $F_1$ of 0.6? And what
            is the highest $F_1$ that it could reach at that recall?
        """,
        answer=(Fraction(3, 4), Fraction(2, 3)),
        labels=("the precision needed", "the highest F1"),
        replies={
            (0.7, 0.75): "Those fit the ordinary average. F1 averages 1/precision and 1/recall.",
        },
        hints=(
            "Use reciprocals: $1/F_1$ is the ordinary average of 1/precision and 1/recall.",
            "1/recall is 2. What must 1/precision be, for the two to average $1/0.6$?",
            "For the highest $F_1$, make precision as good as it can be.",
        ),
        reasoning="""
            The reciprocals must average $5/3$. Recall's is 2, so precision's must be $4/3$, which
            is a precision of $3/4$. Even at a precision of 1 they average $3/2$, so $F_1$ cannot
            pass $2/3$ until recall improves.
        """,
    ),
    Construct(
        name="f-construct",
        question="""
            A query has 4 relevant documents. Write two lists, of any lengths, so that
            **the first wins on $F_{0.5}$** and **the second wins on $F_2$**, each by at least 0.2.

            Write `"R"` for a relevant result and `"N"` for any other, as in `("RNR", "NRNRN")`.
            Relevant documents that you leave out count as missed.
        """,
        form=tuple_of(2, a_ranking(relevant=4)),
        conditions=(
            require(
                "The first list's lead in F0.5",
                lambda both: both[0].score("F", beta=0.5) - both[1].score("F", beta=0.5),
                at_least=0.2,
            ),
            require(
                "The second list's lead in F2",
                lambda both: both[1].score("F", beta=2) - both[0].score("F", beta=2),
                at_least=0.2,
            ),
        ),
        answer=("RR", "RRRRNNNN"),
        hints=(
            "$F_{0.5}$ favours precision, and $F_2$ favours recall.",
            "Give the first list perfect precision, and the second perfect recall.",
            "Then leave relevant documents out of the first, and add non-relevant results to the "
            "second.",
        ),
        reasoning="""
            The first list has a precision of 1 and a recall of $1/2$, and the second has the
            reverse. $F_{0.5}$ scores them 0.833 and 0.556, and $F_2$ scores them 0.556 and 0.833.
            On $F_1$ they tie.
        """,
        wrong=[(("RRRRNNNN", "RR"), "lead in F0.5"), (("RRRR", "RRRRNNNN"), "lead in F2")],
    ),
    WriteMeasure(
        name="f-implement",
        question="""
            Write `f2(judgments, ranking)`, which gives $F_2$ for the whole list. `judgments` is a
            dict from document to grade, where a grade of 1 or more is relevant, and `ranking` is a
            list of documents, which may be empty. A result with no judgment is not relevant. If
            nothing relevant is found, return 0.
        """,
        measure="F(beta=2)",
        answer=f2,
        hints=(
            "Make the set of relevant documents, and count how many of them are in the list.",
            "Return early if that count is 0. After that, no denominator can be 0.",
            "Square $\\beta$ in both places. In the denominator it goes with precision.",
        ),
        reasoning="""
            With $\\beta = 2$ the formula is `5 * precision * recall / (4 * precision + recall)`.
            The early return covers an empty list, a query with nothing relevant, and a list that
            finds nothing.
        """,
        wrong=[(_not_squared, "where the formula has β²"), (_swapped, "It goes with precision")],
    ),
)
