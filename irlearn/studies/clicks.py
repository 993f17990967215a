"""Interleaving two rankings, and figures from real click logs."""

import json
from pathlib import Path
from random import Random
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.measures.inputs import Id, Ranking, read_ranking

FIGURES = Path(__file__).with_name("click_logs.json")  # made by scripts/click_logs.py


def interleave(a: Ranking, b: Ranking, *, seed: int | None = None) -> dict[Id, str]:
    """Team-draft interleaving: one list from two rankings, as {id: "A" or "B"}, top first.

    The smaller team picks its best document that is not yet on the list. A coin decides when the
    teams are level. The list ends when either ranking has nothing left to give.
    The same `seed` gives the same coins, so every search needs its own seed, or none.

    >>> interleave(["a", "b", "c", "d"], ["a", "c", "d", "b"], seed=0)
    {'a': 'B', 'b': 'A', 'c': 'B', 'd': 'A'}
    """
    if not isinstance(seed, int | None):
        raise InputError(f"seed={shown(seed)} must be a whole number, or None for fresh coins.")
    rankings = {"A": iter(read_ranking(a)), "B": iter(read_ranking(b))}
    best = {team: next(ranking, None) for team, ranking in rankings.items()}
    toss, teams = Random(seed).random, dict[Id, str]()
    while True:
        for team in "AB" if toss() < 0.5 else "BA":
            for each, ranking in rankings.items():
                while best[each] in teams:
                    best[each] = next(ranking, None)
            if (pick := best[team]) is None or None in best.values():
                return teams
            teams[pick] = team


def click_log(name: str) -> dict[str, Any]:
    """Figures from a log of real people's clicks: "clara2", "obd-men" or "obd-women".

    docs/real-systems.md says what each figure is, and whose log it comes from.

    >>> [round(rate, 3) for rate in click_log("clara2")["click rates"][:3]]
    [0.151, 0.062, 0.031]
    """
    logs: dict[str, dict[str, Any]] = json.loads(FIGURES.read_text(encoding="utf-8"))
    if not isinstance(name, str) or name not in logs:
        raise InputError(f"There is no click log {shown(name)}. Choose from {', '.join(logs)}.")
    return logs[name]
