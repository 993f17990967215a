"""The confusion matrix: what each class was taken for, and the rates that follow from it."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal, NamedTuple

from irlearn.display.style import GREEN, tint
from irlearn.display.tables import Markup, Table
from irlearn.errors import InputError, shown

from .catalogue import checked
from .definition import ratio
from .inputs import scalar

Average = Literal["macro", "micro"] | None


class Outcomes(NamedTuple):
    """The four counts for one class against all the rest."""

    tp: int
    fp: int
    fn: int
    tn: int


class ConfusionMatrix:
    """Counts with a row for each actual class and a column for each predicted class.

    A rate is that of the `positive` class, unless it is given another `label`, or
    `average="macro"` (the mean over the classes) or `"micro"` (from their pooled counts).

    >>> matrix = ConfusionMatrix([[3, 2], [7, 138]], ["relevant", "not"], positive="relevant")
    >>> matrix.outcomes()
    Outcomes(tp=3, fp=7, fn=2, tn=138)
    >>> matrix.precision(), matrix.recall(), matrix.accuracy()
    (0.3, 0.6, 0.94)
    """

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
        self, label: Hashable = None, *, beta: float = 1, average: Average = None
    ) -> float:
        """The weighted harmonic mean of precision and recall."""
        beta = checked({"beta": beta})["beta"]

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

    def _cell(self, row: int, column: int) -> str:
        count = f"{self.counts[row][column]:,}"
        if len(self.labels) != 2 or self.positive is None:
            return count
        sign = "P" if self.labels[column] == self.positive else "N"
        return f"{count} ({'T' if row == column else 'F'}{sign})"

    def _table(self) -> list[list[str]]:
        places = range(len(self.labels))
        totals = [f"{sum(column):,}" for column in zip(*self.counts, strict=True)]
        return [
            ["", *(f"predicted {label}" for label in self.labels), "total"],
            *(
                [
                    f"actual {self.labels[row]}",
                    *(self._cell(row, column) for column in places),
                    f"{sum(self.counts[row]):,}",
                ]
                for row in places
            ),
            ["total", *totals, f"{sum(map(sum, self.counts)):,}"],
        ]

    def __repr__(self) -> str:
        head, *rows = self._table()
        return Table(head, rows).as_text()

    def _repr_html_(self) -> str:
        head, *rows = self._table()
        head[0] = "class"
        for place, row in enumerate(rows[:-1], 1):
            row[place] = Markup(
                f'<strong style="background-color:{tint(GREEN)};padding:1px 4px">'
                f"{row[place]}</strong>"
            )
        return Table(head, rows).as_html()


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
