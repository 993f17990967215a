"""Exercises for the lesson on incomplete judgments."""

from fractions import Fraction

from irlearn import from_grades
from irlearn.authoring import (
    ByHand,
    Choice,
    Construct,
    Numeric,
    Option,
    WriteFunction,
    a_ranking,
    require,
    tuple_of,
)


def pool(rankings: list[list[str]], depth: int) -> list[str]:
    pooled = set()
    for ranking in rankings:
        pooled.update(ranking[:depth])
    return sorted(pooled)


def _with_repeats(rankings: list[list[str]], depth: int) -> list[str]:
    return sorted(document for ranking in rankings for document in ranking[:depth])


def _one_too_deep(rankings: list[list[str]], depth: int) -> list[str]:
    return pool(rankings, depth + 1)


def _common_to_all(rankings: list[list[str]], depth: int) -> list[str]:
    return [id_ for id_ in pool(rankings, depth) if all(id_ in each[:depth] for each in rankings)]


EXERCISES = (
    ByHand(
        name="bpref-by-hand",
        question="Two of these eight results were never judged. What is the list's Bpref?",
        measure="Bpref",
        data=from_grades("?RN?RNRN", missed=1),
        hints=(
            "Cross out the unjudged results. Count $R$, with the missed document, and the "
            "documents that were judged not relevant, or *rejected*.",
            "For each relevant result, count the non-relevant ones above it, and divide by "
            "$\\min(\\mathrm{rejected}, R)$. That is its penalty.",
            "Add up 1 less each penalty, and divide by $R$.",
        ),
        reasoning="""
            $R = 4$ and 3 documents are rejected, so each penalty is in thirds. The relevant results
            have 0, 1 and 2 known non-relevant results above them, and earn $1$, $2/3$ and $1/3$.
            The missed one earns nothing.
        """,
        wrong=[("2/3", "that you retrieved"), ("9/16", "divided each penalty by R")],
    ),
    Numeric(
        name="kappa-by-hand",
        question="""
            Two assessors judge 100 documents. Both call 10 of them relevant, only the first calls
            another 10 relevant, only the second another 20, and both reject the other 60. What is
            Cohen's kappa?
        """,
        answer=Fraction(4, 19),
        replies={
            Fraction(7, 10): "That is how often they agree. Now allow for chance.",
            Fraction(31, 50): "That is the agreement that chance would give. Go on to kappa.",
            Fraction(2, 25): "That is their lead over chance. Divide by the most that it could be.",
            Fraction(2, 5): "You took chance to be 1/2. Work it out from how often each says yes.",
            Fraction(1, 5): "You averaged the assessors' shares. For Cohen's, keep each one's own.",
        },
        hints=(
            "They agree when both say relevant, and when both say not.",
            "The first says relevant to $a = 0.2$ of the documents, and the second to $b = 0.3$.",
            "Chance agreement is $C = ab + (1-a)(1-b)$, and kappa is $(A - C)/(1 - C)$.",
        ),
        reasoning=r"""
            $A = 0.7$, and $C = 0.2 \times 0.3 + 0.8 \times 0.7 = 0.62$. So kappa is $0.08/0.38$.
            Agreeing on 70% sounds fair, but chance would have done nearly as well.
        """,
    ),
    Construct(
        name="bpref-construct",
        question="""
            A query has 2 relevant documents. Write two rankings of five results on which the
            measures disagree: **AP prefers the first**, and **Bpref prefers the second**.

            Write `"R"` for relevant, `"N"` for judged non-relevant and `"?"` for unjudged, as in
            `("RN?NR", "N?RRN")`. Put `"N"` twice in each, so that both have the same judgments.
        """,
        form=tuple_of(2, a_ranking(length=5, relevant=2, allow="RN?")),
        conditions=(
            require("The first's count of Ns", lambda both: both[0].grades.count(0), equals=2),
            require("The second's count of Ns", lambda both: both[1].grades.count(0), equals=2),
            require(
                "The first ranking's lead in AP",
                lambda both: both[0].score("AP") - both[1].score("AP"),
                above=0,
            ),
            require(
                "The second ranking's lead in Bpref",
                lambda both: both[1].score("Bpref") - both[0].score("Bpref"),
                above=0,
            ),
        ),
        answer=("RNRN?", "?RRNN"),
        hints=(
            'To AP, a `"?"` above a relevant result is as bad as an `"N"`. To Bpref it is free.',
            'Begin the second ranking with `"?"`. In the first, put an `"N"` between the hits.',
        ),
        reasoning="""
            AP gives $5/6$ and $7/12$, since it takes the second's top result for a miss. Bpref
            gives $3/4$ and $1$. Only a judgment of that result can say which list is better.
        """,
        wrong=[(("RRNN?", "?RRNN"), "lead in Bpref is 0, and must be above 0")],
    ),
    WriteFunction(
        name="pool-implement",
        question="""
            Write `pool(rankings, depth)` for one query. `rankings` holds a list of documents from
            each system, best first, and some may be shorter than `depth`. Return the documents to
            be judged as a **sorted list**, which hides from the assessor how they were ranked.
        """,
        answer=pool,
        cases=[
            ([["a", "b", "c"]], 2),
            ([["c", "a"], ["b", "d"]], 1),
            ([["a", "b", "c"], ["b", "d", "e"]], 2),
            ([["z"], [], ["y", "x", "z", "w"]], 3),
            ([], 5),
        ],
        replies={
            _with_repeats: "A document that two systems found needs judging only once.",
            _one_too_deep: "You took one result too many from each ranking.",
            _common_to_all: "One system's vote is enough to put a document in the pool.",
        },
        hints=(
            "`ranking[:depth]` is one system's share, even if its list is short.",
            "Gather the shares in a set, and return `sorted` of it.",
        ),
        reasoning="""
            The pool is the union of the tops of the rankings. The more alike the systems are, the
            smaller it is, and the less it knows about any other kind of system.
        """,
    ),
    Choice(
        name="pool-decide",
        question="""
            On an old collection, a baseline has a mean P@10 of 0.50 and Judged@10 of 1.00. Your new
            system has a mean P@10 of 0.40 and Judged@10 of 0.70. Both return ten results for every
            query. If the rest were judged, what could your P@10 be?
        """,
        options={
            "a": Option(
                "Still 0.40, so the baseline is better.",
                "That assumes that no unjudged result is relevant. Nobody has looked at them.",
            ),
            "b": Option(
                "It would be 0.40/0.70, about 0.57, so yours is better.",
                "That assumes that the unjudged results are as good as the judged. Must they be?",
            ),
            "c": Option(
                "Anything from 0.40 to 0.70, so either system could be better.",
                "The range holds the baseline's 0.50, so it is worth judging the rest.",
            ),
            "d": Option(
                "Anything from 0.10 to 0.70, so either system could be better.",
                "How does P@10 count an unjudged result now? Could a judgment make that worse?",
            ),
        },
        answer="c",
        hints=(
            "Of ten typical results, how many are relevant, how many not, and how many unknown?",
            "Try the two extremes: none of the unknown ones is relevant, or all are.",
        ),
        reasoning="""
            Three results in ten are unjudged, and now count as not relevant. Judging them can only
            add to P@10, by 0.30 at most. The baseline's P@10 cannot move.
        """,
    ),
)
