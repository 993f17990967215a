"""A progress bar that appears only when work turns out to be long."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

PATIENCE = 2.0  # seconds


@contextmanager
def progress(label: str, total: int, unit: str) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the amount done so far."""
    start, bar = monotonic(), None

    def advance(done: int) -> None:
        nonlocal bar
        if bar is not None:
            bar.update(done - bar.n)
        elif monotonic() - start >= PATIENCE:
            from tqdm import tqdm

            bar = tqdm(
                desc=label, total=total, initial=done, unit=unit, unit_scale=True, leave=False
            )

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()
