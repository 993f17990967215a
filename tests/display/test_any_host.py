"""Results read well wherever they are shown, and a working is never a long wait."""

import io
import pickle
import re
from contextlib import redirect_stdout
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import irlearn as ir
from irlearn.display.math_html import math_html
from irlearn.measures.names import resolve
from tests.cases import ONE_QUERY, name_of

QUERY = {"検索": 3, "c": 1, "z": 2}, ["検索", "b", "c"]
RESULTS = {
    "working": lambda: ir.explain("ERR", *QUERY),
    "rate": lambda: ir.explain("accuracy", ir.confusion_matrix(["α", "β"], ["α", "α"])),
    "side by side": lambda: ir.side_by_side({"α": QUERY}, "AP"),
    "toy": lambda: ir.toy.show("runny-jam"),
    "disagreement": lambda: ir.find_disagreement("RR", "AP"),
    "comparison": lambda: ir.compare({"q": QUERY[0]}, {"α": {"q": QUERY[1]}}, {"β": "AP"}),
}


def words(html):
    return " ".join("".join(ElementTree.fromstring(html).itertext()).split())


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
@pytest.mark.parametrize("name", RESULTS)
def test_a_result_prints_whole_in_a_narrow_encoding(name, encoding):
    result = RESULTS[name]()
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as out:
        print(result, flush=True)
    printed = out.buffer.getvalue().decode(encoding)
    assert len(printed.splitlines()) == len(str(result).splitlines())
    assert not re.search(r"\\u2", printed)  # our own signs have stand-ins


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_can_be_pickled(name):
    result = RESULTS[name]()
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


@pytest.mark.parametrize("definition", ONE_QUERY, ids=name_of)
def test_a_working_in_html_holds_neither_tex_nor_mathml(definition):
    needed = {"collection_size": 50, "recall": 0.5}
    options = {name: value for name, value in needed.items() if name in definition.defaults}
    html = ir.explain(definition.name, *QUERY, **options)._repr_html_()
    assert not re.search(r"[$\\]|<math", html)


def test_a_formula_in_html_keeps_its_meaning_without_styles():
    assert words(math_html(r"\frac{1}{a + b} \cdot \frac{2}{3}")) == "1/(a + b) · 2/3"


@pytest.mark.parametrize(
    ("size", "written"), [(20_001, "0.0000500"), (2 * 10**12 + 1, r"5.00 \times 10^{-13}")]
)
def test_a_small_number_is_not_typeset_as_a_subtraction(size, written):
    assert written in ir.explain("Fallout", {"a"}, ["b"], collection_size=size).latex


def test_err_on_a_thousand_results_is_exact():
    # Each result satisfies one reader in sixteen.
    expected = sum(Fraction(15 ** (rank - 1), rank * 16**rank) for rank in range(1, 1001))
    assert ir.explain("ERR", *ir.from_grades("1" * 1000), max_grade=4).exact == expected


@pytest.mark.parametrize("name", ["ERR", "RBP", "AP", "nDCG", "Bpref"])
def test_too_long_a_working_is_refused_and_the_advice_works(name):
    query = ir.from_grades("10" * 5000)
    with pytest.raises(ir.InputError, match="too long to work out"):
        ir.explain(name, *query)
    if "k" in resolve(name).options:
        assert ir.explain(f"{name}@100", *query).value == resolve(f"{name}@100")(*query)
