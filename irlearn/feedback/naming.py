"""Finding the known mistakes that give the very numbers that a function gave."""

from collections import Counter
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations
from typing import Any

from irlearn.measures.measure import Measure

from .calling import CallOutcome, is_number
from .cases import Sample
from .known import Cause, equal, known_for, value_with
from .slips import may_have_in_a_loop

MIN_EVIDENCE = 5  # cases on which a function gives another value than its most common


class Fault(IntEnum):
    """What a call did wrong, in the order that a student should hear of it."""

    ENDLESS = 1
    WRONG_VALUE = 2
    NOT_A_NUMBER = 3
    CRASH = 4
    CHANGED_INPUT = 5


@dataclass(frozen=True)
class Result:
    case: Sample
    outcome: CallOutcome
    fault: Fault | None


def explains(cause: Cause, results: list[Result], measure: Measure) -> bool:
    """Whether it gives each of these values, where it gives any, and they are enough to tell.

    Countless faults give the same number on nearly every case, so such values tell nothing.
    """
    values, some_wrong = Counter[float](), False
    for result in results:
        if (value := value_with(cause, measure, result.case)) is not None:
            if not equal(value, float(result.outcome.returned)):
                return False
            values[round(value, 9)] += 1
            some_wrong |= result.fault is Fault.WRONG_VALUE
    return some_wrong and values.total() - max(values.values()) >= MIN_EVIDENCE


def causes_of(function: Any, results: list[Result], measure: Measure) -> list[Cause]:
    """The known mistakes that match the function or, failing that, the one pair that does."""
    numbers = [r for r in results if is_number(r.outcome.returned) and r.case.size() < 200]
    # Wrong values on cases of a dozen documents rule out most causes at once.
    numbers.sort(key=lambda r: (r.fault is not Fault.WRONG_VALUE, abs(r.case.size() - 12)))
    # A function may have one mistake, and also treat the edge cases in a way of its own.
    ordinary = [r for r in numbers if r.case.score(measure) > 0]
    known = known_for(measure, measure.definition.is_mean)

    def fits(cause: Cause, evidence: list[Result]) -> bool:
        return explains(cause, evidence, measure) and all(
            may_have_in_a_loop(function, each.in_a_loop) for each in cause if each.in_a_loop
        )

    for evidence in numbers, ordinary:
        if causes := [(mistake,) for mistake in known if fits((mistake,), evidence)]:
            return [*causes]
    if any(explains((mistake,), ordinary, measure) for mistake in known):
        return []  # the source has ruled it out, and a second mistake would add nothing
    pairs = [p for p in combinations(known, 2) if p[0].goes_with(p[1]) and fits(p, ordinary)]
    # If several pairs give the same numbers, only what they share is certain.
    shared = tuple(mistake for mistake in known if pairs and all(mistake in p for p in pairs))
    return [shared] if shared else []
