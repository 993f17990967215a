"""What a page calls in its worker: the Python end of page/python.js."""

import ast
import json
import traceback
from contextlib import suppress
from importlib import import_module
from typing import Any

from irlearn.errors import InputError
from irlearn.exercises.choice import Choice
from irlearn.exercises.computing import ByHand, Numeric
from irlearn.exercises.exercise import Exercise
from irlearn.explorers.explorer import Event, Explorer
from irlearn.feedback.calling import call
from irlearn.feedback.feedback import Code, Feedback, not_attempted

from .program import Program, run

_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")  # noqa: RUF001 (phones curl them)
_FOR_A_PAGE = {
    "ask for a <code>.hint()</code>": "ask for a hint",
    "run the cell again": "press Check",
}
_program = Program([])


def reply(request: str) -> str:
    """Answer ["module:function", {arguments}] with {"value": ...} or {"error": "why"}.

    >>> reply('["textwrap:dedent", {"text": " a"}]')
    '{"value": "a"}'
    """
    name, arguments = json.loads(request)
    module, _, function = name.partition(":")
    try:
        value = getattr(import_module(module), function)(**arguments)
        return json.dumps({"value": value}, allow_nan=False)
    except InputError as error:
        return json.dumps({"error": str(error)})
    except BaseException as error:  # a reader's code may raise anything
        return json.dumps({"error": f"{type(error).__name__}: {error}"})


def begin(cells: list[str]) -> None:
    global _program
    _program = Program(cells)


def run_to(cell: int) -> None:
    _program.run_to(cell)


def open_explorer(cell: int) -> dict[str, Any]:
    return {"fixed": _explorer(cell)._fixed_parts(), "parts": _explorer(cell)._parts()}


def answer(cell: int, events: list[Event]) -> dict[str, str]:
    return _explorer(cell)._answer(events)


def foresee(cell: int, event: Event) -> dict[str, str]:
    return _explorer(cell)._foresee(event)


def _explorer(cell: int) -> Explorer:
    explorer: Explorer = _program.value(cell)
    return explorer


def printed_by(cell: int) -> str:
    return _program.printed_by(cell)


def check(cell: int, typed: list[str]) -> dict[str, Any]:
    return marked(_program.value(cell), typed, _program.names)


def marked(exercise: Exercise, typed: list[str], names: dict[str, Any]) -> dict[str, Any]:
    """`typed` is the text of each box, or the options chosen. Code is run among `names`."""
    feedback = _feedback(exercise, [text.translate(_STRAIGHT_QUOTES) for text in typed], names)
    markup = feedback._repr_html_()
    for in_a_notebook, on_a_page in _FOR_A_PAGE.items():
        markup = markup.replace(in_a_notebook, on_a_page)
    return {"passed": feedback.passed, "html": markup}


def _feedback(exercise: Exercise, typed: list[str], names: dict[str, Any]) -> Feedback:
    task = exercise._task
    if isinstance(task, Choice):
        return exercise.check(typed) if typed else not_attempted("Choose, then press Check.")
    if not all(text.strip(" \t\n.…") for text in typed):
        return not_attempted(f"Fill in {'every' if typed[1:] else 'the'} box, then press Check.")
    if isinstance(task, Numeric | ByHand):
        return exercise.check(*(text.strip(" \"'") for text in typed))
    example = task.right_answer()
    if callable(example):
        return _check_code(exercise, typed[0], dict(names))
    return exercise.check(_value(typed[0].strip(), example))


def _value(text: str, example: Any) -> Any:
    """Text as the Python value that it spells, if any. It is never run.

    >>> _value('("RN", "NR")', ("R", "N")), _value("220", "300"), _value("1, 2", (3, 4))
    (('RN', 'NR'), '220', (1, 2))
    """
    parts = example if isinstance(example, tuple | list) else [example]
    is_words = all(isinstance(part, str) for part in parts)  # in which 220 is three grades
    if not is_words or any(sign in text for sign in "\"'["):
        with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            return ast.literal_eval(text)
    return text.strip("[]") if is_words else text


def _check_code(exercise: Exercise, source: str, names: dict[str, Any]) -> Feedback:
    try:
        body = ast.parse(source, "your code").body
    except SyntaxError as error:
        report = "".join(traceback.format_exception_only(error)).replace('File "your code", l', "L")
        return Feedback("wrong", "Python cannot read that.", Code(report.rstrip()))
    defined = [node.name for node in body if isinstance(node, ast.FunctionDef)]
    if not defined:
        return not_attempted("Write a function, beginning with `def`, then press Check.")
    outcome = call(run, [source, names], size=10**6)  # unwatched: the page stops it if it must
    if outcome.error:
        report = traceback.format_exception_only(outcome.error)[-1].strip()[:300]
        return Feedback("wrong", "Your code stops with an error.", Code(report), *outcome.prints())
    # The one that was asked for, or else the one that no other calls.
    used = {
        part.id
        for node in body
        if isinstance(node, ast.FunctionDef)
        for part in ast.walk(node)
        if isinstance(part, ast.Name) and part.id != node.name
    }
    asked = exercise._task.right_answer().__name__
    name = max(reversed(defined), key=lambda name: (name == asked, name not in used))
    return exercise.check(names.get(name))
