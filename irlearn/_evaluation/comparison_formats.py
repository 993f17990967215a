"""A comparison's table as plain text, HTML, Markdown and LaTeX. Names stay text in each."""

import re
import textwrap

from irlearn._text import html_text, latex_text, markdown_text, text_table

from .comparison_table import Cell, Table

# No colour is set, so the table takes the page's own, light or dark.
_RULE = "border-top:1px solid rgba(135,135,135,0.5)"
_NAME = "text-align:left;overflow-wrap:anywhere;max-width:20em;padding:.3em .8em"
_NUMBER = "text-align:right;white-space:nowrap;padding:.3em .8em"


def as_text(table: Table) -> str:
    def written(cell: Cell) -> str:
        return "best " * cell.best + cell.text + ("*" if cell.significant else " ")

    lines = [[written(Cell(heading)) for heading in table.head]]
    headings = {}
    for heading, rows in table.groups.items():
        headings[len(lines)] = heading
        for name, *numbers in rows:
            lines.append(["  " + " ".join(name.text.splitlines()), *map(written, numbers)])
    # Headings go in after the columns are aligned, so that a long one widens nothing.
    aligned = text_table(lines).split("\n")
    body = [f"{headings[n]}\n{line}" if n in headings else line for n, line in enumerate(aligned)]
    notes = [textwrap.fill(note, 80, break_on_hyphens=False) for note in table.footnotes]
    return "\n".join([*body, "", *notes])


def as_html(table: Table) -> str:
    def number(cell: Cell) -> str:
        text = html_text(cell.text)
        if cell.best:
            text = f"<small>best</small> <b>{text}</b>"
        # The star hangs in the padding, so that digits stay aligned.
        star = '<span style="display:inline-block;width:0">*</span>' * cell.significant
        return f'<td style="{_NUMBER}">{text}{star}</td>'

    head = "".join(
        f'<th scope="col" style="{_NUMBER if column else _NAME}">{html_text(heading)}</th>'
        for column, heading in enumerate(table.head)
    )
    bodies = [
        f'<tbody><tr><th scope="rowgroup" colspan="{len(table.head)}" style="{_NAME};{_RULE}">'
        f"{html_text(heading)}</th></tr>"
        + "".join(
            f'<tr><th scope="row" style="{_NAME};padding-left:1.8em;font-weight:normal">'
            f"{html_text(name.text)}</th>{''.join(map(number, numbers))}</tr>"
            for name, *numbers in rows
        )
        + "</tbody>"
        for heading, rows in table.groups.items()
    ]
    notes = "<br>".join(map(html_text, table.footnotes))
    return (
        '<div style="max-width:860px"><table style="border-collapse:collapse;table-layout:auto;'
        f'margin:0 0 .6em;font-variant-numeric:tabular-nums"><thead><tr>{head}</tr></thead>'
        f'{"".join(bodies)}</table><p style="font-size:.9em;overflow-wrap:anywhere">{notes}</p>'
        "</div>"
    )


def as_markdown(table: Table) -> str:
    def written(cell: Cell) -> str:
        text = markdown_text(cell.text)
        return (f"**{text}**" if cell.best else text) + r"\*" * cell.significant

    lines = [[*map(markdown_text, table.head)], [":--"] + ["--:"] * (len(table.head) - 1)]
    for heading, rows in table.groups.items():
        if heading:
            lines.append([f"*{markdown_text(heading.strip())}*"] + [""] * (len(table.head) - 1))
        lines += [[*map(written, row)] for row in rows]
    notes = markdown_text(" ".join(_with_bold_explained(table)))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + f"\n{notes}\n"


def as_latex(table: Table) -> str:
    def number(cell: Cell) -> str:
        text = re.sub(r"[-+<]", r"$\g<0>$", cell.text)  # our own digits, with true signs
        return (rf"\textbf{{{text}}}" if cell.best else text) + r"\rlap{*}" * cell.significant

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
            cells = [f"{{{latex_text(name.text)}}}", *map(number, numbers)]
            lines.append(" & ".join(cells) + r" \\")
    notes = latex_text(" ".join(_with_bold_explained(table)))
    notes = re.sub(r"(?<=[ (])'(?=\S)", "`", notes)  # opening quotes
    lines += [r"\bottomrule", r"\end{tabular}\par\smallskip", rf"\footnotesize {notes}\par}}"]
    return "\n".join(lines) + "\n"


def _with_bold_explained(table: Table) -> list[str]:
    marked = any(cell.best for rows in table.groups.values() for row in rows for cell in row)
    return ["The best mean is in bold."] * marked + table.footnotes
