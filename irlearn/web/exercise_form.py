"""An exercise as a form. Its question, hints and solution are in the page, and need no Python."""

import ast
import inspect
from html import escape
from typing import Any

from irlearn.exercises.choice import Choice
from irlearn.exercises.computing import ByHand, Numeric
from irlearn.exercises.task import Prose, Task

from .article import markdown


def exercise_form(task: Task, name: str, number: int, cell: int, check_source: str) -> str:
    """`check_source` is the cell in which the notebook's reader would answer."""
    question = Prose(task.question) if isinstance(task, Choice) else task.asked()
    starter = '<button type="button" name="starter">Start again</button>'
    hints = "".join(
        f"<div hidden>{_html(Prose(f'**Hint {at} of {len(task.hints)}.** {_text(hint)}'))}</div>"
        for at, hint in enumerate(task.hints, start=1)
    )
    return (
        f'<form class="irl-exercise" id="exercise-{number}" data-name="{escape(name)}" '
        f'data-cell="{cell}" aria-labelledby="exercise-{number}-title" autocomplete="off">'
        f'<div class="irl-exercise-top"><strong id="exercise-{number}-title">Exercise {number}'
        '</strong><span class="irl-passed" hidden>✓ Passed</span></div>'
        f'<div class="irl-prose">{_html(question)}</div>'
        f'<fieldset class="irl-answer" disabled>{_inputs(task, check_source)}'
        '<div class="irl-buttons"><button name="check" class="irl-main">Check</button>'
        f'<button type="button" name="hint"{"" if hints else " hidden"}>Hint</button>'
        '<button type="button" name="solution" aria-expanded="false">Solution</button>'
        f"{starter if callable(task.right_answer()) else ''}"
        '<button type="button" name="stop" hidden>Stop</button></div></fieldset>'
        '<div class="irl-feedback" role="status"></div>'
        f'<div class="irl-hints irl-prose" aria-live="polite">{hints}</div>'
        f'<div class="irl-solution irl-prose" hidden>{_html(task.solved())}</div></form>'
    )


def _text(prose: str) -> str:
    return Prose(prose)._repr_markdown_()


def _html(prose: Prose) -> str:
    return markdown(prose._repr_markdown_())


def _inputs(task: Task, check_source: str) -> str:
    if isinstance(task, Choice):
        return _options(task)
    answer = task.right_answer()
    if callable(answer):
        return _editor(_starter(answer, check_source))
    if isinstance(task, Numeric) and isinstance(answer, tuple):
        labels = task.labels or [f"Number {at + 1}" for at in range(len(answer))]
        return f'<div class="irl-boxes">{"".join(map(_box, labels))}</div>'
    if isinstance(task, Numeric | ByHand):
        return f'<div class="irl-boxes">{_box("Your answer", "0.375 or 3/8")}</div>'
    parts = f"{len(answer)} parts, with commas between" if isinstance(answer, tuple) else ""
    return _box("Your answer", parts)


def _box(label: str, placeholder: str = "") -> str:
    return (
        f'<label class="irl-box">{escape(label)}<input name="answer" maxlength="2000" '
        f'placeholder="{placeholder}" autocapitalize="off" spellcheck="false"></label>'
    )


def _options(task: Choice) -> str:
    many = isinstance(task.answer, tuple)
    options = "".join(
        f'<label class="irl-option"><input type="{"checkbox" if many else "radio"}" name="answer" '
        f'value="{escape(key)}"><span class="irl-key">{escape(key)}</span>'
        f'<div class="irl-prose">{_html(Prose(option.text))}</div></label>'
        for key, option in task.options.items()
    )
    return f"<legend>Choose {'all that apply' if many else 'one'}</legend>{options}"


def _editor(starter: str) -> str:
    return (
        '<label class="irl-box">Your code<textarea name="answer" maxlength="20000" rows="8" '
        f'wrap="off" autocapitalize="off" autocorrect="off" spellcheck="false">{escape(starter)}'
        '</textarea></label><small class="irl-keys">Ctrl+Enter checks. Tab indents; to leave the '
        "editor, press Esc and then Tab.</small>"
    )


def _starter(answer: Any, check_source: str) -> str:
    """The code that the notebook gives its reader to fill in or to mend."""
    body = ast.parse(check_source).body
    given = "\n".join(check_source.split("\n")[: body[-1].lineno - 1]).strip() if body else ""
    if not any(isinstance(node, ast.FunctionDef) for node in body):
        name = answer.__name__.strip("_<>").replace("lambda", "answer")
        given = f"def {name}({', '.join(inspect.signature(answer).parameters)}): ..."
    return given.removesuffix(" ...") + "\n    ..." if given.endswith(": ...") else given
