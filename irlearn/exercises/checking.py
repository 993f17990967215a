"""`check_exercise`: trying an exercise before any student does."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.feedback.feedback import Feedback

from .exercise import Exercise
from .task import Task

ODD_ANSWERS: tuple[Any, ...] = (
    *(object(), float("nan"), float("inf"), -(10**400), 1j, b"RN", Fraction(-977, 3), "1/0"),
    *("<b>?</b>", "9" * 5000, [[object()]], {"a": {}}, (1, "x", None), lambda *_: "<b>?</b>"),
)


def check_exercise(task: Task) -> Feedback:
    """Try an exercise that you wrote, and list its faults. The result is falsy if it has any.

    Its own answer must pass. It needs a wrong answer, and each must fail with its reply. Nonsense
    must fail without an error. It needs two hints, and reasoning that only the solution gives.
    """
    task = task._task if isinstance(task, Exercise) else task
    if not isinstance(task, Task):
        raise InputError(f"Found {shown(task)}. Pass an exercise, such as ByHand(...).")
    if faults := [*_faults_in_marking(task), *_faults_in_wording(task)]:
        return Feedback("wrong", "The exercise is not ready.", *dict.fromkeys(faults))
    return Feedback("right", "The exercise is ready.")


def _faults_in_marking(task: Task) -> Iterator[str]:
    check = Exercise(task).check
    try:
        if not (feedback := check(task.right_answer())):
            yield f"Its own answer does not pass. The feedback is: {_words(feedback)}"
            return
        if not task.wrong_answers():
            yield "No wrong answer has been tried. Give one in `wrong` or in `replies`."
        for answer, phrase in task.wrong_answers():
            said = _words(feedback := check(answer))
            if feedback:
                yield f"The wrong answer {shown(answer)} passes."
            elif _words(phrase) not in said:
                yield f"The feedback on {shown(answer)} lacks {shown(phrase)}. It is: {said}"
            elif formula := re.search(r"\$\S[^$]*\S\$", said):
                yield f"Replies are not typeset, so write {formula[0]} as plain text."
        for answer in filter(check, ODD_ANSWERS):
            yield f"Nonsense such as {shown(answer)} passes."
            break
    except Exception as error:  # from the author's own functions
        yield f"Marking stops with {type(error).__name__}: {error}"


def _faults_in_wording(task: Task) -> Iterator[str]:
    if not task.question.strip():
        yield "The question is empty."
    if len(task.hints) < 2:
        yield "Give two or more `hints`, each a step further than the last."
    if not task.reasoning.strip():
        yield "Give the `reasoning`, for the solution to show."
    elif _words(task.reasoning) in _words(task.asked()._repr_markdown_()):
        yield "The question gives the reasoning away."
    for text in task.question, task.reasoning, *task.hints:
        if re.search(r"[\a\b\f\v]|\r(?!\n)|\$[^$\n]*\t[^$\n]*\$", text):
            yield f'Python has taken a backslash in {shown(text)} for an escape. Write r"...".'


def _words(text: object) -> str:
    return " ".join(str(text).split())
