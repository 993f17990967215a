"""A question of an exam: what the paper asks, and what the key says."""

import inspect
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from irlearn.display.explain import explain
from irlearn.display.substitution import settled
from irlearn.display.tables import Table
from irlearn.display.typesetting import latex, pieces
from irlearn.display.working import Step, Working, work_out, work_out_mean
from irlearn.exercises.choice import Choice
from irlearn.exercises.computing import ByHand, Numeric
from irlearn.exercises.practice import question_on
from irlearn.exercises.rates import RateByHand
from irlearn.exercises.tables import laid_out
from irlearn.exercises.task import Prose, Task
from irlearn.feedback.cases import QuerySample, RunSample, Sample, read_case
from irlearn.feedback.describing import described
from irlearn.feedback.diagnose import wrong_values
from irlearn.feedback.given import read_given
from irlearn.feedback.mistake import Known
from irlearn.feedback.rate_mistakes import wrong_rates
from irlearn.measures.measure import Measure
from irlearn.measures.names import resolve
from irlearn.measures.ranking import join
from irlearn.text import decimal

from .blocks import Block, Listing, Paragraph, blocks_of

SHORT_LINE = 65  # characters of LaTeX; workings that are shorter run on, to save paper
MAX_CAUSES = 3  # of one wrong answer


class WrongAnswer(NamedTuple):
    value: float
    title: str  # for the key
    reasons: list[str]  # for the student


@dataclass(frozen=True)
class Question:
    name: str
    asked: list[Block]
    worked: list[Block]
    number: float | None = None  # the answer, if it is one number
    mistakes: list[WrongAnswer] = field(default_factory=list)
    choice: Choice | None = None
    is_exact: bool = False  # the answer is a count

    @property
    def tolerance(self) -> float:
        return 0 if self.is_exact else tolerance(self.number or 0)

    @property
    def answer(self) -> str:
        """In brief."""
        if self.choice:
            return ", ".join(self.choice._wanted())
        if self.number is None:
            return "see the solution"
        return f"{self.number:.0f}" if self.is_exact else decimal(self.number)

    def accepts(self, value: float | None) -> bool:
        if value is None or self.number is None:
            return False
        return abs(value - self.number) <= self.tolerance + 1e-12

    def wrong_answers(self) -> list[WrongAnswer]:
        return [wrong for wrong in self.mistakes if not self.accepts(wrong.value)]

    def passing_mistakes(self) -> list[WrongAnswer]:
        return [wrong for wrong in self.mistakes if self.accepts(wrong.value)]


def tolerance(value: float) -> float:
    """Enough for steps that were rounded to two places: 0.005 or 1%, but at most 5%.

    >>> tolerance(0.3), tolerance(4.762), tolerance(0.04)
    (0.005, 0.048, 0.002)
    """
    return float(f"{max(abs(value) / 100, min(0.005, abs(value) / 20)):.2g}")


def on_measure(measure: Measure, case: Sample, words: list[Block] | None = None) -> Question:
    """A measure to compute by hand. `words` are an exercise's own, with its data."""
    alike: dict[str, tuple[float, list[Known[Any]]]] = {}
    for mistake, value in wrong_values(measure, case).items():
        alike.setdefault(decimal(value), (value, []))[1].append(mistake)
    mistakes = [
        WrongAnswer(
            value,
            " Or: ".join(f"{m.title}{' (a rival convention)' if m.whose else ''}." for m in causes),
            [described(each, measure, case, teaching=True) for each in causes[:MAX_CAUSES]],
        )
        for value, causes in alike.values()
    ]
    asked = words or [Paragraph(question_on(measure, case)), *_data(measure, case)]
    worked = _worked(measure, case)
    return Question(measure.definition.name, asked, worked, case.score(measure), mistakes)


def on_rate(task: RateByHand) -> Question:
    wrong = wrong_rates(task.rate, task.matrix).items()
    return Question(
        task.rate.title,
        [Paragraph(task.question), task.table()],
        [Paragraph(_line(step)) for step in explain(task.rate.title, task.matrix).steps],
        task.answer,
        [WrongAnswer(value, f"{mistake.title}.", [mistake.says]) for mistake, value in wrong],
    )


def on_exercise(task: Task) -> Question:
    """One of the course's exercises, or an instructor's own. It is the same in every version."""
    name, asked = task.name or "exercise", blocks_of(task.question)
    if isinstance(task, ByHand):
        measure, case = resolve(task.measure), read_case(*task.data)
        return on_measure(measure, case, asked + _data(measure, case) * task.show_data)
    if isinstance(task, Choice):
        options = (f"({key}) {option.text}" for key, option in task.options.items())
        how_many = "Choose all that apply." if isinstance(task.answer, tuple) else "Choose one."
        asked += blocks_of("\n\n".join([*options, how_many]))
        return Question(name, asked, _blocks(Prose(task.reasoning)), choice=task)
    answer, solved = task.right_answer(), _blocks(task.solved())
    if isinstance(task, Numeric) and not isinstance(answer, tuple):
        replies = task.replies.items()
        wrong = [WrongAnswer(read_given(value).value, reply, [reply]) for value, reply in replies]
        is_count = isinstance(answer, int)
        return Question(name, asked, solved, read_given(answer).value, wrong, is_exact=is_count)
    if isinstance(task, Numeric) and task.labels:
        asked.append(Paragraph(f"Give, in this order: {', '.join(task.labels)}."))
    if callable(answer):
        parameters = ", ".join(inspect.signature(answer).parameters)
        asked.append(Listing(f"def {answer.__name__.strip('_<>')}({parameters}):"))
    return Question(name, asked, solved)


def _blocks(prose: Prose) -> list[Block]:
    return blocks_of(prose._repr_markdown_())


def _data(measure: Measure, case: Sample) -> list[Block]:
    rows, note = laid_out(case, measure)
    if isinstance(case, RunSample):
        # On paper, ranks are easier to count with a column for each.
        longest = max(len(query.ranking) for query in case.queries.values())
        head, *body = rows
        rows = [[head[0], "Rank 1", *map(str, range(2, longest + 1)), head[2]]]
        for name, marks, missed in body:
            answered = case.queries[name].ranking
            cells = marks.replace(",", "").split() if answered else []
            rows.append([name, *cells, *[""] * (longest - len(cells)), missed])
            note += "" if answered else f" Query {name} has no results."
    return [Table(rows[0], rows[1:]), Paragraph(note)]


def _worked(measure: Measure, case: Sample) -> list[Block]:
    def working(query: QuerySample) -> Working:
        return work_out(measure, join(query.judgments, query.order))

    if isinstance(case, QuerySample):
        return [Paragraph(_line(step)) for step in working(case).steps]
    each = {name: working(query) for name, query in case.queries.items()}
    lines = [
        f"{name}: " + ";  ".join(_line(step, with_formula=False) for step in one.steps) + "."
        if case.queries[name].ranking
        else f"{name} has no results, and still counts."
        for name, one in each.items()
    ]
    if max(map(len, lines)) < SHORT_LINE:
        lines = [" ".join(lines)]
    (mean,) = work_out_mean(measure, [settled(one.result) for one in each.values()]).steps
    return [*map(Paragraph, lines), Paragraph(_line(mean))]


def _line(step: Step, *, with_formula: bool = True) -> str:
    """A step in pieces, so that a long one wraps."""
    formula, *numbers = (piece.latex for piece in pieces(step))
    return " ".join(
        f"${each}$" for each in [formula if with_formula else latex(step.name), *numbers]
    )
