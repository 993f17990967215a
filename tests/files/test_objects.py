import json
import pickle
from types import SimpleNamespace

import ir_measures
import numpy as np
import pandas as pd
import polars as pl
import pytest
from ir_datasets.formats import GenericScoredDoc, TrecQrel

import irlearn as ir

pytestmark = pytest.mark.filterwarnings("error")

ROWS = [("1", "7", 2), ("1", "8", 0), ("2", "9", 1)]
QRELS = {"1": {"7": 2, "8": 0}, "2": {"9": 1}}
FRAME = pd.DataFrame(ROWS, columns=["qid", "docno", "label"])

FORMS = {
    "integer ids": lambda: {1: {7: 2, 8: 0}, 2: {9: 1}},
    "numpy": lambda: {np.int64(1): {np.str_(7): np.float32(2), 8: False}, 2: np.array([9])},
    "an empty query": lambda: QRELS | {"3": {}},
    "frame": lambda: FRAME,
    "floats": lambda: FRAME.astype(float),
    "nullable": lambda: FRAME.astype(int).astype("Int64"),
    "categories": lambda: FRAME.astype("category"),
    "text": lambda: FRAME.astype(str),
    "indexed": lambda: FRAME.set_index(["qid", "docno"]),
    "series": lambda: FRAME.set_index(["qid", "docno"])["label"],
    "unnamed columns": lambda: pd.DataFrame(ROWS),
    "dict of columns": lambda: FRAME.to_dict("list"),
    "dicts": lambda: FRAME.to_dict("records"),
    "itertuples": FRAME.itertuples,
    "polars": lambda: pl.DataFrame(ROWS, ["q_id", "doc_id", "score"], orient="row"),
    "tuples": lambda: ROWS,
    "array": lambda: np.array(ROWS, dtype=int),
    "ir_measures": lambda: (ir_measures.Qrel(*row) for row in ROWS),
    "ir_datasets": lambda: SimpleNamespace(qrels_iter=lambda: (TrecQrel(*r, "0") for r in ROWS)),
    "its own output": lambda: ir.read_qrels(QRELS).to_pandas(),
    "pickled": lambda: pickle.loads(pickle.dumps(ir.read_qrels(QRELS))),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_qrels(form):
    assert ir.read_qrels(FORMS[form]()) == QRELS


@pytest.mark.parametrize(
    "text",
    [
        FRAME.to_json(),
        FRAME.to_json(orient="records"),
        FRAME.to_json(orient="records", lines=True),
        "\ufeff" + json.dumps(QRELS, indent=2),
        '{"1": {"7": "2", "8": false}, "2": [9.0]}',
    ],
)
def test_every_json_gives_the_same_qrels(text, saved):
    assert ir.read_qrels(saved(text)) == QRELS


@pytest.mark.parametrize("record", [GenericScoredDoc, ir_measures.ScoredDoc])
def test_scored_records(record):
    run = ir.read_run([record("1", "a", 1), record("1", "b", 2)])
    assert list(run["1"].items()) == [("b", 2), ("a", 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"1": {"a": 1, "a": 2}}', "'a' is repeated"),
        ('{"1": ["a"], "1": ["b"]}', "'1' is repeated"),
        ('{"1":\n{"a": 1},}', "line 2.*not valid JSON"),
        ('// mine\n{"1": {"a": 1}}', "line 1.*not valid JSON"),
        ('{"1": {"a": NaN}}', "query '1'.*'a' is nan"),
        ('{"1": {"a": null}}', "'a' has no score"),
        ('{"1": {"a": {"b": 1}}}', "cannot be read as a number"),
        ('{"1": {"\\ud800": 1}}', "surrogate"),
        ('{"1": [{"id": "a", "score": 1}]}', "list of dicts"),
        ('{"a": 1, "b": 2}', "even for one query"),
        ('{"qid": 1, "docno": "a", "score": 1}\n{"qid": 1, "score": 1}', "record 2.*missing"),
        ('["a", "b"]', "not a record"),
        ("7", "in place of the run"),
        ("{}", "empty"),
    ],
)
def test_bad_json(text, message, saved):
    with pytest.raises(ir.InputError, match=message):
        ir.read_run(saved(text, "run.json"))


def frame(documents, scores=(2, 1)):
    return pd.DataFrame({"qid": "1", "docno": documents, "score": scores})


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (None, "in place of the run"),
        (np.array(3), "in place of the run"),
        ({"1": {"a", "b"}}, "query '1'.*no order"),
        ({"1": ["a", "b", "a"]}, "query '1'.*repeated"),
        ({"1": {7: 1, "7": 2}}, "'7' is repeated"),
        ({1: ["a"], "1": ["b"]}, "twice"),
        ({"1": "a"}, "a dict or a list"),
        ({"1": [("a", 0.5)]}, "dict\\(pairs\\)"),
        ({"qid": ["1"], "docno": ["a", "b"], "score": [1]}, "differ in length"),
        ([("1", "a", 0.5), ("1", "b")], "record 2"),
        (frame([7, None]), "row 2.*document id is missing"),
        (frame([7, 7.5]), "row 2.*7.5"),
        (frame([7, 1e17]), "row 2.*last digits"),
        (frame(np.array([7, 2**24 + 1], dtype="float32")), "row 2.*last digits"),
        (frame(["a", "b"], [1, None]), "row 2.*no score"),
        (ir.read_qrels(QRELS), "swapped"),
    ],
)
def test_bad_objects(run, message):
    with pytest.raises(ir.InputError, match=message):
        ir.read_run(run)


def test_what_is_read_works_as_a_read_only_dict():
    qrels, run = ir.read_qrels(QRELS), ir.read_run({"10": ["7"], "2": ["x", "9"], "1": ["7"]})
    assert list(run) == ["1", "2", "10"]
    assert (run[2], 2 in run, run.get("3")) == ({"x": 2, "9": 1}, True, None)
    assert ir.reciprocal_rank(qrels["2"], run["2"]) == 1 / 2
    with pytest.warns(ir.InputWarning, match="No judgments"):
        assert ir.mean_average_precision(qrels, run) == (1 + 1 / 2) / 2
    with pytest.raises(TypeError, match="read-only"):
        qrels["1"].clear()
    assert qrels == QRELS
    with pytest.raises(TypeError):
        qrels["1"] = {}
    assert repr(qrels) == "<Qrels: 3 judgments for 2 queries, such as '1': {'7': 2, '8': 0}>"
    assert run.to_pandas().to_dict("list") == {
        "query_id": ["1", "2", "2", "10"],
        "doc_id": ["7", "x", "9", "7"],
        "rank": [1, 1, 2, 1],
        "score": [1, 2, 1, 1],
    }
