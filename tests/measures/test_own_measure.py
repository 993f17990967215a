"""A user's measure gets what the library's do."""

import pickle
from math import log, log2

import pytest
import sympy
from latex2mathml.converter import convert

import irlearn as ir

i, k, R, cost = sympy.symbols("i k R cost")
rel, grade = sympy.symbols("rel grade", cls=sympy.Function)
DATA = {"a": 2, "c": 1, "z": 1}, ["a", "b", "c"]
QRELS = {"1": {"a": 1}, "2": {"b": 1}, "3": {"a": 1, "b": 1}}
RUN = {query: ["a", "b"] for query in QRELS}


def utility(query, k, rel, cost=0.5):
    found = len(query.hits(k, rel))
    return found - cost * (query.retrieved_count(k) - found)


def my_dcg(query, k=2):
    return sum((2**grade - 1) / log2(rank + 1) for rank, grade in query.judged(k))


UTILITY = sympy.Sum(rel(i) - cost * (1 - rel(i)), (i, 1, k))


@pytest.fixture(params=[None, UTILITY], ids=["without a formula", "with one"])
def measure(request):
    choices = {"cost": [0, 0.5, 1]}
    return ir.define_measure(utility, formula=request.param, choices=choices, highest=None)


def test_evaluate(measure):
    result = ir.evaluate(QRELS, RUN, [measure, measure.with_options(k=1, cost=1)])
    assert dict(result.mean) == pytest.approx({"utility": 3 / 3, "utility(cost=1)@1": 1 / 3})
    assert result.explore("3").state.value == 2


@pytest.mark.filterwarnings("ignore:.*No retrieved document is judged")
def test_compare(measure):
    worse = {query: ["x", "y"] for query in QRELS}
    comparison = ir.compare(QRELS, {"mine": RUN, "worse": worse}, [measure])
    assert [each.mean["utility"] for each in comparison.results.values()] == [1, -1]
    assert "utility" in repr(comparison)


def test_explore(measure):
    explorer = ir.explore(measure, *DATA, k=2, also=["P@k"])
    assert explorer.state.settings == {"k": 2, "cost": 0.5}
    assert (explorer.state["utility@2"], explorer.state["P@2"]) == (0.5, 0.5)
    explorer.move("c", 2)
    assert explorer.state.value == 2
    assert ir.explore(measure, QRELS, RUN).state.value == 1


def test_explain():
    working = ir.explain(ir.define_measure(utility, formula=UTILITY), *DATA, cost=0.25)
    assert working.exact == sympy.Rational(7, 4)
    assert "utility = sum[i=1..n](rel(i) - cost * (1 - rel(i)))" in str(working)
    assert "\\" not in convert(working.latex.replace("aligned", "matrix"))


def test_a_formula_is_written_as_a_textbook_would():
    stated = sympy.Sum((2 ** grade(i) - 1) / sympy.log(i + 1, 2), (i, 1, k))
    working = ir.explain(ir.define_measure(my_dcg, formula=stated), *DATA, k=3)
    assert "(2^2 - 1)/log2(1 + 1) + (2^1 - 1)/log2(3 + 1)" in str(working)
    assert working.exact == sympy.Rational(7, 2)


def test_an_option_may_share_its_name_with_a_function_of_the_rank():
    def scaled(query, grade=10):
        return sum(grade * each for _, each in query.judged())

    stated = sympy.Sum(sympy.Symbol("grade") * grade(i), (i, 1, k))
    assert ir.explain(ir.define_measure(scaled, formula=stated), *DATA).exact == 10 * (2 + 1)


def test_without_a_formula_there_is_none_to_show():
    measure = ir.define_measure(my_dcg)
    with pytest.raises(ir.InputError, match="without a formula"):
        ir.explain(measure, *DATA)
    assert "no working" in str(ir.diagnose(measure, *DATA, 0.1234))
    assert ir.source(measure).startswith("def my_dcg(query, k=2):")
    with pytest.raises(ir.InputError, match="has no formula"):
        ir.formula(measure)


def test_it_can_be_pickled():
    measure = ir.define_measure(utility).with_options(cost=1)
    assert pickle.loads(pickle.dumps(measure))(*DATA) == 1


@pytest.mark.parametrize(
    ("function", "keywords", "message"),
    [
        (utility, {"formula": sympy.Sum(rel(i), (i, 1, k))}, "gives 2 and the function 1.5"),
        (utility, {"formula": sympy.sin(k)}, "cannot show"),
        (utility, {"formula": sympy.Symbol("x") / R}, "cannot show"),
        (utility, {"formula": "1/R"}, "sympy expression"),
        (utility, {"name": "<b>$x$"}, "cannot name"),
        (utility, {"choices": {"price": [1]}}, "price"),
        (lambda query: 0, {}, "Pass name="),
        (lambda query, depth: 0, {}, "depth cannot be an option"),
        (ir.precision, {}, "one joined query"),
        (3, {}, "must be a function"),
    ],
)
def test_a_bad_definition_is_refused(function, keywords, message):
    with pytest.raises(ir.InputError, match=message):
        ir.define_measure(function, **keywords)


def test_a_value_that_is_no_number_is_refused():
    with pytest.raises(ir.InputError, match="value of nothing is None"):
        ir.define_measure(lambda query: None, name="nothing")(*DATA)


def test_it_cannot_change_what_other_measures_see():
    def careless(query):
        for numbers in query.ranks, query.grades, query.all_grades:
            numbers.clear()
        return 0

    result = ir.evaluate({"q": DATA[0]}, {"q": DATA[1]}, [ir.define_measure(careless), "AP"])
    assert result.mean["AP"] == pytest.approx(5 / 9)


@pytest.mark.parametrize("tool", [ir.explain, ir.explore])
def test_a_working_that_would_end_in_another_number_is_refused(tool):
    def capped(query, k, rel):
        return min(len(query.hits(k, rel)), 3)

    measure = ir.define_measure(capped, formula=sympy.Sum(rel(i), (i, 1, k)), highest=None)
    measure, one = measure.with_options(k=5), (set("abcde"), list("abcde"))
    with pytest.raises(ir.InputError, match=r"formula gives \d and the function 3"):
        tool(measure, *one)
    with pytest.raises(ir.InputError, match=r"formula gives \d and the function 3"):
        tool(measure, {"q": one[0]}, {"q": one[1]}).open("q")  # an explorer works out only then


def test_a_formula_with_no_value_is_refused():
    def log_relevant(query):
        return log(query.relevant_count(1) or 1)

    measure = ir.define_measure(log_relevant, formula=sympy.log(R))
    with pytest.raises(ir.InputError, match="disagree"):
        ir.explain(measure, {"a": 0}, ["a"])
