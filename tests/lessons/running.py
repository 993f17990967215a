"""Running a lesson's cells in this process, at most once, to get hold of its explorers."""

import ast
import contextlib
import io
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import nbformat

NOTEBOOKS = Path(__file__).resolve().parents[2] / "notebooks"
LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


class Ran(NamedTuple):
    names: dict
    explorers: list
    printed: str


def read_lesson(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", as_version=4)


def sources_of(lesson, kind="code"):
    return [cell.source for cell in read_lesson(lesson).cells if cell.cell_type == kind]


def prose_of(lesson):
    return "\n".join(sources_of(lesson, "markdown"))


def explorers_of(lesson):
    """The explorers that a lesson shows, in order, each as it starts. Its opener is not one."""
    explorers = run_lesson(lesson).explorers
    for explorer in explorers:
        explorer.reset()
    return explorers


@cache
def run_lesson(lesson):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        return run_cells(sources_of(lesson))


def run_cells(sources, names=()):
    """Run cells in the current folder, starting from a copy of `names`."""
    names = {"display": lambda *_: None, **dict(names)}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        shown = [_run_cell(source, names) for source in sources]
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    numbered = [each for each, code in zip(shown, sources, strict=True) if "ir.opener(" not in code]
    explorers = [each for each in numbered if hasattr(each, "goal_met")]
    return Ran(names, explorers, printed.getvalue())


def _run_cell(source, names):
    """Run a cell, and return what Jupyter would show."""
    code = ast.parse(source)
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, "<cell>", "exec"), names)
    return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
