"""Exercises for the lesson on clicks."""

from fractions import Fraction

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


def best_rank(clicks: list[int], bias: float) -> int:
    weighted = [count * rank**bias for rank, count in enumerate(clicks, 1)]
    return weighted.index(max(weighted)) + 1


def _most_clicked(clicks: list[int], bias: float) -> int:
    return best_rank(clicks, 0)


def _times_look(clicks: list[int], bias: float) -> int:
    return best_rank(clicks, -bias)


def _whatever_the_bias(clicks: list[int], bias: float) -> int:
    return best_rank(clicks, 1)


def _place_in_the_list(clicks: list[int], bias: float) -> int:
    return best_rank(clicks, bias) - 1


EXERCISES = (
    Numeric(
        name="clicks-by-hand",
        question=r"""
            A result stood at rank 3 in 900 searches, and was clicked 40 times. The bias is
            $\eta = 2$. What is the inverse-propensity estimate of its appeal?
        """,
        answer=Fraction(2, 5),
        replies={
            Fraction(2, 45): "That is its click rate. Most of those readers never looked at it.",
            Fraction(2, 15): "That corrects for a bias of 1. Here look(3) is 1/9.",
            Fraction(2, 405): "You multiplied by the chance of a look. Divide by it.",
            360: "That is how many would have clicked had all looked. Divide by the searches.",
        },
        hints=(
            "What share of readers look at rank 3?",
            "About 100 of the 900 readers looked at it. What share of those clicked?",
        ),
        reasoning="look(3) is 1/9, so about 100 readers looked, and 40 of them clicked.",
    ),
    Numeric(
        name="clicks-team-draft",
        question="""
            Ranker A gives x, y, z, w and ranker B gives x, z, y, w. They are interleaved by team
            draft. A reader clicks z, and nothing else. What is the chance that B wins this search?
        """,
        answer=Fraction(3, 4),
        replies={
            1: "B ranks z higher, but if B picks first it takes x, and z is left for later.",
            Fraction(1, 2): "That counts the drafts in which A picks first. B can get z later too.",
            Fraction(1, 4): "That is A's chance.",
        },
        hints=(
            "If A wins the first coin, it takes x. What does B take then?",
            "If B wins the first coin, it takes x and A takes y. Who gets z?",
        ),
        reasoning="""
            Half the time A takes x, and B takes z. Otherwise B takes x and A takes y, and the
            second coin gives z to either. So B's chance is 1/2 + 1/4.
        """,
    ),
    Construct(
        name="clicks-construct",
        question=r"""
            The bias is $\eta = 1$. Give appeals, from 0 to 1, for ranks 1, 2 and 3. Each must be
            at least **0.1 more** than the one above it, and yet get **fewer clicks** in the long
            run. Answer as in `(0.1, 0.5, 0.9)`.
        """,
        form=tuple_of(3, a_number),
        conditions=(
            require_that(
                lambda appeals: all(0 <= appeal <= 1 for appeal in appeals),
                "An appeal is a chance, from 0 to 1.",
            ),
            require("Rank 2's extra appeal", lambda each: each[1] - each[0], at_least=0.1),
            require("Rank 3's extra appeal", lambda each: each[2] - each[1], at_least=0.1),
            require("Rank 1's lead in clicks", lambda each: each[0] - each[1] / 2, above=0),
            require("Rank 2's lead in clicks", lambda each: each[1] / 2 - each[2] / 3, above=0),
        ),
        answer=(0.5, 0.6, 0.7),
        hints=(
            "The click rates are the three appeals divided by 1, 2 and 3.",
            "Start high, so that a step of 0.1 is a small share of the appeal.",
        ),
        reasoning="""
            The click rates are 0.5, 0.3 and 0.23. This list is upside down, and a ranker that
            sorted it by clicks would keep it so for ever.
        """,
        wrong=[((0.1, 0.5, 0.9), "Rank 1's lead in clicks")],
    ),
    WriteFunction(
        name="clicks-implement",
        question="""
            Write `best_rank(clicks, bias)`. `clicks` lists the clicks at ranks 1, 2, 3 and so on,
            over the same searches. Return the rank whose result has the highest estimated appeal.
            There will be no ties.
        """,
        answer=best_rank,
        cases=[
            ([50, 30, 10], 1),
            ([50, 30, 10], 0),
            ([50, 20, 10], 2),
            ([90, 10, 5, 8], 1),
            ([90, 10, 5, 8], 2),
            ([7], 1),
        ],
        replies={
            _most_clicked: "That is the most clicked result. Allow for the chance of a look.",
            _times_look: "You multiplied by the chance of a look. Divide by it.",
            _whatever_the_bias: "Your weights are right for a bias of 1 only. Use `bias`.",
            _place_in_the_list: "Ranks count from 1, and a list's places from 0.",
        },
        hints=(
            "Dividing by `1 / rank**bias` is multiplying by `rank**bias`.",
            "The number of searches is the same at every rank, so you do not need it.",
        ),
        reasoning="Each click is weighted by its rank to the power of the bias.",
    ),
    Choice(
        name="clicks-interpret",
        question="""
            A new ranker puts first some documents that the old one never showed. You have a
            million searches in the old ranker's log. How can you learn which ranker readers prefer?
        """,
        options={
            "a": Option(
                "Weight the log's clicks by their inverse propensities.",
                "A document that was never shown has no clicks to weight, and a propensity of 0.",
            ),
            "b": Option(
                "Wait until the old ranker's log holds ten million searches.",
                "More of the same log will not show those documents either.",
            ),
            "c": Option(
                "Count the documents with no clicks as not relevant.",
                "That punishes the new ranker for finding something new.",
            ),
            "d": Option(
                "Interleave the two rankers for a share of the searches.",
                "Readers then see both rankers' results, each as likely as the other to be first.",
            ),
        },
        answer="d",
        hints=(
            "What is the chance of a look at a document that is not on the page?",
            "Which of these ever puts the new documents before a reader?",
        ),
        reasoning="""
            A log can only tell of what it showed. This is the pool's bias from lesson 14 again, and
            the remedy is the same: get the new documents seen.
        """,
    ),
)
