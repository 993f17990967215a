"""The lesson on the precision-recall curve."""

from irlearn import from_grades
from irlearn.authoring import (
    ByHand,
    Choice,
    Construct,
    Opener,
    Option,
    View,
    WriteFunction,
    a_ranking,
    list_view,
    require,
    slider,
    tuple_of,
)

# The opener


def _down_to(k: int) -> View:
    pattern = "RRNNRNRRNN"
    step = (
        "relevant: the curve goes right"
        if pattern[k - 1] == "R"
        else "not relevant: the curve drops"
    )
    return list_view(
        {"Precision": f"P@{k}", "Recall": f"R@{k}"},
        *from_grades(pattern, missed=1),
        chart="curve",
        marked=k,
        caption=f"Result {k} is {step}.",
    )


OPENER = Opener(
    "Each result adds one point to the curve",
    slider("k", "Results read", range(1, 11), 3),
    _down_to,
)


# The exercises

_LOOK_FURTHER = "You stop at the first rank that reaches the level. Look further on."


def interpolated_precision(judgments: dict[str, int], ranking: list[str], level: float) -> float:
    relevant = {document for document, grade in judgments.items() if grade >= 1}
    found, best = 0, 0.0
    for rank, document in enumerate(ranking, start=1):
        if document in relevant:
            found += 1
            if found / len(relevant) >= level:
                best = max(best, found / rank)
    return best


def _at_first_rank(judgments: dict[str, int], ranking: list[str], level: float) -> float:
    ranks = range(1, len(ranking) + 1)
    so_far = (interpolated_precision(judgments, ranking[:rank], level) for rank in ranks)
    return next(filter(None, so_far), 0.0)


def _at_first_rank_of_any(judgments: dict[str, int], ranking: list[str], level: float) -> float:
    """The same slip in a loop over every result, where rank 1 always reaches a level of 0."""
    return _at_first_rank(judgments, ranking if level else ranking[:1], level)


def _forgetting_missed(judgments: dict[str, int], ranking: list[str], level: float) -> float:
    retrieved = {document: judgments.get(document, 0) for document in ranking}
    return interpolated_precision(retrieved, ranking, level)


def _strictly_beyond(judgments: dict[str, int], ranking: list[str], level: float) -> float:
    return interpolated_precision(judgments, ranking, level + 1e-9)


def _ignoring_grades(judgments: dict[str, int], ranking: list[str], level: float) -> float:
    return interpolated_precision(dict.fromkeys(judgments, 1), ranking, level)


