"""Blocks as a LaTeX document, which needs only packages that every installation has."""

from collections.abc import Iterable

from irlearn.text import latex_text

from .blocks import Blanks, Block, Heading, Paragraph, Table, Title, Together, marked_up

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
_COLUMNS = {"l": "l", "c": "c", "p": r">{\raggedright\arraybackslash}p{0.36\linewidth}"}


def latex_document(blocks: Iterable[Block]) -> str:
    return f"{_PREAMBLE}\\begin{{document}}\n\n{_latex_of(blocks)}\n\n\\end{{document}}\n"


def _latex_of(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Title(text, subtitle):
            return (
                rf"\clearpage\parbox[b]{{0.7\linewidth}}{{\raggedright\Large\bfseries "
                rf"{latex_text(text)}}}\hfill\textbf{{{subtitle}}}\par\smallskip\hrule"
            )
        case Heading(text):
            return rf"\vspace*{{6pt}}\textbf{{\large {_text(text)}}}"
        case Paragraph(text):
            return _text(text)
        case Table(rows, align):
            columns = "|".join(_COLUMNS[side] for side in align)
            lines = "".join(" & ".join(map(_text, row)) + " \\\\ \\hline\n" for row in rows)
            return f"{{\\small\\begin{{tabular}}{{|{columns}|}} \\hline\n{lines}\\end{{tabular}}}}"
        case Blanks(labels, room):
            blanks = r"\quad ".join(rf"{label}: \rule{{50mm}}{{0.4pt}}" for label in labels)
            return rf"\vspace{{{room}mm}}\hspace*{{\fill}}{blanks}"
        case Together(blocks):
            return f"\\begin{{together}}\n{_latex_of(blocks)}\n\\end{{together}}"


def _text(text: str) -> str:
    return marked_up(
        text,
        latex_text,
        lambda code: rf"\texttt{{{latex_text(code)}}}",
        lambda formula: rf"$\displaystyle {formula}$",
    )
