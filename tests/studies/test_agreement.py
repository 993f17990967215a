import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

import irlearn as ir

# The table in Manning, Raghavan and Schütze: yes/yes, yes/no, no/yes, no/no.
FIRST, SECOND = zip(*[(1, 1)] * 300, *[(1, 0)] * 20, *[(0, 1)] * 10, *[(0, 0)] * 70, strict=True)


def by_document(grades):
    return {f"d{number}": grade for number, grade in enumerate(grades)}


def by_query(grades):
    return {"q1": by_document(grades[:200]), "q2": by_document(grades[200:])}


def as_booleans(grades):
    return np.array(grades, dtype=bool)


@pytest.mark.parametrize("form", [list, np.array, pd.Series, as_booleans, by_document, by_query])
def test_the_textbook_table(form):
    assert ir.kappa(form(FIRST), form(SECOND)) == 52 / 67
    assert ir.kappa(form(FIRST), form(SECOND), pooled=True) == 277 / 357


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2))
def test_it_agrees_with_scikit_learn(pairs):
    first, second = np.array(pairs).T
    assume(len(set(first >= 2)) == 2)
    assert ir.kappa(first, second) == ir.kappa(first, second, rel=None)
    assert ir.kappa(first, second) == pytest.approx(cohen_kappa_score(first, second))
    expected = cohen_kappa_score(first >= 2, second >= 2)
    assert ir.kappa(first, second, rel=2) == pytest.approx(expected)


def test_only_what_both_judged_counts_and_it_is_paired_by_id():
    first, second = {1: 1, 2: 1, 3: 0, 4: 0, 5: 1}, {"6": 1, "4": 0, "3": 0, "2": 0, "1": 1}
    assert ir.kappa(first, second) == (3 / 4 - 1 / 2) / (1 - 1 / 2)
    assert ir.kappa([1, 1, 0, 0, None], [1, 0, 0, 0, 1]) == 0.5


def test_files(tmp_path):
    (tmp_path / "one.txt").write_text("q 0 a 1\nq 0 b 0\n")
    (tmp_path / "two.txt").write_text("q 0 b 1\nq 0 a 0\n")
    assert ir.kappa(tmp_path / "one.txt", tmp_path / "two.txt") == -1


def as_table(labels):
    return pd.DataFrame({"qid": "q", "doc_id": range(len(labels)), "label": labels})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("gap", [None, float("nan"), pd.NA, ""])
@pytest.mark.parametrize("names", [(0, 1, 2), ("off", "partial", "exact")])
@pytest.mark.parametrize(
    "form", [list, pd.Series, by_document, lambda x: {"q": by_document(x)}, as_table]
)
def test_gaps_and_words_in_every_form(gap, names, form):
    first, second = ([names[at] for at in each] for each in ([0, 1, 2, 2], [0, 1, 2, 0]))
    judges = form([*first, gap, names[0]]), form([*second, names[1], gap])
    assert ir.kappa(*judges) == pytest.approx(cohen_kappa_score(first, second))
    assert ir.krippendorff_alpha(judges, "nominal") == pytest.approx(1 - (2 / 8) / (42 / 56))


def test_words_have_no_order(tmp_path):
    judges = [tmp_path / "ann.csv", tmp_path / "bo.csv"]
    judges[0].write_text("query,doc_id,label\nq,a,Good\nq,b,Bad\nq,c,Bad\nq,d,Good\nq,e,\n")
    judges[1].write_text("query,doc_id,label\nq,a,good\nq,b,bad\nq,c,bad\nq,d,bad\n")
    assert ir.kappa(*judges) == 0.5
    assert ir.krippendorff_alpha(judges) == pytest.approx(1 - (2 / 8) / (30 / 56))
    for options in {"rel": 1}, {"weights": "linear"}:
        with pytest.raises(ir.InputError, match="are words"):
            ir.kappa(*judges, **options)
    with pytest.raises(ir.InputError, match="are words"):
        ir.audit_judge(*judges)


def test_a_series_is_paired_by_its_index():
    first = pd.Series(["x", "y", "y"], index=["a", "b", "c"])
    assert ir.kappa(first, first[::-1]) == 1


@pytest.mark.parametrize("second", [{"q": {"B": 1, "c": 0}}, {"q": {"c": 0}, "R": {"a": 1}}])
def test_ids_spelt_in_two_ways_are_named(second):
    first = {"q": {"b": 1, "c": 1}, "r": {"a": 0}}
    for agreement in ir.kappa, ir.audit_judge, lambda *both: ir.krippendorff_alpha(both):
        with pytest.warns(ir.InputWarning, match="'[br]' and '[BR]' were not paired"):
            agreement(first, second)


def test_a_judge_whose_first_verdicts_are_all_1():
    assert ir.kappa([1, 1, None], [1, 0, 0]) == 0
    first, second = {"q": {"a": 1, "b": 1}}, {"q": {"a": 1, "b": 0, "c": 0}}
    with pytest.warns(ir.InputWarning, match="only the grade 1"):
        assert ir.kappa(first, second) == ir.audit_judge(first, second).values["Leniency"] + 0.5


