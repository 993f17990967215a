"""Subtopic recall: how many of the things that a query may mean the results cover."""

from typing import TYPE_CHECKING, Any

from .definition import Definition, ratio
from .inputs import Judgments, Ranking
from .ranking import JudgedRanking
from .shared_options import K
from .subtopics import all_subtopics, subtopics_of

if TYPE_CHECKING:
    from .notation import Formula, Meaning


def subtopic_recall(judgments: Judgments, ranking: Ranking, k: int | None = None) -> float:
    """The share of the subtopics that the top k covers. The judgments are from `read_subtopics`.

    >>> from irlearn import read_subtopics
    >>> qrels = read_subtopics({"jaguar": {"car": ["a", "b"], "cat": ["c"]}})
    >>> subtopic_recall(qrels["jaguar"], ["a", "b", "c"], k=2)
    0.5
    """
    return SUBTOPIC_RECALL.score(judgments, ranking, k=k)


def subtopic_recall_of(query: JudgedRanking, k: int | None) -> float:
    covered = {subtopic for _, grade in query.judged(k) for subtopic in subtopics_of(grade)}
    return ratio(len(covered), len(all_subtopics(query.all_grades)))


def subtopic_count() -> "Meaning":
    from .notation import Meaning

    return Meaning(
        "the number of subtopics that some document covers, retrieved or not",
        lambda case: len(all_subtopics(case.query.all_grades)),
    )


def _formula(k: int | None) -> "Formula":
    from .notation import Formula, Function, Meaning, Over, Part, Sum, Symbol, i, last_rank

    new, covered, count = Function("new"), Symbol("covered"), Symbol("X")

    def first_at(case: Any, rank: int) -> int:
        above = (subtopics_of(grade) for _, grade in case.query.judged(rank - 1))
        return len(subtopics_of(case.grade_at.get(rank)).difference(*above))

    return Formula(
        Over(covered, count),
        parts=[Part(covered, Sum(new(i), (i, 1, last_rank(k))), "the subtopics that are covered")],
        meanings={
            new: Meaning("the number of subtopics that are first covered at that rank", first_at),
            count: subtopic_count(),
        },
    )


SUBTOPIC_RECALL = Definition(
    name="StRecall",
    symbol="StRecall",
    title="Subtopic recall",
    summary="The share of a query's subtopics that the results cover.",
    function=subtopic_recall,
    arithmetic=subtopic_recall_of,
    options=(K,),
    formula=_formula,
    convention="A subtopic that no document covers is left out.",
    aliases={"strec": {}},
    counts_a_set=True,
    reads_subtopics=True,
)
