"""VS Code and Colab typeset TeX in Markdown and LaTeX outputs, but leave it raw inside HTML."""

import re

import pytest

import irlearn as ir
from irlearn import course
from tests.lessons.running import LESSONS, explorers_of, read_lesson

TEX = re.compile(r"\$[^$<]+\$|\\[(\[]|\\[A-Za-z]{2,}")


def test_the_search_for_tex_finds_it():
    assert all(map(TEX.search, ["$F_1$", r"\(x\)", r"<mi>\frac</mi>"]))


@pytest.mark.parametrize("lesson", [*LESSONS, "reference"])
def test_a_saved_output_has_tex_only_where_it_is_typeset(lesson):
    for cell in read_lesson(lesson).cells:
        for output in cell.get("outputs", []):
            forms = output.get("data", {"text/plain": output.get("text")})
            kinds = "text/html", "text/latex", "text/markdown", "text/plain"
            shown = next(kind for kind in kinds if kind in forms)
            if shown in ("text/html", "text/plain"):
                assert TEX.findall(forms[shown]) == [], cell.source


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_live_explorer_is_sent_none(lesson):
    for explorer in explorers_of(lesson):
        view = explorer._parts()["view"]
        assert not re.search(r"\$[^$<]+\$|\\\\[A-Za-z(]", view)  # JSON doubles a backslash


def test_feedback_on_an_exercise_has_none():
    for task in [task for lesson in course.LESSONS for task in course.tasks_of(lesson)]:
        for answer in task.right_answer(), task.wrong_answers()[0][0]:
            assert TEX.findall(ir.exercise(task.name).check(answer)._repr_html_()) == [], task.name
