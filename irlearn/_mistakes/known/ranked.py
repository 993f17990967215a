"""Mistakes in the measures that walk down the list: AP, interpolated precision and RR."""

from itertools import accumulate
from typing import Any

from irlearn._mistakes.mistake import Mistake
from irlearn._mistakes.steps import best


def _precision_at_every_rank(a: Any) -> list[float]:
    found = accumulate(document in a.relevant_ids for document in a.top)
    return [count / rank for rank, count in enumerate(found, start=1)]


def _interpolated_terms(a: Any) -> list[float]:
    return list(accumulate(reversed(a.terms), max))


def _trapezoids(a: Any) -> list[float]:
    precision = [1, *_precision_at_every_rank(a)]
    return [(precision[rank - 1] + precision[rank]) / 2 for rank in a.hits]


def _eleven_points(a: Any) -> float:
    points = [(found / a.relevant, term) for found, term in enumerate(a.terms, start=1)]
    return sum(best(p for r, p in points if r >= tenths / 10) for tenths in range(11)) / 11


def _from_hit(a: Any, number: float) -> float:
    """The best precision from the relevant result with that number onwards."""
    return best(p for found, (_, p) in enumerate(a.points, start=1) if found >= number)


MISTAKES = (
    Mistake(
        "ap-over-hits",
        "AP",
        "Divided by the hits",
        "You divided by the {found:relevant document} that you retrieved; there are {relevant}. A "
        "missed one adds 0 to the sum, but still counts.",
        options={"denominator": "hits"},
        whose="Ragas, for context precision",
    ),
    Mistake(
        "ap-over-min",
        "AP",
        "Divided by min(k, R)",
        "You divided by the smaller of the list's {places:place} and the {relevant:relevant "
        "document}. Here the divisor is {divisor}.",
        options={"denominator": "min"},
        whose="recommender systems",
    ),
    Mistake(
        "ap-over-all-relevant",
        "AP",
        "Divided by all the relevant documents",
        "You divided by all {relevant:relevant document}. With the denominator asked for here, "
        "the divisor is {divisor}.",
        options={"denominator": "relevant"},
        whose="trec_eval, and irlearn's default",
    ),
    Mistake(
        "ap-over-listed",
        "AP",
        "Forgot the missed documents",
        "You divided by the {listed_relevant:relevant document} in the whole list; the judgments "
        "hold {relevant}.",
        {"divisor": lambda a: a.listed_relevant},
        when=lambda options: options["k"],
        plausible=lambda a: a.listed_relevant != a.found,
    ),
    Mistake(
        "ap-over-length",
        "AP",
        "Divided by the number of results",
        "You divided by the {places:place} in the list. AP is a mean over relevant documents, so "
        "divide by {divisor}.",
        {"divisor": lambda a: a.places},
    ),
    Mistake(
        "ap-not-divided",
        "AP",
        "Added the precisions, but did not divide",
        "You added up the precisions and stopped. Divide the sum by {divisor}.",
        {"divisor": lambda a: 1},
    ),
    Mistake(
        "ap-mean-of-every-rank",
        "AP",
        "Averaged the precision at every rank",
        "You averaged the precision at all {retrieved:rank}. Only the ranks of relevant results "
        "count, and the mean is over the relevant documents.",
        {"total": lambda a: sum(_precision_at_every_rank(a)), "divisor": lambda a: a.retrieved},
    ),
    Mistake(
        "ap-sums-every-rank",
        "AP",
        "Added the precision at every rank",
        "You added the precision at all {retrieved:rank}. Add it only at the {found} with a "
        "relevant result.",
        {"terms": lambda a: _precision_at_every_rank(a)},
    ),
    Mistake(
        "ap-of-reciprocal-ranks",
        "AP",
        "1/rank in place of precision",
        "For each of the {found:relevant result} you added 1/rank. Add the precision there: the "
        "second adds 2/rank, and so on.",
        {"terms": lambda a: [1 / a.position(rank) for rank in a.hits]},
    ),
    Mistake(
        "ap-counts-hit-late",
        "AP",
        "Left each hit out of its own precision",
        "At each of the {found:relevant result} you counted only those above it, so the first "
        "added 0. Count the result itself too.",
        {"terms": lambda a: [n / a.position(rank) for n, rank in enumerate(a.hits)]},
    ),
    Mistake(
        "ap-interpolated",
        "AP",
        "Interpolated the precisions",
        "At each of the {found:relevant result} you took the best precision from there on. AP "
        "takes the precision at that very rank.",
        {"total": lambda a: sum(_interpolated_terms(a))},
        whose="interpolated AP",
    ),
    Mistake(
        "ap-of-eleven-points",
        "AP",
        "The 11-point average in place of AP",
        "You averaged interpolated precision at 11 levels of recall. AP has one term for each of "
        "the {relevant:relevant document}.",
        {"value": lambda a: _eleven_points(a)},
        whose="the 11-point average",
        remedy=lambda a: "measure='AP11'",
    ),
    Mistake(
        "ap-by-trapezoids",
        "AP",
        "Joined the curve's points with straight lines",
        "You took the area under the curve in {found:trapezoid}. AP adds rectangles, each as high "
        "as the precision at its relevant result.",
        {"terms": lambda a: _trapezoids(a)},
    ),
    Mistake(
        "ranks-from-zero",
        "AP RR ERR RBP",
        "Counted ranks from 0",
        "You numbered the {retrieved:result} from 0, as Python does. Ranks start at 1.",
        {"position": lambda a: lambda rank: rank - 1},
    ),
    Mistake(
        "ranks-from-two",
        "AP RR ERR",
        "Added 1 to ranks that start at 1",
        "You numbered the {retrieved:result} from 2, as if adding 1 to a rank that already "
        "started at 1.",
        {"position": lambda a: lambda rank: rank + 1},
    ),
    Mistake(
        "not-interpolated",
        "IPrec AP11",
        "Did not interpolate",
        "You took the precision where recall first reaches the level. Of the {found:relevant "
        "result}, a later one has a higher precision, and the highest counts.",
        {"at_level": lambda a: lambda level: next((p for r, p in a.points if r >= level), 0)},
    ),
    Mistake(
        "recall-strictly-above",
        "IPrec AP11",
        "Left out recall equal to the level",
        "You looked only at recall above the level. With {relevant:relevant document}, recall "
        "lands on the level exactly, and that point counts too.",
        {"at_level": lambda a: lambda level: best(p for r, p in a.points if r > level)},
    ),
    Mistake(
        "interpolated-leftwards",
        "IPrec AP11",
        "Looked at lower recall",
        "You took the best of the {found:point} at recall up to the level. Look the other way: at "
        "the level or beyond.",
        {"at_level": lambda a: lambda level: best(p for r, p in a.points if r <= level)},
    ),
    Mistake(
        "curve-carried-on",
        "IPrec AP11",
        "Carried the curve past its end",
        "The list finds {found} of {relevant:relevant document}, and you kept its last precision "
        "for higher recall. A level that is never reached scores 0.",
        {
            "at_level": lambda a: (
                lambda level: best(p for r, p in a.points if r >= min(level, a.points[-1][0]))
            )
        },
    ),
    Mistake(
        "level-rounded-to-documents",
        "IPrec AP11",
        "Turned the level into a count of documents",
        "You multiplied the level by the {relevant:relevant document}, added 0.9 and dropped the "
        "fraction. That can accept a recall just short of the level.",
        {"at_level": lambda a: lambda level: _from_hit(a, int(level * a.relevant + 0.9))},
        whose="pytrec_eval",
    ),
    Mistake(
        "level-rounded-to-nearest",
        "IPrec AP11",
        "Took the nearest level of recall",
        "You rounded the level to the nearest whole number of the {relevant:relevant document}. "
        "Recall must reach the level, not just come near it.",
        {"at_level": lambda a: lambda level: _from_hit(a, int(level * a.relevant + 0.5))},
    ),
    Mistake(
        "levels-in-floating-point",
        "AP11",
        "Made the levels from steps of 0.1",
        "In floating point 3 * 0.1 is just above 0.3, so with {relevant:relevant document} a "
        "recall that is exactly on a level fell short. Use `tenths / 10`.",
        {"levels": lambda a: [tenths * 0.1 for tenths in range(11)]},
    ),
    Mistake(
        "level-zero-left-out",
        "AP11",
        "Left out recall 0",
        "You averaged ten levels, from 0.1 to 1. There are {divisor}: recall 0 counts too.",
        {"levels": lambda a: [tenths / 10 for tenths in range(1, 11)]},
    ),
    Mistake(
        "eleven-over-ten",
        "AP11",
        "Divided by 10",
        "You divided by 10. From 0 to 1 in tenths there are {divisor:level}.",
        {"divisor": lambda a: 10},
    ),
    Mistake(
        "unreached-levels-dropped",
        "AP11",
        "Left out the levels never reached",
        "The list finds {found} of {relevant:relevant document}, and you averaged only the levels "
        "that it reaches. The others score 0, and count.",
        {"divisor": lambda a: sum(a.at_level(level) > 0 for level in a.levels)},
    ),
    Mistake(
        "rr-of-every-hit",
        "RR",
        "Added 1/rank for every hit",
        "You added 1/rank for all {found:relevant result}. Stop at the first.",
        {"total": lambda a: sum(1 / a.position(rank) for rank in a.hits)},
    ),
    Mistake(
        "rr-mean-of-hits",
        "RR",
        "Averaged 1/rank over the hits",
        "You averaged 1/rank over the {found:relevant result}. Only the first counts; the mean in "
        "MRR is over queries.",
        {
            "total": lambda a: sum(1 / a.position(rank) for rank in a.hits),
            "divisor": lambda a: a.found,
        },
    ),
    Mistake(
        "rr-of-last-hit",
        "RR",
        "Used the last hit",
        "You used the last of the {found:relevant result}. Stop at the first.",
        {"total": lambda a: 1 / a.position(a.hits[-1]) if a.hits else 0},
    ),
    Mistake(
        "rank-for-reciprocal",
        "RR",
        "The rank, not its reciprocal",
        "You gave the rank, out of {retrieved}, of the first relevant result. The score is 1 over "
        "that.",
        {"total": lambda a: a.hits[0] if a.hits else 0},
    ),
    Mistake(
        "rr-credit-for-nothing",
        "RR",
        "Gave credit for finding nothing",
        "You found nothing relevant in {retrieved:result}, and scored as if the next one were. "
        "Finding nothing scores 0.",
        {"total": lambda a: 1 / (a.hits[0] if a.hits else a.retrieved + 1)},
    ),
)
