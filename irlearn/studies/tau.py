"""Kendall's tau: how alike two orderings of the same systems are."""

import math
from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from irlearn.errors import InputError, shown, warn
from irlearn.measures.inputs import Id, Ranking, plain, read_id, read_number, read_ranking


def kendall_tau(first: Ranking, second: Ranking) -> float:
    """From 1, if two orderings of systems agree on every pair, to -1, if one reverses the other.

    Each is a list of names, best first, or {name: score}, highest best. Equal scores are ties,
    which count as in SciPy's tau-b.

    >>> round(kendall_tau(["a", "b", "c"], {"a": 0.31, "b": 0.25, "c": 0.28}), 3)
    0.333
    """
    ours, theirs = _scores(first, "first"), _scores(second, "second")
    if strays := sorted(ours.keys() ^ theirs.keys(), key=repr):
        which = "first" if strays[0] in ours else "second"
        raise InputError(
            f"System {shown(strays[0])} is only in the {which} ordering. "
            "Both must hold the same systems."
        )
    if len(ours) < 2:
        raise InputError("Kendall's tau compares pairs of systems, so it needs at least two.")
    tau = tau_of(ours.values(), [theirs[system] for system in ours])
    if tau is None:
        warn("One ordering ties every system, so Kendall's tau is 0/0: taken as 0.")
        return 0.0
    are_lists = not any(isinstance(plain(each, "ordering"), Mapping) for each in (first, second))
    are_ranks = are_lists and set(ours) in ({*range(len(ours))}, {*range(1, len(ours) + 1)})
    if are_ranks and _tau(list(ours), list(theirs)) != tau:
        warn(
            "These numbers were read as the systems' names, best first. If they are the systems' "
            "ranks, as SciPy takes them, tau differs: pass {name: -rank} for each ordering."
        )
    return tau


def tau_of(first: Iterable[float], second: Iterable[float]) -> float | None:
    """From two scores for each system. None stands for 0/0."""
    # Rounded, so that means which differ only by floating-point error still tie.
    ours, theirs = ([float(f"{score:.12g}") for score in side] for side in (first, second))
    return _tau(ours, theirs) if len(set(ours)) > 1 and len(set(theirs)) > 1 else None


def _tau(first: list[Any], second: list[Any]) -> float:
    pairs = math.comb(len(first), 2)
    systems = sorted(zip(first, second, strict=True))
    # Going up the first ordering, count the systems passed that the second puts higher.
    passed: list[Any] = []
    opposed = 0
    for _, score in systems:
        opposed += len(passed) - bisect_right(passed, score)
        insort(passed, score)
    agreed = pairs - opposed - _tied(first) - _tied(second) + _tied(systems)
    return (agreed - opposed) / math.sqrt((pairs - _tied(first)) * (pairs - _tied(second)))


def _tied(scores: Iterable[Any]) -> int:
    """How many pairs are equal."""
    return sum(math.comb(count, 2) for count in Counter(scores).values())


def _scores(ordering: Ranking, which: str) -> dict[Id, float]:
    where = f"{which} ordering"
    given = plain(ordering, where)
    if not isinstance(given, Mapping):
        return {system: -place for place, system in enumerate(read_ranking(given))}
    return {
        read_id(system, where): read_number(score, f"The score of {shown(system)}")
        for system, score in given.items()
    }
