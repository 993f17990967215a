"""The working as a reader sees it: the steps, a table, the symbols and the conventions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from irlearn.text import html_text, printable

from . import tables, typesetting
from .math_html import math_html
from .style import BLUE
from .working import Step, Working

Cell = Any  # text, or a sympy expression


@dataclass(frozen=True)
class Terms:
    """The table under a working, whose cells may hold mathematics."""

    head: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    tints: list[str | None]
    left: tuple[int, ...]  # the columns that hold words


class Explanation:
    """How a value comes about. It displays as the working, and prints as plain text."""

    def __init__(
        self,
        title: str,
        value: float,
        working: Working,
        table: Terms,
        legend: Sequence[tuple[Any, str]],
        notes: Sequence[str],
    ) -> None:
        self.value = value
        self._title, self._steps, self._table = title, list(working.steps), table
        self._legend, self._notes = legend, notes

    @cached_property
    def exact(self) -> Any:
        """The value as an exact sympy number."""
        return self._steps[-1].numbers.doit()

    @property
    def steps(self) -> Sequence[Step]:
        """The lines of working, for a `View` of your own."""
        return self._steps

    @property
    def latex(self) -> str:
        """The steps as LaTeX, to go inside a display formula."""
        return typesetting.as_latex(self._steps)

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        def cell(content: Cell) -> str:
            return content if isinstance(content, str) else typesetting.text(content)

        table = self._table
        rows = [[cell(each) for each in row] for row in [table.head, *table.rows]]
        sections = [
            self._title,
            typesetting.as_text(self._steps),
            tables.Table(rows[0], rows[1:], table.left).as_text() if table.rows else "",
            "\n".join(f"{cell(symbol)}: {words}" for symbol, words in self._legend),
            "\n".join(self._notes),
        ]
        return printable("\n\n".join(filter(None, sections)))

    def _repr_latex_(self) -> str:
        return f"$${self.latex}$$"

    def _repr_html_(self) -> str:
        def cell(content: Cell) -> str:
            if isinstance(content, str):
                return html_text(content)
            return math_html(typesetting.latex(content))

        def term(content: Cell) -> str:
            return content if isinstance(content, str) else typesetting.text(content)

        table = self._table
        rows = [[term(each) for each in row] for row in table.rows]
        head = [tables.Markup(cell(each)) for each in table.head]
        symbols = "; ".join(
            f"{cell(symbol)} is {html_text(words)}" for symbol, words in self._legend
        )
        small = '<div style="margin-top:4px;font-size:90%">'
        return (
            f'<div style="border-left:4px solid {BLUE};padding:2px 12px;margin:4px 0">'
            f"<div><strong>{html_text(self._title)}</strong></div>"
            + typesetting.as_html(self._steps)
            + (tables.Table(head, rows, table.left, tints=table.tints).as_html() if rows else "")
            + f"{small}Here {symbols}.</div>{small}{html_text(' '.join(self._notes))}</div></div>"
        )
