"""The lesson's tasks and claims. tests/studies/test_stability.py checks its two studies."""

import re
from itertools import combinations
from random import Random
from statistics import fmean

import pytest
import pytrec_eval

import irlearn as ir
from irlearn.course.choosing_a_measure import DEEP, ROBUST, made_up_paper
from tests.lessons.running import explorers_of, prose_of

LESSON = "23_choosing_a_measure"
SPLITS = range(1, 21)


def state(**settings):
    (explorer,) = explorers_of(LESSON)
    explorer.set(**settings)
    return explorer.state, explorer.goal_met


def test_the_swap_rate_is_a_plain_count():
    runs = list(ir.trec_measures(DEEP)["AP"].values())
    queries = Random(3).sample(list(runs[0]), 10)
    swaps = [
        sum(a[q] - b[q] for q in queries[:5]) * sum(a[q] - b[q] for q in queries[5:]) < -1e-12
        for a, b in combinations(runs, 2)
    ]
    now, _ = state(track=DEEP, measure="AP", queries=5, split=3)
    assert now["Swap rate"] == pytest.approx(fmean(swaps))


def test_ap_swaps_less_than_rr_on_every_split():
    fewer = [
        state(measure="AP", split=split)[0]["Swap rate"] < state(split=split)[0]["Swap rate"]
        for split in SPLITS
    ]
    assert all(fewer)


def test_success_seldom_swaps_because_it_ties():
    states = [state(measure="Success@10", queries=3, split=split)[0] for split in SPLITS]
    assert fmean(now["Swap rate"] for now in states) < 0.15
    assert fmean(now["Ties"] / now["Pairs"] for now in states) > 0.5


def test_the_goal_is_met_by_ap_on_some_splits():
    assert sum(state(measure="AP", queries=20, split=s, track=ROBUST)[1] for s in SPLITS) >= 3


def test_the_reference_repeats_the_guide():
    guide = prose_of(LESSON).partition("| The user | Main measure |")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| .*", guide, flags=re.M)
    assert len(rows) == 9
    assert all(row in prose_of("reference") for row in rows)


def test_the_planted_faults_are_real_and_the_others_are_not():
    table, qrels, runs = made_up_paper()
    qrels = {q: {id_: int(grade) for id_, grade in qrels[q].items()} for q in qrels}
    names = "map", "ndcg_cut_10", "success_5"
    evaluator = pytrec_eval.RelevanceEvaluator(qrels, set(names))
    totals = {}
    for name, run in runs.items():
        ranked = {q: {id_: -float(at) for at, id_ in enumerate(run[q])} for q in run}
        scores = evaluator.evaluate(ranked).values()  # which skips unanswered queries
        row = [f"{fmean(each[measure] for each in scores):.3f}" for measure in names]
        assert " ".join([name, *row]) in " ".join(table.as_text().split())
        assert all(len(set(ranking)) == len(ranking) for ranking in run.values())
        totals[name] = sum(each["map"] for each in scores)
    ours, baseline = runs["Ours"], runs["Baseline"]
    assert (len(ours), len(baseline), len(qrels)) == (25, 30, 30)
    assert [max(map(len, run.values())) for run in (ours, baseline)] == [30, 10]
    assert all(id_ in qrels[q] for q in ours for id_ in list(ours[q])[:10])
    judged = fmean(id_ in qrels[q] for q in baseline for id_ in baseline[q])
    verdict = " ".join(prose_of(LESSON).split())
    assert f"only {judged:.0%} of the baseline's" in verdict
    assert (
        f"is {totals['Ours'] / 30:.3f}, against the baseline's {totals['Baseline'] / 30:.3f}"
        in verdict
    )
    assert ir.exercise("choosing-referee").check(["a", "c", "d", "f"])
