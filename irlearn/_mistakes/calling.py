"""Running a student's function, whatever it does, and saying what went wrong."""

import dis
import inspect
import io
import math
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from types import CodeType
from typing import Any

from irlearn._errors import shown

from . import watchdog
from .feedback import Code, Feedback, not_attempted
from .watchdog import EndlessLoop, watched

MAX_PRINTED = 400  # characters
PATIENCE = 0.5  # seconds, for one call on a small case
PATIENCE_A_DOCUMENT = 0.005
MAX_WATCHED = 200  # documents; watching slows a function, and a loop shows on a short list first
ENDLESS = (
    "It was still running, and was stopped. Does each `while` loop move towards its end on every "
    "path, even after a `continue`? Does a loop add to the list that it is going through?"
)
_IDLE = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE"}
_ADVICE: dict[type, str] = {
    ZeroDivisionError: "Something that you divide by is 0 here. By convention, 0/0 scores 0.",
    KeyError: "A key is missing. A result may have no judgment: `judgments.get(document, 0)` "
    "gives it grade 0. Where there are many queries, one may have no ranking: use `run.get`.",
    IndexError: "A list is shorter here than your code expects. It may even be empty.",
    NameError: "Python does not know that name. Check its spelling, and your imports.",
}


class _Printed(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)


@dataclass(frozen=True)
class Outcome:
    returned: Any
    error: BaseException | None
    printed: str

    @property
    def is_blank(self) -> bool:
        return self.returned is ... or isinstance(self.error, NotImplementedError)

    @property
    def is_endless(self) -> bool:
        return isinstance(self.error, EndlessLoop)

    def crash(self) -> list[Any]:
        """The error, with the line of the student's code that raised it, and what to try."""
        assert self.error is not None
        stack = traceback.extract_tb(self.error.__traceback__)
        frames = [frame for frame in stack if frame.filename not in (__file__, watchdog.__file__)]
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        lines = [own[-1].line] if own and own[-1].line else []
        lines.append(traceback.format_exception_only(self.error)[-1].strip()[:300])
        return [Code("\n".join(lines)), _ADVICE.get(type(self.error))]

    def prints(self) -> list[Any]:
        lines = self.printed.strip().splitlines()
        cut = ["…"] if len(lines) > 5 or len(self.printed) >= MAX_PRINTED else []
        return ["It printed:", Code("\n".join(lines[:5] + cut))] if lines else []


def call(
    function: Callable[..., Any],
    arguments: Sequence[Any],
    options: Mapping[str, Any] | None = None,
    *,
    size: int = 0,
) -> Outcome:
    """Call it, keeping its prints and warnings out of the notebook, and stop it if it loops."""
    if size <= MAX_WATCHED:
        function = watched(function, PATIENCE + PATIENCE_A_DOCUMENT * size)
    printed = _Printed()
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            returned = function(*arguments, **(options or {}))
            return Outcome(returned, None, printed.getvalue())
        except (Exception, SystemExit, EndlessLoop) as error:
            return Outcome(None, error, printed.getvalue())


def unfit_to_call(
    function: Any, arguments: Sequence[str], options: Mapping[str, Any]
) -> Feedback | None:
    """Why there is no point in calling this, if there is none."""
    if function is None or function is ... or _is_stub(function):
        return unwritten()
    if not callable(function):
        return Feedback(
            "wrong",
            "That is not a function.",
            f"Found {shown(function)}. Pass the function itself, with no brackets after its name.",
        )
    try:
        inspect.signature(function).bind(*arguments, **options)
    except TypeError as error:
        return Feedback(
            "wrong",
            "Your function takes the wrong arguments.",
            f"It will be called as `function({', '.join(arguments)})`, and Python says: {error}.",
        )
    except ValueError:  # some built-in functions have no signature
        pass
    return None


def unwritten() -> Feedback:
    return not_attempted("Write the body of the function, then run the cell again.")


def no_return(outcome: Outcome) -> str:
    if outcome.printed:
        return "Printing a value does not hand it back. End with `return`."
    return "Is a `return` missing? Every path through the function needs one."


def caret_note(function: Any) -> str:
    """In a formula, ^ is nearly always meant as a power, wherever its brackets are."""
    if inspect.isfunction(function) and _has_caret(function.__code__):
        return "Your function uses `^`, which in Python is exclusive or. A power is written `**`."
    return ""


def _has_caret(code: CodeType) -> bool:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    here = any(step.argrepr == "^" for step in dis.get_instructions(code))
    return here or any(map(_has_caret, inner))


def is_number(value: Any) -> bool:
    """A finite number, of Python's, NumPy's or sympy's."""
    scalar = getattr(value, "ndim", None) == 0 and value.dtype.kind in "biuf"
    if not (scalar or isinstance(value, Real | Decimal) or getattr(value, "is_number", 0) is True):
        return False
    try:
        return math.isfinite(value)
    except (TypeError, ValueError, OverflowError):
        return False


def _is_stub(function: Any) -> bool:
    """Whether the body is only `...`, `pass` or a docstring."""
    return inspect.isfunction(function) and all(
        step.opname in _IDLE or (step.opname.endswith("_CONST") and step.argval in (None, ...))
        for step in dis.get_instructions(function)
    )
