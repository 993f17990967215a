"""An exam's questions, with the answers that pass and those that known mistakes give."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from irlearn.exercises.practice import draw_problem
from irlearn.feedback.cases import Sample
from irlearn.feedback.diagnose import wrong_values
from irlearn.feedback.known import Cause
from irlearn.measures.measure import Measure
from irlearn.text import decimal

REDRAWS = 10
NEIGHBOURS = 3  # so many versions before a paper must have other answers than it has


class WrongAnswer(NamedTuple):
    value: float
    mistakes: Cause  # any one of which gives it, likeliest first


@dataclass(frozen=True)
class Question:
    measure: Measure
    case: Sample

    @cached_property
    def answer(self) -> float:
        return self.case.score(self.measure)

    @cached_property
    def _wrong_values(self) -> list[WrongAnswer]:
        alike: dict[str, WrongAnswer] = {}
        for mistake, value in wrong_values(self.measure, self.case).items():
            first = alike.get(decimal(value), WrongAnswer(value, ()))
            alike[decimal(value)] = WrongAnswer(first.value, (*first.mistakes, mistake))
        return list(alike.values())

    def accepts(self, value: float) -> bool:
        return abs(value - self.answer) <= tolerance(self.answer) + 1e-12

    def wrong_answers(self) -> list[WrongAnswer]:
        return [wrong for wrong in self._wrong_values if not self.accepts(wrong.value)]

    def passing_mistakes(self) -> list[WrongAnswer]:
        return [wrong for wrong in self._wrong_values if self.accepts(wrong.value)]


class Exam(NamedTuple):
    title: str
    papers: Sequence[Sequence[Question]]  # one for each version
    salt: str
    level: int


def tolerance(value: float) -> float:
    """Enough for steps that were rounded to two places: 0.005 or 1%, but at most 5%.

    >>> tolerance(0.3), tolerance(4.762), tolerance(0.04)
    (0.005, 0.048, 0.002)
    """
    return float(f"{max(abs(value) / 100, min(0.005, abs(value) / 20)):.2g}")


def set_exam(title: str, measures: Sequence[Measure], versions: int, salt: str, level: int) -> Exam:
    """The same salt gives the same papers, and asking for more versions only adds to them."""
    columns: list[list[Question]] = [[] for _ in measures]
    for number, (measure, column) in enumerate(zip(measures, columns, strict=True)):
        for version in range(versions):
            seed = f"{salt}/{version}/{number}"
            column.append(_fairest(measure, seed, level, column[-NEIGHBOURS:]))
    return Exam(title, list(zip(*columns, strict=True)), salt, level)


def _fairest(measure: Measure, seed: str, level: int, neighbours: list[Question]) -> Question:
    """The first question that neither copying nor a known mistake passes, or the nearest to it."""
    flaws: list[tuple[int, int]] = []
    drawn: list[Question] = []
    while len(drawn) < REDRAWS and (0, 0) not in flaws:
        drawn.append(question := Question(*draw_problem(measure, f"{seed}/{len(drawn)}", level)))
        copied = sum(question.accepts(other.answer) for other in neighbours)
        flaws.append((copied, len(question.passing_mistakes())))
    return drawn[flaws.index(min(flaws))]
