"""The confusion matrix: what each class was taken for, and the rates that follow from it.

`display.matrix` adds the look of a table, and is the public `ConfusionMatrix`.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple

from irlearn.errors import InputError, shown

from .catalogue import checked
from .definition import ratio
from .f_measure import by_beta
from .formula import Formula, Meaning, Part, option
from .inputs import scalar
from .names import is_measure_name, spelling_key

Average = Literal["macro", "micro"] | None


class Outcomes(NamedTuple):
    """The four counts for one class against all the rest."""

    tp: int
    fp: int
    fn: int
    tn: int


class ClassCounts:
    """A row for each actual class and a column for each predicted class, and their rates."""

    def __init__(
        self,
        counts: Iterable[Iterable[int]],
        labels: Iterable[Hashable],
        *,
        positive: Hashable = None,
    ) -> None:
        self.labels = tuple(map(scalar, labels))
        self.counts = _read_counts(counts, len(self.labels))
        if len(set(self.labels)) < len(self.labels):
            raise InputError(f"labels={shown(self.labels)} repeats a class. Name each one once.")
        if positive is None and set(self.labels) == {0, 1}:
            positive = max(self.labels)
        self.positive = None if positive is None else self.labels[self._place(positive)]

    def outcomes(self, label: Hashable = None) -> Outcomes:
        """True and false positives and negatives, with one class taken as positive."""
        place = self._place(self.positive if label is None else label)
        tp = self.counts[place][place]
        fp = sum(row[place] for row in self.counts) - tp
        fn = sum(self.counts[place]) - tp
        return Outcomes(tp, fp, fn, tn=sum(map(sum, self.counts)) - tp - fp - fn)

    def accuracy(self) -> float:
        """The share of all items that were classed correctly."""
        correct = sum(row[place] for place, row in enumerate(self.counts))  # the diagonal
        total = sum(sum(row) for row in self.counts)
        return ratio(correct, total)

    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that occur."""
        recalls = [row[place] / sum(row) for place, row in enumerate(self.counts) if sum(row)]
        return ratio(sum(recalls), len(recalls))

    def kappa(self, *, pooled: bool = False) -> float:
        """Agreement beyond chance, where the rows are one judge and the columns another."""
        total = sum(map(sum, self.counts))
        shares = [
            (ratio(sum(row), total), ratio(sum(column), total))
            for row, column in zip(self.counts, zip(*self.counts, strict=True), strict=True)
        ]
        chance = sum(((a + b) / 2) ** 2 if pooled else a * b for a, b in shares)
        if chance == 1:
            raise InputError(
                "Both judges gave every item the same label, so kappa is 0/0. Include items of "
                "both kinds."
            )
        return (self.accuracy() - chance) / (1 - chance)

    def precision(self, label: Hashable = None, *, average: Average = None) -> float:
        """The positive predictive value (PPV): how many predicted positives are positive."""
        return self._rate(lambda tp, fp, fn, tn: ratio(tp, tp + fp), label, average)

    def recall(self, label: Hashable = None, *, average: Average = None) -> float:
        """Sensitivity: how many actual positives were predicted."""
        return self._rate(lambda tp, fp, fn, tn: ratio(tp, tp + fn), label, average)

    def fallout(self, label: Hashable = None, *, average: Average = None) -> float:
        """The false positive rate: how many actual negatives were taken for positives."""
        return self._rate(lambda tp, fp, fn, tn: ratio(fp, fp + tn), label, average)

    def specificity(self, label: Hashable = None, *, average: Average = None) -> float:
        """How many actual negatives were recognised as such."""
        return self._rate(lambda tp, fp, fn, tn: ratio(tn, fp + tn), label, average)

    def f_measure(
        self,
        label: Hashable = None,
        *,
        beta: float = 1,
        alpha: float | None = None,
        average: Average = None,
    ) -> float:
        """The weighted harmonic mean of precision and recall."""
        beta = checked(by_beta(alpha, beta=beta))["beta"]

        def f(tp: int, fp: int, fn: int, tn: int) -> float:
            return ratio((1 + beta**2) * tp, (1 + beta**2) * tp + beta**2 * fn + fp)

        return self._rate(f, label, average)

    def _rate(self, rate: Callable[..., float], label: Hashable, average: Average) -> float:
        if average is None:
            return rate(*self.outcomes(label))
        if average not in ("macro", "micro") or label is not None:
            raise InputError("Give either a label, or average='macro' or average='micro'.")
        each = [self.outcomes(label) for label in self.labels]
        if average == "macro":
            return sum(rate(*outcomes) for outcomes in each) / len(each)
        return rate(*map(sum, zip(*each, strict=True)))

    def _place(self, label: Hashable) -> int:
        if label not in self.labels:
            fault = (
                "No class is the positive one"
                if label is None
                else f"There is no class {shown(label)}"
            )
            raise InputError(
                f"{fault}. Name one of {shown(self.labels)}, as in "
                f"matrix.recall({shown(self.labels[0])})."
            )
        return self.labels.index(label)