EXERCISES = (
    ByHand(
        name="curve-by-hand",
        question="""
            A search returns these ten results. What is its interpolated precision at recall 0.5?
        """,
        measure="IPrec@0.5",
        data=from_grades("RNRNNNRRNN", missed=2),
        hints=(
            "Count the relevant documents, missed ones too. How many make a recall of 0.5?",
            "Find the precision at the third relevant result, and at each one after it.",
            "Take the highest of those.",
        ),
        reasoning="""
            There are 6 relevant documents, so recall reaches 0.5 at the third, where precision is
            $3/7$. The next result lifts it to $4/8$, and nothing further on is higher.
        """,
        wrong=[("3/7", "highest"), ("2/3", "the judgments hold 6")],
    ),
    ByHand(
        name="curve-eleven-points",
        question="A search returns these six results. What is its 11-point average?",
        measure="AP11",
        data=from_grades("RNNRRN", missed=1),
        hints=(
            "Write down the recall and the precision at each of the three relevant results.",
            "For each level, 0, 0.1, …, 1, take the best precision at that recall or beyond.",
            "Levels 0 to 0.2 get 1, and those above 0.75 get 0. Divide the sum by 11.",
        ),
        reasoning=r"""
            The relevant results give a precision of $1$, $2/4$ and $3/5$ at recall 0.25, 0.5 and
            0.75. Three levels get 1, the five from 0.3 to 0.7 get $3/5$, and the last three get 0.
            The mean is $(3 + 5 \times 3/5)/11$.
        """,
        wrong=[("5.7/11", "highest")],
    ),
    Choice(
        name="curve-predict",
        question="""
            You add more results to the **end** of a list, and leave the rest alone. What can happen
            to its interpolated precision at recall 0.3?
        """,
        options={
            "a": Option(
                "It can fall, if the new results are not relevant.",
                "The precision of the whole list falls. But can the earlier ranks still be the "
                "maximum?",
            ),
            "b": Option(
                "It can rise, but it cannot fall.",
                "The best of more choices is never worse.",
            ),
            "c": Option(
                "It cannot change, once the list has reached a recall of 0.3.",
                'That is true of p(0.3), but interpolation looks further on. Try `"NR"`, then '
                '`"NRRR"`, with three relevant documents.',
            ),
        },
        answer="b",
        hints=(
            "It is a maximum over some ranks. Do the new results alter the precision at old ranks?",
            "Could one of the new ranks have a higher precision than the old ones?",
        ),
        reasoning="""
            The old ranks keep their precision and recall, so the maximum can only gain candidates.
            With three relevant documents, `"NR"` scores $1/2$ and `"NRRR"` scores $3/4$. A deeper
            list never has a lower interpolated curve, so compare systems at the same depth.
        """,
    ),
    Construct(
        name="curve-construct",
        question="""
            A query has 4 relevant documents. Write two rankings of eight results whose curves
            cross. In interpolated precision, the first must lead by at least 0.2 at
            **recall 0.25**, and the second must lead by at least 0.2 at **recall 1**.

            Write `"R"` for a relevant result and `"N"` for any other, as in
            `("RNRNRNRN", "NRNRNRNR")`. Relevant documents that you leave out count as missed.
        """,
        form=tuple_of(2, a_ranking(length=8, relevant=4)),
        conditions=(
            require(
                "The first ranking's lead at recall 0.25",
                lambda both: both[0].score("IPrec@0.25") - both[1].score("IPrec@0.25"),
                at_least=0.2,
            ),
            require(
                "The second ranking's lead at recall 1",
                lambda both: both[1].score("IPrec@1") - both[0].score("IPrec@1"),
                at_least=0.2,
            ),
        ),
        answer=("RRNNNNNN", "NNRRRRNN"),
        hints=(
            "Let the first ranking start well and finish badly, or not finish at all.",
            "The second must find all four, but start with a result or two that are not relevant.",
        ),
        reasoning="""
            The first scores 1 at recall 0.25, and 0 at recall 1, which it never reaches. The second
            scores $4/6$ at both, since its best precision comes at its last relevant result.
        """,
        wrong=[
            (("RRRRNNNN", "NNRRRRNN"), "lead at recall 1"),
            (("RNNNNNNN", "RRRRNNNN"), "lead at recall 0.25"),
        ],
    ),
    WriteFunction(
        name="curve-implement",
        question="""
            Write `interpolated_precision(judgments, ranking, level)`. `judgments` is a dict from
            document to grade, where a grade of 1 or more is relevant, `ranking` is a list of
            documents, best first, and `level` is a recall from 0 to 1. A result with no judgment is
            not relevant. Return 0 if the level is never reached, or if nothing is relevant.
        """,
        answer=interpolated_precision,
        cases=[
            ({"a": 1}, ["a"], 0.5),
            ({"a": 1}, ["x", "a"], 1),
            ({"a": 1, "b": 1}, ["x", "a", "b"], 0.5),
            ({"a": 1, "b": 1}, ["a", "x", "b"], 0.5),
            ({"a": 1, "b": 1}, ["a", "x", "b"], 0.6),
            ({"a": 1, "b": 1}, ["a"], 1),
            ({"a": 0, "b": 2}, ["a", "b"], 0.5),
            ({"a": 1}, ["x", "a", "y"], 0),
            ({"a": 1}, [], 0),
            ({"a": 0}, ["a"], 0.5),
            *((*from_grades("20?01301?0", missed=1), tenths / 10) for tenths in range(11)),
        ],
        replies={
            _at_first_rank: _LOOK_FURTHER,
            _at_first_rank_of_any: _LOOK_FURTHER,
            _forgetting_missed: "Your recall leaves out the relevant documents that were missed.",
            _strictly_beyond: "A recall that equals the level counts too. Compare with `>=`.",
            _ignoring_grades: "You take every judged document as relevant, even with grade 0.",
        },
        hints=(
            "Start with the set of relevant documents. Its size is recall's denominator.",
            "Go down the list with `enumerate(ranking, start=1)`, counting the relevant results.",
            "Whenever recall is at least `level`, keep the precision if it is the best so far.",
        ),
        reasoning="""
            Precision only drops between one relevant result and the next, so it is enough to look
            at those. Starting `best` at 0 deals with a level that is never reached.
        """,
    ),
)
