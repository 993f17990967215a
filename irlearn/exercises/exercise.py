"""An exercise as a student holds it."""

from typing import Any

from irlearn.errors import InputError
from irlearn.feedback.feedback import Feedback, not_attempted

from .task import Announced, Prose, Task, joined


class Exercise:
    """A question. Display it to read it, then use `check`, `hint` and `solution`."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._hints_given = 0

    def check(self, answer: Any = ..., *more: Any) -> Feedback:
        """Say whether an answer is right and, if not, why. The result has `.passed`."""
        answer = (answer, *more) if more else answer
        if _is_blank(answer):
            return not_attempted("Put your answer in place of the `...`, then run the cell again.")
        try:
            return self._task.mark(answer)
        except InputError as error:
            return Feedback("wrong", "That answer cannot be checked.", str(error))

    def hint(self) -> Prose:
        """The next hint. Each call goes one step further, and shows the steps so far."""
        if not (hints := self._task.hints):
            return Announced(Prose("This exercise has no hints. `.solution()` shows the answer."))
        self._hints_given = min(self._hints_given + 1, len(hints))
        steps = [
            f"**Hint {number} of {len(hints)}.** {Prose(hint)._markdown}"
            for number, hint in enumerate(hints[: self._hints_given], start=1)
        ]
        if self._hints_given == len(hints):
            next_step = "That is the last hint. `.solution()` shows the answer."
        else:
            next_step = "Call `.hint()` again for the next."
        return Announced(joined(*steps, next_step))

    def solution(self) -> Prose:
        """The answer, with its reasoning."""
        return Announced(self._task.solved())

    def __repr__(self) -> str:
        return repr(self._task.asked())

    def _repr_markdown_(self) -> str:
        return self._task.asked()._repr_markdown_()


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, str):
        return answer.strip() in ("", "...", "…")
    if isinstance(answer, tuple | list | set | dict) and answer:
        parts = answer.values() if isinstance(answer, dict) else answer
        return any(part is ... for part in parts) or all(
            part is None or (isinstance(part, str) and _is_blank(part)) for part in parts
        )
    return answer is None or answer is ...
