"""The sample assignment, marked by nbgrader with the commands of docs/exams.md."""

import csv
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
import pytrec_eval
from bs4 import BeautifulSoup

import irlearn as ir

pytest.importorskip("nbgrader", reason="needs nbgrader")

DOCS = Path(__file__).resolve().parents[2] / "docs"
NOTEBOOK = Path("measures", "measures.ipynb")
FUNCTION = """
def average_precision(judgments, ranking):
    relevant = [document for document in judgments if judgments[document] >= 1]
    ranks = [rank for rank, document in enumerate(ranking, 1) if document in relevant]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / max(len({divisor}), 1)
"""
LOOP = "def average_precision(judgments, ranking):\n    while ranking:\n        pass\n    return 0"
# So that the test need not wait 30 seconds for the one cell that never ends.
IMPATIENT = 'c.Execute.timeout_func = lambda cell: 1 if "while True" in cell.source else 180\n'


def by_trec_eval(student, measure, name, *, retrieved_only=False):
    problem = ir.practice(measure, seed=student, level=2)
    kept = problem.ranking if retrieved_only else problem.judgments
    qrels = {"q": {document: problem.judgments[document] for document in kept}}
    run = {"q": {document: -float(rank) for rank, document in enumerate(problem.ranking)}}
    return f"{pytrec_eval.RelevanceEvaluator(qrels, {name}).evaluate(run)['q'][name]:.3f}"


def right_work(student, **mistake):
    return {
        "student-id": f"STUDENT = {student!r}",
        "ap-answer": f"ap_by_hand = {by_trec_eval(student, 'AP', 'map', **mistake)!r}",
        "ndcg-answer": f"ndcg_by_hand = {by_trec_eval(student, 'nDCG@5', 'ndcg_cut_5')!r}",
        "function-answer": FUNCTION.format(divisor="ranks" if mistake else "relevant"),
    }


def submissions():
    return {
        "right": right_work("right"),
        "mistaken": right_work("mistaken", retrieved_only=True),
        "crashes": right_work("crashes")
        | {"ap-answer": "ap_by_hand = )", "function-answer": FUNCTION.format(divisor="typo")},
        "loops": right_work("loops") | {"ap-answer": "while True: pass", "function-answer": LOOP},
        "borrows": {
            "student-id": "STUDENT = 'right'",
            "ndcg-answer": right_work("right")["ndcg-answer"],  # copied, with the id
            "ap-answer": "p = own_problem('AP')\n"
            "ap_by_hand = ir.average_precision(p.judgments, p.ranking)",
            "function-answer": "def average_precision(j, r):\n return ir.average_precision(j, r)",
        },
    }


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    home = tmp_path_factory.mktemp("marking")
    course = Path(shutil.copytree(DOCS / "assignment", home / "course"))
    with (course / "nbgrader_config.py").open("a") as config:
        config.write(IMPATIENT)
    environment = {name: value for name, value in os.environ.items() if name != "STUDENT"}
    environment |= {"JUPYTER_CONFIG_DIR": str(home), "JUPYTER_DATA_DIR": str(home)}
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])

    def run(command):
        words = [sys.executable, "-m", *command.split()]
        done = subprocess.run(words, cwd=course, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    page = (DOCS / "exams.md").read_text(encoding="utf-8")
    generate, *marking = re.findall(r"^nbgrader [^#\n]*", page, re.MULTILINE)
    run(generate)
    for student, answers in submissions().items():
        notebook = nbformat.read(course / "release" / NOTEBOOK, as_version=4)
        for cell in notebook.cells:
            cell.source = answers.get(cell.metadata.nbgrader.grade_id, cell.source)
        (course / "submitted" / student / NOTEBOOK.parent).mkdir(parents=True)
        nbformat.write(notebook, course / "submitted" / student / NOTEBOOK)
    for command in marking:
        run(command)
    return course


def test_the_release_holds_no_solution(course):
    cells = nbformat.read(course / "release" / NOTEBOOK, as_version=4).cells
    assert [cell.source.strip() for cell in cells if cell.metadata.nbgrader.solution] == [
        'STUDENT = "..."',
        'ap_by_hand = "..."',
        'ndcg_by_hand = "..."',
        'def average_precision(judgments, ranking):\n    """Write the body here."""',
    ]


def test_the_marks(course):
    with (course / "grades.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["max_score"] for row in rows} == {"10.0"}
    assert {row["student_id"]: float(row["score"]) for row in rows} == {
        "right": 10,
        "mistaken": 2,
        "crashes": 2,
        "loops": 2,
        "borrows": 0,
    }


@pytest.mark.parametrize(
    ("student", "phrases"),
    [
        ("mistaken", ["You divided by the 4 relevant documents", "smallest case found"]),
        ("crashes", ["SyntaxError", "name 'typo' is not defined"]),
        ("loops", ["CellTimeoutError", "seems to loop for ever"]),
        ("borrows", ["AssertionError: Work it out by hand", "Not yet", "calls irlearn."]),
    ],
)
def test_the_feedback_says_what_went_wrong(course, student, phrases):
    page = course / "feedback" / student / NOTEBOOK.with_suffix(".html")
    text = " ".join(BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser").text.split())
    assert [phrase for phrase in phrases if phrase not in text] == []
