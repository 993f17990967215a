"""What must hold for every measure in the catalogue."""

import copy
import inspect

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import irlearn as ir
from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.names import resolve
from tests.cases import ONE_QUERY, name_of, queries, variants

every_measure = pytest.mark.parametrize("definition", ONE_QUERY, ids=name_of)


@every_measure
@given(query=queries(), data=st.data())
def test_function_formula_and_working_agree(definition, query, data):
    measure = data.draw(variants(definition))
    before = copy.deepcopy(query)
    working = ir.explain(str(measure), *query)
    assert float(working.exact) == pytest.approx(working.value, abs=1e-12)
    assert not working.exact.atoms(sympy.Float)
    assert -1e-12 <= working.value <= (definition.highest or float("inf")) + 1e-12
    if not measure.judged_only:
        value = definition.function(*query, **measure.options)
        assert (type(value), value) == (float, working.value)
    assert query == before


@every_measure
@given(query=queries(), data=st.data())
def test_the_form_of_the_input_makes_no_difference(definition, query, data):
    measure, (judgments, ranking) = data.draw(variants(definition)), query
    scores = {int(id_[1:]): -rank for rank, id_ in reversed(list(enumerate(ranking)))}
    numbered = {int(id_[1:]): grade for id_, grade in reversed(judgments.items())}
    assert measure(numbered, scores) == measure(judgments, ranking)


@pytest.mark.parametrize("definition", CATALOGUE, ids=name_of)
@given(data=st.data())
def test_a_measure_prints_as_it_parses(definition, data):
    measure = data.draw(variants(definition))
    assert resolve(str(measure)) == resolve(str(measure).upper()) == measure


@pytest.mark.parametrize("definition", CATALOGUE, ids=name_of)
def test_it_is_public_and_shows_its_own_source(definition):
    assert getattr(ir, definition.function.__name__) is definition.function
    assert inspect.getsource(definition.arithmetic).strip() in ir.source(definition.name)
    assert ir.formula(definition.function).rhs.free_symbols


@pytest.mark.parametrize(
    "name", ["P@5", "R@5", "AP", "AP11", "Rprec", "DCG", "nDCG@5", "RR", "RBP", "ERR", "Bpref"]
)
@given(query=queries(grades=(0, 1), least=2), place=st.integers(1, 23))
def test_lifting_a_relevant_result_never_hurts(name, query, place):
    judgments, ranking = query
    place = min(place, len(ranking) - 1)
    judgments = {**judgments, ranking[place - 1]: 0, ranking[place]: 1}
    lifted = [*ranking[: place - 1], ranking[place], ranking[place - 1], *ranking[place + 1 :]]
    assert resolve(name)(judgments, lifted) >= resolve(name)(judgments, ranking) - 1e-12


@every_measure
@given(data=st.data())
def test_nothing_judged_and_nothing_returned_scores_zero(definition, data):
    measure = data.draw(variants(definition))
    assert measure({}, []) == (1 if measure.options.get("residual") else 0)
