"""Subtopic recall: the share of the things that a query may mean that the results cover."""

from .definition import Definition, ratio
from .formula import Case, Formula, Meaning, Part
from .inputs import Judgments, Ranking
from .option import K
from .ranking import JudgedRanking
from .subtopics import all_subtopics, subtopics_of


def subtopic_recall_of(query: JudgedRanking, k: int | None) -> float:
    covered = {subtopic for _, grade in query.judged(k) for subtopic in subtopics_of(grade)}
    return ratio(len(covered), len(all_subtopics(query.all_grades)))


def _first_at(case: Case, rank: int) -> int:
    above = map(subtopics_of, case.query.top(rank - 1).grades)
    return len(subtopics_of(case.grade_at.get(rank)).difference(*above))


SUBTOPIC_COUNT = Meaning(
    "the number of subtopics that some document covers, retrieved or not",
    lambda case: len(all_subtopics(case.query.all_grades)),
)
FORMULA = Formula(
    "covered / X",
    {
        "covered": Part("sum[i=1..k](new(i))", "the subtopics that are covered"),
        "new(i)": Meaning("the number of subtopics that are first covered at that rank", _first_at),
        "X": SUBTOPIC_COUNT,
    },
)


def subtopic_recall(judgments: Judgments, ranking: Ranking, k: int | None = None) -> float:
    """The share of the subtopics that the top k covers. The judgments are from `read_subtopics`.

    >>> from irlearn import read_subtopics
    >>> qrels = read_subtopics({"jaguar": {"car": ["a", "b"], "cat": ["c"]}})
    >>> subtopic_recall(qrels["jaguar"], ["a", "b", "c"], k=2)
    0.5
    """
    return SUBTOPIC_RECALL.score(judgments, ranking, k=k)


SUBTOPIC_RECALL = Definition(
    name="StRecall",
    title="Subtopic recall",
    summary="The share of a query's subtopics that the results cover.",
    function=subtopic_recall,
    arithmetic=subtopic_recall_of,
    options=(K,),
    formula=FORMULA,
    convention="A subtopic that no document covers is left out.",
    aliases={"strec": {}},
    counts_a_set=True,
    reads_subtopics=True,
)
