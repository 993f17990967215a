"""The catalogue of known mistakes and rival conventions, likeliest first."""

from irlearn._measures.measure import Measure
from irlearn._mistakes.mistake import Mistake

from . import any_measure, graded, means, ordering, ranked, sets, user_models

KNOWN = (
    *ordering.MISTAKES,  # these matter only with repeats or scores, and are then the first suspects
    *means.MISTAKES,
    *sets.MISTAKES,
    *ranked.MISTAKES,
    *graded.MISTAKES,
    *user_models.MISTAKES,
    *any_measure.MISTAKES,
)
BY_NAME = {mistake.name: mistake for mistake in KNOWN}


def known_for(measure: Measure, many: bool) -> list[Mistake]:
    return [mistake for mistake in KNOWN if mistake.applies_to(measure, many)]
