"""Finding a notebook's explorers and exercises, by running it as a page would."""

import ast
import builtins
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from nbformat import NotebookNode

from irlearn.errors import warn
from irlearn.exercises.exercise import Exercise
from irlearn.explorers.explorer import Explorer
from irlearn.explorers.opener import Opener
from irlearn.explorers.scene import Scene

from .program import Program, statements_of
from .runtime import PACKAGES

_MAKES_ONE = re.compile(r"\b(?:explore|experiment|opener|exercise|practice)\(")
_ON_A_PAGE = {*sys.stdlib_module_names, *PACKAGES}
# Python's audit events for what a page cannot do, and for what it can do only to files of its own.
_BEYOND_A_PAGE = (
    "socket.",
    "subprocess.",
    "os.system",
    "os.exec",
    "os.fork",
    "_thread.start",
    "builtins.input",
)
_ALTERS_A_FILE = {"os.remove": 1, "os.rename": 2, "os.rmdir": 1, "os.mkdir": 1, "shutil.rmtree": 1}
# The only folder that may change, while a notebook runs.
_scratch: ContextVar[Path | None] = ContextVar("scratch", default=None)


@dataclass
class Lesson:
    """What is live in a notebook, each under the index of its cell."""

    cells: list[str] = field(default_factory=list)  # all that the page may run
    openers: dict[int, Scene] = field(default_factory=dict)
    explorers: dict[int, Explorer] = field(default_factory=dict)
    exercises: dict[int, Exercise] = field(default_factory=dict)
    checks: dict[int, Exercise] = field(default_factory=dict)  # cells that end in `.check(...)`
    followers: set[int] = field(default_factory=set)  # cells that print an explorer's state


def lesson_of(notebook: NotebookNode, name: str) -> Lesson:
    cells = tuple(cell.source if cell.cell_type == "code" else "" for cell in notebook.cells)
    likely = frozenset(
        at
        for at, cell in enumerate(notebook.cells)
        if _MAKES_ONE.search(cells[at]) or saved_still(cell)
    )
    return _lesson(name, cells, likely) if likely else Lesson()


def saved_still(cell: NotebookNode) -> str:
    """The picture of an explorer that was saved with a cell, if any."""
    shown = (output.get("data", {}).get("text/html", "") for output in cell.get("outputs", []))
    return next((markup for markup in shown if 'class="irl-still"' in markup), "")


@cache
def _lesson(name: str, cells: tuple[str, ...], likely: frozenset[int]) -> Lesson:
    program, lesson = Program(cells), Lesson()
    with _as_on_a_page():
        program.run_to(len(cells) - 1)
        for cell, value in program.values.items():
            if isinstance(value, Explorer) and isinstance(value.state._scene, Opener):
                lesson.openers[cell] = value.state._scene
            elif isinstance(value, Explorer):
                lesson.explorers[cell] = value
            elif isinstance(value, Exercise):
                (lesson.checks if cell in program.checks else lesson.exercises)[cell] = value
            elif cell not in program.errors and _prints_an_explorer(program, cell):
                lesson.followers.add(cell)
    for cell, error in program.errors.items():
        if cell in likely and not isinstance(error, ImportError):
            warn(f"Cell {cell + 1} of {name} stays as it was saved. Running it gave {error!r}.")
    last = max([*lesson.explorers, *lesson.exercises, *lesson.followers], default=-1)
    lesson.cells = list(cells[: last + 1])
    for cell in filter(range(last).__contains__, lesson.openers):  # which the page need not make
        *before, _ = statements_of(cells[cell])
        lesson.cells[cell] = "\n".join(map(ast.unparse, before))
    return lesson


def _prints_an_explorer(program: Program, cell: int) -> bool:
    parts = (part for each in statements_of(program.cells[cell]) for part in ast.walk(each))
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    explorers = [
        each for each in names if isinstance(program.names_before[cell].get(each), Explorer)
    ]
    # A cell that also moves the explorer would fight the reader for it.
    moves = rf"\b(?:{'|'.join(explorers)})\.(?:set|move|fetch|grade|open|reset)\("
    return "print" in names and bool(explorers) and not re.search(moves, program.cells[cell])


@contextmanager
def _as_on_a_page() -> Iterator[None]:
    """With no other library and no files at hand, so that what needs one is found out now.

    A cell that saved results or called a service when its author ran it must not do so again.
    """
    plain_import = builtins.__import__

    def light_import(name: str, *rest: Any, **named: Any) -> Any:
        is_relative = named.get("level") or any(rest[3:])
        if is_relative or name.startswith("_") or name.partition(".")[0] in _ON_A_PAGE:
            return plain_import(name, *rest, **named)
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    _start_auditing()
    with (
        tempfile.TemporaryDirectory() as empty,
        chdir(empty),
        patch.object(tempfile, "tempdir", empty),
        patch.object(builtins, "__import__", light_import),
    ):
        _scratch.set(Path(empty).resolve())
        try:
            yield
        finally:
            _scratch.set(None)


@cache
def _start_auditing() -> None:
    sys.addaudithook(_audit)


def _audit(event: str, details: tuple[Any, ...]) -> None:
    if not (scratch := _scratch.get()):
        return
    is_written = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    paths = details[: 1 if is_written else _ALTERS_A_FILE.get(event, 0)]
    places = [Path(os.fsdecode(path)).resolve() for path in paths if not isinstance(path, int)]
    if event.startswith(_BEYOND_A_PAGE) or not all(p.is_relative_to(scratch) for p in places):
        raise PermissionError(f"a web page cannot do this: {event} {', '.join(map(str, places))}")
