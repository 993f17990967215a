"""Exercises for the lesson on RBP and ERR."""

from irlearn import from_grades
from irlearn.authoring import (
    ByHand,
    Choice,
    Construct,
    Option,
    WriteMeasure,
    a_ranking,
    require,
    tuple_of,
)


def rbp(judgments: dict[str, int], ranking: list[str]) -> float:
    p, seen = 0.8, 0.0
    for rank, document in enumerate(ranking, start=1):
        if judgments.get(document, 0) >= 1:
            seen += p ** (rank - 1)
    return (1 - p) * seen


def _unscaled(judgments: dict[str, int], ranking: list[str]) -> float:
    return rbp(judgments, ranking) / 0.2


def _one_toss_too_many(judgments: dict[str, int], ranking: list[str]) -> float:
    return rbp(judgments, ranking) * 0.8


EXERCISES = (
    ByHand(
        name="rbp-by-hand",
        question="A reader has a patience of $p = 0.6$. What is the RBP of these five results?",
        measure="RBP(p=0.6)",
        data=from_grades("RNRRN", missed=1),
        hints=(
            "The reader reaches rank $i$ with probability $0.6^{i-1}$, so rank 1 is certain.",
            "Add up those chances for the relevant ranks, then multiply by $1 - p$.",
        ),
        reasoning="""
            The reader reaches ranks 1, 3 and 4 with probabilities 1, 0.36 and 0.216, so sees 1.576
            relevant results on average, among 2.5 read. The missed document plays no part.
        """,
        wrong=[(1.576, "Multiply by 1 −"), (0.378, "Everyone reads the first result")],
    ),
    ByHand(
        name="rbp-residual",
        question="""
            Nobody has judged the second of these four results. With $p = 0.5$, what is RBP's
            **residual**?
        """,
        measure="RBP(p=0.5, residual=True)",
        data=from_grades("R?NR"),
        hints=(
            "Two things are unknown: the result at rank 2, and everything after rank 4.",
            "Rank $i$ weighs $(1-p)\\,p^{i-1}$, and the tail after $n$ results weighs $p^n$.",
        ),
        reasoning="""
            Rank 2 weighs $1/4$ and the tail $1/16$. The judged ranks weigh $1/2$, $1/8$ and $1/16$,
            and the residual is what they leave of 1.
        """,
        wrong=[("1/4", "is unknown too"), ("1/16", "only the tail")],
    ),
    ByHand(
        name="err-by-hand",
        question="These three results are graded on a scale from 0 to 3. What is their ERR?",
        measure="ERR(max_grade=3)",
        data=from_grades("203"),
        hints=(
            "Grades 2, 0 and 3 satisfy with probabilities $3/8$, $0$ and $7/8$.",
            "Only the readers whom rank 1 did not satisfy get to rank 3. What share is that?",
            "For each rank, multiply $1/i$, the chance of satisfying and the chance of arriving.",
        ),
        reasoning="""
            Three readers in eight stop at rank 1, and score 1. The other five in eight all pass
            rank 2. Seven in eight of those stop at rank 3, and score $1/3$.
        """,
        wrong=[("2/3", "as if the reader always got that far")],
    ),
    Construct(
        name="rbp-construct",
        question="""
            Write two rankings of five results. A hasty reader ($p = 0.5$) must prefer the
            **first**, and a patient one ($p = 0.9$) the **second**, each by at least 0.1 in RBP.

            Write `"R"` for a relevant result and `"N"` for any other, as in `("RNNRN", "NRNRN")`.
        """,
        form=tuple_of(2, a_ranking(length=5)),
        conditions=(
            require(
                "The first ranking's lead at p = 0.5",
                lambda both: both[0].score("RBP", p=0.5) - both[1].score("RBP", p=0.5),
                at_least=0.1,
            ),
            require(
                "The second ranking's lead at p = 0.9",
                lambda both: both[1].score("RBP", p=0.9) - both[0].score("RBP", p=0.9),
                at_least=0.1,
            ),
        ),
        answer=("RNNNN", "NNRRR"),
        hints=(
            "At $p = 0.5$, rank 1 weighs as much as all the other ranks together.",
            "At $p = 0.9$ the five weights are much alike, so the number of hits matters most.",
        ),
        reasoning="""
            The hasty reader scores them 0.500 and 0.219, and the patient one 0.100 and 0.219.
            Patience trades one early result against several late ones.
        """,
        wrong=[(("RNNNN", "NRRRR"), "lead at p = 0.5 is 0.031")],
    ),
    WriteMeasure(
        name="rbp-implement",
        question="""
            Write `rbp(judgments, ranking)` for a patience of 0.8. `judgments` is a dict from
            document to grade, where 1 or more is relevant, and `ranking` is a list of documents,
            best first. A result with no judgment is not relevant, and an empty list scores 0.
        """,
        measure="RBP(p=0.8)",
        answer=rbp,
        hints=(
            "Walk down the list with `enumerate(ranking, start=1)`.",
            "`judgments.get(document, 0)` gives 0 for a result with no judgment.",
            "Add `p ** (rank - 1)` at each relevant result, and multiply the total by `1 - p`.",
        ),
        reasoning="""
            `seen` is the number of relevant results that a reader sees on average. They read
            `1 / (1 - p)` results on average, so the last line makes it a rate.
        """,
        wrong=[(_unscaled, "Multiply by 1 −"), (_one_toss_too_many, "the power is rank − 1")],
    ),
    Choice(
        name="err-predict",
        question="""
            On a scale from 0 to 3, two lists have the grades `3 0 0` and `1 0 0`. In each, you
            replace the second result with one of grade 3. Which list gains more?
        """,
        options={
            "a": Option(
                "They gain the same in RBP, and the same in ERR.",
                "In ERR, how many readers get as far as rank 2 in each list?",
            ),
            "b": Option(
                "They gain the same in RBP. In ERR, `1 0 0` gains more.",
                "More of its readers are still looking when they reach rank 2.",
            ),
            "c": Option(
                "They gain the same in RBP. In ERR, `3 0 0` gains more.",
                "A good first result does not encourage ERR's reader. What does it make them do?",
            ),
            "d": Option(
                "`1 0 0` gains more in both.",
                "Does RBP's reader look at a result before deciding whether to go on?",
            ),
        },
        answer="b",
        hints=(
            "A result can help only the readers who reach it.",
            "For each measure, ask whether the chance of reaching rank 2 depends on rank 1.",
        ),
        reasoning="""
            In RBP, rank 2 weighs $(1-p)\\,p$ whatever is above it. In ERR, $1/8$ of readers get
            past a grade of 3 and $7/8$ get past a grade of 1, so the second list gains seven times
            as much.
        """,
    ),
)
