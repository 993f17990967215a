"""The known mistakes and the practice topic of each measure. Start with `average_precision`.

A module here teaches the measures that its `TOPICS` names. Nothing else lists it.
"""

import importlib
import pkgutil
from functools import cache

from irlearn.feedback.mistake import Topic
from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.measure import Measure


def topic_of(measure: Measure) -> Topic:
    """A user's own measure has the general topic, even if it borrows the name of one of ours."""
    if measure.definition not in CATALOGUE:
        return Topic()
    return _topics().get(measure.definition.name, Topic())


@cache
def _topics() -> dict[str, Topic]:
    topics: dict[str, Topic] = {}
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        topics |= getattr(importlib.import_module(module.name), "TOPICS", {})
    return topics
