"""The result of comparing runs."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from types import MappingProxyType
from typing import TYPE_CHECKING

from . import comparison_formats as formats
from .comparison_rows import Design, Row
from .comparison_table import Table, compact_table, full_table
from .result import Evaluation

if TYPE_CHECKING:
    import pandas as pd


class Comparison:
    """Several runs on the same queries, each tested against a baseline. `compare` makes one.

    `.results[name]` is a run's own evaluation, `.baseline` is the baseline's name, and `.notes`
    holds whatever could surprise.
    """

    __module__ = "irlearn"

    def __init__(
        self,
        results: Mapping[str, Evaluation],
        design: Design,
        rows: Sequence[Row],
        footnotes: Sequence[str],
        remarks: Sequence[str],
    ) -> None:
        self.results = MappingProxyType(dict(results))
        self.baseline = design.baseline
        self.notes: list[str] = [*footnotes, *remarks]
        # Remarks, as on tied scores, are for the experimenter, and stay out of a report's table.
        self._design, self._rows, self._footnotes = design, rows, footnotes

    def to_dataframe(self) -> "pd.DataFrame":
        """The unrounded numbers, indexed by measure and run.

        The baseline's rows compare it with itself: every query ties, and p is 1.
        """
        import pandas as pd

        return pd.DataFrame(map(asdict, self._rows)).set_index(["measure", "run"])

    def to_markdown(self, *, compact: bool = False) -> str:
        """The table as Markdown. `compact` keeps just the means and their marks, a row per run."""
        return formats.as_markdown(self._for_report(compact))

    def to_latex(self, *, compact: bool = False) -> str:
        """The table as LaTeX that needs only booktabs. `compact` is as in `to_markdown`."""
        return formats.as_latex(self._for_report(compact))

    def _for_report(self, compact: bool) -> Table:
        table = compact_table if compact else full_table
        return table(self._design, self._rows, self._footnotes)

    def __repr__(self) -> str:
        return formats.as_text(full_table(self._design, self._rows, self.notes))

    def _repr_html_(self) -> str:
        return formats.as_html(full_table(self._design, self._rows, self.notes))