def _read_counts(counts: Any, size: int) -> tuple[tuple[int, ...], ...]:
    fault = InputError(
        f"counts must be {size} rows of {size} whole numbers, 0 or more: one for each label."
    )
    try:
        rows = tuple(tuple(map(scalar, row)) for row in counts)
    except TypeError:
        raise fault from None
    is_square = size > 0 and len(rows) == size and all(len(row) == size for row in rows)
    if not is_square or not all(type(count) is int and count >= 0 for row in rows for count in row):
        raise fault
    return rows


class Rate(NamedTuple):
    title: str
    method: Callable[..., float]
    text: str  # its formula, in the four outcomes
    aliases: tuple[str, ...] = ()
    over_classes: str = ""  # its formula for any number of classes, if it is not of one class
    parts: Mapping[str, Part] = {}
    convention: str = "Rows are the actual classes, and columns the predicted ones."

    def formula(self, *, binary: bool = True) -> Formula:
        text = self.text if binary else self.over_classes or self.text
        return Formula(text, {**_SYMBOLS, **self.parts})


_SYMBOLS = {
    "TP": option("tp", "the number of true positives"),
    "FP": option("fp", "the number of false positives"),
    "FN": option("fn", "the number of false negatives"),
    "TN": option("tn", "the number of true negatives"),
    "beta": option("beta", "how many times more recall matters"),
    "total": option("total", "the number of items"),
    "c": Meaning("a class"),
    "C": Meaning("the number of classes that occur", lambda case: len(case.options["rows"])),
    "correct(c)": Meaning(
        "the number of its items classed correctly", lambda case, c: case.options["rows"][c - 1][0]
    ),
    "actual(c)": Meaning("the number of its items", lambda case, c: case.options["rows"][c - 1][1]),
    "agreed": option("agreed", "the number of items that got the same label from both judges"),
    "L": Meaning("the number of labels", lambda case: len(case.options["margins"])),
    "l": Meaning("a label"),
    "first(l)": Meaning(
        "how often the first judge gave it", lambda case, at: case.options["margins"][at - 1][0]
    ),
    "second(l)": Meaning(
        "how often the second judge gave it", lambda case, at: case.options["margins"][at - 1][1]
    ),
}


def _kappa(title: str, chance: str, convention: str, *aliases: str, pooled: bool) -> Rate:
    text = "(p_o - p_e) / (1 - p_e)"
    parts = {
        "p_o": Part("agreed / total", "the observed agreement, also written P(A)"),
        "p_e": Part(f"sum[l=1..L]({chance})", "the agreement by chance, also written P(E)"),
    }
    method = partial(ClassCounts.kappa, pooled=pooled)
    return Rate(title, method, text, aliases, text, parts, convention)


KAPPA = _kappa(
    "Kappa",
    "first(l) / total * (second(l) / total)",
    "This is Cohen's kappa: chance comes from each judge's own shares of the labels, their "
    "separate marginals. Manning, Raghavan and Schütze pool the marginals: that is 'pooled kappa'.",
    "Cohen's kappa",
    "kappa(pooled=False)",
    pooled=False,
)
POOLED_KAPPA = _kappa(
    "Pooled kappa",
    "((first(l) + second(l)) / (2 * total))**2",
    "Chance comes from both judges' labels together, their pooled marginals, as in chapter 8 of "
    "Manning, Raghavan and Schütze. It is also called Scott's pi. Cohen's kappa keeps them apart.",
    "Scott's pi",
    "kappa(pooled=True)",
    pooled=True,
)

RATES = (
    Rate(
        "Accuracy",
        ClassCounts.accuracy,
        "(TP + TN) / (TP + FP + FN + TN)",
        over_classes="1/total * sum[c=1..C](correct(c))",
    ),
    Rate(
        "Balanced accuracy",
        ClassCounts.balanced_accuracy,
        "1/2 * (TP / (TP + FN) + TN / (TN + FP))",
        over_classes="1/C * sum[c=1..C](correct(c) / actual(c))",
    ),
    Rate("Precision", ClassCounts.precision, "TP / (TP + FP)", ("PPV", "P")),
    Rate("Recall", ClassCounts.recall, "TP / (TP + FN)", ("sensitivity", "TPR", "R")),
    Rate("Fallout", ClassCounts.fallout, "FP / (FP + TN)", ("FPR",)),
    Rate("Specificity", ClassCounts.specificity, "TN / (TN + FP)", ("TNR",)),
    Rate(
        "F",
        ClassCounts.f_measure,
        "(1 + beta**2) * TP / ((1 + beta**2) * TP + beta**2 * FN + FP)",
        ("f_measure",),
    ),
    KAPPA,
    POOLED_KAPPA,
)
_BY_KEY = {spelling_key(name): rate for rate in RATES for name in (rate.title, *rate.aliases)}


def find_rate(name: object, pooled: bool = False) -> Rate | None:
    rate = _BY_KEY.get(spelling_key(str(getattr(name, "__name__", name))))
    if pooled and rate not in (KAPPA, POOLED_KAPPA):
        raise InputError(f"pooled= is an option of kappa, and not of {shown(name)}.")
    return POOLED_KAPPA if pooled else rate


def rate_only(name: object, pooled: bool = False) -> Rate | None:
    """The rate of that name, unless a ranking measure has the name too, as precision does."""
    text = str(getattr(name, "__name__", name))
    return find_rate(name, pooled) if find_rate(name) and not is_measure_name(text) else None
