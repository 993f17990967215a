"""Exercises for the capstone. None depends on the collection that the notebook uses."""

from fractions import Fraction

from irlearn.authoring import (
    Choice,
    Construct,
    Numeric,
    Option,
    WriteFunction,
    a_ranking,
    require,
    tuple_of,
)

Scores = dict[str, float]


def losses(baseline_scores: Scores, candidate_scores: Scores) -> list[str]:
    change = {
        query: candidate_scores.get(query, 0) - score for query, score in baseline_scores.items()
    }
    return sorted((query for query in change if change[query] < 0), key=lambda query: change[query])


def _dropping_unanswered(baseline_scores: Scores, candidate_scores: Scores) -> list[str]:
    return losses(baseline_scores, baseline_scores | candidate_scores)


def _smallest_first(baseline_scores: Scores, candidate_scores: Scores) -> list[str]:
    return losses(baseline_scores, candidate_scores)[::-1]


def _unsorted(baseline_scores: Scores, candidate_scores: Scores) -> list[str]:
    lost = losses(baseline_scores, candidate_scores)
    return [query for query in baseline_scores if query in lost]


def _counting_ties(baseline_scores: Scores, candidate_scores: Scores) -> list[str]:
    raised = {query: score + 1e-9 for query, score in baseline_scores.items()}
    return losses(raised, candidate_scores)


