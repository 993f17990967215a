"""What `audit_judge` gives back."""

from dataclasses import dataclass

from irlearn.display.matrix import ConfusionMatrix
from irlearn.display.tables import Cell, Row, Table


@dataclass(frozen=True, repr=False)
class Audit:
    """A judge against a reference. `audit_judge` makes one."""

    matrix: ConfusionMatrix  # a row for each of the reference's grades
    values: dict[str, float]  # by the names in the report
    intervals: dict[str, tuple[float, float]]  # by the same names
    means: dict[str, tuple[float, ...]]  # for each run: by the reference, and by the judge
    notes: list[str]

    def to_markdown(self) -> str:
        """The report as Markdown."""
        return "\n".join(map(Table.as_markdown, self._tables()))

    def __repr__(self) -> str:
        return "\n\n".join(map(Table.as_text, self._tables()))

    def _repr_html_(self) -> str:
        return "".join(map(Table.as_html, self._tables()))

    def _tables(self) -> tuple[Table, Table]:
        grades = [f"{grade:g}" for grade in self.matrix.labels]
        counts: list[Row] = [
            [f"Reference {grade}", *(Cell(f"{count:,}") for count in row)]
            for grade, row in zip(grades, self.matrix.counts, strict=True)
        ]
        figures: list[Row] = [
            [name, Cell(f"{value:z.3f}"), Cell(self._interval(name))]
            for name, value in self.values.items()
        ]
        return (
            Table(["Grades", *(f"Judge {grade}" for grade in grades)], counts, named_rows=True),
            Table(["Figure", "Value", "95% CI"], figures, notes=self.notes, named_rows=True),
        )

    def _interval(self, name: str) -> str:
        ends = self.intervals.get(name)
        return "[{:z.3f}, {:z.3f}]".format(*ends) if ends else "none"
