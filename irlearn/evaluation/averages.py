"""What can be said of one run's scores besides their mean."""

from collections.abc import Mapping, Sequence
from math import exp, fsum, inf
from operator import mul

from irlearn.errors import InputError
from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.definition import ratio
from irlearn.measures.measure import Measure
from irlearn.measures.ranking import JudgedRanking

from .scorers import Scorer
from .significance import confidence_interval

_LARGEST_EXPONENT = 700  # whose power of e a float can hold


def interval(measure: Scorer, scores: Sequence[float], alpha: float) -> tuple[float, float]:
    """A geometric mean's is found for the logarithms, and turned back."""
    if not isinstance(measure, Measure) or measure.definition.mean.scale is float:
        return confidence_interval(scores, alpha)
    low, high = confidence_interval([*map(measure.definition.mean.scale, scores)], alpha)
    return exp(low), exp(high) if high < _LARGEST_EXPONENT else inf


def micro(
    label: str, measure: Scorer, scores: Sequence[float], queries: Mapping[str, JudgedRanking]
) -> float:
    """The sum of the numerators over the sum of the denominators."""
    if not isinstance(measure, Measure) or (weigh := measure.definition.micro_weight) is None:
        names = ", ".join(each.name for each in CATALOGUE if each.micro_weight)
        raise InputError(f"{label} has no micro-average. The measures that have are {names}.")
    weights = [weigh(measure.as_seen(query), **measure.options) for query in queries.values()]
    return ratio(fsum(map(mul, weights, scores)), fsum(weights))
