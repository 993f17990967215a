"""A table as plain text, HTML, Markdown and LaTeX. Names stay text in each."""

import re
import textwrap
from dataclasses import dataclass

from irlearn.display.style import html_table
from irlearn.text import html_text, latex_number, latex_text, markdown_text, printable, text_table

_MATHEMATICS = re.compile(r"[\d.]+e-\d+|[-+<]")  # in our own numbers: powers of ten, and signs


@dataclass(frozen=True)
class Cell:
    text: str = ""
    best: bool = False
    significant: bool = False
    letters: str = ""  # of the runs that this one beats


@dataclass(frozen=True)
class Report:
    head: list[str]  # the first column holds names, and the others hold numbers
    groups: dict[str, list[list[Cell]]]  # rows under a heading, which may be empty
    footnotes: list[str]


def as_text(table: Report) -> str:
    def written(cell: Cell, column: int) -> str:
        marks = "*" if cell.significant else f" {cell.letters}"
        room = 1 + most_letters[column]  # so that digits stay aligned
        return ("best " if cell.best else "") + " ".join(cell.text.splitlines()) + marks.ljust(room)

    most_letters = _most_letters(table)
    lines = [[written(Cell(heading), column) for column, heading in enumerate(table.head)]]
    headings = {}
    for heading, rows in table.groups.items():
        if heading:
            headings[len(lines)] = heading
        for name, *numbers in rows:
            cells = [written(cell, column) for column, cell in enumerate(numbers, 1)]
            lines.append([("  " if heading else "") + " ".join(name.text.splitlines()), *cells])
    # Headings go in after the columns are aligned, so that a long one widens nothing.
    aligned = text_table(lines).split("\n")
    body = [f"{headings[n]}\n{line}" if n in headings else line for n, line in enumerate(aligned)]
    notes = [textwrap.fill(note, 80, break_on_hyphens=False) for note in table.footnotes]
    return printable("\n".join([*body, "", *notes]))


def as_html(table: Report) -> str:
    def number(cell: Cell, room: int) -> str:
        text = html_text(cell.text)
        if cell.best:
            text = f"<small>best</small> <b>{text}</b>"
        if cell.significant:  # The star hangs in the padding, so that digits stay aligned.
            text += '<span style="display:inline-block;width:0">*</span>'
        if room:
            look = f"display:inline-block;width:{room + 0.5}ch;text-align:left;line-height:0"
            text += f'<sup style="{look}">{cell.letters}</sup>'
        return f'<span style="white-space:nowrap">{text}</span>'

    rooms = _most_letters(table)[1:]
    rows: list[list[str]] = []
    headings = {}
    for heading, group in table.groups.items():
        headings[len(rows)] = html_text(heading)
        rows += [[html_text(name.text), *map(number, cells, rooms)] for name, *cells in group]
    body = html_table([*map(html_text, table.head)], rows, named_rows=True, headings=headings)
    notes = "<br>".join(map(html_text, table.footnotes))
    return (
        f'<div style="max-width:860px;font-variant-numeric:tabular-nums">{body}'
        f'<p style="font-size:.9em;overflow-wrap:anywhere">{notes}</p></div>'
    )


def as_markdown(table: Report) -> str:
    def written(cell: Cell) -> str:
        text = markdown_text(cell.text)
        marks = f"<sup>{cell.letters}</sup>" if cell.letters else r"\*" * cell.significant
        return (f"**{text}**" if cell.best else text) + marks

    lines = [[*map(markdown_text, table.head)], [":--"] + ["--:"] * (len(table.head) - 1)]
    for heading, rows in table.groups.items():
        if heading:
            lines.append([f"*{markdown_text(heading.strip())}*"] + [""] * (len(table.head) - 1))
        lines += [[*map(written, row)] for row in rows]
    notes = markdown_text(" ".join(_with_bold_explained(table)))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + f"\n{notes}\n"


def as_latex(table: Report) -> str:
    def number(cell: Cell, room: int) -> str:
        text = _MATHEMATICS.sub(lambda found: f"${latex_number(found[0])}$", cell.text)
        marks = r"\rlap{*}" if cell.significant else ""
        if room:
            marks += rf"\makebox[{0.45 * room:g}em][l]{{\textsuperscript{{{cell.letters}}}}}"
        return (rf"\textbf{{{text}}}" if cell.best else text) + marks

    rooms = _most_letters(table)[1:]
    lines = [
        r"{\small\setlength{\tabcolsep}{4pt}",
        rf"\begin{{tabular}}{{l{'r' * (len(table.head) - 1)}}}",
        r"\toprule",
        " & ".join(map(latex_text, table.head)) + r" \\",
    ]
    for heading, rows in table.groups.items():
        lines.append(r"\midrule")
        if heading:
            title = rf"\textit{{{latex_text(heading)}}}"
            lines.append(rf"\multicolumn{{{len(table.head)}}}{{l}}{{{title}}} \\")
        for name, *numbers in rows:
            # The braces keep a name that starts with "(" from being read as the rule's argument.
            cells = [f"{{{latex_text(name.text)}}}", *map(number, numbers, rooms)]
            lines.append(" & ".join(cells) + r" \\")
    notes = latex_text(" ".join(_with_bold_explained(table)))
    notes = re.sub(r"(?<=[ (])'(?=\S)", "`", notes)  # opening quotes
    lines += [r"\bottomrule", r"\end{tabular}\par\smallskip", rf"\footnotesize {notes}\par}}"]
    return "\n".join(lines) + "\n"


def _most_letters(table: Report) -> list[int]:
    """For each column."""
    rows = [row for rows in table.groups.values() for row in rows]
    return [max(len(cell.letters) for cell in column) for column in zip(*rows, strict=True)]


def _with_bold_explained(table: Report) -> list[str]:
    marked = any(cell.best for rows in table.groups.values() for row in rows for cell in row)
    return ["The best mean is in bold.", *table.footnotes] if marked else table.footnotes
