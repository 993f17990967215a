"""Harder problems, which are alike in size and unlike in their answers.

One query has only six values of P@5, so a problem on it asks for a mean. Each measure gets the
least work that gives enough different answers. As in `drawing`, a seed keeps its problem for ever.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from irlearn.errors import InputError
from irlearn.feedback.cases import Sample, read_case
from irlearn.measures.measure import Measure

from .drawing import Dice, as_query, has_unjudged, positive_grades

TRIES = 12  # with more, the few cases that tell most would come up again and again
PROBES, ENOUGH_ANSWERS, FEWEST_ANSWERS = 100, 28, 20


class Plan(NamedTuple):
    queries: Sequence[int]  # how many have results
    same_hits: bool  # every list has as many relevant results, and so as many terms to add
    unanswered: bool  # one more query has no results
    unjudged: bool  # some results have no judgment


def harder_level(measure: Measure, level: int, dice: Dice) -> Iterator[Sample]:
    plan = _plan_for(measure, level)
    count = dice.pick(plan.queries)
    return (_draw(measure, plan, count, dice) for _ in range(TRIES))


@lru_cache(maxsize=128)
def _plan_for(measure: Measure, level: int) -> Plan:
    is_mean = measure.definition.is_mean
    fewest = {2: 3 if is_mean else 1, 3: 4 if is_mean else 3}[level]
    base = Plan(range(5, 10), False, is_mean or level == 3, has_unjudged(measure))
    sizes = [(count, same) for count in range(fewest, 5) for same in (True, False)] + [(6, False)]
    for unjudged in sorted({base.unjudged, True}):
        for count, same_hits in sizes:
            plan = base._replace(queries=[count], same_hits=same_hits, unjudged=unjudged)
            if _answers(measure, plan) >= (ENOUGH_ANSWERS if count <= 4 else FEWEST_ANSWERS):
                return plan
    return base  # where a query scores only 0 or 1, the number of queries has to vary too


def _answers(measure: Measure, plan: Plan) -> int:
    dice, answers = Dice("probe"), set()
    for _ in range(PROBES):
        with suppress(InputError):  # more documents than the collection holds
            answers.add(f"{_draw(measure, plan, plan.queries[0], dice).score(measure) + 1e-9:.3f}")
    return len(answers)


def _draw(measure: Measure, plan: Plan, count: int, dice: Dice) -> Sample:
    top = measure.k if measure.k and measure.k <= 10 else 10 if count == 1 else 6
    half = (top + 1) // 2
    hits = [min(half, 4) if plan.same_hits else dice.pick(range(1, half + 1)) for _ in range(count)]
    if count > 4:  # a mean of so many would hardly vary, unless whole queries fail or succeed
        alike = [dice.pick([0, top])] * dice.pick(range(count))
        hits = dice.shuffled(alike + hits[len(alike) :])
    lists = [_query(measure, plan, top, each, dice) for each in hits]
    if count == 1:
        return read_case(*lists[0])
    qrels = {f"q{n}": judgments for n, (judgments, _) in enumerate(lists, start=1)}
    run = {f"q{n}": ranking for n, (_, ranking) in enumerate(lists, start=1)}
    if plan.unanswered:
        qrels[f"q{count + 1}"] = as_query(measure, [], [max(positive_grades(measure))], dice)[0]
    return read_case(qrels, run)


def _query(measure: Measure, plan: Plan, top: int, hits: int, dice: Dice) -> tuple[Any, Any]:
    """So many hits among the `top` results, and two more results if the cutoff is there."""
    positive = positive_grades(measure)
    relevant = [grade for grade in positive if measure.is_relevant(grade)] or positive
    others = [0, *(grade for grade in positive if grade not in relevant)]
    not_relevant = [*others, *[None] * plan.unjudged]
    grades = dice.shuffled(dice.pick(relevant if n < hits else not_relevant) for n in range(top))
    if top == measure.k:
        grades += [dice.pick(dice.pick([relevant, not_relevant])) for _ in range(2)]
    missed = [dice.pick(relevant) for _ in range(dice.pick([1, 2, 3]))]
    return as_query(measure, grades, missed, dice)
