"""The usual mistakes in kappa and accuracy, which come from a matrix and not from a ranking."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from irlearn.display.explain import explain
from irlearn.display.matrix import ConfusionMatrix
from irlearn.errors import InputError
from irlearn.measures.confusion_matrix import KAPPA, POOLED_KAPPA, Rate
from irlearn.text import decimal, told_apart

from .feedback import Feedback
from .given import Fit, Given
from .known import equal


class RateMistake(NamedTuple):
    name: str
    title: str
    says: str
    # For kappa, (observed agreement, chance agreement, matrix). For accuracy, (tp, fp, fn, tn).
    gives: Callable[..., float]


def _beyond(observed: float, chance: float) -> float:
    return (observed - chance) / (1 - chance)


def _chance_of_one_label(matrix: ConfusionMatrix, pooled: bool) -> float:
    total = sum(map(sum, matrix.counts))
    first, second = sum(matrix.counts[0]) / total, sum(row[0] for row in matrix.counts) / total
    return ((first + second) / 2) ** 2 if pooled else first * second


def _in_kappa(pooled: bool) -> list[RateMistake]:
    separate = RateMistake(
        "separate-marginals",
        "Separate marginals (Cohen's convention)",
        "You took chance from each judge's own shares of the labels. That is Cohen's kappa. "
        "Pooled kappa takes each label's share among both judges' labels together.",
        lambda _, __, matrix: matrix.kappa(),
    )
    together = RateMistake(
        "pooled-marginals",
        "Pooled marginals (a rival convention)",
        "You pooled both judges' labels to find chance, as Manning, Raghavan and Schütze do. That "
        "is pooled kappa. Cohen's kappa multiplies each judge's own shares of the labels.",
        lambda _, __, matrix: matrix.kappa(pooled=True),
    )
    return [
        separate if pooled else together,
        RateMistake(
            "agreement-for-kappa",
            "The observed agreement in place of kappa",
            "You gave the share of items on which the judges agree. Kappa first takes away the "
            "agreement that chance would give.",
            lambda observed, _, __: observed,
        ),
        RateMistake(
            "chance-for-kappa",
            "The chance agreement in place of kappa",
            "You stopped at the agreement that chance would give. Put it into kappa's formula.",
            lambda _, chance, __: chance,
        ),
        RateMistake(
            "kappa-not-divided",
            "Did not divide by 1 − chance",
            "You took chance from the observed agreement. Now divide by 1 − chance.",
            lambda observed, chance, _: observed - chance,
        ),
        RateMistake(
            "kappa-over-chance",
            "Divided by chance",
            "You divided by the chance agreement. The denominator is 1 − chance.",
            lambda observed, chance, _: (observed - chance) / chance,
        ),
        RateMistake(
            "even-chance",
            "Took every label as equally likely",
            "You took chance as if each judge chose labels evenly at random. Use how often they "
            "really gave each label.",
            lambda observed, _, matrix: _beyond(observed, 1 / len(matrix.labels)),
        ),
        RateMistake(
            "chance-of-one-label",
            "Chance for one label only",
            "You found the chance that both judges give the first label. They can also agree by "
            "chance on any other label: add that too.",
            lambda observed, _, matrix: _beyond(observed, _chance_of_one_label(matrix, pooled)),
        ),
    ]


_IN_ACCURACY = [
    RateMistake(
        "true-negatives-forgotten",
        "Left the true negatives out of the numerator",
        "You counted only the true positives as correct. The true negatives are correct too.",
        lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn),
    ),
    RateMistake(
        "true-negatives-ignored",
        "Left the true negatives out altogether",
        "You left the true negatives out of both the numerator and the denominator. Accuracy "
        "counts every document.",
        lambda tp, fp, fn, tn: tp / (tp + fp + fn),
    ),
    RateMistake(
        "precision-for-accuracy",
        "Precision in place of accuracy",
        "You gave precision, which looks only at the predicted positives. Accuracy counts all.",
        lambda tp, fp, fn, tn: tp / (tp + fp),
    ),
    RateMistake(
        "recall-for-accuracy",
        "Recall in place of accuracy",
        "You gave recall, which looks only at the actual positives. Accuracy counts all.",
        lambda tp, fp, fn, tn: tp / (tp + fn),
    ),
    RateMistake(
        "error-rate",
        "The error rate in place of accuracy",
        "You gave the share of wrong decisions. Accuracy is the share of right ones.",
        lambda tp, fp, fn, tn: (fp + fn) / (tp + fp + fn + tn),
    ),
    RateMistake(
        "balanced-for-accuracy",
        "Balanced accuracy in place of accuracy",
        "You took the mean of the two classes' rates. In accuracy, each item counts equally.",
        lambda tp, fp, fn, tn: (tp / (tp + fn) + tn / (tn + fp)) / 2,
    ),
]


def wrong_rates(rate: Rate, matrix: ConfusionMatrix) -> dict[RateMistake, float]:
    """Each known mistake that gives another number on this matrix, likeliest first."""
    right, observed = rate.method(matrix), matrix.accuracy()
    known: list[RateMistake] = []
    numbers: tuple[object, ...] = ()
    if rate in (KAPPA, POOLED_KAPPA) and right != 1:
        known = _in_kappa(pooled=rate is POOLED_KAPPA)
        numbers = observed, (observed - right) / (1 - right), matrix
    elif rate.title == "Accuracy" and len(matrix.labels) == 2 and matrix.positive is not None:
        known, numbers = _IN_ACCURACY, matrix.outcomes()
    values = {}
    for mistake in known:
        with suppress(ZeroDivisionError, InputError):
            values[mistake] = mistake.gives(*numbers)
    return {mistake: value for mistake, value in values.items() if not equal(value, right)}


def diagnose_rate(rate: Rate, matrix: ConfusionMatrix, given: Given) -> Feedback:
    working, wrong = explain(rate.title, matrix), wrong_rates(rate, matrix)
    if given.agrees(working.value, wrong):
        ours = f"{rate.title} is {decimal(working.value)}"
        return Feedback("right", f"{ours}, which agrees with your {given.text}.")
    ours = f"{rate.title} is {told_apart(working.value, given.value)[0]}"
    if fits := given.matches(wrong):
        reasons = (("Or: " if at else "") + each.says for at, each in enumerate(fits))
        names = [each.name for each in fits]
        return Feedback("wrong", f"{ours}, not {given.text}.", *reasons, mistakes=names)
    is_near = given.fit(working.value) is not Fit.NONE
    verdict = "Rounding may explain that." if is_near else "No known mistake gives your number."
    return Feedback(
        "note" if is_near else "wrong",
        f"{ours}, and you have {given.text}.",
        f"{verdict} Compare your steps with the calculation.",
        working,
    )
