"""Judging measures. The counts for real runs were made with pytrec_eval and SciPy."""

import csv
import gzip
from itertools import combinations
from statistics import median, stdev

import pytest
from scipy import stats

import irlearn as ir

MEASURES = "AP", "nDCG@10", "P@10", "RR", "Success@10"
REAL = {
    "Deep Learning 2019": (666, [481, 479, 479, 304, 103], [0.10, 0.12, 0.10, 0.22, 0.10]),
    "Robust 2003": (136, [109, 86, 88, 46, 45], [0.07, 0.16, 0.13, 0.29, 0.20]),
}


@pytest.mark.parametrize("track", REAL)
def test_real_runs_give_the_known_counts_and_swap_rates(track):
    pairs, separated, swap_rates = REAL[track]
    study = ir.compare_measures(ir.trec_measures(track))
    assert (study.pairs, study.separated) == (pairs, dict(zip(MEASURES, separated, strict=True)))
    assert list(study.swap_rate().values()) == pytest.approx(swap_rates, abs=0.015)


def test_the_stored_scores_are_the_published_ones(shared):
    with gzip.open(shared / "data/measures/per_query.csv.gz", "rt") as file:
        rows = list(csv.DictReader(file))
    stored = [x for t in REAL for run in ir.trec_measures(t)["AP"].values() for x in run.values()]
    assert sorted(stored) == pytest.approx(sorted(float(row["AP"]) for row in rows), abs=1e-4)


def test_runs_of_ones_own_by_scipy():
    qrels = ir.toy.qrels()
    runs = {text: ir.toy.run(text=text, popularity=0.5) for text in (0.05, 0.2, 0.5, 1)}
    study = ir.compare_measures(qrels, runs, ["AP", "RR"])
    scores = {
        name: [[measure(qrels[q], run[q]) for q in qrels] for run in runs.values()]
        for name, measure in [("AP", ir.average_precision), ("RR", ir.reciprocal_rank)]
    }
    for name, by_run in scores.items():
        pairs = list(combinations(by_run, 2))
        assert study.separated[name] == sum(stats.ttest_rel(*pair).pvalue < 0.05 for pair in pairs)
        spread = median(stdev(x - y for x, y in zip(*pair, strict=True)) for pair in pairs)
        n = study.queries_needed(0.05)[name]
        power = stats.nct.sf(stats.t.ppf(0.975, n - 1), n - 1, 0.05 / spread * n**0.5)
        assert power == pytest.approx(0.8, abs=0.015)
    tau = stats.kendalltau(*([*map(sum, by_run)] for by_run in scores.values())).statistic
    assert study.agreement("AP", "RR") == pytest.approx(tau)


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ({}, "There are no runs"),
        ({"AP": {"a": dict.fromkeys("wxyz", 1)}}, "needs 2 to 150 runs"),
        ({"AP": {"a": {"q": 1}, "b": {"other": 1}}}, "the runs or the queries differ"),
    ],
)
def test_too_little_to_study_is_refused(scores, message):
    with pytest.raises(ir.InputError, match=message):
        ir.compare_measures(scores)
