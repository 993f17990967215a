"""More cases for a function, made from its author's, so that a wrong one cannot pass by luck."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

ROUNDS = 5


def variations(cases: Sequence[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """The same cases every time: with lists shuffled, and each dict of scores drawn afresh."""
    random = Random(0)
    # An argument that is in order in every case may have to be.
    any_order = [any(map(_is_jumbled, values)) for values in zip(*cases, strict=False)]
    for case in [*cases] * ROUNDS:
        varied = tuple(
            _varied(value, random, shuffle) for value, shuffle in zip(case, any_order, strict=False)
        )
        if len(varied) == len(case) and varied != case:
            yield varied


def _is_jumbled(value: Any) -> bool:
    if not isinstance(value, list):
        return False
    if all(isinstance(item, str) for item in value):
        return True
    numbers = all(isinstance(item, int | float) for item in value)
    return numbers and value not in (sorted(value), sorted(value, reverse=True))


def _varied(value: Any, random: Random, shuffle: bool) -> Any:
    if isinstance(value, list) and shuffle:
        return random.sample(value, len(value))
    if isinstance(value, dict) and all(type(x) is float and 0 <= x <= 1 for x in value.values()):
        # Three digits are easy to read, and make a tie that the question leaves open unlikely.
        return {key: round(random.random(), 3) for key in value}
    return value
