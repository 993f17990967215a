"""The few things that a paper or a key is made of, and how each is written in HTML and LaTeX.

The HTML needs no script, font or other file, and the LaTeX only packages that every TeX has.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from inspect import cleandoc
from typing import Any, NamedTuple, TypeAlias

import mistune
from latex2mathml.converter import convert

from irlearn.display.math_html import math_html
from irlearn.display.tables import Markup, Table
from irlearn.errors import InputError, shown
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
code, pre { font-size: 10pt }
pre { white-space: pre-wrap }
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
_READ = mistune.create_markdown(renderer=None, plugins=["table", "math"])
_KINDS = {"codespan": "code", "inline_math": "tex", "block_math": "tex"}
_KINDS |= {"strong": "bold", "heading": "bold", "emphasis": "italic"}


class Title(NamedTuple):
    """It starts a new page. Its text is the instructor's, and holds no markup."""

    text: str
    subtitle: str


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: str


class Listing(NamedTuple):
    code: str


class Spans(str):
    """Text whose parts are already told apart, each as (its kind, its text)."""

    parts: Sequence[tuple[str, str]]


class Blanks(NamedTuple):
    """Lines to write on, under some room for working."""

    labels: Sequence[str]
    room_mm: int = 0


class Together(NamedTuple):
    """Blocks that stay on one page."""

    blocks: Sequence["Block"]


Block: TypeAlias = Title | Heading | Paragraph | Listing | Table | Blanks | Together
Writer: TypeAlias = Callable[[str], str]


def _marked_up(text: str, **writers: Writer) -> str:
    """Text with `code` and $formulas$ in it, each part written in its own way."""
    if isinstance(text, Spans):
        return "".join(writers[kind](part) for kind, part in text.parts)
    parts = re.split(r"(`[^`]+`|\$[^$]+\$)", text)
    return "".join(
        writers["code" if part[0] == "`" else "formula"](part[1:-1])
        if index % 2
        else writers["words"](part)
        for index, part in enumerate(parts)
    )


def _with_cells(table: Table, write: Writer) -> Table:
    head, *rows = (
        [Markup(write(cell if isinstance(cell, str) else cell.text)) for cell in row]
        for row in [table.head, *table.rows]
    )
    return replace(table, head=head, rows=rows, ruled=True)


def blocks_of(markdown: str) -> list[Block]:
    """An exercise's Markdown. HTML in it stays text, and a picture gives its description."""
    tokens: Any = _READ(cleandoc(markdown))
    return [*_blocks(tokens)]


def _blocks(tokens: Any) -> Iterator[Block]:
    for token in tokens:
        inner = token.get("children", [])
        match token["type"]:
            case "block_code":
                yield Listing(token["raw"].rstrip())
            case "table":
                head, *body = inner
                rows = [head, *(row for part in body for row in part["children"])]
                cells = [[_spans([cell]) for cell in row["children"]] for row in rows]
                yield Table(cells[0], cells[1:])
            case "list":
                for number, item in enumerate(inner, 1):
                    mark = f"{number}. " if token["attrs"]["ordered"] else "• "
                    first, *rest = item["children"] or [{"type": "text", "raw": ""}]
                    yield Paragraph(_spans([{"type": "text", "raw": mark}, first]))
                    yield from _blocks(rest)
            case "block_quote":
                yield from _blocks(inner)
            case kind if kind not in ("blank_line", "thematic_break"):
                yield Paragraph(_spans([token]))


def _spans(tokens: Any) -> Spans:
    def parts(tokens: Any, plain: str) -> Iterator[tuple[str, str]]:
        for token in tokens:
            kind = _KINDS.get(token["type"], plain)
            if "children" in token:
                yield from parts(token["children"], kind)
            else:
                yield kind, token.get("raw", " ")

    found = list(parts(tokens, "words"))
    spans = Spans("".join(text for _, text in found))
    spans.parts = found
    return spans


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
        case Listing(code):
            return f"<pre>{escape(code)}</pre>"
        case Table():
            return _with_cells(block, _html_text).as_html()
        case Blanks(labels, room):
            lines = "".join(f"{label}:<span></span>" for label in labels)
            return f'<div class="blanks" style="padding-top:{room}mm">{lines}</div>'
        case Together(blocks):
            return f"<section>\n{html_of(blocks)}\n</section>"


def _html_text(text: str) -> str:
    def inside(tag: str) -> Writer:
        return lambda part: f"<{tag}>{escape(part)}</{tag}>"

    tags = {"code": inside("code"), "bold": inside("strong"), "italic": inside("em")}
    return _marked_up(text, words=escape, formula=math_html, tex=_mathml, **tags)


def _mathml(tex: str) -> str:
    """An author's own formula may hold more than `math_html` can set."""
    try:
        return convert(tex)
    except Exception:  # its errors have no common class
        raise InputError(f"The formula {shown(tex)} cannot be typeset. Correct it.") from None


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
        case Listing(code):
            lines = (latex_text(line).replace(" ", "~") for line in code.splitlines())
            return (
                r"{\footnotesize\ttfamily "
                + "\\\\\n".join(rf"\mbox{{{line}}}" for line in lines)
                + r"\par}"
            )
        case Table():
            return _with_cells(block, _latex_text).as_latex()
        case Blanks(labels, room):
            blanks = r"\quad ".join(rf"{label}: \rule{{50mm}}{{0.4pt}}" for label in labels)
            return rf"\vspace{{{room}mm}}\hspace*{{\fill}}{blanks}"
        case Together(blocks):
            return f"\\begin{{together}}\n{_latex_of(blocks)}\n\\end{{together}}"


def _latex_text(text: str) -> str:
    def inside(command: str) -> Writer:
        return lambda part: rf"\{command}{{{latex_text(part)}}}"

    return _marked_up(
        text,
        words=latex_text,
        formula=lambda formula: rf"$\displaystyle {formula}$",
        tex=lambda formula: f"${formula}$",
        code=inside("texttt"),
        bold=inside("textbf"),
        italic=inside("emph"),
    )
