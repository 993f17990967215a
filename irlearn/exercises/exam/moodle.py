"""An exam as Moodle XML: a category for each question, with a question in it for each version.

One number is a numerical question, and a choice is a multiple choice. Anything else is an essay,
which a teacher marks.

Moodle takes the first answer whose value is within its tolerance, which is absolute, of the
student's number. An answer of `*` matches any number.
"""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from irlearn.exercises.choice import Choice

from .blocks import Block, Paragraph, blocks_of, html_of
from .exam import Exam
from .questions import Question, tolerance

_FORM = Paragraph("Give a decimal number, to three significant digits. Do not give a fraction.")


def moodle_xml(exam: Exam) -> str:
    quiz = Element("quiz")
    places = zip(zip(*exam.papers, strict=True), exam.marks, strict=True)
    for number, (versions, marks) in enumerate(places, start=1):
        name = f"Question {number}, {versions[0].name}"
        category = SubElement(quiz, "question", type="category")
        path = f"$course$/top/{_in_a_path(exam.title)}/{_in_a_path(name)}"
        _add_text(category, "category", path)
        is_fixed = versions[0] is versions[-1]
        for version, question in enumerate(versions[:1] if is_fixed else versions, start=1):
            quiz.append(_question(question, f"{name}, version {version:03}", marks))
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, encoding="unicode")}\n'


def _question(question: Question, name: str, marks: float) -> Element:
    kind = "multichoice" if question.choice else "essay" if question.number is None else "numerical"
    asked = blocks_of(question.choice.question) if question.choice else question.asked
    needs_form = kind == "numerical" and not question.is_exact
    element = Element("question", type=kind)
    _add_text(element, "name", name)
    _add_html(element, "questiontext", [*asked, *[_FORM] * needs_form])
    _add_html(element, "generalfeedback", question.worked)
    SubElement(element, "defaultgrade").text = f"{marks:g}"
    if question.choice:
        _add_options(element, question.choice)
    elif question.number is None:
        SubElement(element, "responseformat").text = "monospaced"
        _add_html(element, "graderinfo", question.worked)
    else:
        _add_numbers(element, question)
    return element


def _add_options(element: Element, choice: Choice) -> None:
    """Where several apply, each wrong one cancels a right one, so that ticking all cannot win."""
    wanted, is_single = choice._wanted(), isinstance(choice.answer, str)
    SubElement(element, "single").text = str(is_single).lower()
    SubElement(element, "shuffleanswers").text = "false"
    for key, option in choice.options.items():
        share = 100 / len(wanted) * (1 if key in wanted else 0 if is_single else -1)
        answer = SubElement(element, "answer", fraction=f"{share:.7g}", format="html")
        SubElement(answer, "text").text = html_of(blocks_of(option.text))
        _add_html(answer, "feedback", [Paragraph(option.reply)])


def _add_numbers(element: Element, question: Question) -> None:
    _add_answer(element, question.number, question.tolerance, ["Right."], percent=100)
    wrong_answers = question.wrong_answers()
    for wrong in wrong_answers:
        reasons = [
            ("Or: " if index else "A known mistake gives this number. ") + reason
            for index, reason in enumerate(wrong.reasons)
        ]
        # Each keeps to its own side of the next, so that a number gets the nearest one's feedback.
        halfway = [abs(each.value - wrong.value) / 2 for each in wrong_answers if each is not wrong]
        _add_answer(element, wrong.value, min([tolerance(wrong.value), *halfway]), reasons)
    _add_answer(element, None, 0, ["No known mistake gives this number. Check each of your steps."])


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
