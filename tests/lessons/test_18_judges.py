"""The lesson's tasks and claims, by scikit-learn and SciPy, and on other seeds."""

import csv
import json
from itertools import combinations
from random import Random

import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

import irlearn as ir
from irlearn.course.judges import judged, reference, systems
from tests.lessons.running import explorers_of, read_lesson

JUDGES = range(1, 11)
TEXT = "\n".join(cell.source for cell in read_lesson("18_judges").cells)


def explorer(which=1, **settings):
    chosen = explorers_of("18_judges")[which]
    chosen.set(**settings)
    return chosen


def figures(**settings):
    state = explorer(**settings).state
    return round(state["Kappa"], 2), round(state["Tau"], 2)


def mean(qrels, run):
    return ir.evaluate(qrels, run, "nDCG@10").mean["nDCG@10"]


def test_the_real_counts(shared):
    expected = json.loads((shared / "data" / "expected.json").read_text(encoding="utf-8"))
    rows = expected["dl19_judges"]["gpt4o_vs_nist"]["confusion_rows_nist"]
    assert "".join(f"    {row},\n" for row in rows) in TEXT


@pytest.mark.parametrize("team", [("h1", "h2"), ("h3", "h4"), ("h5", "h6"), ("h7", "h8")])
def test_the_table_of_people(shared, team):
    folder = shared / "data" / "dl19_judges"
    model = ir.read_qrels(folder / "gpt4o_umbrela.qrels")
    model = {query: model[query] for query in model}
    with (folder / "human_main.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if all(row[who] for who in team)]
    nist, first, second = ([int(row[who]) for row in rows] for who in ("nist", *team))
    gpt = [model[row["query"]][row["doc"]] for row in rows]
    sides = (first, second), (first, nist), (second, nist), (gpt, nist)
    kappas = [cohen_kappa_score(*side) for side in sides]
    assert f"| {len(rows):,} | {' | '.join(f'{kappa:z.2f}' for kappa in kappas)} |" in TEXT
    assert max(kappas[1:3]) < kappas[3] < 0.36


def test_the_real_runs():
    for top, tau, pairs, swapped in (37, 0.916, 666, 28), (10, 0.733, 45, 6):
        real = explorer(0, top=top)
        assert real.state["Tau"] == pytest.approx(tau, abs=5e-4)
        assert (real.state["Pairs"], real.state["Swapped"]) == (pairs, swapped)
    assert "0.004" in repr(real)


@pytest.mark.filterwarnings("ignore::irlearn.InputWarning")
def test_the_simulation_is_scored_rightly():
    settings = {"noise": 1, "leniency": 0.25, "taste": 2, "judge": 3}
    sides = reference(), judged(**settings)
    grades = ([grade for query in side.values() for grade in query.values()] for side in sides)
    means = ([mean(side, run) for run in systems().values()] for side in sides)
    state = explorer(**settings).state
    assert state["Kappa"] == pytest.approx(cohen_kappa_score(*grades))
    assert state["Tau"] == pytest.approx(stats.kendalltau(*means).statistic)


def test_only_close_pairs_swap_and_none_of_them_is_significant():
    nist, model = (ir.trec_dl_2019("nDCG@10", judge=judge) for judge in ("NIST", "GPT-4o"))
    tests = [
        [stats.ttest_rel([*side[a].values()], [*side[b].values()]) for side in (nist, model)]
        for a, b in combinations(nist, 2)
    ]
    swapped = [ours for ours, theirs in tests if ours.statistic * theirs.statistic < 0]
    assert len(swapped) == 28
    assert min(each.pvalue for each in swapped) > 0.05


def test_noise_lowers_kappa_more_than_tau():
    kappas, taus = zip(*(figures(noise=1, judge=judge) for judge in JUDGES), strict=True)
    assert (kappas[0], taus[0], min(taus), max(taus)) == (0.31, 0.79, 0.73, 0.97)
    assert max(kappas) < 0.45


def test_leniency_lifts_every_score_and_keeps_the_order():
    assert figures(leniency=1) == (0.06, 0.91)
    for judge in JUDGES:
        before, after = (explorer(leniency=each, judge=judge).state for each in (0, 1))
        assert all(new > old for new, old in zip(after.means, before.means, strict=True))
        assert after["Tau"] > 0.85


def test_a_taste_meets_the_goal_and_noise_does_not():
    assert figures(taste=1.5) == (0.69, 0.55)
    assert explorer(taste=1.5).goal_met
    taus = [figures(taste=1.5, judge=judge)[1] for judge in JUDGES]
    assert (min(taus), max(taus)) == (0.55, 0.70)
    for judge in JUDGES:
        assert not any(explorer(noise=noise, judge=judge).goal_met for noise in (0.5, 1, 2))
        biased, noisy = figures(taste=1.5, judge=judge), figures(noise=1, judge=judge)
        assert biased[0] > noisy[0]
        assert biased[1] < noisy[1]


@pytest.mark.parametrize("seed", range(5))
def test_the_echo_is_perfect_only_to_its_judge(seed):
    true, toss = ir.toy.qrels(), Random(seed)
    model = {
        query: {id_: toss.randrange(4) if toss.random() < 0.2 else of[id_] for id_ in of}
        for query, of in true.items()
    }
    runs = [ir.toy.run(text=w, popularity=1 - w, freshness=1 - w) for w in (0, 0.25, 0.5)]
    runs.append({query: sorted(of, key=of.get, reverse=True)[:10] for query, of in model.items()})
    by_model, by_reference = ([mean(qrels, run) for run in runs] for qrels in (model, true))
    assert by_model == sorted(by_model)
    assert by_model[-1] == pytest.approx(1)
    assert [*by_reference[-1:], *by_reference[:-1]] == sorted(by_reference)


def test_the_exercises_by_scikit_learn():
    def theirs(first, second, weights="linear"):
        return cohen_kappa_score(first, second, labels=range(4), weights=weights)

    by_hand, grades = ir.exercise("judges-by-hand"), ([0, 0, 1, 3], [0, 1, 1, 1])
    assert by_hand.check(theirs(*grades))
    assert "plain kappa" in str(by_hand.check(theirs(*grades, None)))
    assert "squared" in str(by_hand.check(theirs(*grades, "quadratic")))
    assert ir.exercise("judges-implement").check(lambda first, second: theirs(first, second))
