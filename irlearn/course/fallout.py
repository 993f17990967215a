"""The lesson on fall-out."""

from fractions import Fraction

from irlearn import from_grades
from irlearn.authoring import (
    ByHand,
    Choice,
    Construct,
    Numeric,
    Opener,
    Option,
    Ranked,
    View,
    WriteMeasure,
    a_ranking,
    list_view,
    require,
    slider,
    tuple_of,
)

# The opener


def _in_collection(size: int) -> View:
    return list_view(
        {"Fall-out": f"Fallout(collection_size={size})", "Precision": "P"},
        *from_grades("RNRNNNRNNN", missed=2),
        chart="sets",
        caption=f"The list has 7 of the {size - 5:,} non-relevant documents.",
    )


OPENER = Opener(
    "The same ten results, from a larger and larger collection",
    slider("size", "Collection size", (12, 15, 20, 30, 50, 75, 100, 150, 200, 300), 20),
    _in_collection,
)


# The exercises


def fallout(judgments: dict[str, int], ranking: list[str]) -> float:
    relevant = {document for document, grade in judgments.items() if grade >= 1}
    false_alarms = [document for document in ranking if document not in relevant]
    return len(false_alarms) / (1000 - len(relevant))


def _false_alarms(judgments: dict[str, int], ranking: list[str]) -> int:
    return sum(judgments.get(document, 0) < 1 for document in ranking)


def _over_results(judgments: dict[str, int], ranking: list[str]) -> float:
    return _false_alarms(judgments, ranking) / len(ranking) if ranking else 0.0


def _over_collection(judgments: dict[str, int], ranking: list[str]) -> float:
    return _false_alarms(judgments, ranking) / 1000


def _fallout_of_25(ranked: Ranked) -> float:
    return ranked.score("Fallout", collection_size=25)


EXERCISES = (
    ByHand(
        name="fallout-by-hand",
        question="""
            A search of a collection of 30 documents returns these eight results. What is its
            fall-out?
        """,
        measure="Fallout(collection_size=30)",
        data=from_grades("RNNRNRNN", missed=3),
        hints=(
            "Count the false alarms: the results that are not relevant.",
            "How many documents are relevant, counting those that were missed?",
            "All the rest of the 30 are not relevant. Divide by that number.",
        ),
        reasoning="""
            There are 5 false alarms. Three relevant documents were found and three missed, which
            leaves $30 - 6 = 24$ that are not relevant.
        """,
        wrong=[("5/8", "1 − precision"), ("5/30", "collection")],
    ),
    Choice(
        name="fallout-predict",
        question="""
            A list holds some relevant results and some false alarms. Overnight, the collection
            doubles in size. None of the new documents is relevant, and the list stays exactly as it
            was. What happens to its scores?
        """,
        options={
            "a": Option(
                "Fall-out rises, since there are more non-relevant documents.",
                "There are more in the collection, but not in the list. Which number is the "
                "numerator?",
            ),
            "b": Option(
                "Fall-out falls, and so precision rises.",
                "That would follow if fall-out were 1 − precision. Does anything that precision "
                "counts change?",
            ),
            "c": Option(
                "Fall-out falls, while precision and recall stay as they were.",
                "The score improves, and the user sees the same list.",
            ),
            "d": Option(
                "Nothing changes, since the list is the same.",
                "One of the three measures depends on the non-relevant documents outside the list.",
            ),
        },
        answer="c",
        hints=(
            "Write down the numerator and the denominator of each measure.",
            "Which of those six numbers counts the new documents?",
        ),
        reasoning="""
            The new documents are neither retrieved nor relevant, so they appear only in fall-out's
            denominator, $N - R$. That is why fall-outs from different collections are hard to
            compare.
        """,
    ),
    Numeric(
        name="fallout-to-precision",
        question="""
            An archive holds 50,040 documents, of which 40 are relevant. A search has a recall of
            0.75 and a fall-out of 0.003. What is its precision?
        """,
        answer=Fraction(1, 6),
        replies={
            Fraction(
                997, 1000
            ): "That is 1 − fall-out, the share of non-relevant documents left out. "
            "Turn each rate into a number of documents first.",
            Fraction(1, 5): "You divided the relevant results by the false alarms. Precision "
            "divides by all the results.",
            Fraction(4, 19): "That counts all 40 relevant documents as found. Use the recall.",
            Fraction(5, 6): "That is the share of the results that are false alarms.",
        },
        hints=(
            "Recall is a share of the 40 relevant documents. How many were found?",
            "Fall-out is a share of the other 50,000. How many of those were returned?",
            "Together, those two numbers make up the list.",
        ),
        reasoning=r"""
            The search finds $0.75 \times 40 = 30$ relevant documents, and lets through
            $0.003 \times 50000 = 150$ others. Precision is $30/180$, so five results in six are not
            relevant, although fall-out is only 0.003.
        """,
    ),
    Construct(
        name="fallout-construct",
        question="""
            If fall-out were 1 − precision, the two could never rise together. Show that they can.
            A collection has 25 documents, of which 5 are relevant. Write two lists, of any lengths,
            where the first has both the **higher precision** and the **higher fall-out**.

            Write `"R"` for a relevant result and `"N"` for any other, as in `("RNN", "NRNRN")`.
        """,
        form=tuple_of(2, a_ranking(relevant=5)),
        conditions=(
            require(
                "The first list's lead in precision",
                lambda both: both[0].score("P") - both[1].score("P"),
                above=0,
            ),
            require(
                "The first list's fall-out minus the second's",
                lambda both: _fallout_of_25(both[0]) - _fallout_of_25(both[1]),
                above=0,
            ),
        ),
        answer=("RRRRNN", "RN"),
        hints=(
            "Both fall-outs are divided by 20, so the first list needs more false alarms.",
            "It can still have the higher precision, if it is longer and has many relevant "
            "results.",
        ),
        reasoning="""
            The first list has precision $4/6$ and fall-out $2/20$, and the second has $1/2$ and
            $1/20$. Fall-out grows with the number of false alarms, whatever comes with them.
        """,
        wrong=[(("RRN", "RNN"), "fall-out minus the second's"), (("RNN", "RN"), "in precision")],
    ),
    WriteMeasure(
        name="fallout-implement",
        question="""
            Write `fallout(judgments, ranking)` for a collection of **1,000 documents**.
            `judgments` is a dict from document to grade, where a grade of 1 or more is relevant,
            and `ranking` is a list of documents, which may be empty. A document with no judgment is
            not relevant.
        """,
        measure="Fallout(collection_size=1000)",
        answer=fallout,
        hints=(
            "Start with the set of relevant documents. A judged document may have a grade of 0.",
            "Count the results that are not in that set.",
            "Divide by the number of the 1,000 documents that are not in that set.",
        ),
        reasoning="""
            Most non-relevant documents are never judged, so they cannot be counted from
            `judgments`. Subtract the relevant ones from the collection's size instead.
        """,
        wrong=[(_over_results, "1 − precision"), (_over_collection, "collection")],
    ),
)
