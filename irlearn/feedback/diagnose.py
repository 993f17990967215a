"""`diagnose`: why is my number different?"""

from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from irlearn.display.explain import holds_many_queries
from irlearn.display.matrix import ConfusionMatrix, matrix_for
from irlearn.errors import InputError
from irlearn.feedback.mistake import Known
from irlearn.measures.confusion_matrix import find_rate, rate_only
from irlearn.measures.measure import Measure
from irlearn.measures.names import MeasureLike, resolve
from irlearn.text import decimal, told_apart

from .calling import quietly
from .cases import QuerySample, RunSample, Sample, read_case
from .describing import described, illustrated, titles
from .feedback import Feedback
from .given import Fit, Given, read_given
from .known import Cause, attempt_at, equal, known_for, suits, value_with
from .rate_mistakes import diagnose_rate

MAX_ILLUSTRATED = 3
MAX_PAIRS = 3  # if more than this fit, they fit by chance
UNLIKELY = 0.05  # a cause is stated flatly if an arbitrary number would fit one less often
FAR_FETCHED = 0.25  # if it would more often, pairs and numbers cut short are not considered
MAX_SIZE_FOR_PAIRS = 10_000  # documents; there are hundreds of pairs to try
_MORE_DIGITS = "That may be the same number, roughly rounded. Give more digits to tell."


def diagnose(
    measure: MeasureLike, judgments: Any, ranking: Any, value: Any = None, **options: Any
) -> Feedback:
    """Say why your value of a measure differs from irlearn's, allowing for its rounding.

    `value` is a number, or text such as "17/30", "0.50" or "56.7%". Given qrels and a run, it is
    taken as a mean. The result has `.passed`, and `.mistakes` names the known causes that fit.
    For "kappa" and "accuracy", give what `explain` takes, and then the value.

    >>> diagnose("AP", {"a", "c", "z"}, ["a", "b", "c"], 0.83).mistakes
    ('ap-over-hits',)
    """
    is_matrix = isinstance(judgments, ConfusionMatrix)
    if is_matrix and ranking is not None:
        ranking, value = None, ranking
    if rate := find_rate(measure) if is_matrix else rate_only(measure):
        rate = find_rate(measure, options.pop("pooled", False)) or rate
        matrix = matrix_for(rate, judgments, ranking, **options)
        return diagnose_rate(rate, matrix, read_given(value))
    many = holds_many_queries(judgments)
    unanswered: Any = options.pop("unanswered", "zero") if many else "zero"
    resolved, given = resolve(measure, **options), read_given(value)
    if (
        _looks_swapped(judgments, ranking)
        and _agrees(resolved, ranking, judgments, given)
        and not _agrees(resolved, judgments, ranking, given)
    ):
        return Feedback(
            "note",
            "The judgments and the ranking seem to be swapped.",
            f"The other way round, {resolved} agrees with your {given.text}. "
            "Pass the judgments first, then the ranking.",
        )
    any_order = resolved.definition.ignores_order(resolved.options)
    case = read_case(judgments, ranking, any_order=any_order, unanswered=unanswered)
    return examine(resolved, case, given).feedback()


def _looks_swapped(judgments: Any, ranking: Any) -> bool:
    """Relevant ids may be a list and scores a dict, so nothing else would notice."""
    if isinstance(judgments, Mapping) and isinstance(ranking, Mapping) and judgments and ranking:
        first, second = (next(iter(each.values())) for each in (judgments, ranking))
        return _looks_swapped(first, second)
    return isinstance(judgments, list | tuple) and isinstance(ranking, Mapping | AbstractSet)


def _agrees(measure: Measure, judgments: Any, ranking: Any, given: Given) -> bool:
    try:
        with quietly():
            return given.fit(read_case(judgments, ranking).score(measure)) <= Fit.TRUNCATED
    except InputError:
        return False


