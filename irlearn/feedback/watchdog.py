"""Stopping a student's function that would loop for ever."""

import sys
import traceback
import weakref
from collections.abc import Callable
from itertools import takewhile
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
    module, lines, deadline, stopped, running = None, 0, 0.0, False, True
    watchers: list[object] = []

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal module
        module = module or frame.f_globals
        return on_line if frame.f_globals is module else None

    def on_line(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal lines, deadline, stopped
        lines += 1
        if stopped or lines % LINES_BETWEEN_LOOKS == 0:
            deadline = deadline or process_time() + seconds
            if stopped := process_time() > deadline:
                raise stop(frame)
        return on_line

    def stop(frame: FrameType) -> EndlessLoop:
        """Raising it ends the tracing. If a bare `except:` then drops it, the tracing resumes."""
        error = EndlessLoop()
        stack = (each for each, _ in traceback.walk_stack(frame))
        inside = takewhile(lambda each: each.f_code is not run.__code__, stack)
        callers = [each for each in inside if each.f_globals is module]
        watchers.append(weakref.ref(error, lambda _: resume(callers)))
        return error

    def resume(callers: list[FrameType]) -> None:
        if running:
            for frame in callers:
                frame.f_trace = on_line
            sys.settrace(on_call)

    def run(*arguments: Any, **options: Any) -> Any:
        nonlocal running
        previous = sys.gettrace()
        sys.settrace(on_call)
        try:
            returned = function(*arguments, **options)
        finally:
            running = False
            sys.settrace(previous)
        if stopped:
            raise EndlessLoop
        return returned

    return run