def test_items_as_rows_and_both_remedies():
    rows = np.array([[0, 0], [1, 1], [2, 2]] * 4)
    with pytest.raises(ir.InputError, match="12 judges of only 2 items"):
        ir.krippendorff_alpha(rows)
    with pytest.warns(ir.InputWarning, match="3 judges of only 2 items"):
        ir.krippendorff_alpha(rows[:3].tolist())
    assert ir.krippendorff_alpha(list(zip(*rows, strict=True))) == 1
    as_judges = ir.krippendorff_alpha([dict(enumerate(row)) for row in rows], "nominal")
    assert as_judges == pytest.approx(1 - (8 / 11) / (16 / 23))
    table = pd.DataFrame(rows)
    with pytest.raises(ir.InputError, match="a column for each judge"):
        ir.krippendorff_alpha(table)
    assert ir.krippendorff_alpha([table[name] for name in table]) == 1


def test_one_label_throughout():
    with pytest.warns(ir.InputWarning, match="At rel=1, .*0/0"):
        assert ir.kappa([1, 2], [3, 1], rel=1) == 1
    assert ir.kappa([1, 1], [0, 0]) == 0


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ([1, 0], [1, 0, 1], "a list of 2 .* a list of 3"),
        ({"a": 1}, [1], "same form"),
        ({"a": 1}, {"b": 1}, "No item"),
        ([], [], "No item"),
        (["yes", "no"], [1, 0], "words and .* numbers"),
        ({1: 1, "1": 0}, {1: 1}, "two labels"),
        ({"a", "b"}, {"a"}, "a set"),
    ],
)
def test_bad_input(first, second, message):
    with pytest.raises(ir.InputError, match=message):
        ir.kappa(first, second)


@pytest.mark.parametrize("second", [["a", "c"], {"a": 1, "b": 0, "c": 0}])
def test_relevant_ids_alone_do_not_say_what_was_rejected(second):
    with pytest.raises(ir.InputError, match="first assessor's judgments hold only relevant"):
        ir.kappa({"q": ["a", "b"]}, {"q": second})


GRADE_PAIRS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2)


@given(GRADE_PAIRS, st.sampled_from(["linear", "quadratic"]))
def test_weights_agree_with_scikit_learn(pairs, weights):
    first, second = np.array(pairs).T
    assume(len(set(first)) > 1)
    expected = cohen_kappa_score(first, second, labels=range(4), weights=weights)
    assert ir.kappa(first, second, weights=weights) == pytest.approx(expected, abs=1e-12)
    assert ir.kappa(first / 10, second / 10, weights=weights) == pytest.approx(expected, abs=1e-12)


# The worked example of Krippendorff's "Computing Krippendorff's alpha-reliability".
PANEL = [
    [1, 2, 3, 3, 2, 1, 4, 1, 2, None, None, None],
    [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, None, 3],
    [None, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, None],
    [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, None],
]


@pytest.mark.parametrize(
    ("level", "published"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849)]
)
def test_krippendorffs_own_example(level, published):
    by_id = [{at: grade for at, grade in enumerate(row) if grade is not None} for row in PANEL]
    for judges in PANEL, by_id, [{"q": grades} for grades in by_id], iter(PANEL):
        assert round(ir.krippendorff_alpha(judges, level), 3) == published


@given(GRADE_PAIRS)
def test_ordinal_alpha_sees_only_the_order_of_grades(pairs):
    judges = np.array(pairs).T
    assume(len(set(judges.flat)) > 1)
    assert ir.krippendorff_alpha(judges) == ir.krippendorff_alpha(10**judges)


def test_alpha_with_one_label_throughout():
    with pytest.warns(ir.InputWarning, match="alpha is 0/0"):
        assert ir.krippendorff_alpha([[2, 2], [2, 2]]) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ir.kappa([0, 1], [1, 0], weights="squared"), "choose from 'linear'"),
        (lambda: ir.kappa([0, 3], [1, 2], weights="linear", rel=2), "one or the other"),
        (lambda: ir.kappa(range(2000), range(2000), weights="linear"), "limit is 1,000"),
        (lambda: ir.krippendorff_alpha([[0, 1]]), "two or more"),
        (lambda: ir.krippendorff_alpha({"ann": [0, 1], "bo": [0, 1]}), "a list of two or more"),
        (lambda: ir.krippendorff_alpha("qrels.txt"), "a list of two or more"),
        (lambda: ir.krippendorff_alpha([0, 1], [0, 1]), "a list of two or more"),
        (lambda: ir.krippendorff_alpha([[0, 1, 1], [0, 1, 1], [1]]), "index 2's are a list of 1"),
        (lambda: ir.krippendorff_alpha([[0, None], [None, 1]]), "No item has two"),
        (lambda: ir.krippendorff_alpha([[0, 1], [0, 1]], "ordinl"), "Did you mean 'ordinal'"),
        (lambda: ir.krippendorff_alpha([{"q": ["a", "b"]}, {"q": ["a"]}] * 2), "only relevant"),
    ],
)
def test_bad_options_and_panels(call, message):
    with pytest.raises(ir.InputError, match=message):
        call()
