"""The lesson on average precision."""

from irlearn import from_grades
from irlearn.authoring import (
    ByHand,
    Choice,
    Construct,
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


def _climbed(places: int) -> View:
    others, rank = "NRNNRNNNN", 10 - places
    return list_view(
        {"AP": "AP", "P@10": "P@10"},
        *from_grades(f"{others[: rank - 1]}R{others[rank - 1 :]}", missed=1),
        chart="area",
        marked=rank,
        caption="AP is the shaded area. P@10 does not change.",
    )


OPENER = Opener(
    "One relevant result moves up the list",
    slider("places", "Places moved up", range(10), 0),
    _climbed,
)


# The exercises


def average_precision(judgments: dict[str, int], ranking: list[str]) -> float:
    relevant = {document for document, grade in judgments.items() if grade >= 1}
    found, total = 0, 0.0
    for rank, document in enumerate(ranking, start=1):
        if document in relevant:
            found += 1
            total += found / rank
    return total / len(relevant) if relevant else 0.0


def _over_hits(judgments: dict[str, int], ranking: list[str]) -> float:
    retrieved = {document: judgments.get(document, 0) for document in ranking}
    return average_precision(retrieved, ranking)


def _ignoring_grades(judgments: dict[str, int], ranking: list[str]) -> float:
    return average_precision(dict.fromkeys(judgments, 1), ranking)


EXERCISES = (
    ByHand(
        name="ap-by-hand",
        question="A search returns these eight results. What is its average precision?",
        measure="AP",
        data=from_grades("RNRNNRNN", missed=2),
        hints=(
            "Find the ranks of the relevant results. Only those ranks add to the sum.",
            "At each of them, take the precision so far. At rank 3 it is $2/3$.",
            "Divide the sum by the number of relevant documents, including those that were missed.",
        ),
        reasoning="""
            The relevant results are at ranks 1, 3 and 6, where precision is $1/1$, $2/3$ and $3/6$.
            The two missed documents add 0 each, but they still count, so the sum is divided by 5.
        """,
        wrong=[("13/18", "the 3 relevant documents that you retrieved; there are 5")],
    ),
    Construct(
        name="ap-construct",
        question="""
            A query has 4 relevant documents. Write two rankings of five results that have the
            **same P@5**, where the first one's AP is **at least 0.3 higher** than the second's.

            Write `"R"` for a relevant result and `"N"` for any other, as in `("RNNRN", "NRNRN")`.
            Relevant documents that you leave out count as missed.
        """,
        form=tuple_of(2, a_ranking(length=5, relevant=4)),
        conditions=(
            require(
                "The gap between the two values of P@5",
                lambda both: abs(both[0].score("P@5") - both[1].score("P@5")),
                equals=0,
            ),
            require(
                "The first ranking's lead in AP",
                lambda both: both[0].score("AP") - both[1].score("AP"),
                at_least=0.3,
            ),
        ),
        answer=("RRNNN", "NNNRR"),
        hints=(
            "P@5 only counts the relevant results, so give both rankings the same number of them.",
            "AP rewards early relevant results. Put them first in one, and last in the other.",
            "One relevant result is not enough, because it can add at most $1/4$. Try two.",
        ),
        reasoning=r"""
            Both rankings have P@5 $= 2/5$. The first has AP $= (1/1 + 2/2)/4 = 0.5$, and the second
            has $(1/4 + 2/5)/4 \approx 0.163$. P@5 cannot see the order of the top five; AP can.
        """,
        wrong=[
            (("RNNNN", "NNNNR"), "lead in AP is 0.200, and must be at least 0.300: 0.100 too low"),
            (("RRRNN", "NNNNR"), "two values of P@5 is 0.400, and must be 0"),
        ],
    ),
    WriteMeasure(
        name="ap-implement",
        question="""
            Write `average_precision(judgments, ranking)`. `judgments` is a dict from document to
            grade, where a grade of 1 or more is relevant, and `ranking` is a list of documents,
            best first. A result with no judgment is not relevant. If nothing is relevant, return 0.
        """,
        measure="AP",
        answer=average_precision,
        hints=(
            "Start with the set of relevant documents. It comes from the judgments alone.",
            "Go down the list with `enumerate(ranking, start=1)`, counting the relevant results.",
            "At each relevant result add `found / rank`. At the end, divide by the set's size.",
        ),
        reasoning="""
            The loop meets only the relevant documents that were retrieved. Dividing by
            `len(relevant)`, and not by `found`, is what makes each missed one count as 0.
        """,
        wrong=[(_over_hits, "that you retrieved"), (_ignoring_grades, "every judged document")],
    ),
    Choice(
        name="ap-predict",
        question="""
            A query has 4 relevant documents, and a search returns `"N R N N N N N N N R"`. You may
            make one swap. Without calculating AP, which raises AP more?
        """,
        options={
            "a": Option(
                "Swap ranks 1 and 2, so that a relevant result climbs one place.",
                "One place at the top is worth more than six further down.",
            ),
            "b": Option(
                "Swap ranks 4 and 10, so that a relevant result climbs six places.",
                "It is the longer climb, but AP does not count places. Compare the precision at "
                "the result that moves, before and after each swap.",
            ),
            "c": Option(
                "They raise it equally.",
                "Neither changes what was retrieved, but AP depends on the ranks too. Which term "
                "of the sum does each swap change, and by how much?",
            ),
        },
        answer="a",
        hints=(
            "Each swap changes one term of the sum, and does not change the denominator.",
            "The first relevant result's term is $1/2$ now, and the second's is $2/10$.",
        ),
        reasoning="""
            The first swap turns $1/2$ into $1/1$, which adds $0.5$ to the sum and $0.125$ to AP.
            The second turns $2/10$ into $2/4$, which adds $0.3$ to the sum and $0.075$ to AP.
        """,
    ),
    Choice(
        name="ap-find-the-bug",
        question="""
            This function passed its author's tests, but on real searches it scores too high.

            ```python
            def average_precision(relevant, ranking):
                precisions = []
                for rank, document in enumerate(ranking, start=1):
                    if document in relevant:
                        precisions.append((len(precisions) + 1) / rank)
                return sum(precisions) / len(precisions) if precisions else 0.0
            ```

            Which test would expose the bug?
        """,
        options={
            "a": Option(
                '`relevant = {"x"}` and `ranking = ["y", "x"]`',
                "The function gives 1/2 there, and so does AP. A late result is no problem.",
            ),
            "b": Option(
                '`relevant = {"x"}` and `ranking = ["y", "z"]`',
                "The function gives 0 there, and so does AP. Finding nothing is no problem.",
            ),
            "c": Option(
                '`relevant = {"x", "y"}` and `ranking = ["x", "z"]`',
                "The function gives 1, a perfect score, though the search missed y. AP is 1/2.",
            ),
            "d": Option(
                '`relevant = {"x", "y"}` and `ranking = ["x", "z", "y"]`',
                "The function gives 5/6 there, and so does AP. Both documents were found.",
            ),
        },
        answer="c",
        hints=(
            "The terms of the sum are right. Look at the last line.",
            "When is `len(precisions)` not the number of relevant documents?",
        ),
        reasoning="""
            The function divides by the relevant documents that it found, where AP divides by
            `len(relevant)`. The two differ only when something relevant is missed, and that shows
            only if something else is found. Tests without such a case cannot see the bug.
        """,
    ),
)
