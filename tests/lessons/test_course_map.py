"""The map of the course and the links between lessons are made from the lessons themselves."""

import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from tests.lessons.running import LESSONS, NOTEBOOKS
from tests.tidy_notebooks import notebook_called
from tests.write_course_map import describe, generated

TOP = """# 99. Novelty

**Is this result new?**

*You will learn to count what is new. The core takes about 15 minutes. It builds on
[nDCG](11_ndcg.ipynb) and [recall](02_recall.ipynb).*"""


def test_what_is_saved_is_current():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]
    assert not stale, "Run: python -m tests.write_course_map"


def test_a_new_notebook_enters_both_maps_and_is_linked_from_the_lesson_before(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "notebooks").mkdir()
    shutil.copy(NOTEBOOKS.parent / "docs/instructors.md", tmp_path / "docs")
    shutil.copy(NOTEBOOKS / "00_start_here.ipynb", tmp_path / "notebooks")
    lesson = new_notebook(cells=[new_markdown_cell(TOP)], metadata={"irlearn": {"part": "More"}})
    nbformat.write(lesson, tmp_path / "notebooks/99_novelty.ipynb")

    instructors, first, new = generated(tmp_path).values()
    assert "(../notebooks/99_novelty.ipynb) | Count what is new | 2, 11 | 15 |" in instructors
    assert "| **Part 1. More** |" in first
    assert "| [99. Novelty](99_novelty.ipynb) | Is this result new? | 15 |" in first
    assert json.loads(first)["cells"][-1]["source"] == ["Next: [99. Novelty](99_novelty.ipynb)"]
    assert "Previous: [0. Start here](00_start_here.ipynb)" in new


def test_a_lesson_with_no_question_is_told_what_it_lacks():
    lesson = new_notebook(cells=[new_markdown_cell(TOP.replace("?", "."))])
    with pytest.raises(ValueError, match=r"new\.ipynb needs a paragraph such as: \*\*The lesson"):
        describe("new.ipynb", lesson)


@pytest.mark.parametrize("name", ["1", "01", "precision", "01_precision"])
def test_one_lesson_can_be_named_for_tidying(name):
    assert notebook_called(name) == NOTEBOOKS / f"{LESSONS[1]}.ipynb"
