"""Interpolated precision: the best precision on offer at a given recall or beyond."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any

from .attempt import Attempt
from .definition import Definition, PracticeTopic, ratio
from .inputs import Judgments, Ranking
from .mistake import Mistake
from .option import REQUIRED, MeasureOption, as_meant, number, twentieths
from .ranking import JudgedRanking
from .shared_mistakes import MISSED_FORGOTTEN
from .shared_options import REL

if TYPE_CHECKING:
    from .notation import Formula


def interpolated_precision(
    judgments: Judgments, ranking: Ranking, recall: float, *, rel: float = 1
) -> float:
    """The highest precision at any rank where recall is at least `recall`; 0 if there is none.

    >>> interpolated_precision({"a", "d", "e"}, ["a", "b", "c", "d", "e"], recall=0.5)
    0.6
    """
    return INTERPOLATED_PRECISION.score(judgments, ranking, recall=recall, rel=rel)


def interpolated_precision_of(query: JudgedRanking, recall: float, rel: float) -> float:
    relevant = query.relevant_count(rel)
    # Precision only falls between one hit and the next, so the best is always at a hit.
    precisions = [
        found / rank
        for found, rank in enumerate(query.hits(None, rel), start=1)
        if found / relevant >= recall  # 7 / 25 is 0.28 in floating point, but 0.28 * 25 > 7
    ]
    return max(precisions, default=0.0)


def best_precision(level: Any) -> Any:
    """In symbols: the highest precision among the ranks whose recall reaches `level`."""
    from .notation import AtLeast, Maximum, Over, R, hits, i

    return Maximum(Over(hits(i), i), AtLeast(Over(hits(i), R), level))


def _formula(**_: Any) -> "Formula":
    from .notation import Formula, Symbol, option

    r = Symbol("r")
    return Formula(best_precision(r), meanings={r: option("recall", "the recall asked for")})


RECALL_LEVEL = MeasureOption(
    "recall",
    REQUIRED,
    number(lambda level: 0 <= level <= 1, "from 0 to 1", tidy=as_meant),
    label="Recall level",
    offers=lambda extent: twentieths(),
    start=lambda extent: 0.5,
    draws=(0.3, 0.4, 0.5, 0.6),
)


def precisions_where(a: Attempt, test: Callable[[float], bool]) -> list[float]:
    """The precision at each relevant result whose recall passes the test."""
    return [n / rank for n, rank in enumerate(a.hits, start=1) if test(n / a.relevant)]


def best_from(a: Attempt, level: float) -> float:
    return max(precisions_where(a, lambda recall: recall >= level), default=0)


def interpolation_mistakes(levels: Callable[[Attempt], Sequence[float]]) -> tuple[Mistake, ...]:
    """For the mean of the interpolated precision at some levels of recall."""

    def mean(a: Attempt, at: Callable[[float], Sequence[float]]) -> float:
        return fmean(max(at(level), default=0) for level in levels(a))

    def reaching(a: Attempt, level: float) -> list[float]:
        return precisions_where(a, lambda recall: recall >= level)

    def from_count(a: Attempt, added: float) -> float:
        return mean(a, lambda r: reaching(a, ratio(int(r * a.relevant + added), a.relevant)))

    return (
        MISSED_FORGOTTEN,
        Mistake(
            "not-interpolated",
            "Did not interpolate",
            "You took the precision where recall first reaches the level. Of the {found:relevant "
            "result}, a later one has a higher precision, and the highest counts.",
            lambda a: mean(a, lambda r: reaching(a, r)[:1]),
        ),
        Mistake(
            "recall-strictly-above",
            "Left out recall equal to the level",
            "You looked only at recall above the level. With {relevant:relevant document}, "
            "recall lands on the level exactly, and that point counts too.",
            lambda a: mean(a, lambda r: precisions_where(a, lambda recall: recall > r)),
        ),
        Mistake(
            "interpolated-leftwards",
            "Looked at lower recall",
            "You took the best of the {found:point} at recall up to the level. Look the other "
            "way: at the level or beyond.",
            lambda a: mean(a, lambda r: precisions_where(a, lambda recall: recall <= r)),
        ),
        Mistake(
            "curve-carried-on",
            "Carried the curve past its end",
            "The list finds {found} of {relevant:relevant document}, and you kept its last "
            "precision for higher recall. A level that is never reached scores 0.",
            lambda a: mean(a, lambda r: reaching(a, min(r, ratio(a.found, a.relevant)))),
        ),
        Mistake(
            "level-rounded-to-documents",
            "Turned the level into a count of documents",
            "You multiplied the level by the {relevant:relevant document}, added 0.9 and dropped "
            "the fraction. That can accept a recall just short of the level.",
            lambda a: from_count(a, added=0.9),
            whose="trec_eval 9 and pytrec_eval",
        ),
        Mistake(
            "level-rounded-to-nearest",
            "Took the nearest level of recall",
            "You rounded the level to the nearest whole number of the {relevant:relevant "
            "document}. Here recall must reach the level, not just come near it.",
            lambda a: from_count(a, added=0.5),
            whose="trec_eval 10",
        ),
    )


INTERPOLATED_PRECISION = Definition(
    name="IPrec",
    symbol="IPrec",
    title="Interpolated precision",
    summary="The highest precision at a given recall or beyond.",
    function=interpolated_precision,
    arithmetic=interpolated_precision_of,
    options=(RECALL_LEVEL, REL),
    formula=_formula,
    convention="Recall is compared with the level unrounded. A level never reached scores 0.",
    aliases={"iprec_at_recall": {}},
    after_at="recall",
    chart="curve",
    mistakes=interpolation_mistakes(lambda a: [a.options["recall"]]),
    topic=PracticeTopic(
        hints=(
            "Count all the relevant documents, including those that were not retrieved.",
            "Write down the recall and the precision at each relevant result.",
            "Take the highest precision at that level of recall or beyond.",
        ),
        exposes="not-interpolated missed-documents-forgotten interpolated-leftwards",
    ),
)
