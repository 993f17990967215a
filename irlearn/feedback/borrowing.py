"""Noticing that a student's function hands its work to a library of measures."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

LIBRARIES = {"irlearn", "ir_measures", "pytrec_eval", "ranx", "sklearn", "torchmetrics"}
_CHECKER = f"{__package__}."  # which calls the function, and catches what it prints


@contextmanager
def libraries_called() -> Iterator[list[str]]:
    """The list gains a library's name when any of its code runs, however it was imported."""
    called: list[str] = []

    def on_event(frame: FrameType, event: str, argument: Any) -> None:
        if event == "call" and not called:
            module = str(frame.f_globals.get("__name__"))
            if (library := module.partition(".")[0]) in LIBRARIES and not module.startswith(
                _CHECKER
            ):
                called.append(library)

    previous = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield called
    finally:
        sys.setprofile(previous)
