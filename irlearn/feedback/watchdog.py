"""Stopping a student's function that would loop for ever."""

import sys
from collections.abc import Callable
from time import process_time
from types import FrameType
from typing import Any

LINES_BETWEEN_LOOKS = 200  # at the clock


class EndlessLoop(BaseException):
    """Not an Exception, so that `except Exception` in the loop does not swallow it."""


def watched(function: Callable[..., Any], seconds: float) -> Callable[..., Any]:
    """The function, made to raise EndlessLoop once it has kept the processor busy for so long.

    Python tells a trace function of each line that it runs, as it would a debugger. Only the
    function's own module is watched, and the clock starts late, so a slow import is no loop.
    """
    module, lines, deadline = None, 0, 0.0

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal module
        module = module or frame.f_globals
        return on_line if frame.f_globals is module else None

    def on_line(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal lines, deadline
        lines += 1
        if lines % LINES_BETWEEN_LOOKS == 0:
            deadline = deadline or process_time() + seconds
            if process_time() > deadline:
                raise EndlessLoop
        return on_line

    def run(*arguments: Any, **options: Any) -> Any:
        previous = sys.gettrace()
        sys.settrace(on_call)
        try:
            return function(*arguments, **options)
        finally:
            sys.settrace(previous)

    return run
