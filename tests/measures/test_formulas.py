"""Formulas in sets, and the letters that all formulas share."""

import pytest
import sympy
from latex2mathml.converter import convert

import irlearn as ir
from irlearn.measures.catalogue import CATALOGUE


@pytest.mark.parametrize(
    ("name", "written", "value"),
    [
        ("P", "|relevant ∩ retrieved|/|retrieved|", "2/5"),
        ("R", "|relevant ∩ retrieved|/|relevant|", "2/3"),
        ("Fallout", "|nonrelevant ∩ retrieved|/|nonrelevant|", "3/7"),
    ],
)
def test_a_formula_in_sets_counts_the_sets_it_is_given(name, written, value):
    equation = ir.formula(name, sets=True)
    sets = {"relevant": range(3), "nonrelevant": range(3, 10), "retrieved": range(1, 6)}
    given = {word: sympy.FiniteSet(*members) for word, members in sets.items()}
    assert str(equation.rhs) == written
    assert equation.rhs.subs(given).doit() == sympy.Rational(value)
    assert "\\" not in convert(equation._repr_latex_().strip("$"))


def test_with_a_cutoff_the_set_is_the_top_k():
    assert str(ir.formula("P@k", sets=True).rhs) == "|relevant ∩ top k|/k"


@pytest.mark.parametrize("name", ["AP", "MAP", "accuracy"])
def test_a_measure_with_no_formula_in_sets_says_which_have_one(name):
    with pytest.raises(ir.InputError, match="only P, R, Fallout"):
        ir.formula(name, sets=True)


@pytest.mark.parametrize("definition", CATALOGUE, ids=lambda definition: definition.name)
def test_a_letter_has_one_meaning(definition):
    meanings = {
        "R": "the number of relevant documents",
        "N": "the number of documents in the collection",
        "n": "the length of the list",
        "k": "the cutoff",
        "i": "a rank",
    }
    needed = {"collection_size": 9, "recall": 0.5}
    options = {name: needed[name] for name in needed.keys() & definition.defaults.keys()}
    for symbol, words in ir.explain(definition.name, {"a"}, ["a"], **options)._legend:
        assert words.startswith(meanings.get(str(symbol), ""))


def test_f_spells_recall_out_and_still_meets_the_textbooks_algebra():
    P, R, beta = sympy.symbols("P R beta")
    written = ir.formula("F").rhs
    assert "Recall" in str(written)
    assert sympy.simplify(written.doit() - (1 + beta**2) * P * R / (beta**2 * P + R)) == 0
    for name in "R", "Recall":
        assert written.subs({"P": 1, name: "1/2", "beta": 1}).doit() == sympy.Rational(2, 3)
