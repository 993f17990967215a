"""What an instructor meets on writing an exercise, well or badly."""

import ast
import inspect
from dataclasses import replace
from fractions import Fraction

import pytest

import irlearn as ir
from irlearn import authoring
from irlearn.authoring import (
    ByHand,
    Choice,
    Construct,
    Numeric,
    Option,
    WriteFunction,
    WriteMeasure,
    check_exercise,
    require_that,
)
from irlearn.measures.catalogue import CATALOGUE

DATA = ir.from_grades("NRR", missed=1)
OPTIONS = {"a": Option("One", "No."), "b": Option("Two", "Yes.")}
WORDS = {"question": "How many?", "hints": ["Count.", "Count again."], "reasoning": "So it is."}
SOUND = Numeric(**WORDS, answer=3, replies={4: "One too many."})


def test_a_question_a_measure_and_data_are_enough():
    exercise = ir.exercise(ByHand(question="What is AP?", measure="AP", data=DATA))
    assert "1 relevant document" in repr(exercise)
    assert exercise.check((Fraction(1, 2) + Fraction(2, 3)) / 3)
    assert exercise.check((Fraction(1, 2) + Fraction(2, 3)) / 2).mistakes == ("ap-over-hits",)
    assert "Hint 1 of" in repr(exercise.hint())
    assert "AP is 0.389" in repr(exercise.solution())
    assert check_exercise(exercise)


@pytest.mark.parametrize("name", [definition.name for definition in CATALOGUE])
def test_the_least_exercise_on_any_measure_is_ready(name):
    problem = ir.practice(name, seed=1)
    task = ByHand(question="?", measure=problem.measure, data=(problem.judgments, problem.ranking))
    feedback = check_exercise(task)
    assert feedback, str(feedback)


def test_an_exercise_keeps_the_data_that_it_was_made_with():
    judgments, ranking = ir.from_grades("NR")
    exercise = ir.exercise(ByHand(question="?", measure="RR", data=(judgments, ranking)))
    ranking.reverse()
    assert exercise.check("1/2")


def test_an_exercise_without_hints_offers_none():
    exercise = ir.exercise(Numeric(question="?", answer=3))
    assert "no hints" in repr(exercise.hint())
    assert "hint" not in repr(exercise.check(5))


def test_one_hint_is_not_split_into_letters():
    assert "Hint 1 of 1. Count." in repr(ir.exercise(replace(SOUND, hints="Count.")).hint())


def test_a_function_without_source_still_has_a_solution():
    task = WriteFunction(**WORDS, answer=eval("lambda x: x"), cases=[(1,)])
    assert "So it is." in repr(ir.exercise(task).solution())


@pytest.mark.parametrize(
    ("task", "fault"),
    [
        (replace(SOUND, hints=["Count."]), "two or more `hints`"),
        (replace(SOUND, reasoning=""), "Give the `reasoning`"),
        (replace(SOUND, question=" "), "question is empty"),
        (replace(SOUND, question="How many? So it is."), "gives the reasoning away"),
        (replace(SOUND, question="What is $\frac{6}{2}$?"), "backslash"),
        (replace(SOUND, replies={}), "No wrong answer"),
        (replace(SOUND, replies={4: "Not $2^2$."}), "not typeset"),
        (replace(SOUND, wrong=[("6/2", "")]), "'6/2' passes"),
        (replace(SOUND, wrong=[(5, "too many")]), "lacks 'too many'"),
        (WriteMeasure(**WORDS, measure="RR", answer=lambda j, r: 1), "own answer does not pass"),
        (WriteFunction(**WORDS, answer=lambda x: 1 / x, cases=[(0,)]), "ZeroDivisionError"),
        (Construct(**WORDS, conditions=require_that(bool, "No."), answer=1), "Nonsense"),
    ],
)
def test_the_check_names_each_fault(task, fault):
    assert check_exercise(SOUND)
    feedback = check_exercise(task)
    assert not feedback
    assert fault in " ".join(str(feedback).split())


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        (ByHand, {"measure": "APP", "data": DATA}, "APP"),
        (ByHand, {"measure": "AP", "data": "NRR"}, "from_grades"),
        (ByHand, {"measure": "AP", "data": DATA, "hints": [1]}, "must be text"),
        (ByHand, {"measure": "AP", "data": DATA, "wrong": [0.5]}, "pairs"),
        (Numeric, {"answer": "three"}, "as a number"),
        (Numeric, {"answer": (1, 2), "labels": ("TP",)}, "as many"),
        (Numeric, {"answer": (1, 2), "replies": {3: "No."}}, "as many"),
        (Choice, {"options": ["One", "Two"], "answer": "One"}, "as a dict"),
        (Choice, {"options": OPTIONS, "answer": "c"}, "among the keys"),
        (WriteMeasure, {"measure": "AP", "answer": 0.5}, "must be a function"),
        (WriteFunction, {"answer": sum, "cases": [[1, 2]]}, "comma"),
        (Construct, {"conditions": [True], "answer": 1}, "require"),
    ],
)
def test_a_slip_is_refused_as_the_exercise_is_made(kind, fields, message):
    with pytest.raises(ir.InputError, match=message):
        kind(question="?", **fields)


@pytest.mark.parametrize(
    "name", [name for name in authoring.__all__ if not name.isupper() and name != "Settings"]
)
def test_every_name_has_a_docstring_of_its_own(name):
    assert ast.get_docstring(ast.parse(inspect.getsource(getattr(authoring, name))).body[0])
