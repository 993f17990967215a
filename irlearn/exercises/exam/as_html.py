"""Blocks as HTML that needs no script, font or other file."""

from collections.abc import Iterable
from html import escape

from irlearn.display.math_html import math_html

from .blocks import Blanks, Block, Heading, Paragraph, Table, Title, Together, marked_up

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


def html_document(title: str, blocks: Iterable[Block]) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"<body>\n{html_of(blocks)}\n</body>\n</html>\n"
    )


def html_of(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Title(text, subtitle):
            return f"<header><h1>{escape(text)}</h1><strong>{subtitle}</strong></header>"
        case Heading(text):
            return f"<h2>{_text(text)}</h2>"
        case Paragraph(text):
            return f"<p>{_text(text)}</p>"
        case Table([head, *body], align):
            rows = _row("th", head, align) + "".join(_row("td", row, align) for row in body)
            return f'<table style="border-collapse:collapse;margin:0.5em 0">{rows}</table>'
        case Blanks(labels, room):
            lines = "".join(f"{label}:<span></span>" for label in labels)
            return f'<div class="blanks" style="padding-top:{room}mm">{lines}</div>'
        case Together(blocks):
            return f"<section>\n{html_of(blocks)}\n</section>"
    raise TypeError(block)


def _row(tag: str, cells: Iterable[str], align: str) -> str:
    """Styled inline, as Moodle has no style sheet of ours."""
    look = "border:1px solid #888;padding:1px 10px;text-align:"
    written = (
        f'<{tag} style="{look}{"center" if side == "c" else "left"}">{_text(cell)}</{tag}>'
        for cell, side in zip(cells, align, strict=True)
    )
    return f"<tr>{''.join(written)}</tr>"


def _text(text: str) -> str:
    return marked_up(text, escape, lambda code: f"<code>{escape(code)}</code>", math_html)
