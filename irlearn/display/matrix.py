"""The confusion matrix as a table, and the two ways to make one."""

from collections.abc import Hashable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from typing import Any

from irlearn.errors import InputError
from irlearn.files.assessors import check_scale, paired, read_assessors
from irlearn.measures.catalogue import checked
from irlearn.measures.confusion_counting import count_classes, outcomes_of
from irlearn.measures.confusion_matrix import KAPPA, POOLED_KAPPA, ClassCounts, Rate
from irlearn.measures.from_grades import Counted
from irlearn.measures.inputs import Judgments, Ranking
from irlearn.measures.ranking import JudgedRanking, judge

from .style import GREEN, tint
from .tables import Markup, Table


class ConfusionMatrix(ClassCounts):
    """Counts with a row for each actual class and a column for each predicted class.

    A rate is that of the `positive` class, unless it is given another `label`, or
    `average="macro"` (the mean over the classes) or `"micro"` (from their pooled counts).

    >>> matrix = ConfusionMatrix([[3, 2], [7, 138]], ["relevant", "not"], positive="relevant")
    >>> matrix.outcomes()
    Outcomes(tp=3, fp=7, fn=2, tn=138)
    >>> matrix.precision(), matrix.recall(), matrix.accuracy()
    (0.3, 0.6, 0.94)
    """

    _sides = "actual", "predicted"  # of the rows, and of the columns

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
            ["", *(f"{self._sides[1]} {label}" for label in self.labels), "total"],
            *(
                [
                    f"{self._sides[0]} {self.labels[row]}",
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


def confusion_matrix(
    actual: Iterable[Any],
    predicted: Iterable[Any],
    *,
    labels: Iterable[Hashable] | None = None,
    positive: Hashable = None,
) -> ConfusionMatrix:
    """Count what each item is against what it was predicted to be.

    Lists pair up by position, and dicts and pandas Series by key. `labels` orders the classes,
    which are otherwise sorted. With classes 0 and 1, or False and True, `positive` is the second.

    >>> confusion_matrix([1, 1, 0, 0, 0], [1, 0, 1, 0, 0])
              predicted 0  predicted 1  total
    actual 0       2 (TN)       1 (FP)      3
    actual 1       1 (FN)       1 (TP)      2
    total               3            2      5
    """
    return ConfusionMatrix(*count_classes(actual, predicted, labels), positive=positive)


def retrieval_matrix(
    judgments: Judgments,
    ranking: Ranking,
    k: int | None = None,
    *,
    collection_size: int | None = None,
    rel: float = 1,
) -> ConfusionMatrix:
    """A search as a classifier, which predicts that its top k results are the relevant ones.

    It needs `collection_size`, unless the judgments come from `from_counts` with `tn`.

    >>> retrieval_matrix({"a", "z"}, ["a", "b", "c"], collection_size=100).outcomes()
    Outcomes(tp=1, fp=2, fn=1, tn=96)
    """
    if collection_size is None and not isinstance(judgments, Counted):
        raise InputError(
            "The true negatives are not known. Give collection_size=, the number of documents, "
            "or give tn= to from_counts."
        )
    if collection_size is None:
        collection_size = vars(judgments)["collection_size"]
    options = checked({"k": k, "collection_size": collection_size, "rel": rel})
    query = judge(judgments, ranking, any_order=k is None, rel=options["rel"])
    return retrieval_matrix_of(query, **options)


def retrieval_matrix_of(
    query: JudgedRanking, k: int | None, collection_size: int, rel: float
) -> ConfusionMatrix:
    tp, fp, fn, tn = outcomes_of(query, k, collection_size, rel)
    return ConfusionMatrix([[tp, fn], [fp, tn]], ["relevant", "not relevant"], positive="relevant")


def agreement_matrix(counts: Iterable[Iterable[int]], labels: Iterable[Any]) -> ConfusionMatrix:
    """One judge's labels against another's. Neither is the truth, so no class is positive."""
    matrix = ConfusionMatrix(counts, labels)
    matrix._sides, matrix.positive = ("first judge", "second judge"), None
    return matrix


def matrix_for(rate: Rate, first: Any, second: Any, **options: Any) -> ConfusionMatrix:
    """What a rate is worked out from: a matrix, two judges' labels, or a search's results."""
    if not isinstance(first, ConfusionMatrix) and second is None:
        raise InputError(f"{rate.title} needs a confusion matrix, or the two things to compare.")
    is_kappa = rate in (KAPPA, POOLED_KAPPA)
    is_search = not is_kappa and isinstance(first, Mapping | AbstractSet)
    is_search = is_search and not isinstance(second, Mapping)
    allowed = {"k", "collection_size", "rel"} if is_search else {"rel"} if is_kappa else set()
    if unknown := sorted(options.keys() - (set() if second is None else allowed)):
        raise InputError(f"{rate.title} has no option {unknown[0]!r} here.")
    if isinstance(first, ConfusionMatrix):
        return first
    if is_search:
        return retrieval_matrix(first, second, **options)
    if not is_kappa and not isinstance(first, str):
        return confusion_matrix(first, second)
    judges = read_assessors({"first assessor": first, "second assessor": second})
    pairs = list(paired(*judges).values())
    if options:
        check_scale({label for pair in pairs for label in pair}, "rel=")
        rel = checked(options)["rel"]
        pairs = [(int(one >= rel), int(other >= rel)) for one, other in pairs]
    if not is_kappa:
        return confusion_matrix(*zip(*pairs, strict=True))
    labels = sorted({label for pair in pairs for label in pair}, key=str, reverse=True)
    firsts, seconds = ([str(pair[side]) for pair in pairs] for side in (0, 1))
    counts, _ = count_classes(firsts, seconds, map(str, labels))
    return agreement_matrix(counts, ["R", "N"] if labels == [1, 0] else labels)
