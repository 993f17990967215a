"""A table, with one writer for each format. Users' text stays text in all of them."""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from irlearn.text import html_text, latex_number, latex_text, markdown_text, printable

from .style import GREY, tint

_MATHEMATICS = re.compile(r"[\d.]+e-\d+|[-+<]")  # in our own numbers: powers of ten, and signs


class Markup(str):
    """A cell that is already in the format to be written, and so is not escaped."""


@dataclass(frozen=True)
class Cell:
    """A number in a report, with room beside it for the marks of a test."""

    text: str = ""
    best: bool = False
    significant: bool = False
    letters: str = ""  # of the runs that this one beats


Row = Sequence[str | Cell]


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of cells under a head.

    >>> Table(["Run", "AP"], [["bm25", "0.25"], ["dense", "0.5"]])
    Run      AP
    bm25   0.25
    dense   0.5
    """

    head: Sequence[str]
    rows: Sequence[Row]
    left: Sequence[int] = (0,)  # the columns that hold words; the others hold numbers
    headings: Mapping[int, str] = field(default_factory=dict)  # each stands above that row
    notes: Sequence[str] = ()
    tints: Sequence[str | None] | None = None  # a colour for each row, in HTML
    named_rows: bool = False  # a row's first cell is its header, in HTML
    ruled: bool = False  # a grid with the numbers centred, as on an exam paper

    def __repr__(self) -> str:
        return self.as_text()

    def _repr_html_(self) -> str:
        return self.as_html()

    def as_text(self) -> str:
        rooms = [0 if most is None else 1 + most for most in self._most_letters()]
        rows = [[*map(_text_cell, row, rooms)] for row in [self.head, *self.rows]]
        for row in rows[1 + min(self.headings, default=len(rows)) :]:
            row[0] = f"  {row[0]}"
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = []
        for place, row in enumerate(rows, -1):
            if place in self.headings:  # which widens no column, however long it is
                lines.append(self.headings[place])
            cells = (
                cell.ljust(widths[at]) if at in self.left else cell.rjust(widths[at])
                for at, cell in enumerate(row)
            )
            lines.append("  ".join(cells).rstrip())
        if self.notes:
            lines += ["", *(textwrap.fill(note, 80, break_on_hyphens=False) for note in self.notes)]
        return printable("\n".join(lines))

    def as_html(self) -> str:
        """Styled inline, since an untrusted notebook and Moodle keep no style sheet."""
        rooms = self._most_letters()
        head = "".join(
            f'<th scope="col" {self._style(at)}>{_escaped(cell, html_text)}</th>'
            for at, cell in enumerate(self.head)
        )
        groups = [""]
        for place, row in enumerate(self.rows):
            if place in self.headings:
                rule = self._style(0, f";border-top:1px solid {tint(GREY, 0.5)}")
                groups.append(
                    f'<tr><th scope="rowgroup" colspan="{len(self.head)}" {rule}>'
                    f"{html_text(self.headings[place])}</th></tr>"
                )
            colour = self.tints[place] if self.tints else None
            groups[-1] += self._html_row([*map(_html_cell, row, rooms)], colour)
        body = "".join(f"<tbody>{group}</tbody>" for group in groups if group)
        look = "border-collapse:collapse" if self.ruled else "table-layout:auto"
        table = f'<table style="margin:6px 0;{look}"><thead><tr>{head}</tr></thead>{body}</table>'
        if not self.notes:
            return table
        notes = "<br>".join(map(html_text, self.notes))
        return (
            f'<div style="max-width:860px;font-variant-numeric:tabular-nums">{table}'
            f'<p style="font-size:.9em;overflow-wrap:anywhere">{notes}</p></div>'
        )

    def _html_row(self, row: list[str], colour: str | None) -> str:
        wash = f";background-color:{tint(colour)}" if colour else ""
        cells = [f"<td {self._style(at, wash)}>{cell}</td>" for at, cell in enumerate(row)]
        if self.named_rows:
            look = f"{wash};font-weight:normal;overflow-wrap:anywhere;max-width:20em"
            cells[0] = f'<th scope="row" {self._style(0, look)}>{row[0]}</th>'
        return f"<tr>{''.join(cells)}</tr>"

    def _style(self, column: int, more: str = "") -> str:
        side = "left" if column in self.left else "center" if self.ruled else "right"
        box = "padding:1px 10px;border:1px solid #888" if self.ruled else "padding:2px 10px"
        return f'style="text-align:{side};{box}{more}"'

    def as_markdown(self) -> str:
        numbers = ":-:" if self.ruled else "--:"
        sides = [":--" if at in self.left else numbers for at in range(len(self.head))]
        lines = [[*map(_markdown_cell, self.head)], sides]
        for place, row in enumerate(self.rows):
            if place in self.headings:
                heading = f"*{markdown_text(self.headings[place].strip())}*"
                lines.append([heading] + [""] * (len(self.head) - 1))
            lines.append([*map(_markdown_cell, row)])
        table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
        return f"{table}\n{markdown_text(self._footnote())}".rstrip() + "\n"

    def as_latex(self) -> str:
        """It needs only booktabs or, if it is ruled, array."""
        rooms, width = self._most_letters(), len(self.head)
        head = " & ".join(_escaped(cell, latex_text) for cell in self.head) + r" \\"
        rows = []
        for row in self.rows:
            first, *others = map(_latex_cell, row, rooms)
            # The braces keep a name that starts with "(" from being read as the rule's argument.
            rows.append(" & ".join([f"{{{first}}}", *others]) + r" \\")
        if self.ruled:
            wrapped = r">{\raggedright\arraybackslash}p{0.36\linewidth}"
            sides = [(wrapped if at else "l") if at in self.left else "c" for at in range(width)]
            lines = [rf"{{\small\begin{{tabular}}{{|{'|'.join(sides)}|}}", head, *rows]
            return " \\hline\n".join([*lines, r"\end{tabular}}"])
        columns = "".join("l" if at in self.left else "r" for at in range(width))
        lines = [r"{\small\setlength{\tabcolsep}{4pt}", rf"\begin{{tabular}}{{{columns}}}"]
        lines += [r"\toprule", head]
        for place, line in enumerate(rows):
            if place == 0 or place in self.headings:
                lines.append(r"\midrule")
            if place in self.headings:
                title = rf"\textit{{{latex_text(self.headings[place])}}}"
                lines.append(rf"\multicolumn{{{width}}}{{l}}{{{title}}} \\")
            lines.append(line)
        notes = re.sub(r"(?<=[ (])'(?=\S)", "`", latex_text(self._footnote()))  # opening quotes
        lines += [r"\bottomrule", r"\end{tabular}\par\smallskip", rf"\footnotesize {notes}\par}}"]
        return "\n".join(lines) + "\n"

    def _most_letters(self) -> list[int | None]:
        """For each column, or None if it has no room for marks."""
        return [
            max((len(cell.letters) for cell in column if isinstance(cell, Cell)), default=None)
            for column in zip(self.head, *self.rows, strict=True)
        ]

    def _footnote(self) -> str:
        bold = any(isinstance(cell, Cell) and cell.best for row in self.rows for cell in row)
        return " ".join(["The best mean is in bold.", *self.notes] if bold else self.notes)


def report(head: Sequence[str], groups: Mapping[str, Sequence[Row]], notes: Sequence[str]) -> Table:
    """A table of named rows, in groups. A group whose heading is "" has none."""
    rows: list[Row] = []
    headings = {}
    for heading, group in groups.items():
        if heading:
            headings[len(rows)] = heading
        rows += group
    return Table(head, rows, headings=headings, notes=notes, named_rows=True)


def _escaped(cell: str, escape: Callable[[str], str]) -> str:
    return cell if isinstance(cell, Markup) else escape(cell)


def _text_cell(cell: str | Cell, room: int) -> str:
    cell = cell if isinstance(cell, Cell) else Cell(cell)
    text = ("best " if cell.best else "") + " ".join(cell.text.splitlines())
    marks = "*" if cell.significant else cell.letters and f" {cell.letters}"
    return printable(text + marks.ljust(room))  # the room keeps the digits aligned


def _html_cell(cell: str | Cell, room: int | None) -> str:
    if not isinstance(cell, Cell):
        return _escaped(cell, html_text)
    text = html_text(cell.text)
    if cell.best:
        text = f"<small>best</small> <b>{text}</b>"
    if cell.significant:  # The star hangs in the padding, so that digits stay aligned.
        text += '<span style="display:inline-block;width:0">*</span>'
    if room:
        look = f"display:inline-block;width:{room + 0.5}ch;text-align:left;line-height:0"
        text += f'<sup style="{look}">{cell.letters}</sup>'
    return f'<span style="white-space:nowrap">{text}</span>'


def _markdown_cell(cell: str | Cell) -> str:
    if not isinstance(cell, Cell):
        return _escaped(cell, markdown_text)
    text = markdown_text(cell.text)
    marks = f"<sup>{cell.letters}</sup>" if cell.letters else r"\*" * cell.significant
    return (f"**{text}**" if cell.best else text) + marks


def _latex_cell(cell: str | Cell, room: int | None) -> str:
    if not isinstance(cell, Cell):
        return _escaped(cell, latex_text)
    text = _MATHEMATICS.sub(lambda found: f"${latex_number(found[0])}$", cell.text)
    marks = r"\rlap{*}" if cell.significant else ""
    if room:
        marks += rf"\makebox[{0.45 * room:g}em][l]{{\textsuperscript{{{cell.letters}}}}}"
    return (rf"\textbf{{{text}}}" if cell.best else text) + marks
