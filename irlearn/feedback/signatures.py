"""Recognising a function that expects its arguments in another form."""

import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any

from irlearn.measures.measure import Measure

from .calling import call, is_number
from .cases import QuerySample, Sample
from .feedback import Code, Feedback
from .known import equal
from .samples import tiny

_RANKING = re.compile("rank|retriev|result|pred|recommend|returned|run", re.IGNORECASE)
_JUDGMENTS = re.compile("judg|relevan|qrel|truth|true|gold|actual", re.IGNORECASE)
_GRADES = re.compile("(.*_)?(grades|gains|rels|relevances?|labels)|r|relevance_scores")
_CUTOFF = re.compile("(top_?)?[kn]|cutoff|depth")


def other_form(function: Any, measure: Measure, options: Mapping[str, Any]) -> Feedback | None:
    """Advice for a function that failed, if its parameters' names or its values explain why."""
    try:
        first, *rest = inspect.signature(function).parameters
    except (TypeError, ValueError):
        return None
    many, name = measure.definition.is_mean, getattr(function, "__name__", "")
    name = name if name.isidentifier() else "your_function"
    ours = ("qrels", "run") if many else ("judgments", "ranking")
    by_name = {key: value for key, value in measure.options.items() if key in rest}

    def works(arguments: Callable[[Any], tuple[Any, ...]], given: Mapping[str, Any]) -> bool:
        return all(
            is_number(value := call(function, arguments(case), given).returned)
            and equal(float(value), case.score(measure))
            for case in cases
        )

    cases = _plain_cases(measure)
    varied = len({case.score(measure) for case in cases}) > 1
    telling = varied and not works(lambda case: case.arguments(), options)
    if rest and (
        (_RANKING.search(first) and _JUDGMENTS.search(rest[0]) and not _JUDGMENTS.search(first))
        or (telling and works(lambda case: case.arguments()[::-1], options))
    ):
        return Feedback(
            "wrong",
            "Your function's arguments seem to be swapped.",
            f"It is called as `{name}({', '.join(ours)})`, with the {ours[0]} first, and it takes "
            f"`({first}, {rest[0]})`. Put them the other way round.",
            mistakes=["arguments-swapped"],
        )
    if (
        many
        or measure.definition.reads_subtopics
        or (rest and not _CUTOFF.fullmatch(rest[0]) and rest[0] not in measure.options)
    ):
        return None
    if _GRADES.fullmatch(first) or (telling and works(lambda case: (case.grades(),), by_name)):
        more = "".join(f", {key}={value!r}" for key, value in by_name.items())
        return Feedback(
            "wrong",
            "Your function seems to take a list of grades.",
            "It is called with the judgments and the ranking, since the list alone cannot show "
            "what was missed. To check it, pass this in its place:",
            Code(
                "def from_ids(judgments, ranking):\n"
                "    grades = [judgments.get(document, 0) for document in ranking]\n"
                f"    return {name}(grades{more})"
            ),
        )
    return None


def _plain_cases(measure: Measure) -> list[Sample]:
    """Small cases with a score, on which every way of passing the data says the same."""

    def is_plain(query: QuerySample) -> bool:
        return set(query.grades()) <= {0, 1} and not query.missed() and 1 in query.grades()

    def queries(case: Sample) -> list[QuerySample]:
        return (
            [case]
            if isinstance(case, QuerySample)
            else [case.query(n) for n in case.qrels | case.run]
        )

    cases = tiny(measure, measure.definition.is_mean)
    fitting = [case for case in cases if case.size() <= (measure.room or case.size())]
    return [case for case in fitting if all(map(is_plain, queries(case)))]
