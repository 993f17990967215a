"""The lesson on the confusion matrix."""

from fractions import Fraction
from statistics import NormalDist
from typing import Any

import irlearn as ir
from irlearn import ConfusionMatrix, InputError
from irlearn.authoring import (
    GREEN,
    GREY,
    ORANGE,
    Axis,
    Chart,
    Choice,
    Construct,
    Control,
    Line,
    Note,
    Numeric,
    Opener,
    Option,
    Rule,
    Scene,
    Settings,
    View,
    WriteFunction,
    a_number,
    bar_chart,
    require,
    sets_chart,
    slider,
    tuple_of,
)

DOCUMENTS = 10_000
RELEVANT_SCORES = NormalDist(mu=60, sigma=10)
OTHER_SCORES = NormalDist(mu=40, sigma=10)
SCORES = tuple(range(0, 101, 2))
PREVALENCES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)


def classify(relevant: int, threshold: float) -> ConfusionMatrix:
    """The outcome of returning every document whose score reaches the threshold.

    The counts are the expected ones, rounded, so that no sampling noise hides what a slider does.
    """
    others = DOCUMENTS - relevant
    fn = round(relevant * RELEVANT_SCORES.cdf(threshold))
    tn = round(others * OTHER_SCORES.cdf(threshold))
    return ConfusionMatrix(
        [[relevant - fn, fn], [others - tn, tn]], ["relevant", "not relevant"], positive="relevant"
    )


def _distributions(relevant: int, threshold: float) -> Chart:
    def heights(count: int, scores: NormalDist) -> tuple[float, ...]:
        return tuple(count * scores.pdf(score) for score in SCORES)

    others = DOCUMENTS - relevant
    return Chart(
        Axis("Score", 0, 100),
        Axis("Documents per point", 0, 450),
        (
            Line(SCORES, heights(others, OTHER_SCORES), GREY, "not relevant", "-."),
            Line(SCORES, heights(relevant, RELEVANT_SCORES), GREEN, "relevant"),
            Rule(x=threshold, colour=ORANGE, label="threshold"),
            Note(threshold, 405, "no     yes"),
        ),
        f"Two overlapping curves: {others:,} non-relevant documents score around "
        f"{OTHER_SCORES.mean:g}, and {relevant:,} relevant ones around {RELEVANT_SCORES.mean:g}. "
        f"Those from {threshold:g} up are returned.",
    )


class ThresholdScene(Scene):
    title = "A simulated classifier."
    subtitle = f"Of {DOCUMENTS:,} documents, it returns those whose score reaches the threshold."
    controls = (
        slider("threshold", "Threshold", SCORES, 50),
        Control("prevalence", "Prevalence", [(f"{each:.0%}", each) for each in PREVALENCES], 0.5),
    )

    def view(self, settings: Settings) -> View:
        relevant = round(DOCUMENTS * settings["prevalence"])
        matrix = classify(relevant, settings["threshold"])
        return View(
            {
                "Accuracy": matrix.accuracy(),
                "Returning nothing": classify(relevant, float("inf")).accuracy(),
                "Balanced accuracy": matrix.balanced_accuracy(),
                "Precision": matrix.precision(),
                "Sensitivity": matrix.recall(),
                "Specificity": matrix.specificity(),
            },
            table=matrix._repr_html_(),
            charts=[
                _distributions(relevant, settings["threshold"]),
                sets_chart(**matrix.outcomes()._asdict()),
            ],
            steps=ir.explain("accuracy", matrix).steps,
            facts={"matrix": matrix},
        )


EXPERIMENTS = {"threshold": ThresholdScene}


# The opener


def _against_nothing(prevalence: float) -> View:
    relevant = round(DOCUMENTS * prevalence)
    nothing, useful = (classify(relevant, threshold).accuracy() for threshold in (1000, 50))
    accuracies = {"Returning nothing": nothing, "A useful classifier": useful}
    return View(
        {"Accuracy of returning nothing": nothing},
        charts=[bar_chart(accuracies, up="Accuracy", strong=["Returning nothing"])],
        caption=f"It misses all {relevant:,} relevant documents, and is right about the others.",
    )


