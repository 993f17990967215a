import numpy as np
import pandas as pd
import pytest
from scipy import stats

import irlearn as ir

NEW, OLD = np.random.default_rng(1).random((2, 12))


def test_each_test_agrees_with_scipy():
    found, expected = ir.paired_test(NEW, list(OLD), alpha=0.1), stats.ttest_rel(NEW, OLD)
    assert (found.p, found.difference) == pytest.approx((expected.pvalue, np.mean(NEW - OLD)))
    assert (found.ci_low, found.ci_high) == pytest.approx(expected.confidence_interval(0.9))
    assert (found.wins, found.ties, found.losses) == (sum(NEW > OLD), 0, sum(NEW < OLD))
    assert found.significant == (expected.pvalue < 0.1)
    ranked = stats.wilcoxon(NEW, OLD)
    assert ir.paired_test(NEW, OLD, test="wilcoxon").p == pytest.approx(ranked.pvalue)
    shuffled = stats.permutation_test((NEW - OLD,), np.mean, permutation_type="samples")
    assert ir.paired_test(NEW, OLD, test="randomisation").p == pytest.approx(shuffled.pvalue)


def test_named_scores_are_paired_by_query_and_not_by_position():
    backwards = {str(query): OLD[query] for query in reversed(range(12))}
    assert ir.paired_test(pd.Series(NEW), backwards) == ir.paired_test(NEW, OLD)


def test_equal_differences_are_no_certainty():
    with pytest.warns(ir.InputWarning, match="t is undefined"):
        assert ir.paired_test([2, 3, 4], [1, 2, 3]).p == 2 / 2**3
    assert ir.paired_test([1], [0]).p == 1


@pytest.mark.parametrize(
    ("scores", "baseline", "message"),
    [
        ([1, 2], [1], "2 scores, and 1 for the baseline"),
        ([], [], "0 scores"),
        ([1, float("nan")], [1, 2], "Item 2 of the scores is NaN"),
        ({"a": 1, "b": 2}, {"a": 1, "c": 2}, r"2 queries \('b', 'c'\)"),
        ({"a": 1}, [1], "Only one side names its queries"),
        (pd.Series([1, 2], index=["a", "a"]), {"a": 1}, "twice"),
        ({1, 2}, [1, 2], "in place of the scores"),
        ([1], pd.DataFrame({"AP": [1]}), "in place of the baseline"),
        (0.5, 0.4, "a score for each query"),
    ],
)
def test_what_cannot_be_paired_is_refused(scores, baseline, message):
    with pytest.raises(ir.InputError, match=message):
        ir.paired_test(scores, baseline)


@pytest.mark.parametrize("queries", [["1", "2", "3"], ["jam", "toast", "tea"]])
def test_a_summary_row_is_no_query(queries):
    new, old = (dict(zip(queries, each[:3], strict=True)) for each in (NEW, OLD))
    means = {"all": round(NEW[:3].mean(), 4)}, {"all": round(OLD[:3].mean(), 4)}
    expected = pytest.approx(stats.ttest_rel(NEW[:3], OLD[:3]).pvalue)
    assert ir.paired_test(new | means[0], old | means[1]).p == expected
    assert ir.paired_test(pd.Series(new | means[0]), old).p == expected


def test_among_words_a_query_may_be_called_all():
    assert ir.paired_test({"jam": 1, "all": 0.5}, {"jam": 0, "all": 0.2}).wins == 2
