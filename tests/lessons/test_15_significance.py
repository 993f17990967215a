"""The lesson's tasks, done as it asks, with the statistics worked out from their definitions."""

import math
import re
from itertools import combinations, product
from statistics import fmean, median, stdev

import numpy as np
import pytest
from scipy import stats

import irlearn as ir
from irlearn.course.significance import SAMPLES, SIZES, Significance, luck, power
from tests.lessons.running import explorers_of

STARS, COVERED = "Intervals that exclude 0", "That hold the true gain"


def simulation(**settings):
    (explorer,) = explorers_of("15_significance")
    explorer.set(**settings)
    return explorer


def differences(queries, truth, sample):
    return [truth + each for each in luck(sample)[:queries]]


def test_the_noise_is_as_the_lesson_says():
    noise = [each for sample in SAMPLES for each in luck(sample)]
    assert (fmean(noise), stdev(noise)) == pytest.approx((0, 0.1), abs=0.005)


@pytest.mark.parametrize("sample", [1, 7, 20])
def test_p_counts_every_pattern_of_ten_signs(sample):
    given = differences(10, 0.03, sample)
    totals = map(sum, product(*[(each, -each) for each in given]))
    expected = fmean(abs(total) >= abs(sum(given)) for total in totals)
    assert simulation(queries=10, sample=sample).state["p"] == pytest.approx(expected)


@pytest.mark.parametrize("queries", SIZES)
def test_the_orange_share_is_p(queries):
    view = Significance().view({"queries": queries, "truth": 0.03, "sample": 1})
    everything, extreme, observed = view.charts[0].marks
    assert sum(everything.y) == pytest.approx(1)
    assert sum(extreme.y) == pytest.approx(view.scores["p"], abs=0.002)
    assert observed.x == pytest.approx(fmean(differences(queries, 0.03, 1)))


def test_thirty_queries_seldom_detect_the_gain():
    state, detected = simulation().state, 0
    for sample, interval in zip(SAMPLES, state.intervals, strict=True):
        given = differences(30, 0.03, sample)
        margin = 2.0452 * stdev(given) / math.sqrt(30)  # Student's t for 29 degrees of freedom
        assert interval == pytest.approx((fmean(given) - margin, fmean(given) + margin), abs=1e-5)
        detected += abs(fmean(given)) > margin
    assert state[STARS] == detected == 4
    assert (round(state["p"], 1), round(state.power, 2)) == (0.8, 0.36)


def test_more_queries_add_power_and_leave_coverage_alone():
    states = {queries: simulation(queries=queries).state for queries in SIZES}
    assert (states[100][STARS], states[200][STARS]) == (14, 20)
    assert states[200]["p"] < 0.01
    assert {state[COVERED] for state in states.values()} == {18, 19, 20}


def test_more_queries_do_not_stop_false_alarms():
    alarms = {queries: simulation(queries=queries, truth=0).state[STARS] for queries in SIZES}
    assert max(alarms.values()) == alarms[10] == alarms[150] == 2


def test_a_lucky_sample_exaggerates_the_gain():
    explorer = simulation(truth=0.02, sample=17)
    assert round(fmean(differences(30, 0.02, 17)), 3) == 0.045
    assert explorer.goal_met
    assert not simulation(queries=40, truth=0, sample=7).goal_met


@pytest.mark.parametrize("queries", SIZES)
def test_power_is_that_of_the_noncentral_t(queries):
    critical = stats.t.ppf(0.975, queries - 1)
    for truth in 0, 0.01, 0.03, 0.05:
        shift = truth / 0.1 * math.sqrt(queries)
        expected = sum(stats.nct.sf(critical, queries - 1, side * shift) for side in (1, -1))
        assert power(queries, truth) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("queries", SIZES)
def test_an_interval_as_written_excludes_zero_just_when_it_is_starred(queries):
    for truth in range(6):
        table = Significance().view({"queries": queries, "truth": truth / 100, "sample": 1}).table
        written = re.findall(r">([-+][\d.]+) to ([-+][\d.]+)( \*)?<", table.replace("−", "-"))
        assert len(written) == 20
        for low, high, star in written:
            assert bool(star) == (float(low) > 0 or float(high) < 0)


def test_an_underpowered_experiment_exaggerates_the_gains_that_it_finds():
    samples = np.random.default_rng(0).normal(0.03, 0.1, (4000, 30))
    found = samples[stats.ttest_1samp(samples, 0, axis=1).pvalue < 0.05]
    assert found.mean() > 1.5 * 0.03


def real_differences(top):
    """The differences on each query, for every pair among the leading runs."""
    runs = sorted((list(run.values()) for run in ir.trec_dl_2019("nDCG@10").values()), key=fmean)
    return [np.subtract(a, b) for a, b in combinations(runs[-top:], 2)]


@pytest.mark.parametrize(("gain", "queries"), [(0.05, 34), (0.02, 209), (0.01, 836)])
def test_the_planned_queries_give_about_eighty_percent_on_real_differences(gain, queries):
    """Real differences are no bell, so draw from them, moved to have the given true gain."""
    pairs, generator = real_differences(top=10), np.random.default_rng(0)
    assert math.ceil((2.8 * median(map(stdev, pairs)) / gain) ** 2) == queries
    powers = []
    for pair in pairs:
        samples = generator.choice(pair - pair.mean() + gain, (200, queries))
        margins = stats.t.ppf(0.975, queries - 1) * samples.std(axis=1, ddof=1) / math.sqrt(queries)
        powers.append(np.mean(samples.mean(axis=1) > margins))
    assert (0.7 if queries < 50 else 0.76) < median(powers) < 0.85


def test_less_similar_real_systems_differ_more_from_query_to_query():
    leaders, everyone = (median(map(stdev, real_differences(top))) for top in (10, 37))
    assert everyone > 1.5 * leaders


def test_the_two_tests_usually_agree_on_real_systems():
    signs = np.random.default_rng(0).choice([-1, 1], (2000, 43))
    agree = [
        (stats.ttest_1samp(pair, 0).pvalue < 0.05)
        == (np.mean(abs(signs @ pair) >= abs(pair.sum())) < 0.05)
        for pair in real_differences(top=20)
    ]
    assert fmean(agree) > 0.95
