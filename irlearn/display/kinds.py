"""The charts of one ranking. A measure's record names the kind that suits it."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate

from irlearn.errors import InputError, shown, suggestion
from irlearn.measures.confusion_counting import outcomes_of
from irlearn.measures.fallout import fallout_of
from irlearn.measures.interpolated_precision import interpolated_precision_of
from irlearn.measures.measure import Measure
from irlearn.measures.names import resolve
from irlearn.measures.precision_recall_curve import Curve, curve_of
from irlearn.measures.ranking import JudgedRanking
from irlearn.text import counted, decimal

from .chart import Axis, Bars, Chart, Line, Mark, Note, Numbers, Points, Rule
from .sets import sets_chart
from .style import BLUE, GREEN, GREY, ORANGE, PURPLE

MOST_LABELS = 15  # past this many relevant documents, their ranks would overlap
DISCOUNTS = ("log2", "original")
Rival = JudgedRanking | None


def chart_of(
    kind: str,
    measure: Measure,
    query: JudgedRanking,
    rival: Rival = None,
    *,
    documents: int | None = None,
) -> Chart:
    """`documents` is the collection's size, for a measure that has no option for it."""
    if kind not in KINDS:
        raise InputError(
            f"There is no chart {shown(kind)}.{suggestion(kind, KINDS)} Choose from "
            f"{', '.join(KINDS)}."
        )
    if kind == "sets":
        return _sets(measure, query, measure.options.get("collection_size", documents))
    return _BY_RANK[kind](measure, query, rival)


def _sets(measure: Measure, query: JudgedRanking, documents: int | None) -> Chart:
    size = documents or query.document_count()
    outcomes = outcomes_of(query, measure.cutoff(query), size, measure.threshold)
    whole = "Collection" if documents else "Judged or listed"
    return sets_chart(**outcomes._asdict(), whole=whole)


def _by_cutoff(measure: Measure, query: JudgedRanking) -> Numbers:
    """The measure if the list stopped at rank 1, 2, 3 and so on."""
    arithmetic, options = measure.definition.arithmetic, measure.options
    ranks = range(1, query.length + 1)
    if "k" in options:
        return tuple(arithmetic(query, **{**options, "k": rank}) for rank in ranks)
    return tuple(arithmetic(query.top(rank), **options) for rank in ranks)


def _ranks(values: Sequence[float]) -> Numbers:
    return tuple(range(1, len(values) + 1))


def _rank_axis(*queries: Rival) -> Axis:
    return Axis("Cutoff k", 1, max(2, *(query.length for query in queries if query)), whole=True)


def _cutoff_rule(measure: Measure, query: JudgedRanking) -> list[Mark]:
    cutoff = measure.cutoff(query)
    return [Rule(x=cutoff)] if cutoff and cutoff <= query.length else []


def _results(
    measure: Measure, query: JudgedRanking, x: Sequence[float], y: Sequence[float]
) -> list[Mark]:
    """A point for each result, filled if it is relevant, as in the list."""
    hits = {rank - 1 for rank in query.hits(None, measure.threshold)}
    found = [place for place in range(len(x)) if place in hits]
    others = [place for place in range(len(x)) if place not in hits and len(x) <= 40]
    return [
        Points(
            tuple(x[at] for at in others), tuple(y[at] for at in others), GREY, filled=False, size=5
        ),
        Points(
            tuple(x[at] for at in found), tuple(y[at] for at in found), GREEN, "relevant result"
        ),
    ]


def _from_to(values: Sequence[float]) -> str:
    if not values:
        return "has no results to show"
    return (
        f"goes from {decimal(values[0])} at rank 1 to {decimal(values[-1])} at rank {len(values)}"
    )


def cutoff(measure: Measure, query: JudgedRanking, rival: Rival) -> Chart:
    name, values = measure.definition.symbol, _by_cutoff(measure, query)
    marks: list[Mark] = [*_cutoff_rule(measure, query), Line(_ranks(values), values, BLUE, name)]
    theirs = _by_cutoff(measure, rival) if rival else ()
    if rival:
        marks.append(Line(_ranks(theirs), theirs, PURPLE, "rival", "--"))
    marks += _results(measure, query, _ranks(values), values)
    top = measure.definition.highest or math.ceil(max([1, *values, *theirs]))
    return Chart(
        _rank_axis(query, rival),
        Axis(f"{name} of the top k", 0, top),
        tuple(marks),
        f"{name} {_from_to(values)}.",
    )


