"""Setting an exam: a question for each place on each version of the paper."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from irlearn.exercises.practice import draw_problem
from irlearn.exercises.rates import draw_rate
from irlearn.exercises.task import Task
from irlearn.measures.confusion_matrix import Rate
from irlearn.measures.measure import Measure

from .questions import Question, on_exercise, on_measure, on_rate

REDRAWS = 10
NEIGHBOURS = 3  # so many versions before a paper must have other answers than it has

Subject: TypeAlias = Measure | Rate | Task


class Exam(NamedTuple):
    title: str
    papers: Sequence[Sequence[Question]]  # one for each version
    marks: Sequence[float]  # for each place on a paper
    salt: str
    level: int


def set_exam(
    title: str, subjects: Sequence[tuple[Subject, float]], versions: int, salt: str, level: int
) -> Exam:
    """The same salt gives the same papers, and asking for more versions only adds to them."""
    columns: list[list[Question]] = []
    for number, (subject, _) in enumerate(subjects):
        columns.append(column := [])
        if isinstance(subject, Task):
            column += [on_exercise(subject)] * versions
            continue
        for version in range(versions):
            seed = f"{salt}/{version}/{number}"
            column.append(_fairest(subject, seed, level, column[-NEIGHBOURS:]))
    marks = [marks for _, marks in subjects]
    return Exam(title, list(zip(*columns, strict=True)), marks, salt, level)


def _fairest(
    subject: Measure | Rate, seed: str, level: int, neighbours: list[Question]
) -> Question:
    """The first question that neither copying nor a known mistake passes, or the nearest to it."""
    flaws: list[tuple[int, int]] = []
    drawn: list[Question] = []
    while len(drawn) < REDRAWS and (0, 0) not in flaws:
        again = f"{seed}/{len(drawn)}"
        if isinstance(subject, Rate):
            question = on_rate(draw_rate(subject, again, level))
        else:
            question = on_measure(*draw_problem(subject, again, level))
        drawn.append(question)
        copied = sum(question.accepts(other.number) for other in neighbours)
        flaws.append((copied, len(question.passing_mistakes())))
    return drawn[flaws.index(min(flaws))]
