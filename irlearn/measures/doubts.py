"""Signs that input which can be scored does not mean what its author thought."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from .spelling import END, packed, respelling

USUAL_GRADES = frozenset(range(-2, 5))
SMALL_GRADES = frozenset(range(6))
RANKS_AS_SCORES = "count up as ranks do, but the highest score was taken as the best."


def counts_up(numbers: Sequence[float]) -> bool:
    """Whether these are 1, 2, 3 … or 0, 1, 2 …"""
    return any(all(each == n for n, each in enumerate(numbers, first)) for first in (0, 1))


def seem_swapped(grades: Collection[float], scores: Sequence[float], *, listed: bool) -> bool:
    """Whether the scores look like grades, and the judgments like results.

    `listed` says that the judgments were only a list of ids. Small whole scores are no sign alone.
    """
    if not scores or len(grades) < 2 or not USUAL_GRADES.issuperset(scores):
        return False
    tied = len(set(scores)) < len(scores)
    if not listed:
        fine = len(set(grades)) == len(grades) and any(g % 1 or g > 10 for g in grades)
        return fine and (tied or 0 in scores)
    unlike_results = min(scores) <= 0 or list(scores) != sorted(scores, reverse=True)
    return len(grades) > len(scores) or (tied and (unlike_results or max(scores) == 1))


def seem_grades(judged: Sequence[Any], order: Sequence[Any]) -> bool:
    """Whether two lists of ids could as well be the best grades and those that were found."""
    if min(len(judged), len(order)) < 2 or not all(
        map(SMALL_GRADES.__contains__, [*judged, *order])
    ):
        return False
    best_first = len(judged) > 2 and list(judged) == sorted(judged, reverse=True)
    # Ids in a list tend to be ascending, and to differ from the results.
    return best_first or (set(judged) == set(order) and (0 in judged or judged != sorted(judged)))


def ratings_note(grades: Collection[float], rel: float) -> str | None:
    """A note if these are ratings, from 1 to 5 or to 10, and even the worst count as relevant."""
    if rel > 1 or not grades or not 0.5 <= min(grades) < max(grades) or not 4 < max(grades) <= 10:
        return None
    liked = 4 if max(grades) <= 5 else 7
    return (
        f"The grades run from {min(grades):g} to {max(grades):g} with no 0, as ratings do, so even "
        f"a rating of 1 counts as relevant. Set rel to the lowest good rating: rel={liked}, or in "
        f"a name, 'P(rel={liked})@10'."
    )


def respelled(grades: Mapping[Any, float], order: Sequence[Any]) -> str | None:
    """One query's relevant document that was retrieved under another spelling, if any was."""
    if not all(isinstance(id_, str) and END not in id_ for id_ in [*grades, *order]):
        return None
    found = respelling(grades, packed(order))
    if found is None:
        return None
    found = found.replace("the run has", "The ranking has", 1)
    return found.replace("the qrels have", "the judgments have", 1)
