"""The mistakes that can be made in a measure, the numbers that they lead to, and their words."""

import math
import re
import string
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from irlearn.errors import InputError, shown
from irlearn.feedback.mistake import Attempt, Attempts, Known, MeanMistake, Mistake
from irlearn.measures.measure import Measure
from irlearn.measures.queries import listed
from irlearn.text import counted

from .cases import QuerySample, RunSample, Sample
from .mistakes import topic_of
from .mistakes.averaging import AVERAGING_MISTAKES
from .mistakes.general import BY_OPTION
from .mistakes.ordering import ORDERING_MISTAKES

Cause: TypeAlias = tuple[Known[Any], ...]  # one mistake, or two made together

_AT_THE_ENDS = (
    Mistake(
        "percentage",
        "A percentage",
        "You multiplied by 100. Give the score itself, or write it as text with a % sign.",
        factor=100,
    ),
    Mistake(
        "arguments-swapped",
        "Swapped the judgments and the ranking",
        "You took the {listed:result} as the relevant documents, and the relevant documents as "
        "the results. They go the other way round.",
        reads=lambda a: replace(
            a,
            judgments=dict.fromkeys(a.order, max(a.measure.threshold, 1)),
            order=[d for d, grade in a.judgments.items() if a.measure.is_relevant(grade)],
        ),
        in_code=True,
    ),
)


def known_for(measure: Measure, many: bool) -> list[Known[Any]]:
    """Likeliest first. A measure's own mistake replaces a shared one of the same name."""
    candidates: tuple[Known[Any], ...] = (
        *ORDERING_MISTAKES,  # these matter only with repeats or scores, and then come first
        *AVERAGING_MISTAKES,
        *topic_of(measure).mistakes,
        *(
            mistake
            for option, _ in measure.settings()
            for mistake in BY_OPTION.get(option.name, ())
        ),
        *_AT_THE_ENDS,
    )
    by_name: dict[str, Known[Any]] = {}
    for mistake in candidates:
        if mistake.in_code and measure.definition.reads_subtopics:
            continue  # these make up plain grades, which would lose the subtopics
        if (many or isinstance(mistake, Mistake)) and mistake.when(measure.options):
            by_name.setdefault(mistake.name, mistake)
    return list(by_name.values())


def attempt_at(measure: Measure, query: QuerySample) -> Attempt:
    return Attempt(measure, query.judgments, query.order, query.ranking, topic_of(measure))


def _work(measure: Measure, case: Sample, mistakes: Sequence[Mistake] = ()) -> Attempt | Attempts:
    if isinstance(case, QuerySample):
        return attempt_at(measure, case)
    unjudged = [name for name in case.run if name not in case.queries]
    return Attempts(
        measure,
        {name: attempt_at(measure, query) for name, query in case.queries.items()},
        {name: attempt_at(measure, case.query(name)) for name in unjudged},
        case.unanswered,
        score=lambda attempt: _worked_out(attempt, mistakes),
    )


def _worked_out(work: Any, mistakes: Sequence[Known[Any]]) -> float:
    for mistake in mistakes:
        work = mistake.reads(work.with_options(**mistake.options) if mistake.options else work)
    gives = next((mistake.gives for mistake in mistakes if mistake.gives), None)
    return float(gives(work) if gives else work.value)


def value_with(mistakes: Sequence[Known[Any]], measure: Measure, case: Sample) -> float | None:
    """The number that these mistakes lead to, or None if they lead to none."""
    of_query = [each for each in mistakes if isinstance(each, Mistake)]
    of_mean = [each for each in mistakes if isinstance(each, MeanMistake)]
    try:
        work = _work(measure, case, of_query)
        value = _worked_out(work, of_query if isinstance(case, QuerySample) else of_mean)
    except (ArithmeticError, IndexError, InputError, ValueError):
        return None
    return value * math.prod(mistake.factor for mistake in mistakes)


def matters(mistakes: Sequence[Known[Any]], measure: Measure, case: Sample) -> bool:
    value = value_with(mistakes, measure, case)
    return value is not None and not equal(value, case.score(measure))


def equal(one: float, other: float) -> bool:
    """Equal but for floating-point error, even that of 32 bits."""
    return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-12)


def where_made(mistake: Known[Any], measure: Measure, case: Sample) -> tuple[str, Sample]:
    """The data that it works on: all of it, or the first query where it matters, by name."""
    if isinstance(case, RunSample) and isinstance(mistake, Mistake):
        queries = list(case.queries.items())
        return next((each for each in queries if matters([mistake], measure, each[1])), queries[0])
    return "", case


def explained(mistake: Known[Any], measure: Measure, case: Sample) -> str:
    name, data = where_made(mistake, measure, case)
    work = _work(measure, data)
    words = mistake.says(work) if callable(mistake.says) else _Wording().format(mistake.says, work)
    for plural, singular in _SINGULARS.items():
        words = re.sub(rf"\b{plural}(?![\d,]|\.\d)", singular, words)
    return words if data is case else f"Take query {shown(name)}. {words}"


def suits(mistake: Known[Any], measure: Measure, case: Sample) -> bool:
    """Whether its words make sense of this case: "the last of the 0 results" would not."""
    data = where_made(mistake, measure, case)[1]
    queries = [data] if isinstance(data, QuerySample) else data.queries.values()
    if not any(mistake.plausible(attempt_at(measure, query)) for query in queries):
        return False
    return not re.search(r"\b(the|all) 0 [a-z]", explained(mistake, measure, case))


def standing(mistake: Known[Any], measure: Measure, case: Sample) -> str:
    """Whether this is an error or a convention, and how to reproduce it."""
    if not mistake.whose:
        return "This is an error."
    option = ", ".join(f"{name}={value!r}" for name, value in mistake.options.items())
    if mistake.remedy:
        option = mistake.remedy(_work(measure, where_made(mistake, measure, case)[1]))
    how = f"`{option}` reproduces it" if option else "irlearn has no option for it"
    return f"This is the convention of {mistake.whose}; {how}."


_SINGULARS = {
    "(each of|the first of|the last of|the best of|the middle of) the 1": "the one",
    "all 1": "the one",
    "Of the 1": "Of the one",
    "of the 1": "of the one",
    "there are 1": "there is 1",
}


class _Wording(string.Formatter):
    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        (work,) = args
        return work.options[key] if key in work.options else getattr(work, str(key))

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list):
            return listed(value)
        if format_spec:
            return counted(value, *format_spec.split("/"))
        return f"{value:,.4g}" if isinstance(value, float) else f"{value:,}"