EXERCISES = (
    Numeric(
        name="capstone-score-the-files",
        question="""
            Check a tool by hand on a tiny case. A line of qrels holds a query, an unused 0, a
            document and its grade. What is the MAP of this run? A judged query with no results
            scores 0.

            ```text
            qrels.txt      mine.run
            q1 0 a 2       q1 Q0 b 1 9.1 mine
            q1 0 b 0       q1 Q0 a 2 7.4 mine
            q1 0 c 1       q2 Q0 d 1 8.8 mine
            q2 0 d 1       q2 Q0 a 2 3.0 mine
            q3 0 e 3
            ```
        """,
        answer=Fraction(5, 12),
        replies={
            Fraction(5, 8): "You left out q3. It was judged, so it counts, answered or not.",
            Fraction(1, 2): "For q1, divide by all its relevant documents, retrieved or not.",
            Fraction(3, 4): "You left out both the document that q1 missed and the unanswered q3.",
            Fraction(5, 9): "Document b is judged, but its grade is 0, so it is not relevant.",
        },
        hints=(
            "Compute AP for each query in the qrels. There are three.",
            "q1 has two relevant documents, and the run finds one of them, at rank 2.",
        ),
        reasoning="""
            q1 scores $(1/2)/2 = 1/4$. q2 scores 1; document `a` is relevant only to q1. q3 has no
            results and scores 0. The mean is $(1/4 + 1 + 0)/3$.
        """,
    ),
    Construct(
        name="capstone-disagreement",
        question="""
            A query has 3 relevant documents. Write two rankings of five results, so that **AP
            prefers the first** and **P@5 prefers the second**.

            Write `"R"` for a relevant result and `"N"` for any other, as in `("RNNRN", "NRNRN")`.
            Relevant documents that you leave out count as missed. Try it before you ask
            `find_disagreement`.
        """,
        form=tuple_of(2, a_ranking(length=5, relevant=3)),
        conditions=(
            require(
                "The first ranking's lead in AP",
                lambda both: both[0].score("AP") - both[1].score("AP"),
                above=0,
            ),
            require(
                "The second ranking's lead in P@5",
                lambda both: both[1].score("P@5") - both[0].score("P@5"),
                above=0,
            ),
        ),
        answer=("RRNNN", "NNRRR"),
        hints=(
            "P@5 only counts the relevant results, so the second ranking needs more of them.",
            "AP depends on their ranks. Put the first ranking's early, and the second's late.",
        ),
        reasoning=r"""
            The first has AP $= 2/3$ and P@5 $= 2/5$. The second has AP $= (1/3 + 2/4 + 3/5)/3
            \approx 0.478$ and P@5 $= 3/5$. A user who starts at the top and may give up would
            like the first. One who will read all five anyway would like the second.
        """,
        wrong=[(("RRNNN", "NNNRR"), "lead in P@5 is 0"), (("RNNNN", "RRNNN"), "lead in AP is")],
    ),
    WriteFunction(
        name="capstone-losses",
        question="""
            The worst query may be hard for every system. To see what your change *broke*, write
            `losses(baseline_scores, candidate_scores)`. Each is a dict from query to score. Return
            a list of the queries on which the candidate scores less than the baseline, with the
            biggest loss first. A query that the candidate lacks scores 0.
        """,
        answer=losses,
        cases=[
            ({"q1": 0.5}, {"q1": 0.25}),
            ({"q1": 0.5, "q2": 0.25}, {"q2": 0.125, "q1": 0.75}),
            ({"q1": 0.5, "q2": 0.5}, {"q1": 0.5, "q2": 0.25}),
            ({"q1": 0.25, "q2": 1.0, "q3": 0.75}, {"q1": 0.125, "q2": 0.5, "q3": 0.5}),
            ({"q1": 0.5, "q2": 0.75}, {"q1": 0.25}),
            ({"q1": 0.25}, {"q1": 1.0}),
        ],
        replies={
            _dropping_unanswered: "A query that the candidate did not answer is a loss too.",
            _smallest_first: "You have the right queries. Put the biggest loss first.",
            _unsorted: "You have the right queries. Now sort them, with the biggest loss first.",
            _counting_ties: "A query on which the two score the same is not a loss.",
        },
        hints=(
            "Pair the scores by query, with `candidate_scores.get(query, 0)`.",
            "Keep the queries whose change is below 0, and sort them by that change.",
        ),
        reasoning="""
            The scores are paired by id, since two dicts need not be in the same order. For a real
            run, `comparison.results[name].per_query["AP"].to_dict()` gives such a dict.
        """,
    ),
    Choice(
        name="capstone-claim",
        question="""
            On 50 queries, your system's MAP is 0.31 and the baseline's is 0.28. The 95% interval
            for the difference runs from −0.01 to +0.07, and p is 0.14. Which sentence belongs in
            the report?
        """,
        options={
            "a": Option(
                "Our system is better than the baseline, by 0.03.",
                "It was on these queries. Does the interval rule out a loss on others like them?",
            ),
            "b": Option(
                "The two systems are equally good.",
                "Failing to show a difference does not show that there is none. Look at the "
                "interval's upper end.",
            ),
            "c": Option(
                "MAP rose by 0.03, but the data fit anything from a slight loss to a gain of 0.07.",
                "It gives the size of the difference, and how unsure it is.",
            ),
            "d": Option(
                "MAP did not differ significantly, so we report P@3, which did.",
                "A measure that is picked after seeing the results may have won by luck.",
            ),
        },
        answer="c",
        hints=(
            "The interval holds the true differences that a test would not reject.",
            "It holds 0, and it also holds 0.06. Which sentence allows for both?",
        ),
        reasoning="""
            The experiment shows neither that the system is better nor that it is the same. Say what
            was measured and how uncertain it is. More queries would narrow the interval.
        """,
    ),
    Choice(
        name="capstone-review",
        question="""
            You are reviewing a classmate's experiment. Which of these steps tend to make their
            system look better than it is?
        """,
        options={
            "a": Option(
                "They tried 40 values of `b`, and report the best one's MAP on the same queries.",
                "That is overfitting: the best of 40 is partly chance.",
            ),
            "b": Option(
                "They chose nDCG@10 as the main measure before running anything.",
                "A choice made in advance cannot depend on the results.",
            ),
            "c": Option(
                "They left out the six queries for which their system returned nothing.",
                "Those queries would have scored 0, so dropping them raises the mean.",
            ),
            "d": Option(
                "They scored saved run files, and not the lists in memory.",
                "The rankings are the same, and now anyone can check them.",
            ),
            "e": Option(
                "Their baseline scores far below the usual figure for BM25 on that collection.",
                "A broken baseline makes any system look like a gain.",
            ),
        },
        answer=("a", "c", "e"),
        hints=(
            "For each step, ask whether it could make a gain appear where there is none.",
            "A gain is a difference. It grows if one mean is too high, or the other too low.",
        ),
        reasoning="""
            Tuning on the reported queries and dropping failures both inflate the system's mean, and
            a weak baseline inflates the gap. A significance test notices none of the three.
        """,
    ),
)
