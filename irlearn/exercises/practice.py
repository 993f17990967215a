"""`practice`: a fresh problem, small enough to work by hand."""

import secrets
from collections.abc import Callable
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.feedback.cases import RunSample, Sample
from irlearn.feedback.mistakes import topic_of
from irlearn.measures.confusion_matrix import rate_only
from irlearn.measures.definition import ARITHMETIC_MEAN
from irlearn.measures.inputs import scalar
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, resolve_loosely
from irlearn.text import markdown_text

from .computing import ByHand
from .drawing import Dice, first_level, most_telling
from .exercise import Exercise
from .levels import harder_level
from .rates import draw_rate
from .task import Task

_IN_WORDS: dict[str, Callable[[Any], str]] = {
    "rel": lambda rel: "" if rel == 1 else f"A grade of {rel} or more is relevant.",
    "judged_only": lambda is_on: "Take the unjudged results out first." if is_on else "",
}


class Problem(Exercise):
    """An exercise that also has `measure`, its data and, for the key, `answer`.

    The data is `judgments` and `ranking` or, for kappa and accuracy, `matrix`.
    """

    def __init__(self, task: Task, measure: str, **data: Any) -> None:
        super().__init__(task)
        self.measure, self.answer = measure, task.right_answer()
        vars(self).update(data)


def practice(
    measure: MeasureLike, *, seed: int | str | None = None, level: int = 1, **options: Any
) -> Problem:
    """A problem to work by hand, with `check(answer)`, `hint()` and `solution()`.

    A seed, such as a student's id, always gives the same problem. Without one it is new each time.
    At `level=2` answers vary more: the list is longer, or the problem asks for a mean. At `level=3`
    it always asks for a mean, and one of the queries has no results. It takes "kappa",
    "pooled kappa" and "accuracy" too.

    >>> problem = practice("AP", seed=7)
    >>> problem.check(problem.answer).passed
    True
    """
    seed = secrets.randbelow(1_000_000) if seed is None else scalar(seed)
    if isinstance(seed, bool) or not isinstance(seed, int | str):
        raise InputError(f"seed={shown(seed)} must be a whole number, or text such as an id.")
    if type(level := scalar(level)) is not int or level not in (1, 2, 3):
        raise InputError(f"level={shown(level)} must be 1, 2 or 3.")
    heading = f"Practice, seed {markdown_text(seed)}" + (f", level {level}" if level > 1 else "")
    if options.keys() <= {"pooled"} and (rate := rate_only(measure, **options)):
        on_counts = draw_rate(rate, seed, level, f"**{heading}.** ")
        return Problem(on_counts, rate.title, matrix=on_counts.matrix)
    resolved, case = draw_problem(resolve_loosely(measure, **options), seed, level)
    task = ByHand(
        name="practice",
        question=f"**{heading}.** {question_on(resolved, case)}",
        measure=resolved,
        data=case.arguments(),
    )
    judgments, ranking = case.arguments()
    return Problem(task, str(resolved), judgments=judgments, ranking=ranking)


def draw_problem(measure: Measure, seed: int | str, level: int) -> tuple[Measure, Sample]:
    """The measure, with any option that it lacked, and the data."""
    dice = Dice(f"{measure.definition.name}/{seed}")
    draws = topic_of(measure).draws
    measure = measure.with_options(
        **{name: dice.pick(draws[name]) for name in measure.missing_options()}
    )
    cases = first_level(measure, dice) if level == 1 else harder_level(measure, level, dice)
    return measure, most_telling(measure, cases)


def question_on(measure: Measure, case: Sample) -> str:
    """With what a student must be told besides the data, so that there is one right answer."""
    wanted = f"`{measure}`"
    if isinstance(case, RunSample) and not measure.definition.is_mean:
        wanted = f"the mean of {wanted} over all {len(case.queries)} queries"
    words = {**_IN_WORDS, **topic_of(measure).in_words}
    settings = [words[each.name](value) for each, value in measure.settings() if each.name in words]
    if measure.definition.mean is not ARITHMETIC_MEAN:  # nobody could guess GMAP's floor
        settings.append(measure.definition.convention)
    return " ".join([f"{measure.definition.title}: work out {wanted}.", *filter(None, settings)])
