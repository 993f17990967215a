"""Running a lesson's cells in this process, to get hold of its explorers."""

import ast
import contextlib
import io
import sys
import tempfile
from functools import cache
from pathlib import Path

import nbformat

from irlearn.explorers.explorer import Explorer

NOTEBOOKS = Path(__file__).resolve().parents[2] / "notebooks"
LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def read_lesson(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", as_version=4)


def explorers_of(lesson, passing_over=()):
    """The explorers that a lesson shows, in order, each as it starts.

    A cell that fails with an error of the kind `passing_over` is passed over.
    """
    explorers = _run(lesson, passing_over)
    for explorer in explorers:
        explorer.reset()
    return explorers


@cache
def _run(lesson, passing_over):
    sources = [cell.source for cell in read_lesson(lesson).cells if cell.cell_type == "code"]
    return run_cells(sources, passing_over)


def run_cells(sources, passing_over=()):
    """Run cells in an empty folder, and return the explorers that they show."""
    names, shown = {"display": lambda *_: None}, []
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for source in sources:
            with contextlib.suppress(passing_over):
                shown.append(_run_cell(source, names))
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    return [each for each in shown if isinstance(each, Explorer)]


def _run_cell(source, names):
    """Run a cell, and return what Jupyter would show."""
    code = ast.parse(source)
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, "<cell>", "exec"), names)
    return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