@dataclass(frozen=True)
class Findings:
    measure: Measure
    case: Sample
    given: Given
    right: float
    agrees: bool
    fits: list[Cause]
    chance: float  # that an arbitrary number would have been given a cause

    def names(self) -> list[str]:
        return list(dict.fromkeys(mistake.name for cause in self.fits for mistake in cause))

    def reasons(self, *, teaching: bool) -> list[Any]:
        """Each cause that fits. They do not give the right value away."""
        parts: list[Any] = []
        if len(self.fits[0]) > 1:
            parts.append(f"No single cause gives {self.given.text}, but two together may.")
        elif len(self.fits) > 1:
            parts.append(f"{len(self.fits)} different causes give {self.given.text} here.")
        if self.chance > UNLIKELY:
            parts.append(
                f"A number like {self.given.text} can match by chance, so take this as a guess at "
                "what you did."
            )
        number = 0
        for example, causes in self._by_example(teaching=teaching):
            # Errors that share an example are called errors once, beside it.
            all_errors = len(causes) > 1 and not any(cause[0].whose for cause in causes)
            for cause in causes:
                number += 1
                label = f"({number}) " if len(self.fits) > 1 else ""
                brief = teaching or all_errors
                said = [described(each, self.measure, self.case, teaching=brief) for each in cause]
                parts += [label + said[0], *(f"On top of that: {second}" for second in said[1:])]
            if len(causes) > 1:
                earlier = ", ".join(f"({n})" for n in range(number - len(causes) + 1, number))
                verdict = "are errors, and share" if all_errors and not teaching else "share"
                example = (
                    f"{earlier} and ({number}) {verdict} an example. {example[0]}",
                    *example[1:],
                )
            parts += example
        return parts

    def _by_example(self, *, teaching: bool) -> list[tuple[tuple[Any, ...], list[Cause]]]:
        """Each smallest case, with the causes that it illustrates. Some causes have none."""
        groups: dict[object, tuple[tuple[Any, ...], list[Cause]]] = {}
        for index, cause in enumerate(self.fits):
            example: tuple[Any, ...] = ()
            if len(cause) == 1 and index < MAX_ILLUSTRATED:
                example = tuple(illustrated(cause[0], self.measure, self.case, teaching=teaching))
            groups.setdefault(example or index, (example, []))[1].append(cause)
        return list(groups.values())

    def is_too_rough(self) -> bool:
        """Whether rounding explains the number at least as well as a mistake does."""
        if self.given.is_rounding_of(self.right):
            return True
        return self.given.fit(self.right) is Fit.COARSE and not any(
            self.given.fit(value_with(cause, self.measure, self.case) or 0) is Fit.EXACT
            for cause in self.fits
        )

    def impossible(self) -> str:
        highest = self.measure.definition.highest
        if self.given.value < 0:
            return f"{self.measure} is never negative."
        if highest is not None and self.given.value > highest:
            return f"{self.measure} is never above {highest:g}."
        return ""

    def feedback(self) -> Feedback:
        fit, yours = self.given.fit(self.right), self.given.text
        right = (
            told_apart(self.right, self.given.value)[0] if not self.agrees else decimal(self.right)
        )
        ours, repeats = f"{self.measure} is {right}", self._repeats_note()
        also = titles([cause[0] for cause in self.fits])
        doubt = also and f"At that precision, {also} would give it too."
        if self.agrees:
            how = {Fit.ROUNDED: ", once rounded", Fit.TRUNCATED: ", once cut short"}.get(fit, "")
            return Feedback(
                "right", f"{ours}, which agrees with your {yours}{how}.", doubt, repeats
            )
        if self.fits and not self.is_too_rough():
            parts = self.reasons(teaching=False)
            if self.given.may_be_rounded(self.right):
                parts.append("Or you may only have rounded: more digits would tell.")
            parts.append(repeats)
            return Feedback("wrong", f"{ours}, not {yours}.", *parts, mistakes=self.names())
        verdict = {
            Fit.ROUNDED: _MORE_DIGITS,
            Fit.TRUNCATED: _MORE_DIGITS,
            Fit.CLOSE: "That is close. Rounding the steps along the way would explain it.",
            Fit.COARSE: _MORE_DIGITS,
        }.get(fit, f"No known mistake or convention gives your number. {self.impossible()}")
        return Feedback(
            "wrong" if fit is Fit.NONE else "note",
            f"{ours}, and you have {yours}.",
            f"{verdict.strip()} Compare your steps with the calculation.",
            doubt,
            "Causes were tried only one at a time. On fewer queries, they are tried in pairs too."
            if self.case.size() > MAX_SIZE_FOR_PAIRS
            else "",
            repeats,
            self.case.working(self.measure),
        )

    def _repeats_note(self) -> str:
        queries = [self.case] if isinstance(self.case, QuerySample) else self.case.queries.values()
        if all(len(query.order) == len(query.ranking) for query in queries):
            return ""
        return (
            "A document is repeated in the results, which irlearn's measures refuse. The value "
            "here keeps the first copy alone, as `list(dict.fromkeys(ranking))` does."
        )


