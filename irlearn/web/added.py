"""An instructor's own notebooks, read and made ready to stand beside the lessons."""

import base64
import mimetypes
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from bs4 import BeautifulSoup

from irlearn.errors import InputError, warn
from irlearn.text import markdown_text

from .article import markdown
from .links import page_name

_OWN_PAGES = ["index", "calculator", "search"]


def read_added(paths: Sequence[Path], lessons: Collection[str]) -> dict[str, nbformat.NotebookNode]:
    """Each notebook, under the name of its page. A file that is named twice is read once."""
    taken = {name.casefold() for name in [*lessons, *_OWN_PAGES]}
    notebooks = {}
    for path in {path.resolve(): path for path in paths}.values():
        notebook, name = _read(path), page_name(path.stem)
        if name.casefold() in taken:
            raise InputError(
                f"{path} would be the page {name}.html, and the site has one of that name. "
                "Rename the notebook."
            )
        taken.add(name.casefold())
        if not title_of(notebook):
            notebook.cells.insert(0, nbformat.v4.new_markdown_cell(f"# {markdown_text(path.stem)}"))
        code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
        if not all(cell.get("execution_count") or cell.outputs for cell in code):
            warn(
                f"{path} has cells that were never run, so its page lacks what they show. "
                "Choose Run All Cells, save it, and build again."
            )
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                _embed_pictures(cell, path.parent)
        notebooks[name] = notebook
    return notebooks


def title_of(notebook: nbformat.NotebookNode) -> str:
    prose = "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = BeautifulSoup(markdown(prose), "html.parser").h1
    return heading.get_text() if heading else ""


def _read(path: Path) -> nbformat.NotebookNode:
    try:
        notebook: nbformat.NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Name a notebook.") from None
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise InputError(
            f"{path} is not a Jupyter notebook, or it is damaged. Name an .ipynb file that "
            "Jupyter can open."
        ) from None
    return notebook


def _embed_pictures(cell: nbformat.NotebookNode, folder: Path) -> None:
    """Put pictures, pasted in or kept in files, into the text. No other file is published."""
    for name, forms in cell.pop("attachments", {}).items():
        for kind, data in forms.items():
            _point(cell, f"attachment:{quote(name)}", kind, data)
    for picture in BeautifulSoup(markdown(cell.source), "html.parser").select("img[src]"):
        source = str(picture["src"])
        kind = mimetypes.guess_type(source)[0] or ""
        if kind.startswith("image/") and ":" not in source:
            file = folder / unquote(source)
            if file.is_file():
                _point(cell, source, kind, base64.b64encode(file.read_bytes()).decode())


def _point(cell: nbformat.NotebookNode, source: str, kind: str, data: str) -> None:
    written = rf"""(\]\(<?|src=["'])(?:{re.escape(source)}|{re.escape(unquote(source))})"""
    cell.source = re.sub(written, rf"\1data:{kind};base64,{data}", cell.source)
