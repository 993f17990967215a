"""Each measure as the named steps that a person takes, so that a mistake can replace one.

The library's own functions remain the judge of what is right. A test holds these steps to them.
"""

from collections.abc import Callable, Iterable
from math import log2
from typing import Any, TypeAlias

from irlearn._judged.ranking import join
from irlearn._measures.definition import ratio
from irlearn._measures.gains import gain_of

# A step works out one quantity from the others, which it reads as attributes of its argument.
# Those include the measure's options, such as `a.k`, and `a.case` and `a.measure`.
Step: TypeAlias = Callable[[Any], Any]
Steps: TypeAlias = dict[str, Step]


def discounted(gains: Iterable[float], weight: Callable[[int], float]) -> float:
    return sum(gain * weight(rank) for rank, gain in enumerate(gains, start=1))


def best(precisions: Iterable[float]) -> float:
    return max(precisions, default=0.0)


def _cascade(a: Any) -> float:
    total, still_looking = 0.0, 1.0
    for rank, grade in enumerate(a.grades, start=1):
        if chance := a.satisfies(grade):
            total += still_looking * chance * a.weight(a.position(rank))
            still_looking *= a.goes_on(chance)
    return total


def _non_relevant_above(a: Any) -> list[int]:
    counts, above = [], 0
    for document in a.top:
        if document in a.relevant_ids:
            counts.append(above)
        elif a.is_non_relevant(document):
            above += 1
    return counts


ONE_QUERY: Steps = {
    "k": lambda a: None,  # these two are for measures that have no such option
    "rel": lambda a: 1,
    "judgments": lambda a: a.case.judgments,
    "order": lambda a: a.case.order,
    "seen": lambda a: [d for d in a.order if not a.judged_only or a.judgments.get(d, -1) >= 0],
    "depth": lambda a: a.k,
    "top": lambda a: a.seen[: a.depth],
    "grades": lambda a: [a.judgments.get(d, 0) for d in a.top],
    "position": lambda a: lambda rank: rank,
    "relevant_ids": lambda a: {d for d, grade in a.judgments.items() if grade >= a.rel},
    "hits": lambda a: [rank for rank, d in enumerate(a.top, start=1) if d in a.relevant_ids],
    "found": lambda a: len(a.hits),
    "relevant": lambda a: len(a.relevant_ids),
    "retrieved": lambda a: len(a.top),
    "places": lambda a: a.k or a.retrieved,
    "judged": lambda a: len(a.judgments),
    "unjudged": lambda a: sum(d not in a.judgments for d in a.top),
    "listed": lambda a: len(a.order),
    "listed_relevant": lambda a: len(a.relevant_ids & set(a.order)),
    # A measure with no steps of its own below still shares the mistakes about order.
    "total": lambda a: a.measure.of(join(a.judgments, a.order)),
    "divisor": lambda a: 1,
    "value": lambda a: ratio(a.total, a.divisor),
    "reported": lambda a: a.value,
}

_INTERPOLATED: Steps = {
    # The recall and the precision at each relevant result.
    "points": lambda a: [(n / a.relevant, n / rank) for n, rank in enumerate(a.hits, start=1)],
    "at_level": lambda a: lambda level: best(p for r, p in a.points if r >= level),
    "total": lambda a: sum(map(a.at_level, a.levels)),
    "divisor": lambda a: len(a.levels),
}
_GRADED: Steps = {
    "worth": lambda a: lambda grade: gain_of(grade, a.gain),
    "gains": lambda a: [a.worth(grade) for grade in a.grades],
    "top_grade": lambda a: max(a.grades, default=0) or max(a.judgments.values(), default=0),
    "top_gain": lambda a: a.worth(a.top_grade),
    "total": lambda a: sum(a.gains),
}
_DISCOUNTED: Steps = _GRADED | {
    "log": lambda a: log2,
    "weight": lambda a: lambda rank: 1 / a.log(rank + 1 if a.discount == "log2" else max(rank, 2)),
    "total": lambda a: discounted(a.gains, a.weight),
}

