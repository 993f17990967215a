"""The lesson's tasks and claims, with the results worked out from the click model."""

import math
from collections import Counter
from itertools import product
from statistics import fmean, pvariance

import pytest
from scipy import stats

import irlearn as ir
from irlearn.course.clicks import binomial
from tests.lessons.running import explorers_of

TRUE_LEAD = (0.7 - 0.1) * (1 - 1 / math.log2(10))
TEXT = {"popularity": 0, "freshness": 0}


def logs(**settings):
    (explorer,) = explorers_of("19_clicks")
    explorer.set(**settings)
    return explorer


@pytest.mark.parametrize(("searches", "chance"), [(100, 0.7), (100, 1e-4), (100_000, 0.7)])
def test_clicks_are_drawn_from_the_binomial_distribution(searches, chance):
    tosses = [0.0001, 0.2, 0.5, 0.93, 0.9999]
    assert binomial(searches, chance, tosses) == list(stats.binom.ppf(tosses, searches, chance))


@pytest.mark.parametrize("searches", [10_000, 100_000])
def test_raw_clicks_pick_the_worse_ranker_however_many_there_are(searches):
    assert logs(bias=1, searches=searches).state["Logs above 0"] > 10
    for bias in 1.25, 2, 3:
        state = logs(bias=bias, searches=searches).state
        assert state["Logs above 0"] == 0
        assert state["True lead"] == pytest.approx(TRUE_LEAD) == pytest.approx(0.419, abs=5e-4)


def test_the_right_correction_mends_it_and_too_much_inflates_it():
    assert fmean(logs(bias=2, correction=2).state.leads) == pytest.approx(TRUE_LEAD, abs=0.03)
    assert fmean(logs(bias=2, correction=3).state.leads) == pytest.approx(10 * TRUE_LEAD, rel=0.1)


def test_one_click_blows_the_estimate_up():
    found = [logs(bias=3, correction=3, searches=100, log=log).state for log in range(1, 21)]
    assert [state.clicks[8] for state in found] == [0] * 19 + [1]
    assert found[-1]["estimate(9)"] == pytest.approx(9**3 / 100)
    assert found[-1]["Logs above 0"] == 1


def test_the_goal_needs_the_right_correction_and_enough_searches():
    for correction, searches in product([1.75, 2, 2.25], [10_000, 20_000, 50_000, 100_000]):
        explorer = logs(bias=2, correction=correction, searches=searches)
        assert explorer.goal_met == (correction == 2 and searches >= 20_000)


def test_a_click_on_the_heaviest_real_row_would_pass_two():
    shop = ir.click_log("obd-women")
    assert shop["estimate"] < 2 * shop["standard error"]
    assert shop["estimate"] < 1 < 2 < shop["largest weight"] / shop["rows"]


def chances(query, ranking, bias):
    grades = ir.toy.judgments(query)
    return [(0.1 + 0.2 * grades[id_]) / rank**bias for rank, id_ in enumerate(ranking, 1)]


def a_b_needs(lists, bias):
    means, variances = [], []
    for side in 0, 1:
        pages = [chances(query, both[side], bias) for query, both in lists.items()]
        means.append(fmean(map(sum, pages)))
        within = fmean(sum(each * (1 - each) for each in page) for page in pages)
        variances.append(pvariance(map(sum, pages)) + within)
    return means[1] - means[0], 2 * 2.8**2 * sum(variances) / (means[1] - means[0]) ** 2


def drafts(a, b):
    """Every equally likely draft, as (id, 1 for B or -1 for A)."""
    for coins in product([1, -1], repeat=5):
        teams = {}
        for team in (turn for coin in coins for turn in (coin, -coin)):
            left = {-1: [d for d in a if d not in teams], 1: [d for d in b if d not in teams]}
            if all(left.values()):
                teams[left[team][0]] = team
        yield teams


def interleaving_needs(lists, bias):
    wins, decided = [], []
    for query, both in lists.items():
        for teams in drafts(*both):
            margins = {0: 1}
            for team, chance in zip(teams.values(), chances(query, teams, bias), strict=True):
                before, margins = margins, Counter()
                for margin, share in before.items():
                    margins[margin] += share * (1 - chance)
                    margins[margin + team] += share * chance
            wins.append(sum(share * ((m > 0) - (m < 0)) for m, share in margins.items()))
            decided.append(1 - margins[0])
    return fmean(wins), 2.8**2 * (fmean(decided) / fmean(wins) ** 2 - 1)


@pytest.mark.parametrize(
    ("rival", "bias", "least", "most"),
    [(TEXT, 1, 5, 10), (TEXT, 2, 1.7, 2.3), ({"freshness": 1}, 2, 0, 1)],
)
def test_what_interleaving_saves_when_nothing_is_left_to_chance(rival, bias, least, most):
    lists = {q: (ir.toy.search(q, **rival), ir.toy.search(q)) for q in ir.toy.queries}
    (gain, a_b), (wins, interleaving) = a_b_needs(lists, bias), interleaving_needs(lists, bias)
    assert min(gain, wins) > 0
    assert least < a_b / interleaving < most
