"""The lesson on R-precision."""

from fractions import Fraction

from irlearn import from_grades, precision, recall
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


def _perfect_list(relevant: int) -> View:
    return list_view(
        {"P@10": "P@10", "R-precision": "Rprec"},
        *from_grades("R" * relevant + "N" * (10 - relevant)),
        caption="Every relevant document is at the top. No list could be better.",
    )


OPENER = Opener(
    "A perfect list, for a query with few or many relevant documents",
    slider("relevant", "Relevant documents", range(1, 11), 8),
    _perfect_list,
)


# The exercises


def r_precision(judgments: dict[str, int], ranking: list[str]) -> float:
    relevant = {document for document, grade in judgments.items() if grade >= 1}
    if not relevant:
        return 0.0
    top = ranking[: len(relevant)]
    return len(relevant.intersection(top)) / len(relevant)


def _of_the_whole_list(judgments: dict[str, int], ranking: list[str]) -> float:
    return precision(judgments, ranking)


def _never_stopping(judgments: dict[str, int], ranking: list[str]) -> float:
    return recall(judgments, ranking)


EXERCISES = (
    ByHand(
        name="rprec-by-hand",
        question="A search returns these ten results. What is its R-precision?",
        measure="Rprec",
        data=from_grades("RNRRNNRNRN", missed=2),
        hints=(
            "Find $R$ first. Count the relevant documents in the list, and add the missed ones.",
            "Count the relevant results in the top $R$.",
        ),
        reasoning="""
            Five relevant documents were retrieved and two were missed, so $R = 7$. The top seven
            hold four of them. The one at rank 9 counts towards $R$, but is below the cutoff.
        """,
        wrong=[("5/10", "R is the number of relevant documents"), ("5/7", "Stop at rank 7")],
    ),
    Numeric(
        name="rprec-deduce",
        question="""
            A report says that a search has a precision of 0.3 at rank 20, and a recall of 0.75
            there. It adds that three of the top $R$ results are not relevant. What is $R$, and what
            is the R-precision?
        """,
        answer=(8, Fraction(5, 8)),
        labels=("R", "R-precision"),
        replies={
            (20, 0.85): "20 is the cutoff that the report chose. R counts the relevant documents.",
            (6, 0.5): "Six were found by rank 20, but recall says that they are not all there are.",
            (8, Fraction(3, 8)): "R is right. Those three are the results that are not relevant.",
        },
        hints=(
            "How many relevant results are in the top 20?",
            "They are three quarters of all the relevant documents. That gives you $R$.",
            "Of the top $R$ results, all but three are relevant.",
        ),
        reasoning="""
            Precision over recall is $R/k$, so $R = 20 \\times 0.3/0.75 = 8$. Three of the top eight
            are not relevant, which leaves five that are.
        """,
    ),
    Choice(
        name="rprec-predict",
        question="""
            A query has 3 relevant documents, and a search returns `"R N N R R N"`. Then a judge
            finds a fourth relevant document, which the search **missed**. What happens to
            R-precision?
        """,
        options={
            "a": Option(
                "It falls, because the search has missed something.",
                "Recall falls. But R is the cutoff as well as the denominator. What is at rank 4?",
            ),
            "b": Option(
                "It stays the same, because the list has not changed.",
                "The list has not, but R has, and R comes from the judgments.",
            ),
            "c": Option(
                "It rises.",
                "The cutoff moves down one place, to a relevant result.",
            ),
        },
        answer="c",
        hints=("$R$ was 3, and is now 4.", "Compute the precision at each of those ranks."),
        reasoning="""
            The score goes from $1/3$ to $2/4$, although the search now misses more. If rank 4 were
            not relevant, it would fall to $1/4$. Scores from different judgments cannot be
            compared.
        """,
    ),
    Construct(
        name="rprec-construct",
        question="""
            A query has 3 relevant documents. Write two rankings of six results, so that
            **the first has the higher R-precision** and
            **the second has the higher precision at both rank 1 and rank 6**.

            Write `"R"` for a relevant result and `"N"` for any other, as in `("RNNRNN", "NRNRNN")`.
            Relevant documents that you leave out count as missed.
        """,
        form=tuple_of(2, a_ranking(length=6, relevant=3)),
        conditions=(
            require(
                "The first ranking's lead in R-precision",
                lambda both: both[0].score("Rprec") - both[1].score("Rprec"),
                above=0,
            ),
            require(
                "The second ranking's lead in P@1",
                lambda both: both[1].score("P@1") - both[0].score("P@1"),
                above=0,
            ),
            require(
                "The second ranking's lead in P@6",
                lambda both: both[1].score("P@6") - both[0].score("P@6"),
                above=0,
            ),
        ),
        answer=("NRRNNN", "RNNRRN"),
        hints=(
            "P@1 decides how each ranking starts.",
            "The first must still have more relevant results in its top three. There is only one "
            "way.",
            "R-precision ignores everything below rank 3. Make the second ranking better there.",
        ),
        reasoning="""
            R-precision prefers the first, by $2/3$ to $1/3$. Yet the second starts with a relevant
            result and finds all three documents. Rank 3 is the only cutoff at which it is behind.
        """,
        wrong=[(("RRNNNN", "RNNRRN"), "lead in P@1"), (("NRRNNN", "RNNRNN"), "lead in P@6")],
    ),
    WriteMeasure(
        name="rprec-implement",
        question="""
            Write `r_precision(judgments, ranking)`. `judgments` is a dict from document to grade,
            where a grade of 1 or more is relevant, and `ranking` is a list of documents, best
            first. It may be shorter than $R$, or empty. A result with no judgment is not relevant.
            If nothing is relevant, return 0.
        """,
        measure="Rprec",
        answer=r_precision,
        hints=(
            "Get $R$ from the judgments. Not every judged document is relevant.",
            "Slice off the top $R$ results, and count the relevant ones.",
            "Divide by $R$, and not by the length of the slice.",
        ),
        reasoning="""
            A slice past the end of a list just stops early, so a short list needs no special case.
            Dividing by `len(relevant)` makes its empty places count as misses.
        """,
        wrong=[
            (_of_the_whole_list, "R is the number of relevant documents"),
            (_never_stopping, "which gives recall"),
        ],
    ),
)
