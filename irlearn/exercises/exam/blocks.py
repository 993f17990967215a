"""The few things that a paper or a key is made of, and how each is written in HTML and LaTeX.

The HTML needs no script, font or other file, and the LaTeX only packages that every TeX has.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from html import escape
from typing import NamedTuple, TypeAlias

from irlearn.display.math_html import math_html
from irlearn.display.tables import Markup, Table
from irlearn.text import latex_text

_STYLE = """
@page { margin: 18mm }
body { font: 11pt/1.35 Georgia, "Times New Roman", serif; color: #000; background: #fff }
@media screen { body { max-width: 175mm; margin: auto; padding: 1em } header { margin-top: 3em } }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 2em;
         border-bottom: 1px solid }
header ~ header { break-before: page }
header strong { white-space: nowrap }
h1 { font-size: 16pt; margin: 0; overflow-wrap: anywhere }
h2 { font-size: 12pt; margin: 1.2em 0 0.3em }
p { margin: 0.45em 0; overflow-wrap: anywhere }
code { font-size: 10pt }
table { font-size: 10pt }
section { break-inside: avoid }
.blanks { display: flex; justify-content: end; gap: 0.5em }
.blanks span { width: 50mm; border-bottom: 1px solid }
"""
_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage[margin=18mm]{geometry}
\usepackage{amsmath,array}
\pagestyle{empty}
\raggedright
\raggedbottom
\setlength{\parskip}{5pt}
\setlength{\lineskip}{4pt}
\renewcommand{\arraystretch}{1.15}
\newenvironment{together}
  {\par\begin{minipage}{\linewidth}\raggedright\setlength{\parskip}{5pt}\setlength{\lineskip}{4pt}}
  {\end{minipage}\par}
"""


class Title(NamedTuple):
    """It starts a new page. Its text is the instructor's, and holds no markup."""

    text: str
    subtitle: str


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: str


class Blanks(NamedTuple):
    """Lines to write on, under some room for working."""

    labels: Sequence[str]
    room_mm: int = 0


class Together(NamedTuple):
    """Blocks that stay on one page."""

    blocks: Sequence["Block"]


Block: TypeAlias = Title | Heading | Paragraph | Table | Blanks | Together
Writer: TypeAlias = Callable[[str], str]


def _marked_up(text: str, words: Writer, code: Writer, formula: Writer) -> str:
    """Text with `code` and $formulas$ in it, each part written in its own way."""
    parts = re.split(r"(`[^`]+`|\$[^$]+\$)", text)
    return "".join(
        (code if part[0] == "`" else formula)(part[1:-1]) if index % 2 else words(part)
        for index, part in enumerate(parts)
    )


def _with_cells(table: Table, write: Writer) -> Table:
    head, *rows = ([Markup(write(str(cell))) for cell in row] for row in [table.head, *table.rows])
    return replace(table, head=head, rows=rows, ruled=True)


def html_document(title: str, blocks: Iterable[Block]) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"<body>\n{html_of(blocks)}\n</body>\n</html>\n"
    )


def html_of(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_html_block, blocks))


def _html_block(block: Block) -> str:
    match block:
        case Title(text, subtitle):
            return f"<header><h1>{escape(text)}</h1><strong>{subtitle}</strong></header>"
        case Heading(text):
            return f"<h2>{_html_text(text)}</h2>"
        case Paragraph(text):
            return f"<p>{_html_text(text)}</p>"
        case Table():
            return _with_cells(block, _html_text).as_html()
        case Blanks(labels, room):
            lines = "".join(f"{label}:<span></span>" for label in labels)
            return f'<div class="blanks" style="padding-top:{room}mm">{lines}</div>'
        case Together(blocks):
            return f"<section>\n{html_of(blocks)}\n</section>"


def _html_text(text: str) -> str:
    return _marked_up(text, escape, lambda code: f"<code>{escape(code)}</code>", math_html)


def latex_document(blocks: Iterable[Block]) -> str:
    return f"{_PREAMBLE}\\begin{{document}}\n\n{_latex_of(blocks)}\n\n\\end{{document}}\n"


def _latex_of(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_latex_block, blocks))


def _latex_block(block: Block) -> str:
    match block:
        case Title(text, subtitle):
            return (
                rf"\clearpage\parbox[b]{{0.7\linewidth}}{{\raggedright\Large\bfseries "
                rf"{latex_text(text)}}}\hfill\textbf{{{subtitle}}}\par\smallskip\hrule"
            )
        case Heading(text):
            return rf"\vspace*{{6pt}}\textbf{{\large {_latex_text(text)}}}"
        case Paragraph(text):
            return _latex_text(text)
        case Table():
            return _with_cells(block, _latex_text).as_latex()
        case Blanks(labels, room):
            blanks = r"\quad ".join(rf"{label}: \rule{{50mm}}{{0.4pt}}" for label in labels)
            return rf"\vspace{{{room}mm}}\hspace*{{\fill}}{blanks}"
        case Together(blocks):
            return f"\\begin{{together}}\n{_latex_of(blocks)}\n\\end{{together}}"


def _latex_text(text: str) -> str:
    return _marked_up(
        text,
        latex_text,
        lambda code: rf"\texttt{{{latex_text(code)}}}",
        lambda formula: rf"$\displaystyle {formula}$",
    )
