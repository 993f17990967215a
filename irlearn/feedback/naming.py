"""Finding the known mistakes that give the very numbers that a function gave."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations

from irlearn.measures.measure import Measure

from .calling import CallOutcome, is_number
from .cases import Sample
from .known import Cause, equal, known_for, value_with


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
    """Whether it gives each of these values, where it gives any, and some wrong one."""
    explained = False
    for result in results:
        if (value := value_with(cause, measure, result.case)) is not None:
            if not equal(value, float(result.outcome.returned)):
                return False
            explained |= result.fault is Fault.WRONG_VALUE
    return explained


def causes_of(results: list[Result], measure: Measure) -> list[Cause]:
    """The known mistakes that match the function or, failing that, a pair of them."""
    numbers = [r for r in results if is_number(r.outcome.returned) and r.case.size() < 200]
    # Wrong values on cases of a dozen documents rule out most causes at once.
    numbers.sort(key=lambda r: (r.fault is not Fault.WRONG_VALUE, abs(r.case.size() - 12)))
    # A function may have one mistake, and also treat the edge cases in a way of its own.
    ordinary = [r for r in numbers if r.case.score(measure) > 0]
    known = known_for(measure, measure.definition.is_mean)
    singles: list[Cause] = [(mistake,) for mistake in known]
    for evidence in numbers, ordinary:
        if causes := [cause for cause in singles if explains(cause, evidence, measure)]:
            return causes
    pairs = (pair for pair in combinations(known, 2) if pair[0].goes_with(pair[1]))
    return next(([pair] for pair in pairs if explains(pair, ordinary, measure)), [])
