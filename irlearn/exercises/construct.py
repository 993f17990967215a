"""Exercises that any answer passes if it meets some conditions."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from irlearn.errors import InputError, shown
from irlearn.feedback.feedback import Feedback
from irlearn.text import decimal

from .forms import Form
from .task import Prose, Task, joined, not_yet, right

# From the answer, as its form reads it, to whether it is met and what to say about that.
Condition: TypeAlias = Callable[[Any], tuple[bool, str]]

_BOUNDS = {
    "equals": ("", operator.eq),
    "at_least": ("at least ", operator.ge),
    "at_most": ("at most ", operator.le),
    "above": ("above ", operator.gt),
    "below": ("below ", operator.lt),
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Construct(Task):
    """Build a ranking, a pair of rankings or any other value that has some property."""

    conditions: Sequence[Condition]
    answer: Any  # one of those that pass, as a student would type it
    form: Form | None = None  # None hands the conditions the answer as it is

    def __post_init__(self) -> None:
        super().__post_init__()
        self._settle(conditions=[self.conditions] if callable(self.conditions) else self.conditions)
        if not self.conditions or not all(map(callable, self.conditions)):
            raise InputError("`conditions` must be a list, each from `require` or `require_that`.")

    def right_answer(self) -> Any:
        return self.answer

    def mark(self, answer: Any) -> Feedback:
        try:
            value = self.form(answer) if self.form else answer
            results = [condition(value) for condition in self.conditions]
        except InputError:
            raise
        except Exception as error:  # conditions are written for answers of the expected shape
            raise InputError(
                f"{shown(answer)} does not have the form that the question asks for."
            ) from error
        if failed := [message for met, message in results if not met]:
            return not_yet(*failed)
        return right(" ".join(message for _, message in results if message))

    def solved(self) -> Prose:
        return joined(f"**Solution.** One answer is `{self.answer!r}`.", self.reasoning)


def require(
    what: str, quantity: Callable[[Any], Any], *, within: float = 1e-9, **bounds: float
) -> Condition:
    """A quantity must be `equals`, `at_least`, `at_most`, `above` or `below` some number.

    `what` names the quantity at the start of a sentence. Values `within` a bound count as on it.
    """
    if not bounds or not bounds.keys() <= _BOUNDS.keys():
        raise InputError(f"require needs one or more of {', '.join(_BOUNDS)}.")

    def condition(answer: Any) -> tuple[bool, str]:
        value = float(quantity(answer))
        for name, bound in bounds.items():
            words, compare = _BOUNDS[name]
            gap = 0 if abs(value - bound) <= within else value - bound
            if not compare(gap, 0):
                off = f": {_number(abs(gap))} too {'high' if gap > 0 else 'low'}" if gap else ""
                wanted = f"{words}{_number(bound)}"
                return False, f"{what} is {_number(value)}, and must be {wanted}{off}."
        return True, f"{what} is {_number(value)}."

    return condition


def require_that(test: Callable[[Any], Any], otherwise: str | Callable[[Any], str]) -> Condition:
    """Something must be true. `otherwise` is the message, or makes it from the answer."""

    def condition(answer: Any) -> tuple[bool, str]:
        if test(answer):
            return True, ""
        return False, otherwise if isinstance(otherwise, str) else otherwise(answer)

    return condition


def _number(value: float) -> str:
    return str(round(value)) if abs(value - round(value)) < 1e-9 else decimal(value)
