"""The lesson's tasks, done as it asks, with the results worked out from the definition."""

import math
from fractions import Fraction
from statistics import fmean

import pytest

import irlearn as ir
from irlearn.course.user_models import PATIENCES, browse, hunt
from tests.lessons.running import explorers_of

BY_HAND = {
    "rbp-by-hand": Fraction(394, 625),  # 2/5 * (1 + 9/25 + 27/125)
    "rbp-residual": Fraction(5, 16),  # 1/4 for rank 2, and 1/16 for the tail
    "err-by-hand": Fraction(107, 192),  # 3/8 + 1/3 * 7/8 * 5/8
}
ERR = 1 / 2 * 1 / 8 + 1 / 3 * 7 / 8 * 7 / 8 + 1 / 4 * 3 / 8 * 7 / 64


def egg():
    return explorers_of("13_user_models")[0]


def readers():
    return explorers_of("13_user_models")[1]


def rbp(p, *ranks):
    return (1 - p) * sum(p ** (rank - 1) for rank in ranks)


def read_by(explorer):
    return explorer.state.reached


def real(measure):
    scores = ir.trec_dl_2019(measure, deep=True)
    return {system: fmean(each.values()) for system, each in scores.items()}


@pytest.mark.parametrize("p", PATIENCES)
def test_our_list_leads_from_a_patience_of_six_tenths(p):
    explorer = egg()
    explorer.set(p=p)
    assert explorer.state.value == pytest.approx(rbp(p, 2, 3, 4))
    assert explorer.state["Rival"] == pytest.approx(rbp(p, 1, 6, 7))
    assert (explorer.state.value > explorer.state["Rival"]) == (p >= 0.6)


def test_a_patient_reader_scores_less_and_leaves_more_open():
    explorer = egg()
    explorer.set(p=0.95)
    assert round(explorer.state.value, 3) == round(rbp(0.95, 2, 3, 4), 3) == 0.135
    assert round(explorer.state["RBP(residual=True)"], 3) == round(0.95**10, 3) == 0.599


def test_without_popularity_the_first_two_swap():
    explorer = egg()
    explorer.set(popularity=0)
    assert explorer.state.value == pytest.approx(rbp(0.8, 2, 3, 4) + 0.2 - 0.16)


@pytest.mark.parametrize("p", PATIENCES)
def test_the_goal_needs_the_missed_document_and_a_middling_patience(p):
    explorer = egg()
    explorer.set(p=p)
    assert not explorer.goal_met
    explorer.move("soldiers", 5)
    assert explorer.goal_met == (p in (0.65, 0.7))


def test_a_reader_follows_their_tosses():
    assert browse(0.5, iter([0.4, 0.4, 0.6]).__next__) == 3
    assert hunt([1 / 8, 0, 7 / 8], iter([0.13, 0.87]).__next__) == 3
    assert hunt([1 / 8, 0, 7 / 8], iter([0.13, 0.88]).__next__) == math.inf


@pytest.mark.parametrize("p", PATIENCES)
def test_the_crowd_converges_on_rbp(p):
    explorer = readers()
    explorer.set(readers=10_000, p=p)
    assert explorer.state.value == pytest.approx(rbp(p, 2, 3, 4), abs=0.01)
    for above, count in enumerate(read_by(explorer)):
        share = p**above
        assert abs(count - 10_000 * share) <= 4 * math.sqrt(10_000 * share * (1 - share)) + 1


def test_the_crowd_is_as_the_answers_say():
    explorer = readers()
    explorer.set(readers=10_000)
    assert (read_by(explorer)[3], round(explorer.state.value, 3)) == (5145, 0.389)
    explorer.set(model="ERR")
    assert (read_by(explorer)[2:4], round(explorer.state.value, 3)) == ([8683, 1081], 0.329)
    assert explorer.state["ERR"] == pytest.approx(ERR)
    assert explorer.state.value == pytest.approx(ERR, abs=0.005)


def test_no_judging_could_lift_real_bm25_to_the_others():
    scores, residuals = real("RBP"), real("RBP(residual=True)")
    score, residual = scores.pop("BM25"), residuals["BM25"]
    assert (round(score, 3), round(residual, 3)) == (0.446, 0.017)
    assert score + residual < min(scores.values())
    assert {round(each, 1) for each in real("RBP(p=0.95, residual=True)").values()} == {0.2}
