"""`fuse` and `tune`, against their definitions and against ranx's values on real runs."""

import copy
import json
import pickle
from fractions import Fraction
from itertools import permutations
from statistics import fmean

import numpy as np
import pandas as pd
import pytest
import pytrec_eval
from hypothesis import given
from hypothesis import strategies as st

import irlearn as ir

WORDS, MEANING = {"q": {"a": 12, "b": 10, "c": 4}}, {"q": {"b": 0.9, "d": 0.7}}
RUNS = {"words": WORDS, "meaning": MEANING}
QUERIES = ["q1", "q2", "q3", "q4"]
SCORES = st.dictionaries(st.sampled_from("abcdef"), st.floats(5, 9).map(round), min_size=4)
ANY_RUN = st.fixed_dictionaries(dict.fromkeys(QUERIES, SCORES))
ANY_QRELS = st.fixed_dictionaries(
    dict.fromkeys(QUERIES, st.sets(st.sampled_from("abcdef"), min_size=1))
)


@pytest.fixture(scope="module")
def dl19(shared):
    folder = shared / "data" / "dl19"
    runs = {path.name.split(".")[0]: ir.read_run(path) for path in folder.glob("*.run.gz")}
    expected = json.loads((shared / "data" / "expected.json").read_text(encoding="utf-8"))
    return ir.read_qrels(folder / "qrels.txt"), runs, expected["fusion"]


def mean(qrels, run, measure="nDCG@10"):
    return ir.evaluate(qrels, run, measure).mean[measure]


def test_rrf_on_real_runs(dl19):
    qrels, runs, expected = dl19
    pair = [runs["bm25"], runs["colbert"]]
    table = pd.concat(run.to_pandas().assign(run=at) for at, run in enumerate(pair))
    table["points"] = 1 / (60 + table["rank"])
    table["points"] = table.groupby(["run", "query_id", "score"]).points.transform("mean")
    wanted = table.groupby(["query_id", "doc_id"]).points.sum()
    fused = ir.fuse(pair)
    assert np.allclose([fused[q][id_] for q, id_ in wanted.index[::50]], wanted[::50], rtol=1e-12)
    assert mean(qrels, fused) == pytest.approx(0.694, abs=0.003)
    # ranx gives tied results different ranks, so it is matched with the ties broken first.
    untied = ir.fuse([{query: list(run[query]) for query in run} for run in pair])
    wanted = expected["rrf_k60"]["bm25+colbert"]["input_ties_docid_desc"]
    assert mean(qrels, untied) == pytest.approx(wanted, abs=5e-7)
    top = [[id_, round(score, 10)] for id_, score in untied["156493"].items()][:5]
    assert top == expected["rrf_bm25+colbert_query_156493_top5_ranx"]


def test_the_weighted_sum_on_real_runs(dl19):
    qrels, runs, expected = dl19
    for case in expected["minmax_weighted_sum"]:
        fused = ir.fuse([runs[name] for name in case["runs"]], "minmax", weights=case["weights"])
        assert mean(qrels, fused) == pytest.approx(case["ranx"], abs=5e-7), case


def test_tuning_real_runs_agrees_with_trec_eval_fold_by_fold(dl19):
    qrels, runs, _ = dl19
    pair = {name: runs[name] for name in ("bm25", "colbert")}
    tuning = ir.tune(qrels, pair, "nDCG@10", step=0.2)
    assert tuning.weights == {"bm25": 0.2, "colbert": 0.8}
    assert tuning.tuned_score == pytest.approx(0.747072, abs=5e-7)
    evaluator = pytrec_eval.RelevanceEvaluator({q: dict(qrels[q]) for q in qrels}, {"ndcg_cut_10"})
    scores = {}
    for fifths in range(6):
        fused = ir.fuse(pair, "minmax", weights=[fifths / 5, (5 - fifths) / 5])
        found = evaluator.evaluate({query: dict(fused[query]) for query in fused})
        scores[fifths / 5] = {query: found[query]["ndcg_cut_10"] for query in qrels}
    held_out = []
    for fold, weights in tuning.folds:
        best = max(scores, key=lambda w: sum(scores[w][q] for q in qrels if q not in fold))
        assert weights["bm25"] == best
        held_out += [scores[best][query] for query in fold]
    assert sorted(query for fold, _ in tuning.folds for query in fold) == sorted(qrels)
    assert tuning.held_out_score == pytest.approx(fmean(held_out))


