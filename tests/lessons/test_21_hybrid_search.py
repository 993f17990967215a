"""The lesson's tasks, done as it asks, and its claims tried at other depths and seeds."""

from random import Random
from statistics import fmean

import pytest
import pytrec_eval
from scipy import stats

import irlearn as ir
from irlearn.course.tuning import RRF, TREC, scores_on
from tests.lessons.running import explorers_of, prose_of

COLLECTION = ir.load_toy()
QRELS, INDEX = COLLECTION.qrels, ir.toy.BM25(COLLECTION.documents)
BM25 = ir.read_run({query: INDEX.scores(text) for query, text in COLLECTION.queries.items()})
DENSE, RERANKER = (ir.read_run(ir.toy.model_scores(name)) for name in ("dense", "reranker"))


def by_trec_eval(run, measure="ndcg_cut_10", qrels=QRELS):
    """Each query's score. Ranks stand in for the scores, which trec_eval holds in 32 bits."""
    ranked = {query: {id_: -float(at) for at, id_ in enumerate(run[query])} for query in run}
    found = pytrec_eval.RelevanceEvaluator(qrels, {measure}).evaluate(ranked)
    return {query: found[query][measure] for query in qrels}


def mean(run, measure="ndcg_cut_10"):
    return fmean(by_trec_eval(run, measure).values())


def top(run, depth):
    return {query: list(run[query])[:depth] for query in run}


def explorer(number, **settings):
    chosen = explorers_of("21_hybrid_search")[number]
    chosen.set(**settings)
    return chosen


def test_both_models_score_every_document_for_every_query():
    for run in DENSE, RERANKER:
        assert {query: set(run[query]) for query in run} == {q: set(QRELS[q]) for q in QRELS}
    assert all(-1 <= cosine <= 1 for scores in DENSE.values() for cosine in scores.values())
    with pytest.raises(ir.InputError, match="Choose 'dense' or 'reranker'"):
        ir.toy.model_scores("bm25")


def test_carbonara_is_as_the_lesson_says():
    text = COLLECTION.documents["carbonara"]
    assert all(word in text for word in ("spaghetti", "pecorino", "Rome"))
    assert not any(word in text.lower() for word in ("pasta", "cheese", "roman"))
    assert list(ir.toy.relevant("roman-pasta")) == ["carbonara"]
    runs = BM25, DENSE, ir.fuse([BM25, DENSE])
    assert [list(run["roman-pasta"]).index("carbonara") + 1 for run in runs] == [15, 1, 6]


@pytest.mark.parametrize("depth", [10, 20, 50, 150])
@pytest.mark.parametrize("offset", [0, 10, 60])
def test_rrf_lies_between_its_parts_at_any_depth_and_offset(depth, offset):
    fused = ir.fuse([top(BM25, depth), top(DENSE, depth)], k=offset)
    assert mean(BM25) + 0.04 < mean(fused) < mean(DENSE) - 0.04


def test_the_tasks_on_the_sliders():
    assert explorer(0).state.value == pytest.approx(0.718, abs=5e-4)
    alone = explorer(0, bm25=0)
    assert alone.state.per_query == pytest.approx(by_trec_eval(DENSE))
    assert "18 queries rose and 9 fell" in repr(alone)
    assert not alone.goal_met
    opened = explorer(0)
    opened.open("roman-pasta")
    assert opened.state.ranking[1] == "carbonara"
    opened.set(dense=0)
    assert opened.state.value == 0
    tuned = explorer(0, bm25=0.05, dense=0.95)
    assert (round(tuned.state.value, 3), tuned.goal_met) == (0.770, True)


def test_the_real_means_are_ranxs_and_the_gain_is_unsure():
    scores = scores_on(TREC)
    means = {0: 0.512092, 0.5: 0.695128, 0.8: 0.747072, 1: 0.73196, RRF: 0.694214}
    assert {mix: fmean(scores[mix].values()) for mix in means} == pytest.approx(means, abs=2e-5)
    for mix in RRF, 0.8:
        p = stats.ttest_rel([*scores[mix].values()], [*scores[1].values()]).pvalue
        row = f"| {means[mix]:.3f} | {means[mix] - means[1]:+.3f} | {p:.2f} |"
        assert row.replace("-", "−") in prose_of("21_hybrid_search")


@pytest.mark.parametrize("seed", range(5))
def test_the_made_up_hybrid_clearly_wins_on_other_seeds(seed):
    noise, qrels = Random(seed), {str(q): {"0": 1} for q in range(100)}
    runs = [
        {q: {str(doc): 2 * (doc == 0) + noise.gauss(0, 1) for doc in range(30)} for q in qrels}
        for _ in range(2)
    ]
    hybrid = [*by_trec_eval(ir.fuse(runs, "minmax"), qrels=qrels).values()]
    for run in runs:
        test = stats.ttest_rel(hybrid, [*by_trec_eval(ir.read_run(run), qrels=qrels).values()])
        assert test.statistic > 3
    assert "made up" in prose_of("21_hybrid_search")
