"""Wherever trec_eval (through pytrec_eval) or scikit-learn defines the same thing, we agree."""

import pytest
import pytrec_eval
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics

import irlearn as ir
from irlearn.measures.names import resolve
from tests.cases import DOCUMENTS, queries

TREC_EVAL = [
    "map",
    "map_cut_5",
    "P_1",
    "P_5",
    "P_30",
    "recall_5",
    "Rprec",
    "recip_rank",
    "bpref",
    "success_1",
    "success_5",
    "set_P",
    "set_recall",
    "set_F",
    "ndcg",
    "ndcg_cut_3",
    "ndcg_cut_30",
]
whole_grades = queries(grades=(-1, 0, 0, 1, 2, 3), least=1)


def trec_eval(judgments, scores, names, **settings):
    assume(max(judgments.values()) >= 0)  # it cannot cope with only negative grades
    evaluator = pytrec_eval.RelevanceEvaluator({"q": judgments}, set(names), **settings)
    return evaluator.evaluate({"q": scores})["q"]


def scored(ranking):
    return {document: -float(rank) for rank, document in enumerate(ranking)}


@given(whole_grades, st.sampled_from([1, 2]), st.data())
def test_trec_eval_agrees_with_ties_and_thresholds(query, rel, data):
    judgments, ranking = query
    scores = {document: data.draw(st.sampled_from([0.5, 1.0, 2.0, 3.0])) for document in ranking}
    for name, expected in trec_eval(judgments, scores, TREC_EVAL, relevance_level=rel).items():
        measure = resolve(name) if name.startswith("ndcg") else resolve(name, rel=rel)
        assert measure(judgments, scores) == pytest.approx(expected), name


@given(whole_grades)
def test_trec_eval_agrees_on_judged_only(query):
    judgments, ranking = query
    assume(any(judgments.get(document, -1) >= 0 for document in ranking))
    names = ["map", "P_5", "ndcg_cut_3"]
    for name, expected in trec_eval(
        judgments, scored(ranking), names, judged_docs_only_flag=True
    ).items():
        assert resolve(name, judged_only=True)(*query) == pytest.approx(expected), name


@given(st.permutations(DOCUMENTS), st.integers(1, 24))
def test_trec_eval_agrees_on_interpolation_where_it_need_not_round(order, length):
    judgments = {document: int(place < 10) for place, document in enumerate(DOCUMENTS)}
    theirs = trec_eval(judgments, scored(order[:length]), ["iprec_at_recall", "11pt_avg"])
    assert len(theirs) == 12
    for name, expected in theirs.items():
        assert resolve(name)(judgments, order[:length]) == pytest.approx(expected), name


@given(whole_grades, st.sampled_from([0.5, 2]))
def test_trec_evals_parameter_for_f_is_beta_squared(query, beta):
    (expected,) = trec_eval(query[0], scored(query[1]), [f"set_F.{beta**2}"]).values()
    assert ir.f_measure(*query, beta=beta) == pytest.approx(expected)


@given(st.lists(whole_grades, min_size=1, max_size=4))
def test_trec_eval_agrees_on_means(cases):
    assume(all(max(judgments.values()) >= 1 for judgments, _ in cases))
    qrels, run = (dict(enumerate(side)) for side in zip(*cases, strict=True))
    means = {
        "map": ir.mean_average_precision,
        "gm_map": ir.geometric_mean_average_precision,
        "recip_rank": ir.mean_reciprocal_rank,
    }
    each = [trec_eval(judgments, scored(ranking), means) for judgments, ranking in cases]
    for name, function in means.items():
        expected = pytrec_eval.compute_aggregated_measure(name, [one[name] for one in each])
        assert function(qrels, run) == pytest.approx(expected)


@given(st.lists(st.integers(0, 3), min_size=2, max_size=20), st.integers(1, 25))
def test_scikit_learn_agrees_when_nothing_is_missed(grades, k):
    assume(any(grades))
    query, scores = ir.from_grades(grades), [-rank for rank in range(len(grades))]
    relevant, powers = [grade > 0 for grade in grades], [2**grade - 1 for grade in grades]
    assert ir.dcg(*query, k) == pytest.approx(metrics.dcg_score([grades], [scores], k=k))
    assert ir.ndcg(*query, k) == pytest.approx(metrics.ndcg_score([grades], [scores], k=k))
    assert ir.ndcg(*query, k, gain="exponential") == pytest.approx(
        metrics.ndcg_score([powers], [scores], k=k)
    )
    assert ir.average_precision(*query) == pytest.approx(
        metrics.average_precision_score(relevant, scores)
    )
    precision, recall, _ = metrics.precision_recall_curve(relevant, scores)
    curve = ir.precision_recall_curve(*query)
    assert curve.precision == pytest.approx(precision[-2::-1])
    assert curve.recall == pytest.approx(recall[-2::-1])
    if not all(relevant):
        fallout = metrics.roc_curve(relevant, scores, drop_intermediate=False)[0]
        ours = ir.fallout(*query, k, collection_size=len(grades))
        assert ours == pytest.approx(fallout[min(k, len(grades))])