def test_rrf_is_a_weighted_sum_of_reciprocal_ranks():
    before = copy.deepcopy(RUNS)
    fused = ir.fuse(RUNS, k=1, weights={"meaning": 3, "words": 1})
    assert isinstance(fused, ir.Run)
    wanted = {"b": Fraction(1, 3) + Fraction(3, 2), "d": 1, "a": 0.5, "c": 0.25}
    assert list(fused["q"]) == list(wanted)
    assert fused["q"] == pytest.approx({id_: float(score) for id_, score in wanted.items()})
    assert before == RUNS


@pytest.mark.parametrize(
    "weights", [(2, 1), np.array([2.0, 1.0]), pd.Series({"meaning": 1, "words": 2})]
)
def test_weights_come_in_any_usual_form(weights):
    assert ir.fuse(RUNS, "minmax", weights=weights)["q"]["b"] == 2 * (10 - 4) / (12 - 4) + 1


@pytest.mark.parametrize("hits", [{"c": 11.5}, {"c": 0}, {"c": 0.3, "d": 0.3}])
def test_a_lone_result_or_equal_scores_get_full_points(hits):
    fused = ir.fuse([WORDS, {"q": hits}], "minmax", weights=[1, 9])
    assert fused["q"] == {"a": 1, "b": 0.75} | dict.fromkeys(hits, 9)


def test_tied_results_share_the_points_of_their_ranks():
    fused = ir.fuse([{"q": {"a": 3, "b": 2, "c": 2, "d": 1, "e": 1}}], k=0)["q"]
    assert fused == pytest.approx({"a": 1, "b": 5 / 12, "c": 5 / 12, "d": 9 / 40, "e": 9 / 40})


@pytest.mark.parametrize("method", ["rrf", "minmax"])
def test_a_run_that_matched_nothing_lifts_nothing(method):
    nothing = {"q": {"c": 0, "x": 0}}
    assert list(ir.fuse([WORDS, nothing], method)["q"])[:2] == ["a", "b"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"method": "rrf", "k": 2}])
def test_tuned_weights_bring_their_method(options):
    runs = [ir.toy.run(text=1, popularity=0, freshness=0), ir.toy.run(text=0)]
    tuning = ir.tune(ir.toy.qrels(), runs, step=0.25, **options)
    assert ir.fuse(runs, weights=pickle.loads(pickle.dumps(tuning.weights))) == tuning.run
    (query, *_), weights = tuning.folds[0]
    assert ir.fuse(runs, weights=weights)[query] == tuning.held_out_run[query]
    with pytest.warns(ir.InputWarning, match="were tuned for"):
        ir.fuse(runs, "rrf", 60, weights=tuning.weights)


def test_the_order_of_the_runs_breaks_no_tie():
    runs = [{"q": list(order)} for order in ("abc", "bca", "cab")]
    for k in range(20):
        assert {tuple(ir.fuse(each, k=k)["q"]) for each in permutations(runs)} == {("c", "b", "a")}


@given(ANY_RUN, ANY_RUN, st.sampled_from(["rrf", "minmax"]))
def test_all_the_weight_on_one_run_gives_that_run(one, other, method):
    fused = ir.fuse([one, other], method, weights=[1, 0])
    for query, scores in one.items():
        assert list(fused[query]) == sorted(scores, key=lambda id_: (scores[id_], id_))[::-1]


@pytest.mark.filterwarnings("ignore::irlearn.InputWarning")
@given(ANY_QRELS, ANY_RUN, ANY_RUN, st.sampled_from(["AP", "GMAP", "nDCG@2"]))
def test_each_score_is_that_of_its_run_and_the_tuned_one_is_highest(qrels, one, other, measure):
    tuning = ir.tune(qrels, [one, other], measure, step=0.25, folds=3)
    assert tuning.run == ir.fuse([one, other], "minmax", weights=tuning.weights)
    assert tuning.tuned_score == pytest.approx(mean(qrels, tuning.run, measure))
    assert tuning.held_out_score == pytest.approx(mean(qrels, tuning.held_out_run, measure))
    rivals = [tuning.held_out_score, mean(qrels, one, measure), mean(qrels, other, measure)]
    assert tuning.tuned_score >= max(rivals) - 1e-9