def balance(measure: Measure, query: JudgedRanking, rival: Rival) -> Chart:
    precision, recall = map(tuple, curve_of(query, None, measure.threshold))
    ranks = _ranks(precision)
    marks: list[Mark] = [
        *_cutoff_rule(measure, query),
        Line(ranks, precision, PURPLE, "precision", "--"),
        Line(ranks, recall, ORANGE, "recall", ":"),
    ]
    values = _by_cutoff(measure, query) if "k" in measure.options else None
    if values is not None and measure.definition.chart == "balance":
        marks.append(Line(ranks, values, BLUE, measure.definition.symbol))
    if (at := measure.cutoff(query)) and at <= query.length:
        marks.append(Points((at,), (measure.of(query),), BLUE, marker="D"))
    description = f"Precision {_from_to(precision)}; recall {_from_to(recall)}. "
    description += f"{measure.definition.symbol} is {decimal(measure.of(query))}."
    return Chart(_rank_axis(query), Axis("Score of the top k"), tuple(marks), description)


def area(measure: Measure, query: JudgedRanking, rival: Rival) -> Chart:
    hits = query.hits(measure.cutoff(query), measure.threshold)
    relevant = query.relevant_count(measure.threshold)
    middles = tuple((place + 0.5) / relevant for place in range(relevant))
    found, missed = middles[: len(hits)], middles[len(hits) :]
    heights = tuple(count / rank for count, rank in enumerate(hits, 1))
    marks: list[Mark] = [
        Bars(found, heights, 1 / max(relevant, 1), GREEN, "found, at the rank shown", opacity=0.25),
        Points(missed, (0.02,) * len(missed), ORANGE, "missed", marker="x"),
    ]
    if relevant <= MOST_LABELS:
        marks += [
            Note(x, max(0, y - 0.13), str(rank))
            for x, y, rank in zip(found, heights, hits, strict=True)
        ]
    if rival:
        marks.append(
            _steps(curve_of(rival, None, measure.threshold), PURPLE, "rival", interpolated=False)
        )
    description = (
        f"{counted(len(hits), 'strip')} of precision, one for each relevant result, and "
        f"{len(missed)} empty for those missed. They cover "
        f"{decimal(sum(heights) / max(relevant, 1))} of the square."
    )
    return Chart(Axis("Recall"), Axis("Precision"), tuple(marks), description)


def _steps(points: Curve, colour: str, label: str, *, interpolated: bool = True) -> Line:
    """Precision as a step for each relevant result, falling to 0 where the list ends."""
    heights = points.precision
    if interpolated:
        heights = list(accumulate(reversed(heights), max))[::-1]
    first_at = dict(zip(reversed(points.recall), reversed(heights), strict=True))
    steps = sorted((recall, height) for recall, height in first_at.items() if recall > 0)
    if not steps or steps[-1][0] < 1:
        steps.append((1, 0))
    x, y = zip((0, steps[0][1]), *steps, strict=True)
    return Line(x, y, colour, label, "--" if colour == PURPLE else "-", steps=True)


def curve(measure: Measure, query: JudgedRanking, rival: Rival) -> Chart:
    points = curve_of(query, measure.cutoff(query), measure.threshold)
    recall, precision = tuple(points.recall), tuple(points.precision)
    is_interpolated = measure.definition.chart == "curve"
    marks: list[Mark] = [
        Line(recall, precision, GREY, style=":") if is_interpolated else Line(recall, precision)
    ]
    if is_interpolated:
        marks.append(_steps(points, BLUE, "interpolated"))
    if rival:
        marks.append(_steps(curve_of(rival, None, measure.threshold), PURPLE, "rival"))
    marks += _results(measure, query, recall, precision)
    if is_interpolated:
        level = measure.options.get("recall")
        levels = tuple(tenths / 10 for tenths in range(11)) if level is None else (level,)
        heights = tuple(
            interpolated_precision_of(query, each, measure.threshold) for each in levels
        )
        marks += [] if level is None else [Rule(x=level)]
        marks.append(Points(levels, heights, BLUE, marker="D", filled=False, size=7))
    description = (
        f"Precision against recall. Precision {_from_to(precision)}; recall {_from_to(recall)}."
    )
    return Chart(Axis("Recall"), Axis("Precision"), tuple(marks), description)


