"""An exam as Moodle XML: a category for each question, with a numerical question for each version.

Moodle takes the first answer whose value is within its tolerance, which is absolute, of the
student's number. An answer of `*` matches any number.
"""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from irlearn.feedback.describing import described

from .blocks import Block, Paragraph, html_of
from .documents import asked, worked
from .exam import Exam, Question, tolerance

MAX_CAUSES = 3  # of one wrong answer
_FORM = Paragraph("Give a decimal number, to three significant digits. Do not give a fraction.")


def moodle_xml(exam: Exam) -> str:
    quiz = Element("quiz")
    for number, versions in enumerate(zip(*exam.papers, strict=True), start=1):
        name = f"Question {number}, {versions[0].measure.definition.name}"
        category = SubElement(quiz, "question", type="category")
        _add_text(category, "category", f"$course$/top/{_in_a_path(exam.title)}/{name}")
        for version, question in enumerate(versions, start=1):
            quiz.append(_numerical(question, f"{name}, version {version:03}"))
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, encoding="unicode")}\n'


def _numerical(question: Question, name: str) -> Element:
    element = Element("question", type="numerical")
    _add_text(element, "name", name)
    _add_html(element, "questiontext", [*asked(question), _FORM])
    _add_html(element, "generalfeedback", worked(question))
    SubElement(element, "defaultgrade").text = "1"
    _add_answer(element, question.answer, tolerance(question.answer), ["Right."], percent=100)
    wrong_answers = question.wrong_answers()
    for wrong in wrong_answers:
        reasons = [
            ("Or: " if index else "A known mistake gives this number. ")
            + described(mistake, question.measure, question.case, teaching=True)
            for index, mistake in enumerate(wrong.mistakes[:MAX_CAUSES])
        ]
        # Each keeps to its own side of the next, so that a number gets the nearest one's feedback.
        halfway = [abs(each.value - wrong.value) / 2 for each in wrong_answers if each is not wrong]
        _add_answer(element, wrong.value, min([tolerance(wrong.value), *halfway]), reasons)
    _add_answer(element, None, 0, ["No known mistake gives this number. Check each of your steps."])
    return element


def _add_answer(
    parent: Element, value: float | None, within: float, feedback: list[str], percent: int = 0
) -> None:
    answer = SubElement(parent, "answer", fraction=str(percent))
    SubElement(answer, "text").text = "*" if value is None else f"{value:.7g}"
    _add_html(answer, "feedback", map(Paragraph, feedback))
    SubElement(answer, "tolerance").text = f"{within:.7g}"


def _add_html(parent: Element, tag: str, blocks: Iterable[Block]) -> None:
    _add_text(parent, tag, html_of(blocks)).set("format", "html")


def _add_text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    SubElement(element, "text").text = text
    return element


def _in_a_path(name: str) -> str:
    """A slash in a category's name is doubled, and kept apart from those between names."""
    return " " * name.startswith("/") + name.replace("/", "//") + " " * name.endswith("/")
