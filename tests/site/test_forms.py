"""What is typed into a form gets the feedback that the same answer gets in a notebook."""

import inspect
import re

import pytest

import irlearn as ir
from irlearn.course import LESSONS, tasks_of
from irlearn.web.session import marked as check
from tests.site.visiting import typed

TASKS = [task for lesson in LESSONS for task in tasks_of(lesson)]


def said(name, *texts):
    return re.sub("<[^>]*>", " ", check(ir.exercise(name), list(texts), {})["html"]).strip()


@pytest.mark.parametrize(
    "task",
    [task for task in TASKS if not callable(task.right_answer())],
    ids=lambda task: task.name,
)
def test_known_answers_are_marked_alike(task):
    exercise = ir.exercise(task.name)
    assert check(exercise, typed(task, task.right_answer()), {})["passed"]
    for wrong, phrase in task.wrong_answers():
        marked = check(exercise, typed(task, wrong), {})
        assert not marked["passed"]
        if "cannot be checked" not in repr(exercise.check(wrong)):
            expected = exercise.check(wrong)._repr_html_()
            assert marked["html"] == expected.replace("<code>.hint()</code>", "hint"), phrase


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ap-by-hand", " 13/30 "),
        ("ap-by-hand", "0,433"),
        ("ap-by-hand", '"43.3%"'),
        ("ap-construct", "RRNNN, NNNRR"),
        ("ap-construct", "(R R N N N, N N N R R)"),
        ("ap-construct", "(“RRNNN”, “NNNRR”)"),
        ("ndcg-construct", "211"),
        ("ndcg-construct", "2, 1, 1"),
        ("ndcg-construct", "[2, 1, 1]"),
        ("dcg-construct", "220, 300"),
        ("start-best-ranking", "pea tomato leek"),
        ("start-best-ranking", "[pea, tomato, leek]"),
        ("matrix-construct", "1, 4, 4, 91"),
    ],
)
def test_an_answer_passes_however_it_is_written(name, text):
    assert said(name, text).startswith("Right")


def test_a_blank_is_not_attempted():
    assert "Fill in the box" in said("ap-by-hand", " ")
    assert "Fill in every box" in said("holm-by-hand", "0.06", "", "0.06")
    assert "Choose, then press Check" in said("ap-predict")
    assert "then press Check" in said("ap-implement", "def average_precision(a, b):\n    ...")
    assert "Write a function" in said("ap-implement", "1 + 1")


def test_text_in_a_box_is_never_run(tmp_path):
    said("map-against-gmap", f"open({str(tmp_path / 'made')!r}, 'w')")
    assert not list(tmp_path.iterdir())


def test_code_that_cannot_run_is_explained():
    assert "Line 2" in said("ap-implement", "def f(a, b):\nreturn 1")
    assert "No module named" in said("ap-implement", "import nothing_such\ndef f(a, b): return 1")
    assert "return 1 / len(b) + oops" in said(
        "ap-implement", "def f(a, b):\n  return 1 / len(b) + oops"
    )


def test_the_function_is_found_among_its_helpers():
    right = inspect.getsource(ir.exercise("ap-implement")._task.right_answer())
    mine = right.replace("def average_precision", "def mine").replace(
        "found / rank", "share(found, rank)"
    )
    assert check(ir.exercise("ap-implement"), [f"{mine}\ndef share(a, b): return a / b"], {})[
        "passed"
    ]


@pytest.mark.parametrize(
    "task", [task for task in TASKS if callable(task.right_answer())], ids=lambda task: task.name
)
def test_a_solution_passes_when_it_is_copied_into_the_editor(task):
    (source,) = re.findall(r"\A.*?```python\n(.*?)```", task.solved()._repr_markdown_(), re.DOTALL)
    assert check(ir.exercise(task.name), [source], {})["passed"]