OPENER = Opener(
    f"Two systems say yes or no to each of {DOCUMENTS:,} documents",
    Control("prevalence", "Share relevant", [(f"{x:.0%}", x) for x in PREVALENCES[:8]], 0.5),
    _against_nothing,
)


# The exercises


def outcomes(actual: list[int], predicted: list[int]) -> tuple[int, ...]:
    pairs = list(zip(actual, predicted, strict=True))
    tp = pairs.count((1, 1))
    fp = pairs.count((0, 1))
    fn = pairs.count((1, 0))
    tn = pairs.count((0, 0))
    return tp, fp, fn, tn


def _transposed(actual: list[int], predicted: list[int]) -> tuple[int, ...]:
    return outcomes(actual=predicted, predicted=actual)


def _zero_as_positive(actual: list[int], predicted: list[int]) -> tuple[int, ...]:
    return outcomes(actual, predicted)[::-1]


def _matrix_of_100(answer: Any) -> ConfusionMatrix:
    counts = tuple_of(4, a_number)(answer)
    if not all(count >= 0 and count.is_integer() for count in counts):
        raise InputError("Each count must be a whole number, 0 or more.")
    if sum(counts) != 100:
        raise InputError(f"The four counts must add up to 100, and yours make {sum(counts):g}.")
    tp, fp, fn, tn = map(int, counts)
    return ConfusionMatrix([[tp, fn], [fp, tn]], ["yes", "no"], positive="yes")


