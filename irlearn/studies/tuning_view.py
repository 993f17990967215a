"""What `tune` found, and how it is shown."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from irlearn.display.tables import Markup, Table
from irlearn.files.run import Run
from irlearn.text import decimal, html_text, printable


@dataclass(frozen=True, repr=False)
class Tuning:
    """Weights for a fusion, with their tuned score and the score to report."""

    weights: dict[Any, float]  # the best on all the queries
    tuned_score: float
    held_out_score: float
    run: Run  # fused at `weights`
    held_out_run: Run  # each judged query fused at weights that were chosen without it
    folds: list[tuple[list[str], dict[Any, float]]]  # each fold's queries, and the weights it got
    _measure: str
    _method: str
    _alone: Mapping[Any, float]

    def __repr__(self) -> str:
        head, *rows = self._rows()
        return printable(f"{Table(head, rows).as_text()}\n\n{textwrap.fill(self._note(), 80)}")

    def _repr_html_(self) -> str:
        head, *rows = self._rows()
        rows[-1] = [Markup(f"<b>{html_text(cell)}</b>") for cell in rows[-1]]
        return (
            f'<div style="max-width:640px">{Table(head, rows, named_rows=True).as_html()}'
            f'<p style="font-size:.9em">{html_text(self._note())}</p></div>'
        )

    def _rows(self) -> list[list[str]]:
        rows = [["Run", "Weight", "Across folds", self._measure]]
        for name, weight in self.weights.items():
            chosen = [weights[name] for _, weights in self.folds]
            span = " to ".join(f"{each:g}" for each in sorted({min(chosen), max(chosen)}))
            rows.append([str(name), f"{weight:g}", span, decimal(self._alone[name])])
        return [
            *rows,
            ["Fused, tuned", "", "", decimal(self.tuned_score)],
            ["Fused, held out", "", "", decimal(self.held_out_score)],
        ]

    def _note(self) -> str:
        count = sum(len(queries) for queries, _ in self.folds)
        return (
            f"Fused by {self._method}. The tuned score is too high: the same {count:,} queries "
            f"chose "
            f"the weights. Report the held-out score, for which each of {len(self.folds)} folds "
            "was scored at the weights that did best on the others."
        )
