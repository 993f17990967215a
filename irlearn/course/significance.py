"""Exercises for the lesson on significance."""

from fractions import Fraction
from statistics import fmean

from irlearn import paired_test
from irlearn.authoring import (
    Choice,
    Construct,
    Numeric,
    Option,
    WriteFunction,
    a_number,
    require,
    require_that,
    tuple_of,
)


def p_value(differences: list[int]) -> float:
    totals = [0]
    for difference in differences:
        totals = [total + sign * difference for total in totals for sign in (1, -1)]
    return sum(abs(total) >= abs(sum(differences)) for total in totals) / len(totals)


def _totals(differences: list[int]) -> list[int]:
    if not differences:
        return [0]
    return [total + sign * differences[0] for total in _totals(differences[1:]) for sign in (1, -1)]


def _one_sided(differences: list[int]) -> float:
    return fmean(total >= sum(differences) for total in _totals(differences))


def _strictly_beyond(differences: list[int]) -> float:
    return fmean(abs(total) > abs(sum(differences)) for total in _totals(differences))


def _expecting_a_gain(differences: list[int]) -> float:
    return fmean(abs(total) >= sum(differences) for total in _totals(differences))


def _randomisation_p(differences: list[float]) -> float:
    return paired_test(differences, [0] * len(differences), test="randomisation").p


EXERCISES = (
    Numeric(
        name="significance-by-hand",
        question="""
            On four queries, a new system's score less the baseline's is 0.4, 0.3, −0.2 and 0.1.
            What is the p-value of the two-sided randomisation test?
        """,
        answer=Fraction(3, 8),
        replies={
            Fraction(3, 16): "That counts one direction. A total as far below 0 is as extreme.",
            Fraction(1, 4): "Count the totals that are exactly as far from 0 as yours, too.",
            Fraction(3, 4): "That is the share of queries won. Count patterns of signs.",
            Fraction(3, 20): "That is the mean difference. How often would chance match it?",
        },
        hints=(
            "The observed total is 0.6, and there are $2^4$ patterns of signs.",
            "With every sign positive the total is 1. Which single flips keep it at 0.6 or more?",
            "Each such pattern has a mirror image, as far below 0.",
        ),
        reasoning="""
            Totals of 1, 0.8 and 0.6 come from flipping nothing, the 0.1 or the 0.2. With their
            mirror images, that is 6 patterns of the 16.
        """,
    ),
    Numeric(
        name="holm-by-hand",
        question="""
            Three runs are tested against one baseline. A has p = 0.04, B has 0.01 and C has 0.03.
            What are their p-values after Holm's correction?
        """,
        answer=(0.06, 0.03, 0.06),
        labels=("A", "B", "C"),
        replies={
            (0.12, 0.03, 0.09): "You multiplied them all by 3, which is Bonferroni's correction. "
            "Holm's multiplier falls by 1 at each step.",
            (0.04, 0.03, 0.06): "A had a larger p than C, and must not end with a smaller one.",
            (0.12, 0.02, 0.03): "Sort the p-values first. The smallest gets the largest "
            "multiplier.",
            (0.03, 0.06, 0.06): "Those are in sorted order. Put them back in the order A, B, C.",
        },
        hints=(
            "Smallest first, the order is B, C, A. Multiply them by 3, 2 and 1.",
            "Go through them in that order, and raise any that is below the one before it.",
        ),
        reasoning="""
            B becomes 0.03 and C becomes 0.06. A would stay at 0.04, but is raised to match C. All
            three looked significant, and only B still is.
        """,
    ),
    Construct(
        name="significance-construct",
        question="""
            Invent two experiments, each a list of six differences between −1 and 1. The **first**
            must be a significant gain (p below 0.05 in the randomisation test). The **second**
            must have a mean gain at least **0.1 higher**, and yet not be significant.

            Answer with two lists, as in `([0.1, 0, 0.2, -0.1, 0, 0.3], [0, 0.2, 0, 0.1, 0, 0])`.
        """,
        form=tuple_of(2, tuple_of(6, a_number)),
        conditions=(
            require_that(
                lambda both: all(abs(difference) <= 1 for each in both for difference in each),
                "Keep every difference between −1 and 1.",
            ),
            require("The first's mean", lambda both: fmean(both[0]), above=0),
            require("The first's p", lambda both: _randomisation_p(both[0]), below=0.05),
            require("The second's p", lambda both: _randomisation_p(both[1]), at_least=0.05),
            require(
                "The second's lead in the mean",
                lambda both: fmean(both[1]) - fmean(both[0]),
                at_least=0.1,
            ),
        ),
        answer=([0.01] * 6, [0.9, 0, 0, 0, 0, 0]),
        hints=(
            "Six queries have 64 patterns, so p is below 0.05 only if just 2 are as extreme.",
            "Make the first win every query by a hair. Let the second owe its mean to one query.",
        ),
        reasoning="""
            Six tiny wins give p = 2/64. One huge win gives a mean 15 times as large, and p = 1,
            since both of its signs are equally far from 0. So p does not measure a gain's size.
        """,
        wrong=[(([0.1] * 6, [0.5] * 6), "second's p is 0.031")],
    ),
    WriteFunction(
        name="significance-implement",
        question="""
            Write `p_value(differences)`: the two-sided randomisation test, over every pattern of
            signs. The differences are a short list of whole numbers (hundredths, say), so that
            you can compare totals exactly. Some may be 0, and their total may be negative.
        """,
        answer=p_value,
        cases=[
            ([5],),
            ([1, 2, 3],),
            ([4, 3, 2, -1],),
            ([-4, -3, -2, 1],),
            ([0, 0, 0],),
            ([7, 0, -2, 5, 5, 1, -3, 9],),
        ],
        replies={
            _one_sided: "Your test is one-sided. Compare distances from 0, with `abs`.",
            _strictly_beyond: "At least as extreme includes equally extreme: use `>=`.",
            _expecting_a_gain: "The observed total may be negative, so it needs `abs` too.",
        },
        hints=(
            "With `product` from `itertools`, `product(*[(d, -d) for d in differences])` gives "
            "every pattern of signs.",
            "Count the patterns whose total is at least as far from 0 as `sum(differences)`.",
        ),
        reasoning="""
            Each difference doubles the list of totals, once added and once subtracted. The observed
            pattern is among them, so p is never 0.
        """,
    ),
    Choice(
        name="significance-interpret",
        question="""
            In one planned comparison on 50 queries, a new system gains 0.020, with p = 0.19 and a
            95% interval from −0.010 to +0.050. Which statements follow?
        """,
        options={
            "a": Option(
                "There is a 19% chance that the systems are equally good.",
                "p assumes that they are equally good. It is not the chance that they are.",
            ),
            "b": Option(
                "If they were equally good, about 19% of such experiments would show a gap at "
                "least this many standard errors wide, in one direction or the other.",
                "That is what a p-value says.",
            ),
            "c": Option(
                "The new system has been shown to be no better.",
                "Look at the upper end of the interval.",
            ),
            "d": Option(
                "The data are compatible with no gain, and also with a gain of 0.04.",
                "The interval holds both.",
            ),
            "e": Option(
                "On 95% of queries, the difference lies between −0.010 and +0.050.",
                "The interval is for the mean difference. Single queries vary much more.",
            ),
        },
        answer=("b", "d"),
        hints=(
            "A p-value starts with “if the null hypothesis were true”.",
            "The interval lists the true mean differences that the test would not reject.",
        ),
        reasoning="""
            The experiment is inconclusive: it leaves room for a small loss, for nothing and for a
            useful gain. Four times the queries would roughly halve the interval's width.
        """,
    ),
)
