"""Cases to try a function on: every tiny one, then seeded random ones of many shapes."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random
from typing import Any

from irlearn.measures.from_grades import from_grades
from irlearn.measures.measure import Measure
from irlearn.measures.subtopics import SubtopicGrade

from .cases import QuerySample, RunSample, Sample

# Long enough to pass the cutoffs that people write into their code.
LENGTHS = [*range(4, 13)] * 10 + [*range(13, 41)] + [60, 61, 120, 120, 121, 260, 1100, 1101]
SUBTOPICS = ("a", "a", "b", "c", "d", "ab")  # only one is double, so that the ideal is not in doubt


def scale_of(measure: Measure) -> tuple[float, ...]:
    """The grades above 0 that it is fair to use with this measure."""
    rel = measure.options.get("rel", 1)
    return tuple(sorted(set(measure.scale([1, 2, 3, 4, rel, rel + 1]))))


def tiny(measure: Measure, many: bool) -> tuple[Sample, ...]:
    """Small cases, smallest and plainest first."""
    if measure.definition.reads_subtopics and not many:
        return _tiny_with_subtopics()
    scale = scale_of(measure)
    relevant = next(filter(measure.is_relevant, scale), 0)
    return _tiny_runs(relevant) if many else _tiny_queries(scale[:3], relevant)


def assorted(measure: Measure, many: bool) -> Iterator[Sample]:
    """The same random cases every time, with graded, unjudged and missed documents."""
    random, scale, k = Random(0), scale_of(measure), measure.k
    room = measure.room or 10**6
    around_k = [k - 1, k, k + 1, k + 3] * (4 if k <= 100 else 1) if k else []
    lengths = sorted(min(length, room * 2 // 3) for length in LENGTHS + around_k)
    for length in lengths:
        query = _random_query(random, length, scale)
        if measure.definition.reads_subtopics and not many:
            if length <= max(40, (k or 0) + 3):  # a plain greedy ideal is slow on more
                picks = [random.choice(SUBTOPICS) for _ in query.judgments]
                yield _with_subtopics(query, picks)
        elif not many:
            yield query
        elif query.judgments and query.ranking:
            others = [_random_query(random, 6, scale) for _ in range(random.choice([1, 2, 3, 12]))]
            sides = [random.choice(["both"] * 6 + ["qrels", "run"]) for _ in others]
            yield _together([(query, "both"), *zip(others, sides, strict=True)], random)


def with_repeats(case: Sample) -> Sample:
    """The case with its first result given twice, and again at the end."""
    return _reranked(case, lambda order: order[:1] + order + order[:1] * (len(order) > 2))


def with_scores(case: Sample) -> Sample:
    """The case as {id: score}, out of order, and with ties."""

    def scored(order: list[Any]) -> dict[Any, float]:
        scores = [(document, float((len(order) - i) // 2)) for i, document in enumerate(order)]
        return dict(scores[1::2] + scores[::2] if len(order) > 3 else scores)

    return _reranked(case, scored)


def _reranked(case: Sample, change: Any) -> Sample:
    if isinstance(case, QuerySample):
        return QuerySample(case.judgments, change(case.ranking))
    return RunSample(case.qrels, {name: change(ranking) for name, ranking in case.run.items()})


def _query(grades: Any, missed: Any = ()) -> QuerySample:
    return QuerySample(*from_grades(grades, missed))


@cache
def _tiny_queries(scale: tuple[float, ...], relevant: float) -> tuple[QuerySample, ...]:
    shapes: dict[Any, None] = {}
    for grades, largest in ((0, *scale, None), 3), ((0, relevant), 5):
        judged = [grade for grade in grades if grade is not None]
        for size in range(largest + 1):
            for length in range(size, -1, -1):
                missed = combinations_with_replacement(judged, size - length)
                shapes |= dict.fromkeys(product(product(grades, repeat=length), missed))

    def plainness(shape: Any) -> tuple[float, ...]:
        grades = [*shape[0], *shape[1]]
        return len(grades), not shape[0], grades.count(None), max(filter(None, grades), default=0)

    return tuple(_query(*shape) for shape in sorted(shapes, key=plainness))


def _with_subtopics(query: QuerySample, picks: Iterable[str]) -> QuerySample:
    """Its relevant documents cover those subtopics, and the others become unjudged."""
    relevant = [id_ for id_, grade in query.judgments.items() if grade > 0]
    pairs = zip(relevant, picks, strict=False)
    return QuerySample(
        {id_: SubtopicGrade.of(str(id_), 1, pick) for id_, pick in pairs}, query.ranking
    )


@cache
def _tiny_with_subtopics() -> tuple[QuerySample, ...]:
    return tuple(
        _with_subtopics(query, picks)
        for query in _tiny_queries((1,), 1)
        if query.size() <= 3 and all(query.judgments.values())
        for picks in product(("a", "b", "ab"), repeat=len(query.judgments))
    )


@cache
def _tiny_runs(relevant: float) -> tuple[RunSample, ...]:
    r = relevant
    shapes = [([r], []), ([0], [r]), ([0], []), ([r], [r]), ([0, r], []), ([r, 0, r], [r])]
    parts = [(_query(*shape), "both") for shape in shapes]
    parts += [(_query([], [r]), "qrels"), (_query([None]), "run")]
    runs = [
        _together(list(chosen))
        for count in (1, 2, 3)
        for chosen in combinations_with_replacement(parts, count)
        if chosen[0][1] == "both"
    ]
    return tuple(sorted(runs, key=RunSample.size))


def _together(parts: list[tuple[QuerySample, str]], random: Random | None = None) -> RunSample:
    """Each query goes in the qrels, in the run or in both."""
    named = [(f"q{number}", *part) for number, part in enumerate(parts, start=1)]
    qrels = {name: q.judgments for name, q, side in named if side != "run" and q.judgments}
    if random:
        random.shuffle(named)  # queries pair up by name, not by position
    return RunSample(qrels, {name: q.ranking for name, q, side in named if side != "qrels"})


def _random_query(random: Random, length: int, scale: tuple[float, ...]) -> QuerySample:
    relevant, unjudged = random.choice([0.15, 0.4, 0.4, 0.8]), random.choice([0, 0.2, 0.5])
    top = scale[: random.choice([1, len(scale), len(scale)])]

    def grade() -> float | None:
        if top and random.random() < relevant:
            return random.choice(top)
        return None if random.random() < unjudged else 0

    grades = [grade() for _ in range(length + random.randint(0, length // 2))]
    if length > 12:  # a long list ends in a relevant result, and sometimes has no other
        if length % 2:
            grades[:length] = [0] * length
        grades[length - 1] = max(scale, default=0)
    ids = [f"d{number}" for number in random.sample(range(1, len(grades) + 1), len(grades))]
    judged = [(id_, each) for id_, each in zip(ids, grades, strict=True) if each is not None]
    random.shuffle(judged)
    return QuerySample(dict(judged), list(ids[:length]))
