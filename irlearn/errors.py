"""The one error and the one warning that irlearn raises about its input."""

import difflib
import inspect
import reprlib
import warnings
from collections.abc import Iterable
from pathlib import Path

_PACKAGE = str(Path(__file__).parent)
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


class InputError(ValueError):
    """Input that cannot be scored. The message says what is wrong, where, and what to do."""

    __module__ = "irlearn"


class InputWarning(UserWarning):
    """Input that can be scored, but perhaps not in the way that was meant."""

    __module__ = "irlearn"


def warn(message: str) -> None:
    """Warn about doubtful input, pointing at the caller's own line."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InputWarning, stacklevel=level)


def shown(value: object) -> str:
    """A value as a message quotes it: its repr, cut short if it is long."""
    return _SHORT.repr(value)


def suggestion(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or nothing if none is near."""
    by_lower = {name.lower(): name for name in reversed(list(known))}  # the first spelling wins
    near = difflib.get_close_matches(str(word).lower()[:100], by_lower, n=1)
    return f" Did you mean {by_lower[near[0]]!r}?" if near else ""
