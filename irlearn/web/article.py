"""A saved notebook as an article: its prose, its code and what that showed."""

import base64
import re
from collections.abc import Mapping

from nbformat import NotebookNode

from irlearn.display.style import html_image

from .markup import code, formula, markdown, printed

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


def article(notebook: NotebookNode, live: Mapping[int, str]) -> str:
    """The notebook's HTML. `live` holds what replaces its explorers and exercises, by cell."""
    return "\n".join(
        live[index] if index in live else _cell(cell)
        for index, cell in enumerate(notebook.cells)
        if index in live or NOTEBOOK_ONLY not in cell.metadata.get("tags", [])
    )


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
