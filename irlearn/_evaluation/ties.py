"""Whether the order given to equal scores made any difference."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import isclose

from irlearn._judged.queries import listed
from irlearn._judged.ranking import JudgedRanking
from irlearn._measures.measure import Measure
from irlearn._text import counted, decimal

from .joining import Tie

TIE_ORDER = "ordered by id, descending, as trec_eval does"


@dataclass(frozen=True)
class TieEffect:
    queries: list[str]  # those whose scores depend on the order of their ties
    ranges: str  # how far each mean could move

    def in_full(self) -> str:
        return (
            f"Tied scores affect {listed(self.queries)}. They were {TIE_ORDER}; another order "
            f"could move {self.ranges}."
        )

    def in_brief(self) -> str:
        return f"ties in {counted(len(self.queries), 'query', 'queries')} could move {self.ranges}."


def tie_effect(
    queries: Mapping[str, JudgedRanking],
    ties: Mapping[str, Sequence[Tie]],
    measures: Mapping[str, Measure],
    scores: Mapping[str, Sequence[float]],
) -> TieEffect | None:
    """Score the luckiest and unluckiest order of the ties, and report the measures that move."""
    names = list(queries)
    extremes = {
        index: [_reordered(queries[query], ties[query], best_first=best) for best in (True, False)]
        for index, query in enumerate(names)
        if query in ties
    }
    affected, ranges = set(), []
    for label, measure in measures.items():
        lowest, highest = list(scores[label]), list(scores[label])
        for index, orders in extremes.items():
            values = [scores[label][index], *map(measure.of, orders)]
            if not isclose(min(values), max(values), rel_tol=1e-12):
                lowest[index], highest[index] = min(values), max(values)
                affected.add(index)
        if lowest != highest:
            ranges.append(f"{label} {_between(measure.mean(lowest), measure.mean(highest))}")
    if not ranges:
        return None
    return TieEffect([names[index] for index in sorted(affected)], "; ".join(ranges))


def _reordered(query: JudgedRanking, ties: Sequence[Tie], *, best_first: bool) -> JudgedRanking:
    ranks, grades = list(query.ranks), list(query.grades)
    for tie in ties:
        start, end = bisect_left(query.ranks, tie.first), bisect_right(query.ranks, tie.last)
        top = tie.first if best_first else tie.last + 1 - (end - start)
        ranks[start:end] = range(top, top + end - start)
        grades[start:end] = sorted(grades[start:end], reverse=best_first)
    return replace(query, ranks=ranks, grades=grades)


def _between(low: float, high: float) -> str:
    if decimal(low) == decimal(high):
        return "by less than 0.001"
    return f"between {decimal(low)} and {decimal(high)}"
