"""Mark the answers.py in the current folder: STUDENT=s101 python -m pytest grade.py"""

import os
import runpy

import pytest

import irlearn as ir


@pytest.fixture(scope="module")
def answers():
    return runpy.run_path("answers.py")


@pytest.mark.parametrize(("measure", "name"), [("AP", "AP"), ("nDCG@5", "NDCG_AT_5")])
def test_by_hand(answers, measure, name):
    # The id comes from the class list, so that a copied file does not pass.
    feedback = ir.practice(measure, seed=os.environ["STUDENT"]).check(answers[name])
    assert feedback, str(feedback)


def test_average_precision(answers):
    feedback = ir.check_implementation("AP", answers["average_precision"])
    assert feedback, str(feedback)
