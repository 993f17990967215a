"""Interpolated precision: the highest precision at a given recall or beyond."""

from .definition import Definition
from .formula import Formula, option
from .inputs import Judgments, Ranking
from .option import REL, REQUIRED, MeasureOption, as_meant, number, twentieths
from .ranking import JudgedRanking


def interpolated_precision_of(query: JudgedRanking, recall: float, rel: float) -> float:
    relevant = query.relevant_count(rel)
    # Precision only falls between one hit and the next, so the best is always at a hit.
    precisions = [
        found / rank
        for found, rank in enumerate(query.hits(None, rel), start=1)
        if found / relevant >= recall  # 7 / 25 is 0.28 in floating point, but 0.28 * 25 > 7
    ]
    return max(precisions, default=0.0)


FORMULA = Formula(
    "highest(hits(i) / i, hits(i) / R >= r)", {"r": option("recall", "the recall asked for")}
)


def interpolated_precision(
    judgments: Judgments, ranking: Ranking, recall: float, *, rel: float = 1
) -> float:
    """The highest precision at any rank where recall is at least `recall`; 0 if there is none.

    >>> interpolated_precision({"a", "d", "e"}, ["a", "b", "c", "d", "e"], recall=0.5)
    0.6
    """
    return INTERPOLATED_PRECISION.score(judgments, ranking, recall=recall, rel=rel)


RECALL_LEVEL = MeasureOption(
    "recall",
    REQUIRED,
    number(lambda level: 0 <= level <= 1, "from 0 to 1", tidy=as_meant),
    label="Recall level",
    offers=lambda extent: twentieths(),
    start=lambda extent: 0.5,
)


INTERPOLATED_PRECISION = Definition(
    name="IPrec",
    title="Interpolated precision",
    summary="The highest precision at a given recall or beyond.",
    function=interpolated_precision,
    arithmetic=interpolated_precision_of,
    options=(RECALL_LEVEL, REL),
    formula=FORMULA,
    convention="Recall is not rounded. If it never reaches r, the score is 0.",
    aliases={"iprec_at_recall": {}},
    after_at="recall",
    chart="curve",
)
