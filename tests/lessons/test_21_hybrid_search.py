"""The lesson's tasks, done as it asks, and its claims tried at other depths and seeds."""

from statistics import fmean

import pytest
import pytrec_eval
from scipy import stats

import irlearn as ir
from irlearn.course.hybrid_search_scene import (
    REACH,
    RRF,
    SIZES,
    SPLITS,
    TOY,
    TREC,
    WEIGHTS,
    best_weight,
    lead,
    scores_on,
    split,
)
from tests.lessons.running import explorers_of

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


def reranked(run, scores, depth):
    return {q: sorted(ids, key=scores[q].get, reverse=True) for q, ids in top(run, depth).items()}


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


def test_the_tasks_on_tuning():
    state = explorer(1, split=6, weight=0.8).state
    assert state.best == 0.8
    assert [round(state[f"Lead {x}"], 3) for x in ("in tuning", "held out")] == [0.016, -0.024]
    for size, leads in (3, (0.036, 0.001)), (20, (0.016, 0.004)):
        assert explorer(1, data=TREC, size=size).state.usual_leads == pytest.approx(leads, abs=5e-4)
    assert explorer(1, data=TREC, size=10, split=2, weight=0.6).goal_met


@pytest.mark.parametrize("data", [TOY, TREC])
def test_tuning_flatters_on_other_splits_and_most_with_few_queries(data):
    gaps = []
    for size in SIZES[0], SIZES[-1]:
        splits = [split(data, size, seed) for seed in range(100, 300)]
        chosen = [(best_weight(data, tuning), tuning, rest) for tuning, rest in splits]
        gaps.append(
            fmean(lead(data, w, tuning) - lead(data, w, rest) for w, tuning, rest in chosen)
        )
    assert gaps[0] > 2 * gaps[1] > 0


@pytest.mark.parametrize("data", [TOY, TREC])
def test_no_curve_leaves_the_top_of_the_chart(data):
    groups = [group for size in SIZES for seed in SPLITS for group in split(data, size, seed)]
    assert max(lead(data, weight, group) for group in groups for weight in WEIGHTS) <= REACH


@pytest.mark.parametrize("seed", range(5))
def test_held_out_the_hybrid_trails_the_dense_model_whatever_the_folds(seed):
    tuning = ir.tune(QRELS, [BM25, DENSE], seed=seed)
    assert mean(tuning.held_out_run) < mean(tuning.run) == mean(DENSE)


def test_the_toys_scores_are_trec_evals():
    fused = ir.fuse([BM25, DENSE], "minmax", weights=[0.3, 0.7])
    assert scores_on(TOY)[0.7] == pytest.approx(by_trec_eval(fused))


def test_the_real_means_are_ranxs_and_the_gain_is_unsure():
    scores = scores_on(TREC)
    means = {0: 0.512092, 0.5: 0.695128, 0.8: 0.747072, 1: 0.73196, RRF: 0.694214}
    assert {mix: fmean(scores[mix].values()) for mix in means} == pytest.approx(means, abs=1e-5)
    assert stats.ttest_rel([*scores[0.8].values()], [*scores[1].values()]).pvalue > 0.1


def test_every_stored_real_score_is_trec_evals(shared):
    folder = shared / "data" / "dl19"
    qrels = {query: dict(grades) for query, grades in ir.read_qrels(folder / "qrels.txt").items()}
    runs = [ir.read_run(folder / f"{name}.run.gz") for name in ("bm25", "colbert")]
    fused = {w: ir.fuse(runs, "minmax", weights=[round(1 - w, 1), w]) for w in WEIGHTS}
    for mix, run in {**fused, RRF: ir.fuse(runs)}.items():
        assert scores_on(TREC)[mix] == pytest.approx(by_trec_eval(run, qrels=qrels), abs=1e-5)


@pytest.mark.parametrize("depth", [10, 20, 30, 100])
def test_the_reranker_helps_bm25_and_not_the_dense_model_at_any_depth(depth):
    assert mean(reranked(BM25, RERANKER, depth)) > mean(BM25) + 0.05
    assert mean(reranked(DENSE, RERANKER, depth)) < mean(DENSE)
    for run in BM25, DENSE:
        second = reranked(run, RERANKER, depth)
        assert mean(second, f"recall_{depth}") == mean(run, f"recall_{depth}")
        assert mean(second) < mean(reranked(run, QRELS, depth))
