"""The lesson's tasks, done as it asks, with the pool's scores checked against pytrec_eval."""

import csv
from fractions import Fraction
from itertools import combinations, product
from statistics import fmean

import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

import irlearn as ir
from irlearn import toy
from irlearn.course.incomplete_judgments import DEPTHS, MEASURES, systems
from tests.lessons.running import explorers_of, read_lesson

BY_HAND = {"bpref-by-hand": Fraction(1, 2)}  # (1 + 2/3 + 1/3) / 4
POOLS = ("old systems", "all four")


def pool_at(**settings):
    (explorer,) = explorers_of("14_incomplete_judgments")
    explorer.set(**settings)
    return explorer


def place_of_new(state):
    return sorted(state.means, key=state.means.get, reverse=True).index("new") + 1


def trec_means(qrels, runs, label):
    pytrec_eval = pytest.importorskip("pytrec_eval")
    name = "bpref" if label == "Bpref" else "map"
    evaluator, means = pytrec_eval.RelevanceEvaluator(qrels, {name}), {}
    for system, run in runs.items():
        scored = {
            query: {
                document: -float(rank)
                for rank, document in enumerate(ranking)
                if label != "AP, judged only" or document in qrels[query]
            }
            for query, ranking in run.items()
        }
        means[system] = sum(each[name] for each in evaluator.evaluate(scored).values()) / len(run)
    return means


@pytest.mark.parametrize(("depth", "pooled", "measure"), list(product([3, 10], POOLS, MEASURES)))
def test_the_scores_agree_with_trec_eval(depth, pooled, measure):
    runs, complete = systems(), toy.qrels()
    in_pool = [run for name, run in runs.items() if name != "new" or pooled == "all four"]
    qrels = {
        query: {document: grades[document] for run in in_pool for document in run[query][:depth]}
        for query, grades in complete.items()
    }
    means, truth = trec_means(qrels, runs, measure), trec_means(complete, runs, measure)
    agree = [(means[a] > means[b]) == (truth[a] > truth[b]) for a, b in combinations(runs, 2)]
    seen = [document in qrels[query] for query in qrels for document in runs["new"][query][:10]]
    state = pool_at(depth=depth, pooled=pooled, measure=measure).state
    assert state.means == pytest.approx(means)
    assert state["Judgments"] == sum(map(len, qrels.values()))
    assert state["Tau"] == pytest.approx(2 * fmean(agree) - 1)
    assert state.coverage["new"] == pytest.approx(fmean(seen))


def test_the_explorer_starts_on_the_pool_of_the_text():
    state = pool_at().state
    assert (state["Judgments"], place_of_new(state)) == (126, 4)


def test_no_depth_gives_the_new_system_its_due():
    assert all(pool_at(depth=depth).state["Lead"] < 0.002 for depth in DEPTHS)
    state = pool_at(depth=20).state
    assert (state["Judgments"], round(state["Lead"], 3)) == (937, -0.008)
    assert [round(share, 3) for share in state.coverage.values()] == [1, 1, 1, 0.817]


def test_joining_the_pool_is_cheap():
    states = [pool_at(depth=10, pooled=pooled).state for pooled in POOLS]
    assert [(state["Judgments"], place_of_new(state)) for state in states] == [(410, 2), (482, 1)]


@pytest.mark.parametrize("measure", ["AP, judged only", "Bpref"])
def test_the_remedies_help_only_a_deep_pool(measure):
    for depth in DEPTHS[2:]:
        assert (place_of_new(pool_at(depth=depth, measure=measure).state) == 1) == (depth >= 6)


def test_only_a_varied_pool_meets_the_goal():
    met = [
        (depth, pooled)
        for depth, pooled in product(DEPTHS, POOLS)
        if pool_at(depth=depth, pooled=pooled).goal_met
    ]
    assert met == [(4, "all four")]
    assert pool_at(depth=4, pooled="all four").state["Judgments"] == 189
    assert all(pool_at(depth=depth, pooled="all four").state["Lead"] > 0 for depth in DEPTHS[3:])


def test_fully_judged_the_new_system_leads_but_not_significantly():
    runs, qrels = systems(), toy.qrels()
    new, fresh = (
        [ir.average_precision(qrels[query], runs[system][query]) for query in qrels]
        for system in ("new", "fresh")
    )
    assert round(fmean(new) - fmean(fresh), 3) == 0.032
    assert stats.ttest_rel(new, fresh).pvalue > 0.3


@pytest.mark.parametrize("depth", [3, 5, 10, 20])
def test_within_the_pools_depth_only_the_latecomer_loses_precision(depth):
    runs, complete = systems(), toy.qrels()
    pooled = ir.pooled_qrels(complete, [runs[name] for name in runs if name != "new"], depth)
    losers = {
        system
        for system, run in runs.items()
        for query, ranking in run.items()
        if ir.precision(pooled[query], ranking, k=depth)
        < ir.precision(complete[query], ranking, k=depth)
    }
    assert losers == {"new"}


def test_real_top_tens_are_covered_and_top_hundreds_are_not():
    for name, low, high in ("Judged@10", 0.9, 1), ("Judged@100", 0.5, 0.55):
        for scores in ir.trec_dl_2019(name, deep=True).values():
            assert low < fmean(scores.values()) <= high


def mean_ndcg(qrels, runs):
    pytrec_eval = pytest.importorskip("pytrec_eval")
    evaluator = pytrec_eval.RelevanceEvaluator(qrels, {"ndcg_cut_10"})
    return [fmean(each["ndcg_cut_10"] for each in evaluator.evaluate(run).values()) for run in runs]


@pytest.mark.parametrize(("row", "which"), [("First set", 0), ("Second set", -1)])
def test_the_table_of_real_assessors(shared, row, which):
    """A passage's two new grades are in the order of the annotators. Eighteen have only one."""
    data = shared / "data"
    runs = [ir.read_run(path) for path in sorted(data.glob("dl19_judges/runs/*.run.gz"))]
    runs = [
        {query: {id_: -float(rank) for rank, id_ in enumerate(run[query])} for query in run}
        for run in runs
    ]
    nist = ir.read_qrels(data / "dl19" / "qrels.txt")
    qrels = {query: {id_: int(grade) for id_, grade in nist[query].items()} for query in nist}
    before, verdicts = mean_ndcg(qrels, runs), []
    with (data / "dl19_judges" / "human_main.csv").open(newline="") as file:
        for query, passage, original, *others in list(csv.reader(file))[1:]:
            grade = qrels[query][passage] = [int(each) for each in others if each][which]
            verdicts.append((int(original) >= 2, grade >= 2))
    means = sorted(zip(before, mean_ndcg(qrels, runs), strict=True), reverse=True)
    kappa = cohen_kappa_score(*zip(*verdicts, strict=True))
    tau, at_top = (stats.kendalltau(*zip(*means[:top], strict=True)).statistic for top in (37, 10))
    prose = " ".join(cell.source for cell in read_lesson("14_incomplete_judgments").cells)
    assert (len(verdicts), len(runs)) == (4511, 37)
    assert f"| {row} | {kappa:.2f} | {tau:.2f} | {at_top:.2f} |" in prose
