"""`practice`: a fresh problem, small enough to work by hand.

A seed must give the same problem for ever, because instructors print keys. So nothing here may
use Python's `random`, or depend on how many mistakes are known. Tests pin the problems.
"""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from irlearn._errors import InputError, shown
from irlearn._judged.from_grades import from_grades
from irlearn._judged.inputs import scalar
from irlearn._measures.measure import Measure
from irlearn._measures.names import MeasureLike, resolve_loosely
from irlearn._mistakes.cases import Case, read_case
from irlearn._mistakes.known import BY_NAME
from irlearn._mistakes.mistake import value_with
from irlearn._text import markdown_text

from .computing import ByHand
from .exercise import Exercise
from .practice_topics import ANY_TOPIC, MEAN_HINTS, MEAN_MISTAKES, TOPICS, Topic, settings_in_words

T = TypeVar("T")
TRIES = 200
# For the options that have no default.
CHOICES: dict[str, list[float]] = {
    "collection_size": [20, 25, 30, 40, 50],
    "recall": [0.3, 0.4, 0.5, 0.6],
}
VISIBLE = 0.0213  # a gap that shows at two decimal places, and that no simple fraction sits on


class Problem(Exercise):
    """An exercise that also has `judgments`, `ranking`, `measure` and, for the key, `answer`."""

    def __init__(self, task: ByHand, case: Case) -> None:
        super().__init__(task)
        self.judgments, self.ranking = case.arguments()
        self.measure = str(task.measure)
        self.answer = task.right_answer()


def practice(measure: MeasureLike, *, seed: int | str | None = None, **options: Any) -> Problem:
    """A problem to work by hand, with `check(answer)`, `hint()` and `solution()`.

    A seed, such as a student's id, always gives the same problem. Without one it is new each time.

    >>> problem = practice("AP", seed=7)
    >>> problem.check(problem.answer).passed
    True
    """
    seed = secrets.randbelow(1_000_000) if seed is None else scalar(seed)
    if isinstance(seed, bool) or not isinstance(seed, int | str):
        raise InputError(f"seed={shown(seed)} must be a whole number, or text such as an id.")
    resolved = resolve_loosely(measure, **options)
    dice = _Dice(f"{resolved.definition.name}/{seed}")
    resolved = resolved.with_options(
        **{option: dice.pick(CHOICES[option]) for option in resolved.missing_options()}
    )
    topic, many = TOPICS.get(resolved.definition.symbol, ANY_TOPIC), resolved.definition.is_mean
    case = _telling_case(resolved, topic, dice)
    task = ByHand(
        name="practice",
        question=f"**Practice, seed {markdown_text(seed)}.** {resolved.definition.title}: "
        f"work out `{resolved}`. {settings_in_words(resolved)}".strip(),
        measure=resolved,
        data=case.arguments(),
        hints=(*topic.hints(resolved), *([MEAN_HINTS[resolved.definition.name]] if many else [])),
        reasoning=resolved.definition.summary,
    )
    return Problem(task, case)


class _Dice:
    """Choices that follow from SHA-256 alone."""

    def __init__(self, seed: str) -> None:
        self._state = seed.encode(errors="backslashreplace")

    def pick(self, options: Sequence[T]) -> T:
        self._state = hashlib.sha256(self._state).digest()
        return options[int.from_bytes(self._state[:8], "big") % len(options)]


def _telling_case(measure: Measure, topic: Topic, dice: _Dice) -> Case:
    """The first case on which the common mistakes all show, or else the one that shows most."""
    many = measure.definition.is_mean
    names = [*topic.mistakes.split(), *(MEAN_MISTAKES if many else ())]
    common = [BY_NAME[name] for name in names if BY_NAME[name].applies_to(measure, many)]
    best: tuple[tuple[int, ...], Case] | None = None
    for _ in range(TRIES):
        case = read_case(*(_draw_many if many else _draw)(measure, topic, dice))
        try:
            right = case.score(measure)
        except InputError:
            continue  # more documents than the collection holds
        values = [value_with([mistake], measure, case) for mistake in common]
        gap = min(VISIBLE, right * 0.107)
        wrong = [v for v in values if v is not None and abs(v - right) > gap]
        # Mistakes that give different numbers from each other can be told apart, too.
        merit = (True, len(wrong), len({f"{value + 1e-9:.3f}" for value in wrong}))
        if not topic.allows(right):  # if every case is 0 or 1, as for P@1, leave it to chance
            merit = (False, 0, 0)
        if best is None or merit > best[0]:
            best = merit, case
        if merit == (True, len(common), len(common)):
            break
    if best is None:
        raise InputError("The collection is too small for a problem. Use a size of 20 or more.")
    return best[1]


def _draw(measure: Measure, topic: Topic, dice: _Dice, shorter: int = 0) -> tuple[Any, Any]:
    k, options = measure.options.get("k"), measure.options
    length = k + 2 if k and 3 <= k <= 10 else dice.pick([6, 7, 8])
    if isinstance(options.get("gain"), Mapping):
        positive = [grade for grade in options["gain"] if grade > 0] or [0]
    elif "rel" in options:
        positive = [1] if options["rel"] == 1 else [options["rel"] + step for step in (-1, 0, 0, 1)]
    else:
        positive = [min(grade, options.get("max_grade", 3)) for grade in topic.grades]
    unjudged = [None] * (topic.unjudged or measure.judged_only)

    def grade() -> float | None:
        return dice.pick([0, 0, 0, *unjudged, *unjudged, *(dice.pick(positive) for _ in range(3))])

    grades = [grade() for _ in range(length - shorter)]
    return from_grades(grades, [dice.pick(positive) for _ in range(dice.pick([1, 2, 3]))])


def _draw_many(measure: Measure, topic: Topic, dice: _Dice) -> tuple[Any, Any]:
    queries = {
        f"q{n}": _draw(measure, topic, dice, 0 if measure.options["k"] else 2) for n in "123"
    }
    qrels = {name: judgments for name, (judgments, _) in queries.items()}
    run = {name: ranking for name, (_, ranking) in queries.items()}
    return qrels | {"q4": {"m1": measure.options["rel"]}}, run  # the last goes unanswered
