"""Running a student's function, whatever it does, and saying what went wrong."""

import dis
import inspect
import io
import math
import re
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

from irlearn.errors import shown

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
FROM_ZERO = (
    "It divides by 0 at the very first result. Ranks start at 1, but `enumerate` and `range` count "
    "from 0, and log2(0 + 1) is 0. Write `enumerate(ranking, start=1)`."
)
_LOG_OF_ZERO = re.compile("math domain error|expected a positive input")
_TURN = threading.RLock()
_IDLE = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE"}
_ADVICE: dict[type, str] = {
    ZeroDivisionError: "Something that you divide by is 0 here. If it comes from a rank, count "
    "ranks from 1. If it is a count of documents, then by convention 0/0 scores 0.",
    RecursionError: "Python allows only about 1,000 calls inside one another. Use a loop, or "
    "check that the recursion has a case at which it stops.",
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
class CallOutcome:
    returned: Any
    error: BaseException | None
    printed: str

    @property
    def is_blank(self) -> bool:
        return self.returned is ... or isinstance(self.error, NotImplementedError)

    @property
    def is_endless(self) -> bool:
        return isinstance(self.error, EndlessLoop)

    @property
    def divided_by_zero(self) -> bool:
        """NumPy gives infinity or NaN where Python raises an error."""
        if isinstance(self.returned, float):
            return not math.isfinite(self.returned)
        is_logarithm = isinstance(self.error, ValueError) and _LOG_OF_ZERO.search(str(self.error))
        return isinstance(self.error, ZeroDivisionError) or bool(is_logarithm)

    def crash(self, advice: str = "") -> list[Any]:
        """The error, with the line of the student's code that raised it, and what to try."""
        assert self.error is not None
        stack = traceback.extract_tb(self.error.__traceback__)
        frames = [frame for frame in stack if frame.filename not in (__file__, watchdog.__file__)]
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        lines = [own[-1].line] if own and own[-1].line else []
        lines.append(traceback.format_exception_only(self.error)[-1].strip()[:300])
        return [Code("\n".join(lines)), advice or _ADVICE.get(type(self.error))]

    def prints(self) -> list[Any]:
        lines = self.printed.strip().splitlines()
        cut = ["…"] if len(lines) > 5 or len(self.printed) >= MAX_PRINTED else []
        return ["It printed:", Code("\n".join(lines[:5] + cut))] if lines else []


@contextmanager
def quietly() -> Iterator[None]:
    """Without warnings. Filters and streams belong to the whole process, so threads take turns."""
    with _TURN, warnings.catch_warnings(action="ignore"):
        yield


def call(
    function: Callable[..., Any],
    arguments: Sequence[Any],
    options: Mapping[str, Any] | None = None,
    *,
    size: int = 0,
) -> CallOutcome:
    """Call it, keeping its prints and warnings out of the notebook, and stop it if it loops."""
    if size <= MAX_WATCHED:
        function = watched(function, PATIENCE + PATIENCE_A_DOCUMENT * size)
    printed = _Printed()
    with quietly(), redirect_stdout(printed), redirect_stderr(printed):
        try:
            returned = function(*arguments, **(options or {}))
            return CallOutcome(returned, None, printed.getvalue())
        except (Exception, SystemExit, EndlessLoop) as error:
            return CallOutcome(None, error, printed.getvalue())


def unfit_to_call(
    function: Any, arguments: Sequence[str], options: Mapping[str, Any]
) -> Feedback | None:
    """Why there is no point in calling this, if there is none."""
    if is_unwritten(function):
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


def is_unwritten(function: Any) -> bool:
    return function is None or function is ... or _is_stub(function)


def unwritten() -> Feedback:
    return not_attempted("Write the body of the function, then run the cell again.")


def no_return(outcome: CallOutcome) -> str:
    if outcome.printed:
        return "Printing a value does not hand it back. End with `return`."
    return "Is a `return` missing? Every path through the function needs one."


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