# By the measure's symbol, which MAP and GMAP share with AP, and MRR with RR.
BY_MEASURE: dict[str, Steps] = {
    "P": {"total": lambda a: a.found, "divisor": lambda a: a.places},
    "Recall": {"total": lambda a: a.found, "divisor": lambda a: a.relevant},
    "Fallout": {
        "total": lambda a: a.retrieved - a.found,
        "divisor": lambda a: a.collection_size - a.relevant,
    },
    "IPrec": _INTERPOLATED | {"levels": lambda a: [a.recall]},
    "AP11": _INTERPOLATED | {"levels": lambda a: [tenths / 10 for tenths in range(11)]},
    "F": {
        "P": lambda a: ratio(a.found, a.places),
        "R": lambda a: ratio(a.found, a.relevant),
        "square": lambda a: a.beta**2,
        "total": lambda a: (1 + a.square) * a.P * a.R,
        "divisor": lambda a: a.square * a.P + a.R,
    },
    "Rprec": {
        "depth": lambda a: a.relevant,
        "total": lambda a: a.found,
        "divisor": lambda a: a.relevant,
    },
    "AP": {
        "terms": lambda a: [n / a.position(rank) for n, rank in enumerate(a.hits, start=1)],
        "total": lambda a: sum(a.terms),
        "divisor": lambda a: {
            "relevant": a.relevant,
            "min": min(a.places, a.relevant),
            "hits": a.found,
        }[a.denominator],
    },
    "CG": _GRADED,
    "DCG": _DISCOUNTED,
    "nDCG": _DISCOUNTED
    | {
        "pool": lambda a: list(a.judgments.values()),
        "ideal_worth": lambda a: a.worth,
        "ideal": lambda a: sorted(map(a.ideal_worth, a.pool), reverse=True),
        "ideal_depth": lambda a: a.depth,
        "ideal_weight": lambda a: a.weight,
        "useful": lambda a: sum(grade > 0 for grade in a.pool),
        "divisor": lambda a: discounted(a.ideal[: a.ideal_depth], a.ideal_weight),
    },
    "RR": {"total": lambda a: 1 / a.position(a.hits[0]) if a.hits else 0},
    "Success": {"total": lambda a: min(a.found, 1)},
    "RBP": {
        "weight": lambda a: lambda rank: (1 - a.p) * a.p ** (a.position(rank) - 1),
        "known": lambda a: [rank for rank, d in enumerate(a.top, start=1) if d in a.judgments],
        "total": lambda a: (
            max(0, 1 - sum(map(a.weight, a.known))) if a.residual else sum(map(a.weight, a.hits))
        ),
    },
    "ERR": {
        "satisfies": lambda a: lambda grade: gain_of(grade, "exponential") / 2**a.max_grade,
        "goes_on": lambda a: lambda chance: 1 - chance,
        "weight": lambda a: lambda rank: 1 / rank,
        "top_grade": lambda a: max(a.judgments.values(), default=0),
        "total": _cascade,
    },
    "Judged": {"total": lambda a: a.retrieved - a.unjudged, "divisor": lambda a: a.retrieved},
    "Bpref": {
        "is_non_relevant": lambda a: lambda d: a.judgments.get(d, -1) >= 0,
        "non_relevant": lambda a: sum(
            grade >= 0 and d not in a.relevant_ids for d, grade in a.judgments.items()
        ),
        "above": _non_relevant_above,
        "cap": lambda a: a.relevant,
        "scale": lambda a: min(a.non_relevant, a.relevant),
        "total": lambda a: sum(1 - ratio(min(n, a.cap), a.scale) for n in a.above),
        "divisor": lambda a: a.relevant,
    },
}

# `a.attempt(name)` is the attempt at one query.
MANY_QUERIES: Steps = {
    "unanswered": lambda a: a.case.unanswered,
    "silent": lambda a: [name for name, query in a.case.queries.items() if not query.ranking],
    "unjudged": lambda a: [name for name in a.case.run if name not in a.case.queries],
    "judged": lambda a: [n for n in a.case.queries if a.unanswered == "zero" or n not in a.silent],
    "names": lambda a: a.judged,
    "attempts": lambda a: [a.attempt(name) for name in a.names],
    "count": lambda a: len(a.names),
    "scores": lambda a: [each.value for each in a.attempts],
    "value": lambda a: a.measure.mean(a.scores),
    "reported": lambda a: a.value,
}
