import re

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from latex2mathml.converter import convert

import irlearn as ir
from irlearn.display.working import formula_of, work_out
from irlearn.display.written import Written
from irlearn.measures.ranking import judge
from tests.cases import ONE_QUERY, name_of, queries, variants


def test_numbers_stay_in_rank_order_and_unreduced():
    working = ir.explain("AP", *ir.from_grades("RNNRNR", missed=1))
    assert "= 1/4 * (1/1 + 2/4 + 3/6)\n   = 1/2 = 0.500" in str(working)
    assert r"\frac{1}{1} + \frac{2}{4} + \frac{3}{6}" in working.latex
    assert "1 relevant document not retrieved: m1 (grade 1)" in str(working)


def test_a_logarithm_keeps_its_base_and_the_result_is_exact():
    working = ir.explain("DCG", *ir.from_grades("321"))
    assert "3/log2(2) + 2/log2(3) + 1/log2(4)" in str(working)
    assert sympy.simplify(working.exact - sympy.Rational(7, 2) - 2 / sympy.log(3, 2)) == 0


def test_a_long_sum_is_elided_and_wrapped_but_still_exact():
    working = ir.explain("AP", *ir.from_grades("NR" * 500))
    assert working.exact == sympy.Rational(1, 2)
    assert "8/16 + ... + 499/998" in " ".join(str(working).split())
    assert max(map(len, str(working).splitlines())) <= 100
    assert len(str(working).splitlines()) < 90
    assert max(line.count("+") for line in working.latex.splitlines()) <= 6


def test_an_elided_maximum_keeps_its_winner():
    grades = "NNNR" * 9 + "R" * 20 + "NNNR" * 5
    assert "29/56" in str(ir.explain("IPrec@0", *ir.from_grades(grades))).split("=")[3]


def test_a_relevant_result_that_earns_nothing_still_shows_its_term():
    assert "(1 - 0/1) + (1 - 1/1)" in str(ir.explain("Bpref", *ir.from_grades("RNR")))


def test_the_conventions_that_mattered_are_named():
    assert "0/0 is taken as 0" in str(ir.explain("R", {}, ["a"]))
    assert "0/0" not in str(ir.explain("R", {"a"}, ["a"]))
    assert "ordered by id" in str(ir.explain("AP", {"a"}, {"a": 1, "b": 1}))


@pytest.mark.parametrize(("name", "exact"), [("MAP", "3/4"), ("GMAP", "sqrt(1/2)"), ("P@2", "1/2")])
def test_a_mean_is_worked_out_over_the_queries(name, exact):
    working = ir.explain(name, {1: {"a"}, 2: {"b"}}, {1: ["a", "b"], 2: ["a", "b"]})
    assert working.value == pytest.approx(float(sympy.sympify(exact)))
    assert sympy.simplify(working.exact - sympy.sympify(exact)) == 0


def test_ids_stay_text():
    working = ir.explain("AP", {"<i>$x_1$\\": 1, "$m$": 1}, ["<i>$x_1$\\"])
    shown = working._repr_html_()
    assert "&lt;i&gt;<span>$</span>x_1<span>$</span><span>\\</span>" in shown
    assert "$m$" not in shown
    assert "x_1" not in working.latex


@pytest.mark.parametrize("definition", ONE_QUERY, ids=name_of)
@settings(max_examples=15)
@given(query=queries(), data=st.data())
def test_every_working_prints_and_its_contributions_add_up(definition, query, data):
    measure = data.draw(variants(definition))
    working = ir.explain(str(measure), *query)
    assert str(measure) in str(working)
    assert not re.search("[\x01-\x03]", str(working) + working.latex + working._repr_html_())
    assert "\\" not in convert(ir.formula(str(measure))._repr_latex_().strip("$"))
    if formula_of(measure).has_contributions:
        shares = work_out(measure, judge(*query)).contributions()
        assert sum(shares.values()) == pytest.approx(working.value)


def test_a_formula_is_sympy_to_reason_with():
    P, R, beta = sympy.symbols("P R beta")
    f = ir.formula("F").rhs.doit()
    assert sympy.simplify(f - (1 + beta**2) * P * R / (beta**2 * P + R)) == 0
    assert not ir.formula("ERR").rhs.doit().has(Written)
    assert sympy.limit(f, beta, sympy.oo) == R
    assert sympy.Symbol("k") in ir.formula("P@k").free_symbols
    assert sympy.Symbol("k") not in ir.formula("P").free_symbols
