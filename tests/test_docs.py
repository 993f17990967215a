"""The docs are current, and the sample assignment marks as its page says."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import pytrec_eval

import irlearn as ir
from tests import write_measures_page
from tests.lessons.running import LESSONS, read_lesson

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ASSIGNMENT = ROOT / "docs" / "assignment"
FUNCTION = """
def average_precision(judgments, ranking):
    relevant = [document for document in judgments if judgments[document] >= 1]
    ranks = [rank for rank, document in enumerate(ranking, 1) if document in relevant]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / max(len({divisor}), 1)
"""


def read(path):
    return path.read_text(encoding="utf-8")


def test_the_reference_matches_the_catalogue():
    assert read(write_measures_page.PAGE) == write_measures_page.page()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_leads_to_every_page(page):
    prose = re.sub(r"```.*?```", "", read(page), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert page.name == "README.md" or f"(docs/{page.name})" in read(ROOT / "README.md")


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_map_and_the_instructors_page_give_the_time_that_each_lesson_states(lesson):
    minutes = re.search(r"About (\d+) minutes", read_lesson(lesson).cells[0].source)[1]
    row = re.compile(rf"{lesson}\.ipynb\).*\| {minutes} \|")
    assert row.search(read(ROOT / "docs" / "instructors.md"))
    assert lesson == LESSONS[0] or row.search(read_lesson(LESSONS[0]).cells[-1].source)


def test_ci_runs_the_test_command_of_the_readme():
    (command,) = re.findall(r"^python3 .*pytest.*$", read(ROOT / "README.md"), re.MULTILINE)
    assert command in read(ROOT / ".ci" / "run")


def mark(folder, answers, student="s101"):
    (folder / "answers.py").write_text(answers, encoding="utf-8")
    (folder / "grade.py").write_text(read(ASSIGNMENT / "grade.py"), encoding="utf-8")
    environment = {**os.environ, "STUDENT": student, "PYTEST_ADDOPTS": ""}
    command = [sys.executable, "-m", "pytest", "-q", "grade.py"]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True
    ).stdout


def worked_by_trec_eval(measure, name):
    problem = ir.practice(measure, seed="s101")
    run = {"q": {document: -float(rank) for rank, document in enumerate(problem.ranking)}}
    return round(
        pytrec_eval.RelevanceEvaluator({"q": dict(problem.judgments)}, {name}).evaluate(run)["q"][
            name
        ],
        3,
    )


def test_the_assignment_passes_right_work_and_names_what_is_wrong(tmp_path):
    blank = read(ASSIGNMENT / "answers.py")
    numbers = f"AP = {worked_by_trec_eval('AP', 'map')}\n"
    numbers += f"NDCG_AT_5 = {worked_by_trec_eval('nDCG@5', 'ndcg_cut_5')}\n"
    assert "3 passed" in mark(tmp_path, blank + numbers + FUNCTION.format(divisor="relevant"))
    copied = mark(tmp_path, blank + numbers + FUNCTION.format(divisor="ranks"), student="s102")
    assert "3 failed" in copied
    assert "that you retrieved" in copied
    assert mark(tmp_path, blank).count("AssertionError: Not attempted yet") >= 3
