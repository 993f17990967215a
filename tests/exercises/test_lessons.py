"""What must hold for every exercise of every lesson."""

import re
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
import sympy

import irlearn as ir
from irlearn import course
from irlearn.authoring import ByHand, WriteFunction, WriteMeasure, check_exercise
from tests.lessons.running import NOTEBOOKS

LESSONS = {lesson: course.tasks_of(lesson) for lesson in course.LESSONS}
ODD_ANSWERS = [  # besides those that check_exercise tries
    *("<script>alert(1)</script>", "__import__('os')", [], {}, [[]], [object(), object()]),
    *(np.zeros((2, 2)), np.array([]), pd.DataFrame(), sympy.Symbol("x")),
    *(len, int, lambda: 0, lambda *_: "<script>", lambda *_: np.zeros((9, 9))),
]


@pytest.fixture(
    params=[
        pytest.param(task, id=f"{lesson}-{task.name}")
        for lesson, tasks in LESSONS.items()
        for task in tasks
    ]
)
def task(request):
    return request.param


def words(text):
    return " ".join(str(text).split())


def test_names_are_distinct_slugs():
    names = [task.name for tasks in LESSONS.values() for task in tasks]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name) for name in names)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_at_least_four(lesson):
    assert len(LESSONS[lesson]) >= 4


@pytest.mark.parametrize("lesson", LESSONS)
def test_answers_that_come_from_the_library_are_those_worked_out_by_hand(lesson):
    (notebook,) = [
        *NOTEBOOKS.glob(f"[0-9][0-9]_{lesson}.ipynb"),
        *NOTEBOOKS.glob(f"{lesson}.ipynb"),
    ]
    pinned = getattr(import_module(f"tests.lessons.test_{notebook.stem}"), "BY_HAND", {})
    found = {task.name: task.right_answer() for task in LESSONS[lesson] if isinstance(task, ByHand)}
    assert found == pytest.approx({name: float(value) for name, value in pinned.items()})


def test_an_exercise_loads_only_its_own_lesson(task, monkeypatch):
    loaded = []
    monkeypatch.setattr(
        course, "import_module", lambda name: loaded.append(name) or import_module(name)
    )
    ir.exercise(task.name)
    assert [task in import_module(name).EXERCISES for name in loaded] == [True]


def test_it_passes_the_check_that_any_author_has(task):
    feedback = check_exercise(task)
    assert feedback, str(feedback)
    assert all(phrase for _, phrase in task.wrong_answers())


def test_a_blank_is_not_attempted(task):
    def stub(*arguments): ...

    for blank in [..., None, (..., ...)] + [stub] * isinstance(task, WriteMeasure | WriteFunction):
        feedback = ir.exercise(task.name).check(blank)
        assert not feedback
        assert str(feedback).startswith("Not attempted yet")


def test_odd_answers_fail_politely(task):
    for answer in ODD_ANSWERS:
        feedback = ir.exercise(task.name).check(answer)
        assert not feedback, answer
        assert "<script" not in feedback._repr_html_()


def test_hints_come_in_steps(task):
    exercise = ir.exercise(task.name)
    for number, hint in enumerate(task.hints, start=1):
        text = exercise.hint()._repr_markdown_()
        assert words(hint) in words(text)
        assert f"Hint {number + 1}" not in text
    assert "last hint" in str(exercise.hint())


def test_it_shows_its_question_and_its_reasoning(task):
    exercise = ir.exercise(task.name)
    assert words(task.question) in words(exercise._repr_markdown_())
    assert words(task.reasoning) in words(exercise.solution()._repr_markdown_())
