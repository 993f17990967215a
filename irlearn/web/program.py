"""Running a notebook's cells: when the site is built, and again in the reader's browser."""

import ast
import copy
import io
import linecache
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout, suppress
from itertools import count
from typing import Any

from irlearn.explorers.explorer import Explorer

_RUNS = count(1)


class Program:
    """A notebook's cells, run in order as far as they are asked for.

    A page has no matplotlib and no files, so some statements fail. Each spoils only the names that
    it would have changed, and whatever then uses those.
    """

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = cells
        self.names: dict[str, Any] = {"__name__": "__main__", "display": lambda *_: None}
        self.values: dict[int, Any] = {}
        self.errors: dict[int, Exception] = {}
        self.checks: set[int] = set()  # cells that end in `x.check(...)`, whose value is the `x`
        self.names_before: list[dict[str, Any]] = []  # each cell that has been run
        self._spoiled: dict[str | None, Exception] = {}
        self._shown: dict[int, Explorer] = {}  # by the id of the notebook's own explorer

    def run_to(self, last: int) -> None:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            for cell in range(len(self.names_before), last + 1):
                self.names_before.append(dict(self.names))
                self._run_cell(cell)

    def value(self, cell: int) -> Any:
        """What a cell shows."""
        self.run_to(cell)
        if cell in self.errors:
            raise self.errors[cell]
        return self.values.get(cell)

    def printed_by(self, cell: int) -> str:
        """What a cell prints if it is run again, with the explorers as the reader has left them."""
        self.run_to(cell)
        before = self.names_before[cell]
        names = {name: self._shown.get(id(value), value) for name, value in before.items()}
        with redirect_stdout(io.StringIO()) as printed:
            run(self.cells[cell], names)
        return printed.getvalue().rstrip()

    def _run_cell(self, cell: int) -> None:
        file, statements = _file_of(self.cells[cell]), statements_of(self.cells[cell])
        match statements:
            case [*_, ast.Expr(ast.Call(ast.Attribute(exercise, "check"))) as last]:
                last.value = exercise  # the page supplies the answer
                self.checks.add(cell)
        value = None
        for statement in statements:
            try:
                value = _run_statement(statement, file, self.names)
            except (Exception, SystemExit) as error:
                value, cause = None, self._cause_of(error)
                for name in _changed_by(statement, self.names):
                    self.names.pop(name, None)
                    self._spoiled[name] = cause
                if statement is statements[-1]:
                    self.errors[cell] = cause
        if isinstance(value, Explorer):  # a later cell must not move the one on show
            twin = copy.copy(value)
            self._shown[id(value)], value = twin, twin
        self.values[cell] = value

    def _cause_of(self, error: Exception | SystemExit) -> Exception:
        if isinstance(error, NameError):
            return self._spoiled.get(error.name, error)
        return error if isinstance(error, Exception) else RuntimeError("The cell calls exit().")


def run(source: str, names: dict[str, Any]) -> None:
    file = _file_of(source)
    exec(compile(source, file, "exec"), names)


def statements_of(cell: str) -> list[ast.stmt]:
    """IPython's own commands are blanked, so that every line keeps its number."""
    with suppress(SyntaxError):
        return ast.parse(re.sub(r"(?m)^[%!].*", "", cell)).body
    return []


def _file_of(source: str) -> str:
    """Feedback and solutions quote a function's lines, which `inspect` looks for by this name."""
    file = f"<cell {next(_RUNS)}>"
    linecache.cache[file] = len(source), None, f"{source}\n".splitlines(keepends=True), file
    return file


def _run_statement(statement: ast.stmt, file: str, names: dict[str, Any]) -> Any:
    if isinstance(statement, ast.Expr):
        return eval(compile(ast.Expression(statement.value), file, "eval"), names)
    return exec(compile(ast.Module([statement], []), file, "exec"), names)


def _changed_by(statement: ast.stmt, names: dict[str, Any]) -> Iterator[str]:
    """The `a` of each `a = ...`, `import a`, `a[0] = ...`, `a.append(...)` and `shuffle(a)`."""
    for part in ast.walk(statement):
        match part:
            case ast.Name(name, ast.Store()):
                yield name
            case ast.alias(name, alias):
                yield alias or name.partition(".")[0]
            case (
                ast.Subscript(owner, _, ast.Store())
                | ast.Attribute(owner, _, ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(_, "shuffle") | ast.Name("shuffle"), [owner]))
                | ast.Expr(ast.Call(ast.Attribute(owner)))
            ):
                while isinstance(owner, ast.Attribute | ast.Subscript):
                    owner = owner.value
                if isinstance(owner, ast.Name) and isinstance(
                    names.get(owner.id), list | dict | set
                ):
                    yield owner.id
