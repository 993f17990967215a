"""Finding a notebook's explorers and exercises, by running the cells that may hold one."""

import ast
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from nbformat import NotebookNode

from irlearn.errors import InputWarning
from irlearn.exercises.exercise import Exercise
from irlearn.explorers.explorer import Explorer

from .program import Program, Step
from .runtime import PACKAGES
from .statements import Statement, is_import, needed_by, statements_of

_MAKERS = {"explore", "experiment", "exercise", "practice"}
_ON_A_PAGE = {*sys.stdlib_module_names, *PACKAGES}
_HEAVY = ["matplotlib", "numpy", "pandas", "polars", "scipy"]  # which irlearn imports at need


@dataclass
class Lesson:
    """What is live in a notebook, each under the index of its cell."""

    steps: list[Step] = field(default_factory=list)  # all that the page must run
    explorers: dict[int, Explorer] = field(default_factory=dict)
    exercises: dict[int, Exercise] = field(default_factory=dict)
    checks: dict[int, Exercise] = field(default_factory=dict)  # cells that end in `.check(...)`
    followers: set[int] = field(default_factory=set)  # cells that print an explorer's state


def lesson_of(notebook: NotebookNode, name: str) -> Lesson:
    cells = {at: cell for at, cell in enumerate(notebook.cells) if cell.cell_type == "code"}
    return _lesson(
        name,
        tuple((at, cell.source) for at, cell in cells.items()),
        frozenset(at for at, cell in cells.items() if saved_still(cell)),
    )


def saved_still(cell: NotebookNode) -> str:
    """The picture of an explorer that was saved with a cell, if any."""
    shown = (output.get("data", {}).get("text/html", "") for output in cell.get("outputs", []))
    return next((markup for markup in shown if 'class="irl-still"' in markup), "")


@cache
def _lesson(name: str, cells: tuple[tuple[int, str], ...], stills: frozenset[int]) -> Lesson:
    statements = statements_of(dict(cells))
    ends = _candidates(statements, stills)
    with _as_on_a_page():
        program = Program(_steps(statements, ends.values(), ends))
    for cell, error in program.errors.items():
        if not isinstance(error, ImportError):
            message = f"Cell {cell + 1} of {name} stays as it was saved. Running it gave {error!r}."
            warnings.warn(message, InputWarning, stacklevel=2)

    lesson = Lesson()
    for cell, value in program.values.items():
        if isinstance(value, Explorer):
            lesson.explorers[cell] = value
        elif isinstance(value, Exercise):
            (lesson.checks if _checked(statements[ends[cell]]) else lesson.exercises)[cell] = value
    live = {cell: ends[cell] for cell in [*lesson.explorers, *lesson.exercises]}
    printing = [
        at for at in _printing(statements, program.names) if statements[at].cell not in live
    ]
    lesson.followers = {statements[at].cell for at in printing}
    # A follower is run whole, and later. A reader's function may use what the lesson imports.
    before = {earlier for at in printing for earlier in needed_by(at, statements)[:-1]}
    imports = [at for at, each in enumerate(statements) if is_import(each)]
    light = [at for at in [*before, *imports] if _runs_on_a_page(at, statements)]
    lesson.steps = _steps(statements, [*live.values(), *light], live)
    return lesson


def _candidates(statements: Sequence[Statement], stills: frozenset[int]) -> dict[int, int]:
    """The cells that may show an explorer or an exercise, and the place of each one's end."""
    makers = set(_MAKERS)  # and the notebook's own names for what those make
    found = {}
    for place, each in enumerate(statements):
        if is_made := makers & (each.calls | each.reads):
            makers |= each.binds
        if (
            each.is_shown
            and (is_made or each.cell in stills)
            and _runs_on_a_page(place, statements)
        ):
            found[each.cell] = place
    return found


def _printing(statements: Sequence[Statement], names: Mapping[str, Any]) -> list[int]:
    """The statements that print, and depend on an explorer."""
    explorers = {name for name, value in names.items() if isinstance(value, Explorer)}
    return [
        place
        for place, each in enumerate(statements)
        if "print" in each.calls and each.reads & explorers and _runs_on_a_page(place, statements)
    ]


def _runs_on_a_page(place: int, statements: Sequence[Statement]) -> bool:
    return all(statements[at].imports <= _ON_A_PAGE for at in needed_by(place, statements))


def _steps(
    statements: Sequence[Statement], wanted: Iterable[int], ends: Mapping[int, int]
) -> list[Step]:
    """The wanted statements and all that they need. The value of each of `ends` is kept."""
    places = sorted({at for place in wanted for at in needed_by(place, statements)})
    return [
        (_checked(each) or each.source, each.cell if ends.get(each.cell) == at else None)
        for at in places
        for each in [statements[at]]
    ]


def _checked(statement: Statement) -> str:
    """The `x` of `x.check(...)`. A page wants the exercise, and supplies the answer itself."""
    match statement.node:
        case ast.Expr(ast.Call(ast.Attribute(exercise, "check"))):
            return ast.unparse(exercise)
    return ""


@contextmanager
def _as_on_a_page() -> Iterator[None]:
    """With no files at hand and no heavy library, so that what needs one is found out now."""
    loaded = {name: sys.modules[name] for name in _HEAVY if name in sys.modules}
    sys.modules.update(dict.fromkeys(_HEAVY))  # type: ignore[arg-type]
    try:
        with tempfile.TemporaryDirectory() as empty, chdir(empty):
            yield
    finally:
        for name in _HEAVY:
            del sys.modules[name]
        sys.modules.update(loaded)
