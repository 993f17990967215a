"""What `compare` gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from irlearn.display.tables import Table

from .comparison_tables import in_brief, in_full
from .design import Design
from .outcomes import Outcome
from .result import Evaluation

if TYPE_CHECKING:
    import pandas as pd


class Comparison:
    """Several runs on the same queries, tested in pairs. `compare` makes one.

    `.results[name]` is a run's own evaluation, `.baseline` is the baseline's name, and `.notes`
    holds whatever could surprise.
    """

    __module__ = "irlearn"

    def __init__(
        self,
        results: Mapping[str, Evaluation],
        design: Design,
        rows: Sequence[Outcome],
        footnotes: Sequence[str],
        remarks: Sequence[str],
    ) -> None:
        self._results = dict(results)
        self.baseline = design.baseline
        self.notes: list[str] = [*footnotes, *remarks]
        # Remarks, as on tied scores, are for the experimenter, and stay out of a report's table.
        self._design, self._rows, self._footnotes = design, rows, footnotes

    @property
    def results(self) -> Mapping[str, Evaluation]:
        """Each run's own evaluation, by name."""
        return MappingProxyType(self._results)

    def to_dataframe(self) -> "pd.DataFrame":
        """The unrounded numbers, indexed by measure and run.

        The baseline's rows compare it with itself: every query ties, and p is 1. With
        `pairs="all"` there is a row for each pair, indexed by measure, run and baseline.
        """
        import pandas as pd

        index = ["measure", "run", *(["baseline"] if self._design.all_pairs else [])]
        return pd.DataFrame(self._records()).set_index(index)

    def _records(self) -> list[dict[str, Any]]:
        records = [asdict(row) for row in self._rows]
        means = {(row.measure, row.run): row.mean for row in self._rows}
        for record in records:
            del record["winner"]
            if self._design.all_pairs:
                record["baseline_mean"] = means[record["measure"], record["baseline"]]
            else:
                del record["baseline"]
        return [record for record in records if record["run"] != record.get("baseline")]

    def to_markdown(self, *, compact: bool = False) -> str:
        """The table as Markdown. `compact` keeps just the means and their marks, a row per run."""
        return self._for_report(compact).as_markdown()

    def to_latex(self, *, compact: bool = False) -> str:
        """The table as LaTeX that needs only booktabs. `compact` is as in `to_markdown`."""
        return self._for_report(compact).as_latex()

    def _for_report(self, compact: bool) -> Table:
        table = in_brief if compact else in_full
        return table(self._design, self._rows, self._footnotes)

    def __repr__(self) -> str:
        return in_full(self._design, self._rows, self.notes).as_text()

    def _repr_html_(self) -> str:
        return in_full(self._design, self._rows, self.notes).as_html()
