from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

import irlearn as ir

IIR = ir.from_grades("RRNNNNNNRNRNNNRNNNNR", missed=2)  # Manning et al., exercise 8.9
WIKIPEDIA = ir.from_grades([3, 2, 3, 0, 1, 2], missed=[3, 2])
SEVENTEEN_THIRTIETHS = ir.from_grades("RNRNR", missed=1)  # (1 + 2/3 + 3/5) / 4


def words(feedback):
    return " ".join(str(feedback).split())


def test_the_often_printed_answer_to_the_textbook_exercise():
    result = ir.diagnose("AP", *IIR, 0.555)
    assert not result
    assert result.mistakes == ("ap-over-hits",)
    assert "the 6 relevant documents that you retrieved; there are 8" in words(result)
    assert "`denominator='hits'` reproduces it" in words(result)
    assert "`R`, with 1 relevant document missed: AP is 0.500" in words(result)


@pytest.mark.parametrize(
    ("value", "mistakes", "phrase"),
    [
        (0.961, ("ideal-from-retrieved",), "convention of scikit-learn"),
        (0.751, ("exponential-gain",), "gain='exponential'"),
        (0.949, ("ideal-from-retrieved", "exponential-gain"), "two together"),
    ],
)
def test_wikipedias_ndcg(value, mistakes, phrase):
    result = ir.diagnose("nDCG@6", *WIKIPEDIA, value)
    assert result.mistakes == mistakes
    assert phrase in words(result)


@pytest.mark.parametrize(
    "value",
    [
        *(17 / 30, Fraction(17, 30), sympy.Rational(17, 30), sympy.Float("0.567"), "17/30"),
        *(0.567, 0.57, 0.566, " 0.5667 ", ".57", "0,567", "56.7%", "57 %", "5.67e-1"),
        *(np.float32(17 / 30), np.float64(0.57), np.array(0.567), Decimal("0.567")),
    ],
    ids=repr,
)
def test_any_way_of_writing_the_right_value_agrees(value):
    assert ir.diagnose("AP", *SEVENTEEN_THIRTIETHS, value).passed


@pytest.mark.parametrize("value", [0.6, "0.6", 0.58, "0.570", "4/7", 1, 0, "57/100"])
def test_other_values_do_not(value):
    assert not ir.diagnose("AP", *SEVENTEEN_THIRTIETHS, value)


def test_one_digit_is_asked_for_more():
    assert "more digits" in words(ir.diagnose("AP", *IIR, 0.4))


def test_a_round_number_is_not_stretched():
    one_of_three = ir.from_grades("RNN")
    assert not ir.diagnose("P", *one_of_three, 0)
    assert not ir.diagnose("P", *ir.from_grades("RRN"), 1)
    assert not ir.diagnose("P", *ir.from_grades("R" * 6 + "N" * 5), 0.5)
    assert ir.diagnose("P", *ir.from_grades("R" * 100 + "N" * 99), 0.50)
    assert not ir.diagnose("Fallout", *one_of_three, "0.00", collection_size=1001)
    assert ir.diagnose("Fallout", *one_of_three, 0.002, collection_size=1001)


def test_a_mistake_that_gives_the_number_exactly_beats_rounding():
    result = ir.diagnose("R", *ir.from_grades("R" * 999, missed=1), 1.0)
    assert not result
    assert "missed-documents-forgotten" in result.mistakes


def test_when_nothing_fits_it_shows_the_working():
    result = ir.diagnose("AP", *IIR, 0.987654)
    assert result.mistakes == ()
    assert "No known mistake" in words(result)
    assert str(ir.explain("AP", *IIR)) in str(result)


def test_repeats_are_looked_at_and_not_refused():
    result = ir.diagnose("R", {"a", "b", "c"}, ["a", "x", "y", "a"], "2/3")
    assert result.mistakes[0] == "repeats-counted-twice"
    assert "'a' is in the ranking 2 times" in words(result)
    assert "ranking = ['a', 'a']" in words(result)


def test_ties_left_in_file_order():
    result = ir.diagnose("RR", {"m"}, {"m": 1, "a": 1, "z": 1, "top": 2}, 0.5)
    assert result.mistakes[0] == "ties-in-file-order"
    assert "3 results share the score 1" in words(result)


def test_any_measure_can_be_a_mean():
    qrels = {1: {"a"}, 2: {"a", "b", "c", "d"}, 3: {"a", "b"}}
    run = {"1": ["a"], "2": ["a"]}
    assert ir.diagnose("R", qrels, run, "5/12")
    assert "micro-average" in ir.diagnose("R", qrels, run, "2/7").mistakes
    dropped = ir.diagnose("R", qrels, run, 0.625)
    assert dropped.mistakes[0] == "unanswered-dropped"
    assert "query '3'" in words(dropped)
    assert ir.diagnose("R", qrels, run, 0.625, unanswered="skip")


def test_ids_stay_text():
    tag = "<script>$x$"
    html = ir.diagnose("R", {tag, "b", "c"}, [tag, "x", "y", tag], "2/3")._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script" not in html
    assert "$x$" not in html


@pytest.mark.parametrize("value", ["1+1", "", None, float("nan"), [0.5], "1/0", 1j, 10**400])
def test_a_value_that_is_no_number_is_refused(value):
    with pytest.raises(ir.InputError, match="as a number"):
        ir.diagnose("AP", *IIR, value)


@pytest.mark.parametrize(
    ("judgments", "ranking", "message"),
    [
        ({1}, [1, 0, 1], "from_grades"),
        ({"a"}, {"a", "b"}, "no order"),
        ({"1"}, [1], "never match"),
        ({"q": {"a"}}, ["a"], "pass a run"),
        ({"q": {"a"}}, {"other": ["a"]}, "no query in common"),
        ({1}, range(10**9), "at most 200,000"),
    ],
)
def test_bad_data_is_refused(judgments, ranking, message):
    with pytest.raises(ir.InputError, match=message):
        ir.diagnose("AP", judgments, ranking, 0.5)


def test_a_large_case_says_that_pairs_were_not_tried():
    result = ir.diagnose("P", *ir.from_grades("R" + "N" * 10_000), 0.987)
    assert "only one at a time" in words(result)


def test_a_small_difference_in_a_full_value_is_not_put_down_to_rounding():
    result = ir.diagnose("RR", *ir.from_grades("N" * 999 + "R"), 1 / 999)
    assert "ranks-from-zero" in result.mistakes
    assert "rounded" not in words(result)


def test_what_two_causes_share_is_said_once():
    result = ir.diagnose("P@5", *ir.from_grades("RRNR", 2), 0.75)
    assert result.mistakes == ("short-list-as-divisor",)  # no cutoff could have been ignored
    result = ir.diagnose("R@5", *ir.from_grades("RNR", 2), 1.0)
    assert len(result.mistakes) == 2
    assert words(result).count("smallest ranking") == 1
    assert "(1) and (2) are errors, and share an example" in words(result)
