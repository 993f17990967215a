import math
import sys
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import irlearn as ir
from irlearn.evaluation import significance as sig

pytestmark = pytest.mark.filterwarnings("error")

GENERATOR = np.random.default_rng(4)
BASELINE = GENERATOR.random(40)
SCORES = BASELINE + GENERATOR.normal(0.03, 0.1, 40)
DIFFERENCES = sig.paired_differences(SCORES, BASELINE)
TENTHS = st.lists(st.tuples(st.integers(0, 10), st.integers(0, 10)), min_size=1, max_size=8)


def in_floats(pairs):
    return sig.paired_differences([a / 10 for a, _ in pairs], [b / 10 for _, b in pairs])


def test_t_test_and_interval_agree_with_scipy():
    expected = stats.ttest_rel(SCORES, BASELINE)
    assert sig.t_test(DIFFERENCES) == pytest.approx(expected.pvalue)
    assert sig.confidence_interval(DIFFERENCES, 0.01) == pytest.approx(
        expected.confidence_interval(0.99)
    )


@pytest.mark.parametrize("freedom", [1, 2, 9, 42, 199, 6979, 100_000])
def test_students_distribution_agrees_with_scipy_far_into_its_tails(freedom):
    for t in 0, 1e-6, 0.3, -2, 6, 15, 35, 80, 1e6:
        expected = 2 * stats.t.sf(abs(t), freedom)
        assert sig.t_tails(t, freedom) == pytest.approx(expected, rel=1e-9, abs=1e-299)
    for alpha in 1e-9, 0.001, 0.05, 0.5:
        assert sig.critical_t(alpha, freedom) == pytest.approx(stats.t.isf(alpha / 2, freedom))


def test_a_seed_gives_one_p_with_numpy_and_without(monkeypatch):
    with_numpy = ir.paired_test(SCORES, BASELINE, test="randomisation")
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert ir.paired_test(SCORES.tolist(), BASELINE.tolist(), test="randomisation") == with_numpy


def test_wilcoxon_agrees_with_scipy():
    assert sig.wilcoxon_test(DIFFERENCES) == pytest.approx(stats.wilcoxon(SCORES, BASELINE).pvalue)


def test_wilcoxon_ranks_equal_differences_equally_despite_float_noise():
    pairs = [(3, 2), (1, 2), (8, 7), (6, 7), (9, 7), (1, 3), (5, 2), (4, 3)] * 3
    in_integers = stats.wilcoxon([a - b for a, b in pairs]).pvalue
    assert sig.wilcoxon_test(in_floats(pairs)) == pytest.approx(in_integers)


@given(TENTHS)
def test_randomisation_is_exact_on_few_queries(pairs):
    exact = [a - b for a, b in pairs]
    sums = [abs(np.dot(signs, exact)) for signs in product((1, -1), repeat=len(exact))]
    expected = Fraction(sum(int(one >= abs(sum(exact))) for one in sums), len(sums))
    assert sig.randomisation_test(in_floats(pairs)) == pytest.approx(expected)


def test_sampled_randomisation_is_near_scipys_and_follows_its_seed():
    expected = stats.permutation_test(
        (SCORES - BASELINE,), np.mean, permutation_type="samples", n_resamples=50_000, rng=1
    ).pvalue
    first, again, other = (sig.randomisation_test(DIFFERENCES, seed) for seed in (1, 1, 2))
    assert first == pytest.approx(expected, abs=0.015)
    assert first == again != other


@pytest.mark.parametrize(("wins", "losses"), [(60, 0), (0, 14), (40, 10), (100, 160)])
def test_a_tiny_randomisation_p_is_the_sign_tests_where_all_sizes_are_equal(wins, losses):
    scores = [0.1] * wins + [-0.1] * losses + [0] * 3
    p = ir.paired_test(scores, [0] * len(scores), test="randomisation").p
    assert p == pytest.approx(stats.binomtest(wins, wins + losses).pvalue, rel=0.1, abs=0)


def test_a_tiny_randomisation_p_is_near_the_count_of_every_pattern():
    differences, sums = np.random.default_rng(0).normal(1.2, 1, 20), np.zeros(1)
    for one in differences:
        sums = np.concatenate([sums - one, sums + one])
    exact = np.mean(abs(sums) >= abs(differences.sum()) - 1e-9)
    assert exact < 0.001
    p = ir.paired_test(differences, [0] * 20, test="randomisation").p
    assert p == pytest.approx(exact, rel=0.1)


def test_the_null_distribution_has_the_spread_that_theory_gives():
    null = sig.null_distribution([*DIFFERENCES, 0, 0])
    assert np.std(null) == pytest.approx(math.hypot(*DIFFERENCES) / 42, rel=0.03)


@pytest.mark.parametrize("name", sig.TESTS)
@pytest.mark.parametrize(
    ("differences", "expected"),
    [([0.0] * 30, 1), ([0.0], 1), ([0.4], 1), ([0.3 - 0.2, 0.2 - 0.1, 0.8 - 0.7], 0.25)],
)
def test_degenerate_differences(name, differences, expected):
    test, _ = sig.TESTS[name]
    assert test(differences, 0) == pytest.approx(expected)


@given(TENTHS)
def test_no_input_gives_nan_or_a_warning(pairs):
    differences = in_floats(pairs)
    low, high = sig.confidence_interval(differences)
    assert low - 1e-12 <= np.mean(differences) <= high + 1e-12
    assert all(0 < test(differences, 0) <= 1 for test, _ in sig.TESTS.values())


def test_float_noise_ties_but_a_tiny_score_does_not():
    assert sig.paired_differences([0.1 + 0.2, 1e-15], [0.3, 0]) == [0, 1e-15]


def test_corrections_agree_with_statsmodels():
    # From statsmodels.stats.multitest.multipletests.
    p_values = [0.01, 0.04, 0.03, 0.005, 0.6, 0.03]
    assert sig.holm(p_values) == pytest.approx([0.05, 0.12, 0.12, 0.03, 0.6, 0.12])
    assert sig.bonferroni(p_values) == pytest.approx([0.06, 0.24, 0.18, 0.03, 1, 0.18])
    assert sig.holm([0.7, 0.9]) == [1, 1]
