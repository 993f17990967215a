"""The lesson's tasks, done as it asks, and its claims tried at other depths and seeds."""

from statistics import fmean

import pytest

import irlearn as ir
from irlearn.course.tuning import (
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
from tests.lessons.test_21_hybrid_search import (
    BM25,
    DENSE,
    QRELS,
    RERANKER,
    by_trec_eval,
    mean,
    top,
)


def explorer(**settings):
    (chosen,) = explorers_of("22_tuning")
    chosen.set(**settings)
    return chosen


def test_the_tasks_on_tuning():
    state = explorer(split=6, weight=0.8).state
    assert state.best == 0.8
    assert [round(state[f"Lead {x}"], 3) for x in ("in tuning", "held out")] == [0.016, -0.024]
    for size, leads in (3, (0.036, 0.001)), (20, (0.016, 0.004)):
        assert explorer(data=TREC, size=size).state.usual_leads == pytest.approx(leads, abs=5e-4)
    assert explorer(data=TREC, size=10, split=2, weight=0.6).goal_met


@pytest.mark.parametrize("data", [TOY, TREC])
def test_tuning_overfits_on_other_splits_and_most_with_few_queries(data):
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


def reranked(run, scores, depth):
    return {q: sorted(ids, key=scores[q].get, reverse=True) for q, ids in top(run, depth).items()}


def test_the_exercises_by_arithmetic():
    assert ir.exercise("tuning-by-hand").check((0.5 + 0.4) / 2)
    assert ir.exercise("tuning-upper-bound").check((1 / 1 + 2 / 2 + 3 / 3) / 8)