def examine(measure: Measure, case: Sample, given: Given, *, by_hand: bool = False) -> Findings:
    right = case.score(measure)
    known = [each for each in _plausible(measure, case) if not (by_hand and each.in_code)]
    singles = _values(measure, case, right, [(mistake,) for mistake in known])
    chance = _chance(measure, given, right, singles)
    usual = {cause: value for cause, value in singles.items() if not cause[0].in_code}
    agrees, fits = given.agrees(right, usual), given.matches(usual)
    if not fits and given.value:  # a slip in code gives all of a number's digits; any may give 0
        fits = given.matches(singles) if chance <= UNLIKELY else _exact(given, singles)
    fits = [cause for cause in fits if suits(cause[0], measure, case)]
    if chance > FAR_FETCHED:
        fits = [cause for cause in fits if given.fit(singles[cause]) <= Fit.ROUNDED]
    if agrees:
        fits = [cause for cause in fits if given.fit(singles[cause]) <= given.fit(right)]
    elif not fits and not given.may_be_rounded(right) and case.size() <= MAX_SIZE_FOR_PAIRS:
        pairs = [one + two for one, two in combinations(usual, 2) if one[0].goes_with(two[0])]
        values = _values(measure, case, right, pairs)
        chance = _chance(measure, given, right, singles | values, in_pairs=True)
        fits = _exact(given, values)
        if not fits and given.fit(right) is Fit.NONE:
            fits = given.matches(values)
        fits = [pair for pair in fits if all(suits(each, measure, case) for each in pair)]
        if len(fits) > MAX_PAIRS or chance > FAR_FETCHED:
            fits = []
    return Findings(measure, case, given, right, agrees, fits, chance)


def wrong_values(measure: Measure, case: Sample) -> dict[Known[Any], float]:
    """Each mistake that could be made by hand on this case, with its number. Likeliest first."""
    causes: list[Cause] = [(each,) for each in _plausible(measure, case) if not each.in_code]
    values = _values(measure, case, case.score(measure), causes)
    return {mistake: value for (mistake,), value in values.items()}


def _exact(given: Given, values: Mapping[Cause, float]) -> list[Cause]:
    return [cause for cause, value in values.items() if given.fit(value) is Fit.EXACT]


def _chance(
    measure: Measure,
    given: Given,
    right: float,
    values: Mapping[Cause, float],
    *,
    in_pairs: bool = False,
) -> float:
    """Guesses are taken to fall evenly over the scores that are possible."""
    span = max(measure.definition.highest or 2 * right, 2 * given.value if given.value > 1 else 1)
    possible = {round(value, 9) for value in values.values() if 0 <= value <= span}
    # Hundreds of pairs give most simple fractions, so there a fraction counts as three digits.
    return min(1, len(possible) * given.width(3 if in_pairs else 15) / span)


def _plausible(measure: Measure, case: Sample) -> list[Known[Any]]:
    queries = [case] if isinstance(case, QuerySample) else case.queries.values()
    attempts = [attempt_at(measure, query) for query in queries]
    return [
        mistake
        for mistake in known_for(measure, many=isinstance(case, RunSample))
        if any(map(mistake.plausible, attempts))
    ]


def _values(
    measure: Measure, case: Sample, right: float, causes: list[Cause]
) -> dict[Cause, float]:
    """The wrong value that each cause gives, for those that give one."""
    values = {cause: value_with(cause, measure, case) for cause in causes}
    return {cause: v for cause, v in values.items() if v is not None and not equal(v, right)}
