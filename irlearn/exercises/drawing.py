"""Drawing a problem's data from a seed.

A seed must give the same problem for ever, because instructors print keys. So nothing here may
use Python's `random`, or depend on how many mistakes are known. Tests pin the problems.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from irlearn.errors import InputError
from irlearn.feedback.cases import RunSample, Sample, read_case
from irlearn.feedback.known import known_for, value_with
from irlearn.feedback.mistakes import topic_of
from irlearn.feedback.samples import SUBTOPICS
from irlearn.measures.from_grades import from_grades
from irlearn.measures.measure import Measure
from irlearn.measures.subtopics import SubtopicGrade

T = TypeVar("T")
TRIES = 200
MEAN_MISTAKES = ("unanswered-dropped", "sum-for-mean")
VISIBLE = 0.0213  # a gap that shows at two decimal places, and that no simple fraction sits on


class Dice:
    """Choices that follow from SHA-256 alone."""

    def __init__(self, seed: str) -> None:
        self._state = seed.encode(errors="backslashreplace")

    def pick(self, options: Sequence[T]) -> T:
        self._state = hashlib.sha256(self._state).digest()
        return options[int.from_bytes(self._state[:8], "big") % len(options)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.pick(range(len(left)))) for _ in range(len(left))]


def most_telling(measure: Measure, cases: Iterable[Sample]) -> Sample:
    """The first case on which the common mistakes all show, or else the one that shows most."""
    topic = topic_of(measure)
    names = [*topic.exposes.split(), *MEAN_MISTAKES]
    best: tuple[tuple[int, ...], Sample] | None = None
    for case in cases:
        try:
            right = case.score(measure)
        except InputError:
            continue  # more documents than the collection holds
        many = isinstance(case, RunSample)
        common = [mistake for mistake in known_for(measure, many) if mistake.name in names]
        values = [value_with([mistake], measure, case) for mistake in common]
        gap = min(VISIBLE, right * 0.107)
        wrong = [v for v in values if v is not None and abs(v - right) > gap]
        # Mistakes that give different numbers from each other can be told apart, too.
        merit = (True, len(wrong), len({f"{value + 1e-9:.3f}" for value in wrong}))
        # 0 and 1 are too easily guessed. If every case gives one, as for P@1, leave it to chance.
        if (many or not topic.all_or_nothing) and (right <= 0.001 or abs(right - 1) <= 1e-9):
            merit = (False, 0, 0)
        if best is None or merit > best[0]:
            best = merit, case
        if merit == (True, len(common), len(common)):
            break
    if best is None:
        raise InputError("The collection is too small for a problem. Use a size of 20 or more.")
    return best[1]


def positive_grades(measure: Measure) -> Sequence[float]:
    """The grades above 0 that a problem on this measure uses."""
    if (rel := measure.options.get("rel")) is not None:
        return [1] if rel == 1 else [rel - 1, rel, rel, rel + 1]
    return measure.scale(topic_of(measure).grades) or [0]


def has_unjudged(measure: Measure) -> bool:
    return topic_of(measure).unjudged or measure.judged_only


def as_query(measure: Measure, grades: Any, missed: Any, dice: Dice) -> tuple[Any, Any]:
    """As `from_grades`, with subtopics if the measure reads them."""
    judgments, ranking = from_grades(grades, missed)
    if measure.definition.reads_subtopics:
        for id_, grade in judgments.items():
            judgments[id_] = SubtopicGrade.of(id_, int(grade), dice.pick(SUBTOPICS))
    return judgments, ranking


def first_level(measure: Measure, dice: Dice) -> Iterator[Sample]:
    """Short lists, with each grade left to chance."""
    for _ in range(TRIES):
        yield read_case(*(_draw_many if measure.definition.is_mean else _draw)(measure, dice))


def _draw(measure: Measure, dice: Dice, shorter: int = 0) -> tuple[Any, Any]:
    k = measure.k
    length = k + 2 if k and 3 <= k <= 10 else dice.pick([6, 7, 8])
    positive, unjudged = positive_grades(measure), [None] * has_unjudged(measure)

    def grade() -> float | None:
        return dice.pick([0, 0, 0, *unjudged, *unjudged, *(dice.pick(positive) for _ in range(3))])

    grades = [grade() for _ in range(length - shorter)]
    missed = [dice.pick(positive) for _ in range(dice.pick([1, 2, 3]))]
    return as_query(measure, grades, missed, dice)


def _draw_many(measure: Measure, dice: Dice) -> tuple[Any, Any]:
    queries = {f"q{n}": _draw(measure, dice, 0 if measure.k else 2) for n in "123"}
    qrels = {name: judgments for name, (judgments, _) in queries.items()}
    run = {name: ranking for name, (_, ranking) in queries.items()}
    return qrels | {"q4": {"m1": measure.options["rel"]}}, run  # the last goes unanswered
