"""What a search for a disagreement found, and how it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from irlearn.display.tables import Table
from irlearn.measures.measure import Measure
from irlearn.text import counted, html_text, printable, told_apart


@dataclass(frozen=True, repr=False)
class Disagreement:
    """Two rankings that two measures order in opposite ways. Empty and falsy if none was found."""

    judgments: dict[str, int]
    first: list[str]  # the ranking that the first measure prefers
    second: list[str]  # the ranking that the second measure prefers
    _summary: str
    _rows: list[list[str]]

    @classmethod
    def _none(cls, summary: str) -> Self:
        return cls({}, [], [], summary, [])

    @classmethod
    def _between(
        cls,
        measures: Sequence[Measure],
        judgments: dict[str, int],
        first: list[str],
        second: list[str],
    ) -> Self:
        columns = [
            ["Ranking", "first", "second"],
            ["Grades by rank"]
            + [" ".join(str(judgments[id_]) for id_ in ranking) for ranking in (first, second)],
        ] + [
            [str(measure), *told_apart(measure(judgments, first), measure(judgments, second))]
            for measure in measures
        ]
        relevant = [grade for grade in judgments.values() if grade]
        grades = f" (graded {', '.join(map(str, relevant))})" if max(relevant) > 1 else ""
        summary = (
            f"{measures[0]} prefers the first ranking and {measures[1]} prefers the second.\n"
            f"The judgments hold {counted(len(relevant), 'relevant document')}{grades} and "
            f"{len(judgments) - len(relevant)} non-relevant."
        )
        return cls(judgments, first, second, summary, [*map(list, zip(*columns, strict=True))])

    def __bool__(self) -> bool:
        return bool(self.judgments)

    def __repr__(self) -> str:
        table = Table(self._rows[0], self._rows[1:], left=(0, 1)).as_text() if self._rows else ""
        return f"{printable(self._summary)}\n\n{table}".rstrip()

    def _repr_html_(self) -> str:
        summary = f"<p>{html_text(self._summary)}</p>"
        if not self:
            return summary
        return summary + Table(self._rows[0], self._rows[1:], left=(0, 1)).as_html()
