"""Exercises for the lesson on judges."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import fmean

from irlearn.authoring import (
    Choice,
    Construct,
    Numeric,
    Option,
    WriteFunction,
    a_number,
    require_that,
    tuple_of,
)

Grades = list[int]
REFERENCE = (3, 2, 2, 1, 0, 0)


def linear_kappa(first: Grades, second: Grades) -> float:
    observed = fmean(abs(a - b) for a, b in zip(first, second, strict=True))
    expected = fmean(abs(a - b) for a in first for b in second)
    return 1 - observed / expected


def _kappa(first: Grades, second: Grades, power: int, pooled: bool = False) -> float:
    def cost(a: int, b: int) -> float:
        return float(a != b and abs(a - b) ** power)

    ours, theirs = (first + second,) * 2 if pooled else (first, second)
    return 1 - fmean(map(cost, first, second)) / fmean(cost(a, b) for a in ours for b in theirs)


def _totals(grades: Sequence[float]) -> tuple[float, float]:
    """Of system A, which returns the first and fourth documents, and of B."""
    return grades[0] + grades[3], grades[2] + grades[4]


def _same(grades: Sequence[float]) -> int:
    return sum(ours == theirs for ours, theirs in zip(REFERENCE, grades, strict=True))


EXERCISES = (
    Numeric(
        name="judges-by-hand",
        question="""
            A person grades four documents 0, 0, 1, 3. A model grades the same four 0, 1, 1, 1.
            What is their kappa, with linear weights?
        """,
        answer=Fraction(1, 4),
        replies={
            Fraction(3, 11): "That is plain kappa, where a gap of 2 costs the same as one of 1.",
            Fraction(2, 7): "You squared the gaps, which gives the quadratic weights.",
            Fraction(3, 4): "That is observed over expected. Take it from 1.",
            Fraction(1, 2): "That is the share of equal grades. Allow for gaps, and for chance.",
        },
        hints=(
            "The observed cost is the mean of the four gaps.",
            "The expected cost is the mean gap over all 16 ways to pair one of the person's "
            "grades with one of the model's.",
        ),
        reasoning="""
            The gaps are 0, 1, 0 and 2, so the observed cost is 3/4. Against all four of the
            model's grades, each 0 of the person's costs 3, the 1 costs 1, and the 3 costs 9. The
            expected cost is 16/16, and kappa is $1 - 3/4$.
        """,
    ),
    Construct(
        name="judges-construct",
        question="""
            A person grades six documents `[3, 2, 2, 1, 0, 0]`. System A returns the first and the
            fourth, and system B the third and the fifth. A system scores the sum of its grades, so
            A wins by 4 to 2.

            Invent two judges, who grade from 0 to 3. The **first** matches the person on at least
            five documents, yet makes B win. The **second** matches on none, yet A still wins.
            Answer with two lists of six grades, as in `([3, 2, 2, 1, 0, 0], [0, 1, 2, 3, 0, 1])`.
        """,
        form=tuple_of(2, tuple_of(6, a_number)),
        conditions=(
            require_that(
                lambda both: all(grade in range(4) for grades in both for grade in grades),
                "Every grade must be 0, 1, 2 or 3.",
            ),
            require_that(
                lambda both: _same(both[0]) >= 5, "The first judge may change only one grade."
            ),
            require_that(
                lambda both: _totals(both[0])[1] > _totals(both[0])[0],
                "B must score more than A for the first judge.",
            ),
            require_that(
                lambda both: _same(both[1]) == 0, "The second judge must change every grade."
            ),
            require_that(
                lambda both: _totals(both[1])[0] > _totals(both[1])[1],
                "A must score more than B for the second judge.",
            ),
        ),
        answer=([3, 2, 2, 1, 3, 0], [2, 1, 1, 2, 1, 1]),
        hints=(
            "The first judge has one error to spend. Spend it on a document that only one system "
            "returns.",
            "Let the second judge's errors help both systems alike, or neither.",
        ),
        reasoning="""
            One error in B's favour makes it 5 to 4 for B. Six errors that take no side leave it at
            4 to 2 for A. Agreement counts the errors, and the verdict depends on where they fall.
        """,
        wrong=[(([3, 2, 3, 1, 0, 0], [2, 1, 1, 2, 1, 1]), "B must score more than A")],
    ),
    WriteFunction(
        name="judges-implement",
        question="""
            Write `linear_kappa(first, second)`, for two lists of grades of the same documents. A
            disagreement costs the gap between the grades. The grades are never all the same.
        """,
        answer=linear_kappa,
        cases=[
            ([0, 1], [0, 1]),
            ([0, 1, 2, 3], [1, 1, 3, 3]),
            ([0, 0, 0, 3], [3, 1, 0, 2]),
            ([0, 3], [3, 0]),
            ([2, 0, 1, 3, 0, 0], [3, 1, 1, 3, 2, 0]),
        ],
        replies={
            (lambda first, second: _kappa(first, second, 0)): "That is plain kappa. Let a "
            "disagreement cost `abs(a - b)`.",
            (lambda first, second: _kappa(first, second, 2)): "You squared the gaps. Linear "
            "weights leave them as they are.",
            (lambda first, second: _kappa(first, second, 1, pooled=True)): "You pooled both "
            "judges' grades. Kappa pairs each of the first's with each of the second's.",
        },
        hints=(
            "The observed cost is a mean over `zip(first, second)`.",
            "The expected cost is a mean over every `a` in `first` and every `b` in `second`.",
        ),
        reasoning="""
            The two means differ only in how the grades are paired: by document, or in every way.
        """,
    ),
    Choice(
        name="judges-decide",
        question="""
            Last year a model's grades ordered your 30 systems much as people's did, with a tau of
            0.9. You have since trained a reranker on that model's grades. By those grades, it beats
            your best system by 0.02. What is the best next step?
        """,
        options={
            "a": Option(
                "Ship it, since a tau of 0.9 shows that the model can be trusted.",
                "None of those 30 systems had learned from the judge.",
            ),
            "b": Option(
                "Have the model grade ten times as many queries, and test the difference.",
                "More queries wear down noise. What happens to a bias?",
            ),
            "c": Option(
                "Have people grade both systems' results on a random sample of fresh queries.",
                "The reranker has not learned their errors.",
            ),
            "d": Option(
                "Ask the model three times, and check that alpha is high among its answers.",
                "A judge can agree with itself perfectly, and be wrong each time.",
            ),
        },
        answer="c",
        hints=(
            "What has the reranker learned, besides relevance?",
            "Which step brings in a judge who does not share its errors?",
        ),
        reasoning="""
            The gain is narrow, it is at the top, and the winner was made to please the judge. The
            old audit covers none of that. Size the sample for a gain of 0.02, as for any test.
        """,
    ),
)
