"""What a lesson's page calls in its worker. See page/python.js."""

import copy
import io
from contextlib import redirect_stdout
from typing import Any

from irlearn.explorers.exploration import Event, Exploration

from .program import Program, Step, run

_program = Program([])
_explorations: dict[int, Exploration] = {}


def begin(steps: list[Step]) -> None:
    global _program
    _program = Program(steps)
    _explorations.clear()
    for cell, value in _program.values.items():
        if exploration := getattr(value, "_exploration", None):
            is_shown_again = exploration in _explorations.values()
            _explorations[cell] = copy.copy(exploration) if is_shown_again else exploration


def open_explorer(cell: int) -> dict[str, Any]:
    return {"fixed": _exploration(cell).fixed_parts(), "parts": _exploration(cell).parts()}


def answer(cell: int, events: list[Event]) -> dict[str, str]:
    return _exploration(cell).answer(events)


def foresee(cell: int, event: Event) -> dict[str, str]:
    """What `answer` would say, with nothing done."""
    return copy.copy(_exploration(cell)).answer([event])


def printed_by(source: str) -> str:
    with redirect_stdout(io.StringIO()) as printed:
        run(source, dict(_program.names))
    return printed.getvalue().rstrip()


def check(cell: int, typed: list[str]) -> dict[str, Any]:
    from . import answers

    return answers.check(_program.value(cell), typed, _program.names)


def _exploration(cell: int) -> Exploration:
    _program.value(cell)  # which raises the cell's error, if it had one
    return _explorations[cell]
