"""`check_implementation`: testing a student's function against the library's."""

import inspect
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, resolve
from irlearn.text import decimal, told_apart

from .borrowing import libraries_called
from .calling import (
    ENDLESS,
    FROM_ZERO,
    CallOutcome,
    call,
    is_number,
    is_unwritten,
    no_return,
    unfit_to_call,
    unwritten,
)
from .cases import QuerySample, RunSample, Sample
from .describing import described
from .feedback import Code, Feedback
from .known import Cause, equal, known_for, matters, suits, value_with
from .mistakes.ordering import REPEATS_COUNTED_TWICE, REPEATS_KEEP_THEIR_PLACE
from .naming import Fault, Result, causes_of, explains
from .samples import assorted, tiny, with_repeats, with_scores
from .shrinking import shrink
from .signatures import other_form
from .slips import divides_by_index_zero, slip_in

MAX_K = 5000


def check_implementation(
    measure: MeasureLike,
    function: Callable[..., Any],
    *,
    repeats: bool = False,
    scores: bool = False,
    from_scratch: bool = False,
    **options: Any,
) -> Feedback:
    """Test your `function(judgments, ranking)`, and show the smallest case that it gets wrong.

    It receives {id: grade} and a list of ids; for MAP, GMAP and MRR, a dict of each by query.
    For a measure of diversity, each grade has `.subtopics`, the set that its document covers.
    With `repeats=True` it must not count a repeated document twice, and with `scores=True` it
    receives {id: score}. With `from_scratch=True` it must not call irlearn, or another library of
    measures. The result has `.passed` and `.mistakes`, and is falsy on failure.

    >>> def hit(judgments, ranking):
    ...     return any(document in judgments for document in ranking)
    >>> check_implementation("Success", hit).mistakes
    ('judged-as-relevant',)
    """
    unanswered = options.pop("unanswered", "zero")
    resolved = resolve(measure, **options)
    if (resolved.k or 0) > MAX_K:
        raise InputError(f"check_implementation takes a cutoff of at most {MAX_K:,}.")
    if repeats and scores:
        raise InputError("{id: score} cannot hold a repeat. Check repeats and scores separately.")
    if unanswered not in ("zero", "skip"):
        raise InputError(f"unanswered={shown(unanswered)} must be 'zero' or 'skip'.")
    trial = Trial(resolved, function, repeats, scores, from_scratch, unanswered=unanswered)
    return trial.feedback()


