"""Whether the order given to equal scores made any difference."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import isclose
from operator import neg

from irlearn.files.results import Results, ties_of
from irlearn.files.run import Run
from irlearn.measures.measure import Measure
from irlearn.measures.queries import listed
from irlearn.measures.ranking import JudgedRanking
from irlearn.measures.subtopics import subtopics_of
from irlearn.text import counted, decimal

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
    run: Run,
    measures: Mapping[str, Measure],
    scores: Mapping[str, Sequence[float]],
) -> TieEffect | None:
    """Score the luckiest and unluckiest order of the ties, and report the measures that move."""
    lowest = {label: list(scores[label]) for label in measures}
    highest = {label: list(scores[label]) for label in measures}
    affected = []
    for index, (query, judged) in enumerate(queries.items()):
        if not judged.ranks or not (ties := _ties(judged, run._entries[query])):
            continue
        orders = [_reordered(judged, ties, best_first=best) for best in (True, False)]
        for label, measure in measures.items():
            if not measure.may_reach(ties[0].start, judged):
                continue
            values = [scores[label][index], *map(measure.of, orders)]
            if not isclose(min(values), max(values), rel_tol=1e-12):
                lowest[label][index], highest[label][index] = min(values), max(values)
                affected.append(query)
    ranges = [
        f"{label} {_between(measure.mean(lowest[label]), measure.mean(highest[label]))}"
        for label, measure in measures.items()
        if lowest[label] != highest[label]
    ]
    return TieEffect(list(dict.fromkeys(affected)), "; ".join(ranges)) if ranges else None


def _ties(query: JudgedRanking, results: Results) -> list[range]:
    """The ranks of each tie that holds a judged result, and results that differ."""
    scores, tied = results.scores, results.tied
    top = bisect_left(scores, -scores[query.ranks[0] - 1], key=neg)
    bottom = bisect_right(scores, -scores[query.ranks[-1] - 1], key=neg)
    ties = []
    for ranks in ties_of(tied[bisect_right(tied, top) : bisect_left(tied, bottom)]):
        start, end = bisect_left(query.ranks, ranks.start), bisect_left(query.ranks, ranks.stop)
        kinds = {(grade, subtopics_of(grade)) for grade in query.grades[start:end]}
        if 0 < end - start < len(ranks) or len(kinds) > 1:
            ties.append(ranks)
    return ties


def _reordered(query: JudgedRanking, ties: Sequence[range], *, best_first: bool) -> JudgedRanking:
    ranks, grades = list(query.ranks), list(query.grades)
    for tie in ties:
        start, end = bisect_left(query.ranks, tie.start), bisect_left(query.ranks, tie.stop)
        top = tie.start if best_first else tie.stop - (end - start)
        ranks[start:end] = range(top, top + end - start)
        grades[start:end] = sorted(grades[start:end])[:: -1 if best_first else 1]
    return replace(query, ranks=ranks, grades=grades)


def _between(low: float, high: float) -> str:
    if decimal(low) == decimal(high):
        return "by less than 0.001"
    return f"between {decimal(low)} and {decimal(high)}"
