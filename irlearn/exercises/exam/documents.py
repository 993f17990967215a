"""What the papers and the key say."""

from collections.abc import Iterator

from irlearn.display.substitution import settled
from irlearn.display.tables import Table
from irlearn.display.typesetting import latex, pieces
from irlearn.display.working import Step, Working, work_out, work_out_mean
from irlearn.exercises.practice import question_on
from irlearn.exercises.tables import laid_out
from irlearn.feedback.cases import QuerySample, RunSample
from irlearn.measures.ranking import join
from irlearn.text import decimal

from .blocks import Blanks, Block, Heading, Paragraph, Title, Together
from .exam import Exam, Question, WrongAnswer, tolerance

ROOM_MM = 45
SHORT_LINE = 65  # characters of LaTeX; workings that are shorter run on, to save paper
VERSIONS_TO_A_TABLE, QUESTIONS_TO_A_TABLE = 30, 8  # what fits on a page


def papers(exam: Exam) -> Iterator[Block]:
    for version, paper in enumerate(exam.papers, start=1):
        yield Title(exam.title, f"Version {version}")
        yield Blanks(["Name", "Student id"], room_mm=5)
        yield Paragraph("Show your working. Give each answer to three significant digits.")
        for number, question in enumerate(paper, start=1):
            # The version is on every sheet, in case they come apart.
            answer = Blanks([f"Version {version}, answer {number}"], ROOM_MM)
            yield Together([Heading(f"Question {number}"), *asked(question), answer])


def key(exam: Exam) -> Iterator[Block]:
    yield Title(exam.title, "Key: not for students")
    yield Paragraph(
        f"These papers have level {exam.level} and the salt `{exam.salt}`. Keep the salt secret: "
        "whoever has it can make this key again."
    )
    yield from _answers_at_a_glance(exam)
    for version, paper in enumerate(exam.papers, start=1):
        yield Title(exam.title, f"Key to version {version}")
        for number, question in enumerate(paper, start=1):
            answer = question.answer
            heading = Heading(
                f"Version {version}, question {number}: {decimal(answer)} ± {tolerance(answer):g}"
            )
            yield Together([heading, *asked(question), *worked(question)])
            if mistakes := list(_mistakes(question, number)):
                yield Together(mistakes)


def asked(question: Question) -> list[Block]:
    rows, note = laid_out(question.case, question.measure)
    if isinstance(case := question.case, RunSample):
        # On paper, ranks are easier to count with a column for each.
        longest = max(len(query.ranking) for query in case.queries.values())
        head, *body = rows
        rows = [[head[0], "Rank 1", *map(str, range(2, longest + 1)), head[2]]]
        for name, marks, missed in body:
            answered = case.queries[name].ranking
            rows.append(
                [name, *(marks.replace(",", "").split() if answered else [""] * longest), missed]
            )
            note += "" if answered else f" Query {name} has no results."
    table = Table(rows[0], rows[1:])
    return [Paragraph(question_on(question.measure, case)), table, Paragraph(note)]


def worked(question: Question) -> list[Block]:
    measure, case = question.measure, question.case
    if isinstance(case, QuerySample):
        return [Paragraph(_line(step)) for step in _working(question, case).steps]
    each = {name: _working(question, query) for name, query in case.queries.items()}
    lines = [
        f"{name}: " + ";  ".join(_line(step, with_formula=False) for step in working.steps) + "."
        if case.queries[name].ranking
        else f"{name} has no results, and still counts."
        for name, working in each.items()
    ]
    if max(map(len, lines)) < SHORT_LINE:
        lines = [" ".join(lines)]
    (mean,) = work_out_mean(measure, [settled(working.result) for working in each.values()]).steps
    return [*map(Paragraph, lines), Paragraph(_line(mean))]


def _working(question: Question, query: QuerySample) -> Working:
    return work_out(question.measure, join(query.judgments, query.order))


def _line(step: Step, *, with_formula: bool = True) -> str:
    """A step in pieces, so that a long one wraps."""
    formula, *numbers = (piece.latex for piece in pieces(step))
    return " ".join(
        f"${each}$" for each in [formula if with_formula else latex(step.name), *numbers]
    )


def _answers_at_a_glance(exam: Exam) -> Iterator[Block]:
    numbered = list(enumerate(exam.papers, start=1))
    for first in range(0, len(exam.papers[0]), QUESTIONS_TO_A_TABLE):
        numbers = range(len(exam.papers[0]))[first : first + QUESTIONS_TO_A_TABLE]
        head = ["Version", *(f"Q{number + 1}" for number in numbers)]
        for start in range(0, len(numbered), VERSIONS_TO_A_TABLE):
            rows = [
                [str(version), *(decimal(paper[number].answer) for number in numbers)]
                for version, paper in numbered[start : start + VERSIONS_TO_A_TABLE]
            ]
            yield Together([Table(head, rows, left=())])


def _mistakes(question: Question, number: int) -> Iterator[Block]:
    if wrong := sorted(question.wrong_answers(), key=lambda each: each.value):
        cells = [[decimal(each.value), _titles(each)] for each in wrong] + [["", ""]]
        half = len(cells) // 2
        rows = [left + right for left, right in zip(cells[:half], cells[half:], strict=False)]
        yield Table(["Wrong", f"Known mistake in question {number}"] * 2, rows, left=(1, 3))
    for each in question.passing_mistakes():
        yield Paragraph(f"Read the working: {decimal(each.value)} is in range. {_titles(each)}")


def _titles(wrong: WrongAnswer) -> str:
    return " Or: ".join(
        f"{mistake.title}{' (a rival convention)' if mistake.whose else ''}."
        for mistake in wrong.mistakes
    )
