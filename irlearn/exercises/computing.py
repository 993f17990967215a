"""Exercises whose answer is a number."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from irlearn.display.explain import explain
from irlearn.errors import InputError
from irlearn.feedback.calling import quietly
from irlearn.feedback.cases import RunSample, read_case
from irlearn.feedback.diagnose import examine, wrong_values
from irlearn.feedback.feedback import Feedback
from irlearn.feedback.given import Fit, Given, read_given
from irlearn.feedback.mistakes import topic_of
from irlearn.measures.measure import Measure
from irlearn.measures.names import resolve
from irlearn.text import counted, decimal

from .forms import tuple_of
from .tables import shown_case
from .task import Prose, Task, joined, not_yet, right

TRY_A_HINT = "Go through your steps again, or ask for a `.hint()`."
IF_ROUNDED = "If you only rounded, give more digits."


@dataclass(frozen=True, kw_only=True, eq=False)
class ByHand(Task):
    """Compute a measure. Wrong answers are looked up among the known mistakes.

    Without `hints` or `reasoning`, it has those of the measure.
    """

    measure: str | Measure
    data: tuple[Any, Any]  # (judgments, ranking) or (qrels, run)
    show_data: bool = True  # as a table under the question

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.data, tuple | list) or len(self.data) != 2:
            raise InputError(
                "`data` must be (judgments, ranking), as from_grades gives, or (qrels, run)."
            )
        measure, case = resolve(self.measure), read_case(*self.data)
        self._settle(
            data=case.arguments(),
            hints=self.hints or _hints(measure, many=isinstance(case, RunSample)),
            reasoning=self.reasoning or measure.definition.summary,
        )
        self.right_answer()  # so that the author meets any fault in the data, not the student

    def wrong_answers(self) -> list[tuple[Any, str]]:
        if self.wrong:
            return list(self.wrong)
        known = wrong_values(resolve(self.measure), read_case(*self.data))
        return [(value, "") for value in known.values()]

    def asked(self) -> Prose:
        table = shown_case(read_case(*self.data), resolve(self.measure)) if self.show_data else ""
        return joined(self.question, table)

    def right_answer(self) -> float:
        return read_case(*self.data).score(resolve(self.measure))

    def mark(self, answer: Any) -> Feedback:
        given = read_given(answer)
        found = examine(resolve(self.measure), read_case(*self.data), given, by_hand=True)
        if found.agrees or (given.nearly(found.right) and not found.fits):
            return right(f"{self.measure} is {decimal(found.right)}.")
        if not found.fits or found.is_too_rough():
            unknown = found.impossible() or f"No mistake that we know gives {given.text}."
            near = given.fit(found.right) is not Fit.NONE
            return more_digits(given) if near else not_yet(unknown, TRY_A_HINT)
        parts = found.reasons(teaching=True)
        if given.may_be_rounded(found.right):
            parts.append(IF_ROUNDED)
        return Feedback("wrong", "Not yet.", *parts, mistakes=found.names())

    def solved(self) -> Prose:
        with quietly():  # a query with no results is part of the problem
            working = explain(resolve(self.measure), *self.data)
        return joined(
            f"**Solution.** {self.measure} is {decimal(working.value)}.",
            self.reasoning,
            Prose(f"$${working.latex}$$", str(working)),
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class Numeric(Task):
    """Work out any other number, or a tuple of numbers."""

    answer: Any
    replies: Mapping[Any, str] = field(default_factory=dict)  # {wrong value: message}
    labels: tuple[str, ...] = ()  # what each number of a tuple is

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.answer, list):
            self._settle(answer=tuple(self.answer))
        count = len(_values(self.answer))
        sizes = [len(_values(value)) for value in self.replies] + [len(self.labels) or count]
        if not count or set(sizes) != {count}:
            raise InputError(
                f"The answer has {counted(count, 'number')}. It needs at least one, and `labels` "
                "and each wrong value in `replies` must have as many."
            )

    def right_answer(self) -> Any:
        return self.answer

    def wrong_answers(self) -> list[tuple[Any, str]]:
        return [*self.wrong, *self.replies.items()]

    def mark(self, answer: Any) -> Feedback:
        wanted = _values(self.answer)
        if isinstance(self.answer, tuple):
            givens = tuple_of(len(wanted), read_given)(answer)
        else:
            givens = (read_given(answer),)

        def fit(values: Any) -> Fit:
            return max(map(Given.fit, givens, _values(values)))

        nearest = min(self.replies, key=fit, default=None)
        # A rough rounding of the answer is taken for a mistake only if it is that one exactly.
        limit = Fit.ROUNDED if fit(self.answer) is Fit.COARSE else min(fit(self.answer), Fit.CLOSE)
        if nearest is not None and fit(nearest) < limit:
            if all(map(Given.is_rounding_of, givens, wanted)):
                return more_digits(givens[0])
            return not_yet(self.replies[nearest], IF_ROUNDED if fit(self.answer) < Fit.NONE else "")
        off = [
            index
            for index, (given, value) in enumerate(zip(givens, wanted, strict=True))
            if given.fit(value) > Fit.TRUNCATED and not given.nearly(value)
        ]
        if not off:
            return right()
        if fit(self.answer) < Fit.NONE:
            return more_digits(givens[off[0]])
        if len(wanted) == 1:
            return not_yet(f"It is not {givens[0].text}.", self.hints and TRY_A_HINT)
        labels = self.labels or [f"number {index + 1}" for index in range(len(wanted))]
        return not_yet(
            f"You have {len(wanted) - len(off)} of the {len(wanted)} right. "
            f"Look again at: {', '.join(labels[index] for index in off)}."
        )

    def solved(self) -> Prose:
        values = self.answer if isinstance(self.answer, tuple) else (self.answer,)
        written = [_written(value) for value in values]
        if self.labels:
            written = [f"{name} = {text}" for name, text in zip(self.labels, written, strict=True)]
        return joined(f"**Solution.** {', '.join(written)}.", self.reasoning)


def _hints(measure: Measure, *, many: bool) -> list[str]:
    topic = topic_of(measure)
    if measure.variant:
        return list(topic.variant_hints)
    cutoff = [f"Only the top {counted(measure.k, 'result')} can count."] if measure.k else []
    mean = [topic.mean_hint] if many else []
    return [*cutoff, *topic.hints, *mean]


def more_digits(given: Given) -> Feedback:
    return Feedback(
        "note",
        "Close, but more digits are needed.",
        f"{given.text} is too rough to tell, as rounding may explain the difference. Keep every "
        "digit until the end, then give three significant digits or more, or a fraction.",
    )


def _values(answer: Any) -> list[float]:
    return [read_given(part).value for part in (answer if isinstance(answer, tuple) else [answer])]


def _written(value: Any) -> str:
    given = read_given(value)
    if given.value.is_integer():
        return f"{given.value:.0f}"
    return decimal(given.value) if given.places else f"{given.text}, or {decimal(given.value)}"