def roc(measure: Measure, query: JudgedRanking, rival: Rival) -> Chart:
    size = measure.options.get("collection_size", query.document_count())

    def points(ranking: JudgedRanking) -> tuple[Numbers, Numbers]:
        recall = curve_of(ranking, measure.cutoff(ranking), measure.threshold).recall
        fallout = [
            fallout_of(ranking, int(rank), size, measure.threshold) for rank in _ranks(recall)
        ]
        return (0, *fallout), (0, *recall)

    fallout, recall = points(query)
    marks: list[Mark] = [
        Line((0, 1), (0, 1), GREY, "chance", ":"),
        Line(fallout, recall, BLUE, "ROC"),
    ]
    if rival:
        marks.append(Line(*points(rival), PURPLE, "rival", "--"))
    marks += _results(measure, query, fallout[1:], recall[1:])
    description = (
        f"Recall against fall-out. Recall {_from_to(recall[1:])}; fall-out {_from_to(fallout[1:])}."
    )
    return Chart(Axis("Fall-out"), Axis("Recall"), tuple(marks), description)


def ideal(measure: Measure, query: JudgedRanking, rival: Rival) -> Chart:
    plain = Measure(measure.definition.normalises or measure.definition, measure.options)
    best = query.ideal(
        worth=lambda grade: plain.of(JudgedRanking([1], [grade], 1, query.all_grades))
    )
    padded = JudgedRanking(best.ranks, best.grades, query.length, best.all_grades)
    name, values, bests = (
        plain.definition.symbol,
        _by_cutoff(plain, query),
        _by_cutoff(plain, padded),
    )
    marks: list[Mark] = [
        *_cutoff_rule(measure, query),
        Line(_ranks(bests), bests, ORANGE, "ideal", ":"),
        Line(_ranks(values), values, BLUE, "this list"),
    ]
    theirs = _by_cutoff(plain, rival) if rival else ()
    if rival:
        marks.append(Line(_ranks(theirs), theirs, PURPLE, "rival", "--"))
    marks += _results(measure, query, _ranks(values), values)
    description = f"{name} {_from_to(values)}; the ideal ranking's {_from_to(bests)}."
    top = math.ceil(max([1, *bests, *values, *theirs]))
    return Chart(
        _rank_axis(query, rival), Axis(f"{name} of the top k", 0, top), tuple(marks), description
    )


def discount(measure: Measure, query: JudgedRanking, rival: Rival) -> Chart:
    ranks = tuple(range(1, max(2, query.length) + 1))
    in_use, counting = measure.options.get("discount"), query.retrieved_count(measure.cutoff(query))
    weights = {name: _weights(name, len(ranks)) for name in DISCOUNTS}
    marks: list[Mark] = [
        Line(ranks, weights[name], BLUE, f"{name} discount, in use")
        if name == in_use
        else Line(ranks, weights[name], PURPLE, f"{name} discount", style)
        for name, style in zip(DISCOUNTS, (":", "--"), strict=True)
    ]
    description = " ".join(f"The {name} discount {_from_to(weights[name])}." for name in weights)
    if in_use in weights:
        kept = weights[in_use][:counting]
        marks.insert(0, Bars(ranks[:counting], kept, 0.8, BLUE, opacity=0.16))
        marks += _results(measure, query, ranks[:counting], kept)
        if len(ranks) <= 12:
            marks += [Note(rank, 0, f"{weight:.2f}") for rank, weight in enumerate(kept, 1)]
        if counting < query.length:
            marks.append(Rule(x=counting + 0.5))
        if counting <= 0.75 * query.length:
            marks.append(Note((counting + query.length + 1) / 2, 0, "not counted"))
        description += f" {in_use} is in use, down to rank {counting}."
    return Chart(
        Axis("Rank", 0.6, len(ranks) + 0.4, whole=True),
        Axis("Share of gain kept"),
        tuple(marks),
        description,
    )


@lru_cache(maxsize=16)
def _weights(name: str, length: int) -> Numbers:
    """What DCG gives for a gain of 1 at each rank."""
    dcg = resolve("DCG", discount=name)
    return tuple(dcg.of(JudgedRanking([rank], [1], rank, [1])) for rank in range(1, length + 1))


_BY_RANK: dict[str, Callable[[Measure, JudgedRanking, Rival], Chart]] = {
    kind.__name__: kind for kind in (cutoff, balance, area, curve, roc, ideal, discount)
}
KINDS = (*_BY_RANK, "sets")
