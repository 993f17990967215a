"""Functions take what students have, and say what is wrong with the rest."""

from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import irlearn as ir

NAN = float("nan")
# Relevant: 10, 30 and the missed 90. The ranking is 10, 20, 30, so AP is (1 + 2/3) / 3.
AP = pytest.approx(5 / 9)


@pytest.mark.parametrize("kind", [int, str])
def test_every_form_gives_the_same_value(kind):
    relevant, order = [kind(id_) for id_ in (10, 30, 90)], [kind(id_) for id_ in (10, 20, 30)]
    grades = dict(zip([*relevant, order[1]], [1, 2, 3, 0], strict=True))
    scores = dict(zip(order[::-1], [0.1, 0.5, 0.9], strict=True))
    judgments = [
        relevant, relevant * 2, set(relevant), tuple(relevant), np.array(relevant),
        pd.Series(relevant),
        pd.Index(relevant), grades, pd.Series(grades).rename_axis("doc"),
        {id_: np.int8(grade) for id_, grade in grades.items()},
        {id_: np.bool_(grade) for id_, grade in grades.items()},
        {id_: Fraction(grade) for id_, grade in grades.items()},
    ]  # fmt: skip
    rankings = [
        order, tuple(order), np.array(order), list(np.array(order)), pd.Series(order), scores,
        pd.Series(scores), dict.fromkeys(order).keys(),
        {id_: np.float32(score) for id_, score in scores.items()},
        {id_: Decimal(score) for id_, score in scores.items()},
    ]  # fmt: skip
    for judged in judgments:
        for ranking in rankings:
            assert ir.average_precision(judged, ranking, k=np.int64(3)) == AP
    assert ir.average_precision(iter(relevant), iter(order), k=3.0) == AP


def test_ties_go_by_id_descending_as_text():
    assert ir.reciprocal_rank({10}, {10: 1.0, 9: 1.0}) == 0.5
    assert ir.reciprocal_rank({"a"}, {"a": 0.700000002, "b": 0.700000001}) == 1
    assert ir.reciprocal_rank({"a"}, {"a": -1e300, "b": -float("inf")}) == 1


def test_a_set_is_a_ranking_only_where_order_does_not_matter():
    assert ir.precision({"a"}, {"a", "b"}) == 0.5
    for function, options in (ir.precision, {"k": 1}), (ir.average_precision, {}):
        with pytest.raises(ir.InputError, match="set, which has no order"):
            function({"a"}, {"a", "b"}, **options)


@pytest.mark.parametrize(
    ("judgments", "ranking", "message"),
    [
        ({"a"}, ["a", "b", "a"], "'a' is repeated in the ranking, at positions 1 and 3"),
        ({"a"}, pd.Series([2, 1], index=["a", "a"]), "'a' is repeated"),
        ({"a"}, {"a": NAN}, "score of 'a' is NaN"),
        ({"a": NAN}, ["a"], "grade of 'a' is NaN"),
        ({"a": float("inf")}, ["a"], "must be finite"),
        ({"a": 10**400}, ["a"], "too large"),
        ({"a": "2"}, ["a"], "must be a number"),
        ({"a"}, ["a", NAN], "NaN in the ranking"),
        ({"a"}, ["a", None], "None in the ranking"),
        ({1, 2}, ["1", "3"], "integer id 1 and the text id '1' can never match"),
        ({7}, ["a"], "can never match"),
        ({"a", 1}, ["a", "1"], "can never match"),
        ({"a"}, [1, 0, 1], "from_grades"),
        ({"a"}, [1, 0], "from_grades"),
        ({5}, np.array([1.0, 0.0, 0.0]), "from_grades"),
        ({5}, [True, False], "from_grades"),
        ([1, 0, 1], [5, 6, 7], "look like grades"),
        ({"a"}, "RNRN", "from_grades"),
        ({"a"}, Path("run.txt"), "evaluate"),
        ({"a"}, [0.9, 0.3], "Pass scores or grades with their ids"),
        ({"a"}, [("a", 0.9)], r"dict\(pairs\)"),
        ({"a"}, None, "None in place of the ranking"),
        ({"a"}, np.zeros((1, 3)), "table"),
        ({"a"}, pd.DataFrame({"doc": ["a"]}), "table"),
        ({"q": {"a": 1}}, ["a"], "many queries"),
        (pd.Series({10: 1, 20: 0}), [10], "either could be the ids"),
    ],
)
def test_bad_input_is_named(judgments, ranking, message):
    with pytest.raises(ir.InputError, match=message):
        ir.ndcg(judgments, ranking)


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        *((ir.precision, {"k": k}, "k.* must be") for k in (0, -1, 2.5, "5", True, NAN, [5])),
        *((ir.f_measure, {"beta": beta}, "beta.* must be") for beta in (-1, NAN, None, 1e200)),
        (ir.recall, {"rel": 0}, "above 0"),
        (ir.interpolated_precision, {"recall": 40}, "from 0 to 1"),
        (ir.fallout, {"collection_size": 2}, "already name 3 documents"),
        (ir.dcg, {"gain": "exponentail"}, "Did you mean 'exponential'"),
        (ir.dcg, {"gain": {1: 1}}, "no entry for grade 2"),
        (ir.dcg, {"gain": {0: 1, 2: 2}}, "grades of 0 or less gain 0"),
        (ir.dcg, {"discount": "ln"}, "choose from 'log2', 'original'"),
        (ir.rank_biased_precision, {"p": 1}, "below 1"),
        (ir.expected_reciprocal_rank, {"max_grade": 1}, "grade of 2, above max_grade=1"),
    ],
)
def test_a_bad_option_is_named(function, options, message):
    with pytest.raises(ir.InputError, match=message):
        function({"a": 2, "z": 0}, ["a", "b"], **options)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("RX",), "'X'"), (({1, 0},), "set"), (([NAN],), "NaN"), (("R", -1), "count"), ((3,), "list")],
)
def test_from_grades_names_bad_input(arguments, message):
    with pytest.raises(ir.InputError, match=message):
        ir.from_grades(*arguments)


def test_from_grades_reads_each_notation():
    expected = {"d1": 1, "d2": 0, "m1": 1}, ["d1", "d2", "d3"]
    for grades in "RN?", "r, n, ?", "10?", ["R", "N", "?"], [True, False, None]:
        assert ir.from_grades(grades, 1) == ir.from_grades(grades, np.array([1])) == expected
