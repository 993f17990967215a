"""The names and formulas of a confusion matrix's rates."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .confusion_matrix import ConfusionMatrix
from .names import is_measure_name, spelling_key

if TYPE_CHECKING:
    from .notation import Formula


@dataclass(frozen=True)
class Rate:
    title: str
    method: Callable[..., float]
    formula: Callable[[bool], "Formula"]  # given whether the four outcomes describe the matrix
    aliases: tuple[str, ...] = ()
    of_one_class: bool = True


def _in_outcomes(build: Callable[..., Any]) -> Callable[[bool], "Formula"]:
    """A formula in TP, FP, FN and TN, which `build` is given with the notation."""

    def formula(_: bool) -> "Formula":
        from . import notation as n

        words = {
            "tp": "true positives",
            "fp": "false positives",
            "fn": "false negatives",
            "tn": "true negatives",
        }
        meanings = {
            n.Symbol(name.upper()): n.option(name, f"the number of {words[name]}") for name in words
        }
        beta = {n.Symbol("beta"): n.option("beta", "how many times more recall matters")}
        return n.Formula(build(n, *meanings), meanings=meanings | beta)

    return formula


def _f(n: Any, tp: Any, fp: Any, fn: Any, tn: Any) -> Any:
    weight = n.Power(n.Symbol("beta"), 2)
    top = n.Times(n.Plus(1, weight), tp)
    return n.Over(top, n.Plus(top, n.Times(weight, fn), fp))


def _over_classes(balanced: bool) -> "Formula":
    from .notation import Formula, Function, Meaning, Over, Sum, Symbol, Times, option

    c, classes, total = Symbol("c"), Symbol("C"), Symbol("total")
    correct, actual = Function("correct"), Function("actual")
    return Formula(
        Times(Over(1, classes), Sum(Over(correct(c), actual(c)), (c, 1, classes)))
        if balanced
        else Times(Over(1, total), Sum(correct(c), (c, 1, classes))),
        meanings={
            c: Meaning("a class"),
            classes: Meaning(
                "the number of classes that occur", lambda case: len(case.options["rows"])
            ),
            total: option("total", "the number of items"),
            correct: Meaning(
                "the number of its items classed correctly",
                lambda case, c: case.options["rows"][c - 1][0],
            ),
            actual: Meaning(
                "the number of its items", lambda case, c: case.options["rows"][c - 1][1]
            ),
        },
    )


_accuracy = _in_outcomes(lambda n, tp, fp, fn, tn: n.Over(n.Plus(tp, tn), n.Plus(tp, fp, fn, tn)))
_balanced = _in_outcomes(
    lambda n, tp, fp, fn, tn: n.Times(
        n.Over(1, 2), n.Plus(n.Over(tp, n.Plus(tp, fn)), n.Over(tn, n.Plus(tn, fp)))
    )
)

RATES = (
    Rate(
        "Accuracy",
        ConfusionMatrix.accuracy,
        lambda binary: _accuracy(binary) if binary else _over_classes(False),
        of_one_class=False,
    ),
    Rate(
        "Balanced accuracy",
        ConfusionMatrix.balanced_accuracy,
        lambda binary: _balanced(binary) if binary else _over_classes(True),
        of_one_class=False,
    ),
    Rate(
        "Precision",
        ConfusionMatrix.precision,
        _in_outcomes(lambda n, tp, fp, fn, tn: n.Over(tp, n.Plus(tp, fp))),
        ("PPV", "P"),
    ),
    Rate(
        "Recall",
        ConfusionMatrix.recall,
        _in_outcomes(lambda n, tp, fp, fn, tn: n.Over(tp, n.Plus(tp, fn))),
        ("sensitivity", "TPR", "R"),
    ),
    Rate(
        "Fallout",
        ConfusionMatrix.fallout,
        _in_outcomes(lambda n, tp, fp, fn, tn: n.Over(fp, n.Plus(fp, tn))),
        ("FPR",),
    ),
    Rate(
        "Specificity",
        ConfusionMatrix.specificity,
        _in_outcomes(lambda n, tp, fp, fn, tn: n.Over(tn, n.Plus(tn, fp))),
        ("TNR",),
    ),
    Rate("F", ConfusionMatrix.f_measure, _in_outcomes(_f), ("f_measure",)),
)
_BY_KEY = {spelling_key(name): rate for rate in RATES for name in (rate.title, *rate.aliases)}


def find_rate(name: object) -> Rate | None:
    return _BY_KEY.get(spelling_key(str(getattr(name, "__name__", name))))


def rate_only(name: object) -> Rate | None:
    """The rate of that name, unless a ranking measure has the name too, as precision does."""
    return find_rate(name) if isinstance(name, str) and not is_measure_name(name) else None
