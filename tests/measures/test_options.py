"""Options as people really give them, and as an explorer offers and labels them."""

import inspect

import numpy as np
import pytest

import irlearn as ir
from irlearn.explorers.measures import Measures
from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.names import resolve
from tests.cases import name_of

HUGE = {"a": 2000, "b": 1}, ["b", "a"]


@pytest.mark.parametrize("definition", CATALOGUE, ids=name_of)
def test_a_function_declares_its_options_defaults(definition):
    declared = inspect.signature(definition.function).parameters
    _, *taken = inspect.signature(definition.arithmetic).parameters
    assert list(definition.defaults.items()) == [(name, declared[name].default) for name in taken]


@pytest.mark.parametrize(
    "levels",
    [np.linspace(0, 1, 11), np.linspace(0, 1, 11, dtype="f4"), np.cumsum([0] + [0.1] * 10)],
)
def test_a_computed_level_of_recall_is_the_one_that_was_meant(levels):
    data = ir.from_grades("RN" * 10)
    for found, level in enumerate(levels[1:], start=1):
        best = found / (2 * found - 1)  # precision falls, so the best is where the level is met
        assert ir.interpolated_precision(*data, recall=level) == best
        assert float(ir.explain("IPrec", *data, recall=level).exact) == pytest.approx(best)


def test_a_level_just_out_of_reach_stays_so():
    assert ir.interpolated_precision(*ir.from_grades("RRR", missed=7), recall=0.30001) == 0


def test_a_computed_threshold_is_the_one_that_was_meant():
    assert ir.precision({"a": 0.3}, ["a"], rel=3 * 0.1) == 1
    assert ir.precision({"a": np.float32(0.7)}, ["a"], rel=np.float32(0.7)) == 1


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("rbp.85", "RBP(p=0.85)"),
        ("rbp.5", "RBP(p=0.5)"),
        ("rbp.05", "RBP(p=0.05)"),
        ("rbp_0.85", "RBP(p=0.85)"),
        ("rbp.85@10", "RBP(p=0.85)@10"),
        ("rbp.85-l2", "RBP(p=0.85, rel=2)"),
        ("rbp_cut_10", "RBP@10"),
    ],
)
def test_a_number_after_rbp_is_its_patience(name, meant):
    assert str(resolve(name)) == meant


@pytest.mark.parametrize("name", ["rbp_85", "F_2", "F.2", "F_0.5"])
def test_a_number_that_may_not_be_a_cutoff_is_refused(name):
    with pytest.raises(ir.InputError, match="or a cutoff"):
        resolve(name)


@pytest.mark.parametrize("name", ["CG", "DCG", "nDCG@5", "AP", "RBP"])
def test_a_grade_of_2000_works_with_linear_gain(name):
    explorer = ir.explore(name, *HUGE)
    assert explorer.state.value == ir.explain(name, *HUGE).value
    assert "gain" not in explorer.state.settings
    assert not ir.diagnose(name, *HUGE, 0.123456)
    assert ir.cumulative_gain(*HUGE) == 2001


@pytest.mark.parametrize("name", ["DCG(gain='exponential')", "nDCG(gain='exponential')@1", "ERR"])
@pytest.mark.parametrize("tool", [ir.explain, ir.explore, lambda *data: ir.diagnose(*data, 0.5)])
def test_a_grade_of_2000_is_refused_as_an_exponent(name, tool):
    with pytest.raises(ir.InputError, match="grade of 2000"):
        tool(name, *HUGE)


@pytest.mark.parametrize(
    ("main", "also", "settings", "labels"),
    [
        ("AP(rel=2)@10", ["P@5", "nDCG@k"], {}, ["AP(rel=2)@10", "P(rel=2)@5", "nDCG@10"]),
        ("AP(rel=2)", ["P@5"], {"rel": 3}, ["AP", "P@5"]),
        ("AP(rel=2)", ["P(rel=1)@5"], {}, ["AP(rel=2)", "P(rel=1)@5"]),
        ("DCG(discount='original')", [], {"k": 3}, ["DCG(discount='original')@3"]),
        ("RBP", ["RBP(residual=True)"], {"p": 0.5}, ["RBP", "RBP(residual=True)"]),
        ("RBP", [], {"residual": True}, ["RBP(residual=True)"]),
    ],
)
def test_a_label_says_all_that_no_control_shows(main, also, settings, labels):
    assert list(Measures(resolve(main), also).at(settings)) == labels


def test_a_score_beside_keeps_what_its_name_sets_and_follows_the_rest():
    measures = Measures(resolve("DCG@5"), ["DCG(gain='linear')@5"])
    scored = measures.at({"gain": "exponential", "discount": "original"})
    assert scored["DCG(gain='linear')@5"] == resolve("DCG(discount='original')@5")


def test_a_goal_may_leave_out_the_options_that_scores_share():
    measures = Measures(resolve("AP(rel=2)"), ["P@5"])
    assert measures.named("P@5", {}) == resolve("P(rel=2)@5")
    assert measures.named("AP", {}) == resolve("AP(rel=2)")
    assert measures.named("P@4", {}) == resolve("P@4")
