import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn import metrics

import irlearn as ir
from irlearn.measures.confusion_matrix import RATES
from tests.cases import queries


def pairs(classes):
    pair = st.tuples(st.sampled_from(classes), st.sampled_from(classes))
    return st.lists(pair, min_size=1, max_size=20).map(
        lambda both: [*map(list, zip(*both, strict=True))]
    )


@pytest.mark.filterwarnings("ignore::UserWarning:sklearn")
@settings(max_examples=25)
@given(pairs("abc"))
def test_scikit_learn_agrees(data):
    matrix = ir.confusion_matrix(*data)
    assert np.array_equal(matrix.counts, metrics.confusion_matrix(*data))
    assert matrix.accuracy() == pytest.approx(metrics.accuracy_score(*data))
    assert matrix.balanced_accuracy() == pytest.approx(metrics.balanced_accuracy_score(*data))
    for label, ((tn, fp), (fn, tp)) in zip(
        matrix.labels, metrics.multilabel_confusion_matrix(*data), strict=True
    ):
        assert matrix.outcomes(label) == (tp, fp, fn, tn)
        assert matrix.specificity(label) == pytest.approx(tn / max(tn + fp, 1))
    for average in "macro", "micro":
        theirs = metrics.precision_recall_fscore_support(
            *data, beta=2, average=average, zero_division=0
        )
        ours = (
            matrix.precision(average=average),
            matrix.recall(average=average),
            matrix.f_measure(beta=2, average=average),
        )
        assert ours == pytest.approx(theirs[:3])


@pytest.mark.parametrize("rate", RATES, ids=lambda rate: rate.title)
@given(data=pairs([0, 1]) | pairs("abc"))
def test_the_working_of_each_rate_agrees(rate, data):
    matrix = ir.confusion_matrix(*data)
    assume("kappa" not in rate.title.lower() or len({*data[0], *data[1]}) > 1)  # or it is 0/0
    working = ir.explain(rate.title, matrix, label=matrix.labels[0], beta=2)
    assert float(working.exact) == pytest.approx(working.value)


@given(queries(), st.integers(1, 10))
def test_a_retrieval_matrix_has_the_rates_of_the_ranking(query, k):
    matrix = ir.retrieval_matrix(*query, k, collection_size=50)
    assert matrix.precision() == ir.precision(query[0], query[1][:k])
    assert matrix.recall() == ir.recall(*query, k)
    assert matrix.fallout() == ir.fallout(*query, k, collection_size=50)


def test_keyed_input_is_paired_by_key():
    actual, predicted = {"x": 1, "y": 0}, {"y": 0, "x": 1}
    assert ir.confusion_matrix(actual, predicted).accuracy() == 1
    assert ir.confusion_matrix(pd.Series(actual), pd.Series(predicted)).accuracy() == 1
    assert ir.confusion_matrix(pd.Series(actual), np.array([1.0, 1.0])).outcomes() == (1, 1, 0, 0)


def test_labels_stay_text():
    shown = ir.confusion_matrix(["<b>$x$"], ["<b>$x$"])._repr_html_()
    assert "actual &lt;b&gt;<span>$</span>x<span>$</span>" in shown


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ir.confusion_matrix([1, 0], [1]), "2 items and predicted has 1"),
        (lambda: ir.confusion_matrix([], []), "at least one"),
        (lambda: ir.confusion_matrix([1], ["1"]), "can never match"),
        (lambda: ir.confusion_matrix([1], [0.7]), "threshold"),
        (lambda: ir.confusion_matrix([1], [float("nan")]), "missing values"),
        (lambda: ir.confusion_matrix({1}, [1]), "set"),
        (lambda: ir.confusion_matrix({"x": 1}, {"y": 1}), "different keys"),
        (lambda: ir.confusion_matrix(["a"], ["b"], labels=["a"]), "lacks"),
        (lambda: ir.confusion_matrix(range(2000), range(2000)), "limit is 1,000"),
        (lambda: ir.confusion_matrix(["a"], ["b"]).recall(), "No class is the positive one"),
        (lambda: ir.ConfusionMatrix([[1, -1], [0, 0]], "ab"), "whole numbers, 0 or more"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ir.InputError, match=message):
        call()
