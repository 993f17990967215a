"""Problems as textbooks state them: counts, patterns with a total, alpha, and two judges."""

import pytest
from sklearn.metrics import cohen_kappa_score

import irlearn as ir


def test_counts():
    search = ir.from_counts(tp=8, fp=10, fn=12, tn=70)
    assert (ir.precision(*search), ir.recall(*search)) == (8 / 18, 8 / 20)
    assert ir.f_measure(*search) == pytest.approx(16 / 38)
    matrix = ir.retrieval_matrix(*search)
    assert (matrix.accuracy(), matrix.fallout()) == (78 / 100, 10 / 80)


@pytest.mark.parametrize("count", [-1, 1.5, "8", 10**9])
def test_a_bad_count_is_refused(count):
    with pytest.raises(ir.InputError):
        ir.from_counts(tp=count, fp=1, fn=1)


def test_a_list_with_its_total():
    assert ir.average_precision(*ir.from_grades("RRNNNNNNRN", relevant=8)) == (2 + 3 / 9) / 8
    for options in {"relevant": 2}, {"relevant": 8, "missed": 1}:
        with pytest.raises(ir.InputError, match="relevant"):
            ir.from_grades("RRNNNNNNRN", **options)


@pytest.mark.parametrize(("relevant", "second"), [(2, 2), ({"a": 2, "b": 4}, 4)])
def test_several_lists_give_map(relevant, second):
    test = ir.from_grades({"a": "RNR", "b": "NR"}, relevant=relevant)
    expected = ((1 + 2 / 3) / 2 + 1 / 2 / second) / 2
    assert ir.explain("MAP", *test).value == pytest.approx(expected)


@pytest.mark.parametrize("alpha", [0, 0.2, 0.5, 1])
def test_f_by_alpha(alpha):
    search, expected = ir.from_counts(tp=3, fp=1, fn=7), 1 / (alpha / 0.75 + (1 - alpha) / 0.3)
    assert ir.f_measure(*search, alpha=alpha) == pytest.approx(expected)


def test_alpha_and_beta_together_are_refused():
    with pytest.raises(ir.InputError, match="alpha"):
        ir.f_measure({"a"}, ["a"], alpha=0.2, beta=3)


def test_kappa_with_separate_and_pooled_marginals():
    judges = "RRRRNNNNNN", "RNNNNNNNNN"
    cohens, pooled = cohen_kappa_score(*map(list, judges)), (0.7 - 0.625) / (1 - 0.625)
    assert [ir.kappa(*judges), ir.explain("kappa", *judges).value] == pytest.approx([cohens] * 2)
    assert ir.explain("pooled kappa", *judges).value == pytest.approx(pooled)
    assert "pooled" in str(ir.diagnose("kappa", *judges, round(pooled, 3)))
    assert "chance" in str(ir.diagnose("kappa", *judges, 0.7))


def test_precision_in_place_of_accuracy_is_named():
    matrix = ir.retrieval_matrix(*ir.from_counts(tp=8, fp=10, fn=12, tn=70))
    assert ir.diagnose("accuracy", matrix, 0.78)
    assert "precision" in str(ir.diagnose("accuracy", matrix, "8/18")).lower()


@pytest.mark.parametrize("topic", ["kappa", "pooled kappa", "accuracy"])
def test_practice_is_endless_and_checks_its_answer(topic):
    problems = [ir.practice(topic, seed=seed) for seed in range(40)]
    assert len({round(each.answer, 3) for each in problems}) > 15
    assert all(each.check(round(each.answer, 3)) and not each.check(-7) for each in problems)
