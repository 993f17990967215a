"""What holds for every lesson. Each also has a test of its own, which does its tasks."""

import json
import math
import re
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from nbconvert import SlidesExporter

from irlearn.authoring import Numeric
from irlearn.course import tasks_of
from irlearn.display.written import value_of
from irlearn.web.article import article
from tests.lessons.running import (
    LESSONS,
    NOTEBOOKS,
    explorers_of,
    prose_of,
    read_lesson,
    sources_of,
)

TAUGHT = [each for each in LESSONS if each != "17_capstone"]
every_lesson = pytest.mark.parametrize("lesson", LESSONS)


def cells(lesson, kind):
    return [cell for cell in read_lesson(lesson).cells if cell.cell_type == kind]


def assert_consistent(explorer):
    """The scores are numbers, the working ends on one of them, and the page was sent them."""
    view, sent = explorer._view, json.loads(explorer._parts()["view"])
    assert all(map(math.isfinite, view.scores.values()))
    assert [label for label, _ in sent["scores"]] == list(view.scores)
    assert all(chart.description for chart in view.charts)
    if view.steps:
        worked_out = float(value_of(view.steps[-1].numbers))
        assert any(worked_out == pytest.approx(score) for score in view.scores.values())


@every_lesson
def test_every_control_goes_to_both_ends_and_reset_undoes_it(lesson):
    explorers = explorers_of(lesson)
    assert explorers
    for explorer in explorers:
        start = explorer._parts()
        for name, control in explorer._controls.items():
            views = []
            for _, end in control.choices[0], control.choices[-1]:
                explorer.set(**{name: end})
                assert_consistent(explorer)
                views.append(explorer._parts()["view"])
            assert views[0] != views[1], f"{control.label} changes nothing"
            explorer.reset()
            assert explorer._parts() == start


@every_lesson
def test_all_controls_go_to_the_same_end_together(lesson):
    for explorer in explorers_of(lesson):
        for end in 0, -1:
            controls = explorer._controls.items()
            explorer.set(**{name: control.choices[end][1] for name, control in controls})
            assert_consistent(explorer)


@every_lesson
def test_a_list_can_be_turned_over_and_regraded_to_both_ends(lesson):
    for explorer in explorers_of(lesson):
        results = explorer._view.results
        if not (results and results.grades):
            continue
        ids = [row.id for row in results.rows]
        for document in ids[:12]:
            explorer.move(document, 1)
        assert [row.id for row in explorer._view.results.rows] == ids[:12][::-1] + ids[12:]
        for grade in max(results.grades), min(results.grades), None:
            for document in ids[:12]:
                explorer.grade(document, grade)
            assert explorer._view.results.rows[0].grade == grade
            assert_consistent(explorer)


@every_lesson
def test_there_is_a_goal_and_none_is_met_at_the_start(lesson):
    with_goals = [explorer for explorer in explorers_of(lesson) if explorer._goal]
    assert with_goals
    assert not any(explorer.goal_met for explorer in with_goals)


@every_lesson
def test_it_has_four_exercises_and_gives_none_away(lesson):
    code = cells(lesson, "code")
    checks = [cell for cell in code if ".check(" in cell.source]
    assert len(checks) >= 4
    for cell in checks:
        assert "Not attempted yet" in cell.outputs[-1].data["text/plain"]
    assert not any(re.search(r"\.(solution|hint)\(", cell.source) for cell in code)


@every_lesson
def test_it_is_saved_run_and_without_widget_state(lesson):
    assert "widgets" not in read_lesson(lesson).metadata
    for cell in cells(lesson, "code"):
        assert cell.execution_count
        assert "nbval" not in f"{cell.source} {cell.metadata}".lower()
        assert not any(
            "widget-view" in kind for out in cell.outputs for kind in out.get("data", ())
        )


@pytest.mark.parametrize("lesson", TAUGHT)
def test_it_opens_with_a_question_and_then_its_opener(lesson):
    question, opener, *_ = read_lesson(lesson).cells
    assert re.fullmatch(r"# \d+\. .+\n\n\*\*.+\?\*\*", question.source)
    assert opener.source.endswith(f'ir.opener("{lesson[3:]}")')


@pytest.mark.parametrize("lesson", TAUGHT[1:])
def test_a_few_lines_of_plain_python_run_alone_and_are_checked(lesson):
    code = cells(lesson, "code")
    (at,) = (at for at, cell in enumerate(code) if "plain-python" in cell.metadata.get("tags", []))
    assert 5 <= len([line for line in code[at].source.splitlines() if line]) <= 8
    alone = subprocess.run(
        [sys.executable, "-I", "-S", "-c", code[at].source], capture_output=True, text=True
    )
    assert alone.stdout == code[at].outputs[0].text
    assert "\nassert " in f"\n{code[at + 1].source}"


@every_lesson
def test_each_section_is_core_or_optional_and_each_cell_has_its_place_on_the_slides(lesson):
    headings = re.findall(r"^## .*(?:\n\n(.*))?", prose_of(lesson), flags=re.M)
    assert {re.sub("<.*?>", "", each) for each in headings} == {"Core", "Optional"}
    kinds = [cell.metadata.slideshow.slide_type for cell in read_lesson(lesson).cells]
    assert kinds[0] == "slide"
    assert kinds.count("slide") >= 5
    assert set(kinds) == {"slide", "-", "notes", "skip"}


def test_nbconvert_makes_a_slide_of_each_and_keeps_the_prose_as_notes():
    notebook = read_lesson("08_average_precision")
    page = BeautifulSoup(SlidesExporter().from_notebook_node(notebook)[0], "html.parser")
    starts = [cell for cell in notebook.cells if cell.metadata.slideshow.slide_type == "slide"]
    assert len(page.select(".slides > section")) == len(starts)
    assert "Read the fractions as" in " ".join(note.text for note in page.select("aside.notes"))


@every_lesson
def test_its_links_lead_to_lessons(lesson):
    prose = " ".join(cell.source for cell in cells(lesson, "markdown"))
    links = set(re.findall(r"\]\(([^)#]+)[^)]*\)", prose))
    assert [link for link in links if not (NOTEBOOKS / link).is_file()] == []


@pytest.mark.parametrize("lesson", TAUGHT)
def test_only_the_capstone_writes_a_file(lesson):
    assert not re.search(r"\.write|savefig|\bopen\(|to_csv", "\n".join(sources_of(lesson)))


@pytest.mark.parametrize("lesson", [*LESSONS, "reference"])
def test_its_web_page_never_says_to_run_a_cell(lesson):
    notebook = read_lesson(lesson)
    notebook.cells = cells(lesson, "markdown")
    assert not re.findall(r"(?i)\b(?:re)?run\s+(?:\w+\s+){0,3}cells?\b", article(notebook, {}))


@every_lesson
def test_several_numbers_are_asked_for_in_the_cell_and_not_in_the_question(lesson):
    """A web page has a box for each number, so only a notebook's cell can say how to type them."""
    code = "\n".join(sources_of(lesson))
    for task in tasks_of(lesson[3:]):
        if isinstance(task, Numeric) and isinstance(task.answer, tuple):
            assert not re.search(r"tuple|pair\b|`\(", task.question)
            blanks = ", ".join(["..."] * len(task.answer))
            assert f".check({blanks})  # {', '.join(task.labels)}\n" in code
