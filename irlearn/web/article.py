"""A saved notebook, Markdown, TeX and code, as HTML that needs no script."""

import base64
import html
import re
from collections.abc import Mapping
from typing import Any

import pygments
from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

from irlearn.display.style import html_image
from irlearn.errors import shown, warn

NOTEBOOK_ONLY = "notebook-only"
_IN_A_PARAGRAPH = r"(?:(?!\n\n).)*"
_FOR_NOTEBOOKS = re.compile(
    rf'<span class="{NOTEBOOK_ONLY}">.*?</span>'
    r"|\s+Choose\s+Run\s+▸\s+Run\s+All\s+Cells\s+to\s+begin\."
    # How to answer an exercise in a cell: from the sentence with `...` to its paragraph's end.
    rf"|(?:(?<=\n\n)|(?<=\.\s)|\A)[^.\n]*`\.\.\.`{_IN_A_PARAGRAPH}\.hint\(\){_IN_A_PARAGRAPH}",
    re.DOTALL,
)
_FOR_PAGES = re.compile(r"<!-- web:\s(.*?)-->", re.DOTALL)
_SHORT_BRACKETS = re.compile(r"\\left\(((?:(?!\\(?:left|frac|sum|prod|int|begin)).)*?)\\right\)")


def article(notebook: NotebookNode, live: Mapping[int, str]) -> str:
    """The notebook's HTML. `live` holds what replaces its explorers and exercises, by cell."""
    parts, slide = [], 0
    for index, cell in enumerate(notebook.cells):
        if index not in live and NOTEBOOK_ONLY in cell.metadata.get("tags", []):
            continue
        markup = live[index] if index in live else _cell(cell)
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        slide += kind in ("slide", "subslide")
        parts.append(markup if kind in ("notes", "skip") or not slide else _on_slide(markup, slide))
    return "\n".join(parts)


def _on_slide(markup: str, slide: int) -> str:
    """Sphinx writes headings anew, so a hidden copy stands for each on its slide."""
    page = BeautifulSoup(markup, "html.parser")
    for part in page.find_all(True, recursive=False):
        if part.name in ("h1", "h2", "h3"):
            look = {"class": "irl-slide-title", "role": "heading", "aria-level": "1"}
            part.insert_after(copy := page.new_tag("div", string=part.get_text(), attrs=look))
            part = copy
        part["data-slide"] = str(slide)
    return str(page)


def _cell(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return markdown(_FOR_PAGES.sub(r"\1", _FOR_NOTEBOOKS.sub("", cell.source)))
    if cell.cell_type != "code" or not cell.source.strip():
        return ""
    source = code(cell.source, "python")
    shown = "".join(f'<div class="shown">{_output(output)}</div>' for output in cell.outputs)
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        return f'{shown}<details class="code"><summary>The code</summary>{source}</details>'
    return f'<div class="example">{source}{shown}</div>'


def _output(output: NotebookNode) -> str:
    """An output, in the richest of its forms."""
    match output:
        case {"text": text}:
            return printed(text)
        case {"ename": name, "evalue": message}:
            return printed(f"{name}: {message}")
        case {"data": {"text/html": markup}}:
            return f'<div class="scrolls">{markup}</div>'
        case {"data": {"text/markdown": text}}:
            return markdown(text)
        case {"data": {"text/latex": tex}}:
            return formula(tex.strip().strip("$"), display=True)
        case {"data": {"image/png": picture, "text/plain": text}}:
            return html_image(base64.b64decode(picture), "png", text)
        case {"data": {"image/svg+xml": picture, "text/plain": text}}:
            return html_image(picture.encode(), "svg+xml", text)
    return printed(output.data.get("text/plain", ""))


def markdown(text: str) -> str:
    """Markdown as Jupyter reads it: with tables, HTML, and formulas between dollars."""
    return str(_READER.render(text))


def formula(tex: str, *, display: bool) -> str:
    """TeX as MathML. A displayed formula scrolls sideways if it must.

    >>> formula(r"\\left(i\\right)", display=False) == formula("(i)", display=False)
    True
    """
    # latex2mathml knows one environment only by its other name, and prints another's.
    plain = re.sub(r"\\(begin|end)\{aligned\}", r"\\\1{align*}", tex)
    plain = re.sub(r"\\(begin|end)\{equation\*?\}", "", plain)
    # A browser would space out a function's name and its brackets.
    plain = plain.replace(r"\operatorname{", r"\mathrm{")
    while (simpler := _SHORT_BRACKETS.sub(r"(\1)", plain)) != plain:
        plain = simpler
    try:
        mathml = convert(plain, display="block" if display else "inline")
    except Exception:  # its errors have no common class
        warn(f"The formula {shown(tex)} could not be typeset, so it is shown as it was written.")
        return f"<code>{html.escape(tex)}</code>"
    return f'<span class="formula scrolls">{mathml}</span>' if display else mathml


def code(source: str, language: str) -> str:
    """Code in the theme's colours."""
    try:
        lexer = get_lexer_by_name("pycon" if source.startswith(">>>") else language)
    except ClassNotFound:
        lexer = TextLexer()
    coloured = pygments.highlight(source, lexer, HtmlFormatter(nowrap=True))
    return f'<div class="highlight"><pre class="scrolls">{coloured}</pre></div>'


def printed(text: str) -> str:
    """What a program printed, without a terminal's colours."""
    plain = re.sub(r"\x1b\[[0-9;]*m", "", text)
    return f'<pre class="printed scrolls">{html.escape(plain.rstrip())}</pre>'


def _math(_: Any, tokens: Any, at: int, *__: Any) -> str:
    return formula(tokens[at].content, display=tokens[at].type != "math_inline")


def _fence(_: Any, tokens: Any, at: int, *__: Any) -> str:
    content, language = tokens[at].content, tokens[at].info.strip()
    return formula(content, display=True) if language == "math" else code(content, language)


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.startswith("data:image/svg+xml;") or super().validateLink(url)


_READER = _Reader("commonmark").enable(["table", "strikethrough"])
_READER.use(dollarmath_plugin, allow_labels=False, double_inline=True).use(amsmath_plugin)
_READER.add_render_rule("fence", _fence)
for _kind in "math_inline", "math_inline_double", "math_block", "amsmath":
    _READER.add_render_rule(_kind, _math)
