"""Exercises whose answer is a function."""

import copy
import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from random import Random
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.feedback.calling import (
    ENDLESS,
    CallOutcome,
    call,
    is_number,
    no_return,
    unfit_to_call,
    unwritten,
)
from irlearn.feedback.feedback import Code, Feedback
from irlearn.feedback.implementation import Trial
from irlearn.feedback.slips import slip_in
from irlearn.measures.names import resolve
from irlearn.text import counted

from .task import Prose, Task, joined, listing, not_yet, right


@dataclass(frozen=True, kw_only=True, eq=False)
class _Coding(Task):
    answer: Callable[..., Any]  # its source is shown as the solution

    def __post_init__(self) -> None:
        super().__post_init__()
        if not callable(self.answer):
            raise InputError(f"answer={shown(self.answer)} must be a function that passes.")

    def right_answer(self) -> Callable[..., Any]:
        return self.answer

    def solved(self) -> Prose:
        return joined("**Solution.**", listing(self.answer), self.reasoning)


@dataclass(frozen=True, kw_only=True, eq=False)
class WriteMeasure(_Coding):
    """Write one of the library's measures, or mend a version of it that has a bug."""

    measure: str
    repeats: bool = False  # as in check_implementation
    scores: bool = False
    from_scratch: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        resolve(self.measure)

    def mark(self, answer: Any) -> Feedback:
        demands = self.repeats, self.scores, self.from_scratch
        return Trial(resolve(self.measure), answer, *demands, teaching=True).feedback()


@dataclass(frozen=True, kw_only=True, eq=False)
class WriteFunction(_Coding):
    """Write any other function. It must agree with `answer` on each case, and on variations."""

    cases: Sequence[tuple[Any, ...]]  # the arguments of each call, simplest first
    # {wrong function: message}, for a student's function that agrees with it on every case
    replies: Mapping[Callable[..., Any], str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.cases or not all(isinstance(case, tuple) for case in self.cases):
            raise InputError(
                "`cases` must be a list with a tuple of arguments for each call. "
                "One argument needs a comma after it: [([1, 2],), ([],)]."
            )

    def wrong_answers(self) -> list[tuple[Any, str]]:
        return [*self.wrong, *self.replies.items()]

    def mark(self, answer: Any) -> Feedback:
        names = list(inspect.signature(self.answer).parameters)
        if (unfit := unfit_to_call(answer, names[: len(self.cases[0])], {})) is not None:
            return unfit
        cases = [*self.cases, *variations(self.cases)]
        passed_in = [copy.deepcopy(case) for case in cases]
        outcomes = []
        for case, arguments in zip(cases, passed_in, strict=True):
            outcomes.append(call(answer, arguments))
            if outcomes[-1].is_endless:
                return not_yet("On this input:", _assignments(names, case), ENDLESS)
        if all(outcome.is_blank for outcome in outcomes):
            return unwritten()
        for at, (case, after, outcome) in enumerate(zip(cases, passed_in, outcomes, strict=True)):
            if fault := self._fault(case, after, outcome):
                known = self._recognised(cases, outcomes, at) or slip_in(answer)
                given = _assignments(names, case)
                return not_yet(known, "On this input:", given, *fault, *outcome.prints())
        return right(f"Your function gives the right result on {counted(len(cases), 'case')}.")

    def _fault(
        self, case: tuple[Any, ...], after: tuple[Any, ...], outcome: CallOutcome
    ) -> list[Any]:
        expected = self.answer(*copy.deepcopy(case))
        if outcome.error:
            return ["your function stops with an error:", *outcome.crash()]
        if outcome.returned is None and expected is not None:
            return [f"your function returns None. {no_return(outcome)}"]
        if not same(outcome.returned, expected):
            both = f"yours:    {shown(outcome.returned)}\nexpected: {expected!r}"
            return ["the results differ:", Code(both)]
        if not same(after, case):
            return ["your function changes its input. Work on a copy."]
        return []

    def _recognised(
        self, cases: Sequence[tuple[Any, ...]], outcomes: list[CallOutcome], failing: int
    ) -> str:
        """The reply of the one wrong function that acts as the student's does, if just one does."""
        fitting = set()
        for function, reply in self.replies.items():
            theirs = [call(function, copy.deepcopy(case)) for case in cases]
            both = [
                (case, ours.returned, other.returned)
                for case, ours, other in zip(cases, outcomes, theirs, strict=True)
                if not ours.error and not other.error
            ]
            enough = 2 * len(both) > sum(not other.error for other in theirs)
            if enough and all(same(ours, other) for _, ours, other in both):
                wrong = (
                    not same(ours, self.answer(*copy.deepcopy(case))) for case, ours, _ in both
                )
                if any(wrong) or theirs[failing].error:
                    fitting.add(reply)
        return fitting.pop() if len(fitting) == 1 else ""


def _assignments(names: Sequence[str], case: tuple[Any, ...]) -> Code:
    return Code("\n".join(f"{name} = {value!r}" for name, value in zip(names, case, strict=False)))


def same(found: Any, expected: Any) -> bool:
    """Equality that overlooks floating-point error, and whether a sequence is a list."""
    found, expected = (x.tolist() if hasattr(x, "tolist") else x for x in (found, expected))
    if isinstance(expected, Real):
        return is_number(found) and math.isclose(found, expected, rel_tol=1e-6, abs_tol=1e-12)
    if isinstance(expected, Mapping):
        return (
            isinstance(found, Mapping)
            and found.keys() == expected.keys()
            and all(same(found[key], expected[key]) for key in expected)
        )
    if isinstance(expected, list | tuple):
        return (
            isinstance(found, Sequence)
            and not isinstance(found, str)
            and len(found) == len(expected)
            and all(map(same, found, expected))
        )
    return (found == expected) is True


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