@dataclass(frozen=True)
class Trial:
    measure: Measure
    function: Any
    repeats: bool = False
    scores: bool = False
    from_scratch: bool = False
    teaching: bool = False
    unanswered: Any = "zero"

    def feedback(self) -> Feedback:
        names = ["qrels", "run"] if self._many else ["judgments", "ranking"]
        if (unfit := unfit_to_call(self.function, names, self._options)) is not None:
            return unfit if is_unwritten(self.function) else self._in_other_form(unfit)
        if self.from_scratch and (library := self._borrowed_from()):
            advice = "Here the arithmetic must be your own. Work from the measure's definition."
            return Feedback("wrong", f"Your function calls {library}.", advice)
        results = self._run_all(self._cases)
        if all(result.outcome.is_blank for result in results):
            return unwritten()
        if any(result.fault for result in results):
            if results[-1].outcome.is_endless:
                return self._failure(results)
            return self._in_other_form(self._failure(results))
        # A repeat is outside the measure's definition, so it is held against nobody unasked.
        cases = [] if self.scores else self._cases[:150]
        repeated = self._run_all(map(with_repeats, cases))
        if self.repeats and repeated and repeated[-1].outcome.is_endless:
            return self._failure(repeated)
        doubled = [result for result in repeated if result.fault is Fault.WRONG_VALUE]
        if doubled and self.repeats:
            return self._failure(results + repeated, only=Fault.WRONG_VALUE)
        note = ""
        twice = (REPEATS_COUNTED_TWICE,)
        if not self.teaching and explains(twice, doubled, self.measure):
            note = (
                "It counts a repeated document twice. That is harmless if your rankings hold no "
                "repeats; to test for it, pass `repeats=True`."
            )
        return Feedback(
            "right",
            f"Right. Your function agrees with {self.measure} on all {len(results):,} cases.",
            note,
        )

    def _borrowed_from(self) -> str | None:
        for case in self._cases:
            arguments, options, size = case.arguments(), self._options, case.size()
            with libraries_called() as called:
                outcome = call(self.function, arguments, options, size=size)
            if called or outcome.is_endless:
                return called[0] if called else None
        return None

    def _in_other_form(self, otherwise: Feedback) -> Feedback:
        advice = other_form(self.function, self.measure, self._options)
        return otherwise if advice is None else advice

    @property
    def _many(self) -> bool:
        return self.measure.definition.is_mean

    @cached_property
    def _options(self) -> dict[str, Any]:
        """Those of the measure's options that the function asks for, or that were set."""
        try:
            parameters = list(inspect.signature(self.function).parameters.values())[2:]
        except (TypeError, ValueError):
            return {}
        options = {**self.measure.options, "unanswered": self.unanswered}
        defaults = {**self.measure.definition.defaults, "unanswered": "zero"}
        return {
            each.name: options[each.name]
            for each in parameters
            if each.name in options
            and (each.default is each.empty or options[each.name] != defaults[each.name])
        }

    @cached_property
    def _cases(self) -> list[Sample]:
        cases = []
        for case in *tiny(self.measure, self._many), *assorted(self.measure, self._many):
            if isinstance(case, RunSample):
                case = RunSample(case.qrels, case.run, self.unanswered)
            if case.size() <= (self.measure.room or math.inf):
                cases.append(with_scores(case) if self.scores else case)
        return cases

    def _run_all(self, cases: Iterable[Sample]) -> list[Result]:
        results = []
        for case in cases:
            results.append(self._run(case))
            if results[-1].outcome.is_endless:
                break
        return results

    def _run(self, case: Sample) -> Result:
        right, arguments = case.score(self.measure), case.arguments()
        outcome = call(self.function, arguments, self._options, size=case.size())
        if outcome.is_endless:
            return Result(case, outcome, Fault.ENDLESS)
        if outcome.error:
            return Result(case, outcome, Fault.CRASH)
        if not is_number(outcome.returned):
            return Result(case, outcome, Fault.NOT_A_NUMBER)
        value = float(outcome.returned)
        if not equal(value, right) and not _keeps_places(self.measure, case, value):
            return Result(case, outcome, Fault.WRONG_VALUE)
        changed = repr(arguments) != repr(case.arguments())  # unlike ==, this sees a dict's order
        return Result(case, outcome, Fault.CHANGED_INPUT if changed else None)

    def _failure(self, results: list[Result], only: Fault | None = None) -> Feedback:
        fault = only or min(result.fault for result in results if result.fault)
        if fault is Fault.ENDLESS:  # not shrunk, as each try would mean another wait
            where = "The first case on which it was stopped:", Code(results[-1].case.code())
            return Feedback("wrong", "Your function seems to loop for ever.", ENDLESS, *where)
        if fault is not Fault.WRONG_VALUE and (first_hit := self._fails_at_rank_one(results)):
            outcome = first_hit.outcome
            return Feedback(
                "wrong",
                "Your function stops with an error."
                if outcome.error
                else "Your function divides by 0.",
                *(outcome.crash(FROM_ZERO) if outcome.error else [FROM_ZERO]),
                "The smallest case found on which it fails:",
                Code(first_hit.case.code()),
                mistakes=["ranks-from-zero"],
            )
        causes = (
            causes_of(self.function, results, self.measure) if fault is Fault.WRONG_VALUE else []
        )

        def shows(case: Sample) -> bool:
            if causes and not self._is_seen(causes[0], case):
                return False
            return self._run(case).fault is fault

        failing = [result for result in results if result.fault is fault]
        failing.sort(key=lambda result: result.case.size())
        first = next((result for result in failing if shows(result.case)), failing[0])
        result = self._run(shrink(first.case, shows))
        if result.fault is not fault:
            note = "It gives different results when called again. Does it use a global variable?"
            return Feedback("wrong", *self._report(first, []), note)
        causes = [cause for cause in causes if self._is_seen(cause, result.case)]
        title, *parts = self._report(result, causes)
        if fault is Fault.WRONG_VALUE:
            parts.insert(0, _always_the_same(results))
        names = [mistake.name for cause in causes for mistake in cause]
        return Feedback("wrong", title, *parts, mistakes=names)

    def _is_seen(self, cause: Cause, case: Sample) -> bool:
        return all(
            matters([each], self.measure, case) and suits(each, self.measure, case)
            for each in cause
        )

    def _fails_at_rank_one(self, results: list[Result]) -> Result | None:
        """The first case that opens with a hit, if the function divides by 0 on every such case."""

        def opens_with_hit(case: Sample) -> bool:
            queries = [case] if isinstance(case, QuerySample) else case.queries.values()
            grades = (query.judgments.get(query.order[0]) for query in queries if query.order)
            return any(map(self.measure.is_relevant, grades))

        telling = [result for result in results if opens_with_hit(result.case)]
        if not telling or not all(result.outcome.divided_by_zero for result in telling):
            return None
        # If it fails on later hits too, the 0 may be any other count. Then its source must tell.
        later_hits_pass = any(
            not result.outcome.divided_by_zero
            and is_number(result.outcome.returned)
            and result.outcome.returned
            for result in results
            if result.case.score(self.measure)
        )
        known = {mistake.name for mistake in known_for(self.measure, self._many)}
        uses_ranks = later_hits_pass and "ranks-from-zero" in known
        return telling[0] if uses_ranks or divides_by_index_zero(self.function) else None

    def _is_rounded(self) -> bool:
        """Whether on every case it gives the right value, rounded to the same number of places."""
        pairs = [
            (float(result.outcome.returned), result.case.score(self.measure))
            for result in self._run_all(self._cases)
            if is_number(result.outcome.returned)
        ]
        return len({value for value, _ in pairs}) > 2 and any(
            all(
                equal(value, round(value, places)) and abs(value - right) < 0.51 * 10**-places
                for value, right in pairs
            )
            for places in range(1, 7)
        )

    def _report(self, result: Result, causes: list[Cause]) -> list[Any]:
        """A title and its paragraphs."""
        case, outcome = result.case, result.outcome
        right = case.score(self.measure)
        where = ["The smallest case found on which it fails:", Code(case.code())]
        wanted = f"{self.measure} is {decimal(right)} here."
        slip = slip_in(self.function)
        if result.fault is Fault.CRASH:
            return ["Your function stops with an error.", *outcome.crash(), slip, *where, wanted]
        if result.fault is Fault.CHANGED_INPUT:
            advice = "Its caller will need that data again. Work on a copy, as `sorted` does."
            return ["Your function changes its input.", advice, *where]
        if result.fault is Fault.NOT_A_NUMBER:
            title = f"Your function returns {shown(outcome.returned)}, where a number belongs."
            return [title, _not_a_number(outcome), *where, wanted, *outcome.prints()]
        value = float(outcome.returned)
        yours, ours = told_apart(value, right)
        reasons = [
            ("Or: " if index else "")
            + " On top of that: ".join(
                described(m, self.measure, case, teaching=self.teaching) for m in cause
            )
            for index, cause in enumerate(causes)
        ]
        if not reasons and self._is_rounded():
            reasons = ["It looks rounded. Return the full value, and round only when you print."]
        title = f"Your function gives {yours} where {self.measure} is {ours}."
        if causes:
            named = (" ".join(f"{mistake.title}." for mistake in cause) for cause in causes)
            title += " " + " Or: ".join(dict.fromkeys(named))
        return [title, *(reasons or [slip]), *where, *outcome.prints(), case.working(self.measure)]


def _always_the_same(results: list[Result]) -> str:
    returned = [result.outcome.returned for result in results]
    if all(map(is_number, returned)) and len(set(map(float, returned))) == 1:
        return f"It gives {float(returned[0]):g} on all {len(results):,} cases that were tried."
    return ""


def _keeps_places(measure: Measure, case: Sample, value: float) -> bool:
    """Leaving a repeat in its place, worth nothing, is as fair as dropping it."""
    fair = value_with([REPEATS_KEEP_THEIR_PLACE], measure, case)
    return fair is not None and equal(fair, value)


def _not_a_number(outcome: CallOutcome) -> str:
    if outcome.returned is None:
        return no_return(outcome)
    if isinstance(outcome.returned, Real):
        return "NumPy gives that for a division by 0, or the mean of nothing. Here 0/0 scores 0."
    return "Return the score alone, as one number."