EXERCISES = (
    Numeric(
        name="matrix-by-hand",
        question="""
            A collection has 200 documents, of which 9 are relevant. A search returns 12 results,
            and 5 of them are relevant. What are TP, FP, FN and TN?
        """,
        answer=(5, 7, 4, 184),
        labels=("TP", "FP", "FN", "TN"),
        replies={
            (5, 4, 7, 184): "You have swapped FP and FN. A false positive is one that the system "
            "said yes to.",
            (5, 7, 4, 188): "Your TN is everything that was left out, but some is relevant.",
            (5, 7, 4, 191): "Your TN is everything that is not relevant, but some was returned.",
        },
        hints=(
            "The 12 results are the predicted positives. Split them into true and false.",
            "The false negatives are the relevant documents that are not among them.",
            "Every document is in exactly one cell, so the four add up to 200.",
        ),
        reasoning="""
            Of the 12 results, 5 are true positives and 7 are false. The other $9 - 5 = 4$ relevant
            documents were missed, which leaves $200 - 5 - 7 - 4 = 184$ true negatives.
        """,
    ),
    Numeric(
        name="matrix-screening",
        question="""
            One egg in a hundred is cracked. A scanner that looks for cracks has a sensitivity of
            0.9 and a specificity of 0.9, and it has just rejected an egg. What is the chance that
            the egg is cracked? In other words, what is the scanner's PPV?
        """,
        answer=Fraction(1, 12),
        replies={
            Fraction(9, 10): "That is the chance that a cracked egg is rejected. You need the "
            "chance that a rejected egg is cracked, which depends on the prevalence.",
            Fraction(1, 11): "You divided TP by FP. Divide by all the rejected eggs.",
            Fraction(9, 1000): "That is TP's share of all the eggs. Divide by the rejected ones.",
        },
        hints=(
            "Imagine 1,000 eggs, and fill in the matrix. How many are cracked?",
            "The scanner rejects 90% of the 10 cracked eggs, and 10% of the 990 sound ones.",
        ),
        reasoning="""
            In 1,000 eggs, TP is 9 and FP is 99, so PPV is $9/108$. A small share of a large class
            outnumbers a large share of a small one.
        """,
    ),
    Numeric(
        name="matrix-three-classes",
        question="""
            A classifier sorts 60 recipes into three classes. What is its macro-averaged recall?

            | | predicted soup | predicted salad | predicted cake |
            |---|---|---|---|
            | **actual soup** | 2 | 8 | 0 |
            | **actual salad** | 3 | 36 | 1 |
            | **actual cake** | 0 | 3 | 7 |
        """,
        answer=Fraction(3, 5),
        replies={
            Fraction(
                3, 4
            ): "That is the micro average, or accuracy, which depends mostly on the largest "
            "class. Give each class the same weight.",
            (Fraction(2, 5) + Fraction(36, 47) + Fraction(7, 8)) / 3: "You divided by the columns' "
            "totals, which gives precision. Recall divides by the actual size of each class.",
        },
        hints=(
            "A class's recall is its diagonal cell divided by its row's total.",
            "The recall for soup is $2/10$. Find the other two, and take the mean of the three.",
        ),
        reasoning="""
            The recalls are $2/10$, $36/40$ and $7/10$, and their mean is $0.6$. Accuracy is
            $45/60 = 0.75$, which hides that most soups are classed as salads.
        """,
    ),
    Construct(
        name="matrix-construct",
        question="""
            Invent a classifier that sounds good and is not. On 100 items, it must have an
            **accuracy of 0.9 or more**, and at least one true positive, while its precision and
            recall are **both 0.25 or less**. Give its counts, as `(TP, FP, FN, TN)`.
        """,
        form=_matrix_of_100,
        conditions=(
            require("Accuracy", lambda matrix: matrix.accuracy(), at_least=0.9),
            require("TP", lambda matrix: matrix.outcomes().tp, at_least=1),
            require("Precision", lambda matrix: matrix.precision(), at_most=0.25),
            require("Recall", lambda matrix: matrix.recall(), at_most=0.25),
        ),
        answer=(1, 4, 4, 91),
        hints=(
            "You can afford ten mistakes, shared between FP and FN.",
            "FP and FN must each be at least three times TP. How large can TP be?",
        ),
        reasoning="""
            With one true positive and four mistakes of each kind, precision and recall are both
            $1/5$. The 91 true negatives, which neither of them counts, lift accuracy to $0.92$.
        """,
        wrong=[
            ((2, 6, 6, 86), "Accuracy is 0.880"),
            ((1, 1, 8, 90), "Precision is 0.500"),
            ((1, 4, 4, 90), "add up to 100"),
            ((1, 4.5, 4.5, 90), "whole number"),
        ],
    ),
    WriteFunction(
        name="matrix-implement",
        question="""
            Write `outcomes(actual, predicted)`. Both are lists of 0s and 1s, of the same length,
            where 1 is positive. Return the tuple `(tp, fp, fn, tn)`.
        """,
        answer=outcomes,
        cases=[
            ([1], [1]),
            ([0], [1]),
            ([1], [0]),
            ([0], [0]),
            ([], []),
            ([1, 1, 0, 0, 0], [1, 0, 1, 1, 0]),
            ([0, 1, 0, 0, 1, 0, 1, 0, 0, 1], [0, 0, 1, 0, 1, 0, 0, 1, 0, 0]),
        ],
        replies={
            _transposed: "You have swapped FP and FN. A false positive is predicted 1, and is 0.",
            _zero_as_positive: "Your counts are in reverse order, as if 0 were the positive class.",
        },
        hints=(
            "`zip(actual, predicted)` gives a pair for each item.",
            "There are four possible pairs, one for each cell. A false positive is `(0, 1)`.",
        ),
        reasoning="""
            Each item falls in exactly one cell, so the four counts add up to the length of the
            lists. That makes a quick check on any confusion matrix.
        """,
    ),
    Choice(
        name="matrix-choose",
        question="""
            A spam filter was tested on mail of which half was spam. You will use it on mail of the
            same two kinds, at the same threshold, but only 1% of yours is spam. Which of its
            published figures should you expect to be **much worse** for you?
        """,
        options={
            "a": Option(
                "Sensitivity",
                "Sensitivity looks only at the spam, which is rarer but no harder to catch.",
            ),
            "b": Option(
                "Specificity",
                "Specificity looks only at honest mail, and each letter runs the same risk.",
            ),
            "c": Option("Precision", "It is the only one of the four that reads down a column."),
            "d": Option(
                "Balanced accuracy",
                "It is the mean of two rates. Does either depend on how common spam is?",
            ),
        },
        answer="c",
        hints=(
            "A lower prevalence makes one row of the matrix smaller.",
            "A rate that stays within one row is not affected. Which reads down a column?",
        ),
        reasoning="""
            With less spam there are far fewer true positives, and with more honest mail there are
            more false ones. Precision compares the two. Whenever you read a precision, ask what
            prevalence it was measured at.
        """,
    ),
)
