"""A value depends on the judgments, the scores and the measure, and on nothing else."""

import json
import os
import subprocess
import sys
from itertools import permutations

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import irlearn as ir
from irlearn.measures.catalogue import CATALOGUE
from irlearn.measures.names import resolve

pytestmark = pytest.mark.filterwarnings("ignore::irlearn.InputWarning")

NEEDS = {"Fallout": "Fallout(collection_size=50)", "IPrec": "IPrec@0.4"}
MEASURES = [NEEDS.get(definition.name, definition.name) for definition in CATALOGUE]
MEASURES += ["P@2", "AP(rel=2)@3", "nDCG(gain='exponential')@3", "AP(judged_only=True)"]

DOCUMENTS = st.sampled_from(["9", "10", "007", "a", "B", "é", "a-document-with-a-long-id"])
GRADES = st.dictionaries(DOCUMENTS, st.sampled_from([-1, 0, 0.5, 1, 2, 3]), min_size=1)
SCORES = st.dictionaries(DOCUMENTS, st.sampled_from([-1.5, -0.0, 0.0, 2.0, 2 + 1e-9]), min_size=1)
QRELS = st.fixed_dictionaries({"2": GRADES}, optional={"10": GRADES, "q": GRADES})
RUNS = st.fixed_dictionaries({"2": SCORES}, optional={"10": SCORES, "extra": SCORES})


def outcome(qrels, run):
    result = ir.evaluate(qrels, run, MEASURES)
    notes = [note for note in result.notes if "the scores rise" not in note]  # which is about order
    return result.mean, list(result.per_query.itertuples()), notes


def shuffled_rows(nested, random):
    rows = [(query, id_, value) for query in nested for id_, value in nested[query].items()]
    random.shuffle(rows)
    return rows


def as_nested(rows):
    nested = {}
    for query, id_, value in rows:
        nested.setdefault(query, {})[id_] = value
    return nested


def as_trec(rows, number):
    line = "{} 0 {} {!r}\n" if number == "relevance" else "{} Q0 {} 0 {!r} tag\n"
    return "".join(line.format(*row) for row in rows)


def as_frame(rows, number):
    return pd.DataFrame(rows, columns=["query_id", "doc_id", number])


FORMS = {
    "dicts": lambda rows, _: as_nested(rows),
    "frame": as_frame,
    "records": lambda rows, number: as_frame(rows, number).to_dict("records"),
    "trec": as_trec,
    "csv": lambda rows, number: as_frame(rows, number).to_csv(),
    "tsv": lambda rows, number: as_frame(rows, number).to_csv(sep="\t", index=False),
    "json": lambda rows, _: json.dumps(as_nested(rows)),
}


@given(QRELS, RUNS, st.randoms(), st.sampled_from(list(FORMS)), st.sampled_from(list(FORMS)))
def test_neither_order_nor_form_matters(tmp_path_factory, qrels, run, random, first, second):
    def remade(nested, form, number):
        source = FORMS[form](shuffled_rows(nested, random), number)
        if not isinstance(source, str):
            return source
        path = tmp_path_factory.mktemp("forms") / "input"
        path.write_text(source, encoding="utf-8")
        return path

    others = remade(qrels, first, "relevance"), remade(run, second, "score")
    assert outcome(*others) == outcome(qrels, run)


@given(QRELS, RUNS, st.sampled_from(MEASURES))
def test_other_measures_do_not_matter(qrels, run, name):
    assert ir.evaluate(qrels, run, name).mean[name] == ir.evaluate(qrels, run, MEASURES).mean[name]


@given(QRELS, RUNS)
def test_evaluate_agrees_with_the_one_query_functions(qrels, run):
    result = ir.evaluate(qrels, run, MEASURES)
    for name in MEASURES:
        measure = resolve(name)
        function, options = measure.definition.function, measure.options
        if measure.definition.is_mean:
            assert result.mean[name] == pytest.approx(function(qrels, run, **options))
            continue
        if measure.judged_only:
            function, options = measure, {}
        expected = {q: function(qrels[q], run.get(q, []), **options) for q in qrels}
        if name.startswith("Fallout"):  # an empty list would be its best
            expected |= {q: 1 for q in qrels if not run.get(q)}
        assert result.per_query[name].to_dict() == pytest.approx(expected)


@given(GRADES, st.lists(DOCUMENTS, min_size=1, max_size=4, unique=True), st.sampled_from(MEASURES))
def test_ties_are_noted_exactly_when_some_order_changes_the_value(grades, tied, name):
    values = [resolve(name)(grades, order) for order in permutations(tied)]
    notes = ir.evaluate({"1": grades}, {"1": dict.fromkeys(tied, 1.0)}, name).notes
    assert any("Tied" in note for note in notes) == (max(values) - min(values) > 1e-12)


@pytest.mark.parametrize("name", [*MEASURES, "P(judged_only=True)@2", "ERR@3", "Judged@2"])
@pytest.mark.parametrize("above", range(5))
@pytest.mark.parametrize("judged_above", [0, 1])
def test_a_tie_is_noted_at_any_depth_that_the_measure_reaches(name, above, judged_above):
    top = [f"top{rank}" for rank in range(above)]
    grades = {"good": 2, "bad": 0, "missed": 1} | dict.fromkeys(top[:judged_above], 1)
    values = {resolve(name)(grades, [*top, *tie]) for tie in permutations(["good", "bad", "new"])}
    scores = {id_: 9.5 - rank for rank, id_ in enumerate(top)} | {"good": 1, "bad": 1, "new": 1}
    notes = ir.evaluate({"1": grades}, {"1": scores}, name).notes
    assert any("Tied" in note for note in notes) == (len(values) > 1)


def test_the_hash_seed_does_not_matter():
    program = (
        "import irlearn; ids = set('abcdefgh');"
        "qrels = {query: set('aeh') for query in ids};"
        "run = {query: dict.fromkeys(ids, 1.0) for query in ids - {'c', 'g'}};"
        "result = irlearn.evaluate(qrels, run, {'AP', 'RR', 'nDCG@3'});"
        "print(result, result.mean, list(result._queries))"
    )
    outputs = {
        subprocess.run(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONUTF8": "1"},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2", "3")
    }
    assert len(outputs) == 1
