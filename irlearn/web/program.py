"""Running a notebook's statements: when the site is built, and again in the reader's browser."""

import ast
import io
import linecache
from collections.abc import Iterable
from contextlib import redirect_stdout
from itertools import count
from typing import Any

Step = tuple[str, int | None]  # a statement, and its cell if the cell shows its value
_RUNS = count(1)


class Program:
    """Statements that have been run. One that fails spoils only those that depend on it."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self.names: dict[str, Any] = {"__name__": "__main__", "display": lambda *_: None}
        self.values: dict[int, Any] = {}
        self.errors: dict[int, Exception] = {}
        cause = None
        for source, cell in steps:
            try:
                with redirect_stdout(io.StringIO()):
                    value = run(source, self.names)
            except Exception as error:
                cause = cause if cause and isinstance(error, NameError) else error
                if cell is not None:
                    self.errors[cell] = cause
            else:
                if cell is not None:
                    self.values[cell] = value

    def value(self, cell: int) -> Any:
        if cell in self.errors:
            raise self.errors[cell]
        return self.values[cell]


def run(source: str, names: dict[str, Any]) -> Any:
    """Run code as Jupyter runs a cell, and return the value of its last expression."""
    file = f"<cell {next(_RUNS)}>"
    # Feedback and solutions quote a function's lines, which `inspect` looks for here.
    linecache.cache[file] = len(source), None, f"{source}\n".splitlines(keepends=True), file
    code = ast.parse(source, file)
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, file, "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), file, "eval"), names)
    return None