GOOD, BAD = {"q1": ["a", "x"], "q2": ["b", "x"]}, {"q1": ["x", "a"], "q2": ["x", "b"]}
QRELS = {"q1": {"a"}, "q2": {"b"}}


@pytest.mark.parametrize(
    ("measure", "score"),
    [
        ("P@1", 1),
        ("Fallout(collection_size=3)@1", 0),
        (lambda judgments, ranking: ranking[0] in judgments, 1),
    ],
)
def test_the_most_even_of_the_best_weights_are_chosen(measure, score):
    tuning = ir.tune(QRELS, {"bad": BAD, "good": GOOD}, measure, method="rrf")
    assert (tuning.weights, tuning.held_out_score) == ({"bad": 0.4, "good": 0.6}, score)


def test_where_lower_is_better_it_does_not_pay_to_answer_nothing():
    runs = {"full": BAD, "silent": {"q1": ["a", "x"]}}
    with pytest.warns(ir.InputWarning, match="No results for query 'q2'"):
        tuning = ir.tune(QRELS, runs, "Fallout(collection_size=3)@1")
    assert set(tuning.run) == set(tuning.held_out_run) == set(QRELS)
    assert tuning.tuned_score == (0 + 1 / 2) / 2


def test_the_seed_deals_the_folds():
    runs = [ir.toy.run(), ir.toy.run(text=0)]
    first, again, other = (ir.tune(ir.toy.qrels(), runs, step=1, seed=s).folds for s in (1, 1, 2))
    assert first == again != other


def test_names_stay_text():
    html = ir.tune(QRELS, {"<img src=x>": BAD, "good": GOOD}, "RR")._repr_html_()
    assert "&lt;img src=x&gt;" in html
    assert "<img" not in html


def test_a_missing_query_and_strange_ids_are_warned_of():
    with pytest.warns(ir.InputWarning, match="Run 2 has no results for query 'q2'"):
        assert list(ir.fuse([GOOD, {"q1": ["a"]}])["q2"]) == ["b", "x"]
    with pytest.warns(ir.InputWarning, match="shares no result.*'a'.*'a.txt'"):
        ir.fuse([WORDS, {"q": ["a.txt"]}])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ir.fuse([]), "in place of the runs"),
        (lambda: ir.fuse(WORDS), "one query's ranking"),
        (lambda: ir.fuse(WORDS, MEANING), "Pass a list of runs"),
        (lambda: ir.fuse(RUNS, "min-max"), "Did you mean 'minmax'"),
        (lambda: ir.fuse(RUNS, k=-1), "k is -1"),
        (lambda: ir.fuse(RUNS, weights=[1]), "does not fit"),
        (lambda: ir.fuse(RUNS, weights=0.5), "does not fit"),
        (lambda: ir.fuse(RUNS, weights={"words": 1, "dense": 1}), "'words', 'meaning'"),
        (lambda: ir.fuse(RUNS, weights=[1, -1]), "weight of run 'meaning' is -1"),
        (lambda: ir.fuse(RUNS, weights=[1, float("nan")]), "NaN"),
        (lambda: ir.fuse(RUNS, weights=[0, 0]), "Every weight is 0"),
        (lambda: ir.fuse([WORDS, GOOD]), "shares no query"),
        (lambda: ir.fuse([WORDS, {"q": {"a": 1, "b": -np.inf}}], "minmax"), "infinite"),
        (lambda: ir.tune(QRELS, [GOOD]), "has 1 run"),
        (lambda: ir.tune({"q1": {"a"}}, [GOOD, BAD]), "1 query"),
        (lambda: ir.tune({1: {"a"}, 2: {"b"}}, [GOOD, BAD]), "no query in common"),
        (lambda: ir.tune(QRELS, [GOOD, BAD], ["AP", "RR"]), "one measure"),
        (lambda: ir.tune(QRELS, [GOOD, BAD], folds=1), "folds=1"),
        (lambda: ir.tune(QRELS, [GOOD, BAD], step=0.3), "divide 1 evenly"),
        (lambda: ir.tune(QRELS, [GOOD, BAD], step=0), "divide 1 evenly"),
        (lambda: ir.tune(QRELS, [GOOD] * 6), "3,003 weightings"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ir.InputError, match=message):
        call()
