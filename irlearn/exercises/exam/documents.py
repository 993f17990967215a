"""What the papers and the key say."""

from collections.abc import Iterator

from irlearn.display.tables import Table
from irlearn.text import decimal

from .blocks import Blanks, Block, Heading, Paragraph, Title, Together
from .exam import Exam
from .questions import Question

ROOM_MM = 45
VERSIONS_TO_A_TABLE, QUESTIONS_TO_A_TABLE = 30, 8  # what fits on a page


def papers(exam: Exam) -> Iterator[Block]:
    for version, paper in enumerate(exam.papers, start=1):
        yield Title(exam.title, f"Version {version}")
        yield Blanks(["Name", "Student id"], room_mm=5)
        yield Paragraph(
            f"Total: {_marks(sum(exam.marks))}. Show your working. Give each number to three "
            "significant digits."
        )
        for number, (question, marks) in enumerate(zip(paper, exam.marks, strict=True), start=1):
            # The version is on every sheet, in case they come apart.
            answer = Blanks(
                [f"Version {version}, answer {number}"], 5 if question.choice else ROOM_MM
            )
            heading = Heading(f"Question {number} ({_marks(marks)})")
            yield Together([heading, *question.asked, answer])


def key(exam: Exam) -> Iterator[Block]:
    yield Title(exam.title, "Key: not for students")
    yield Paragraph(
        f"These papers have level {exam.level} and the salt `{exam.salt}`. Keep the salt secret: "
        f"whoever has it can make this key again. Total: {_marks(sum(exam.marks))}."
    )
    yield from _answers_at_a_glance(exam)
    for version, paper in enumerate(exam.papers, start=1):
        yield Title(exam.title, f"Key to version {version}")
        for number, (question, marks) in enumerate(zip(paper, exam.marks, strict=True), start=1):
            within = f" ± {question.tolerance:g}" if question.tolerance else ""
            heading = Heading(
                f"Version {version}, question {number}: {question.answer}{within} ({_marks(marks)})"
            )
            yield Together([heading, *question.asked, *question.worked])
            if mistakes := list(_mistakes(question, number)):
                yield Together(mistakes)


def _marks(marks: float) -> str:
    return f"{marks:g} mark{'s' * (marks != 1)}"


def _answers_at_a_glance(exam: Exam) -> Iterator[Block]:
    def brief(question: Question) -> str:
        return question.answer if question.choice or question.number is not None else "below"

    numbered = list(enumerate(exam.papers, start=1))
    for first in range(0, len(exam.papers[0]), QUESTIONS_TO_A_TABLE):
        numbers = range(len(exam.papers[0]))[first : first + QUESTIONS_TO_A_TABLE]
        head = ["Version", *(f"Q{number + 1}" for number in numbers)]
        for start in range(0, len(numbered), VERSIONS_TO_A_TABLE):
            rows = [
                [str(version), *(brief(paper[number]) for number in numbers)]
                for version, paper in numbered[start : start + VERSIONS_TO_A_TABLE]
            ]
            yield Together([Table(head, rows, left=())])


def _mistakes(question: Question, number: int) -> Iterator[Block]:
    if wrong := sorted(question.wrong_answers(), key=lambda each: each.value):
        cells = [[decimal(each.value), each.title] for each in wrong] + [["", ""]]
        half = len(cells) // 2
        rows = [left + right for left, right in zip(cells[:half], cells[half:], strict=False)]
        yield Table(["Wrong", f"Known mistake in question {number}"] * 2, rows, left=(1, 3))
    for each in question.passing_mistakes():
        yield Paragraph(f"Read the working: {decimal(each.value)} is in range. {each.title}")
