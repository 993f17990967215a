import functools
import importlib
import sys

import pytest

import irlearn as ir
from irlearn.authoring import WriteMeasure


def own(judgments, ranking):
    print("Printing is no borrowing.")
    ranks = (rank for rank, result in enumerate(ranking, 1) if judgments.get(result, 0) >= 1)
    return 1 / next(ranks, float("inf"))


def only_when_long(judgments, ranking):
    return (ir.reciprocal_rank if len(ranking) > 100 else own)(judgments, ranking)


def under_another_name(judgments, ranking):
    return vars(importlib.import_module("irlearn.measures.reciprocal_rank"))["reciprocal_rank"](
        judgments, ranking
    )


@pytest.mark.parametrize(
    "function",
    [
        ir.reciprocal_rank,
        functools.partial(ir.reciprocal_rank),
        lambda judgments, ranking: ir.reciprocal_rank(judgments, ranking),
        only_when_long,
        under_another_name,
    ],
)
def test_a_function_that_calls_irlearn_passes_only_if_that_is_allowed(function):
    assert ir.check_implementation("RR", function)
    feedback = ir.check_implementation("RR", function, from_scratch=True)
    assert not feedback
    assert "calls irlearn" in str(feedback)


def test_another_library_of_measures_is_noticed():
    from sklearn.metrics import accuracy_score

    feedback = ir.check_implementation(
        "P", lambda j, r: accuracy_score([1], [1]), from_scratch=True
    )
    assert "calls sklearn" in str(feedback)


def test_an_exercise_can_ask_for_it_and_own_work_passes():
    exercise = ir.exercise(WriteMeasure(question="?", measure="RR", answer=own, from_scratch=True))
    assert exercise.check(own)
    assert not exercise.check(ir.reciprocal_rank)
    assert sys.getprofile() is None
