import re
from ast import literal_eval

import pandas as pd
import pytest

import irlearn as ir

pytestmark = pytest.mark.filterwarnings("error")

HEADER = "system_number,query_number,doc_number,rank_of_doc,score\n"
ROWS = "2,1,a,1,0.9\n1,1,b,1,5\n2,1,b,2,0.4\n1,1,a,2,3\n1,2,c,1,7\n2,2,c,1,1\n"
EXPECTED = {
    "2": {"1": {"a": 0.9, "b": 0.4}, "2": {"c": 1}},
    "1": {"1": {"b": 5, "a": 3}, "2": {"c": 7}},
}


def test_a_file_or_a_frame_is_split_by_system_in_the_order_given(saved):
    path = saved(HEADER + ROWS)
    for source in path, pd.read_csv(path):
        assert list(ir.read_runs(source).items()) == list(EXPECTED.items())


def test_trec_files_joined_end_to_end(saved):
    runs = ir.read_runs(saved("1 Q0 a 1 2 bm25\n1 Q0 a 1 9 dense\n"))
    assert runs == {"bm25": {"1": {"a": 2}}, "dense": {"1": {"a": 9}}}


def test_other_functions_take_the_file_itself(saved):
    path, qrels = saved(HEADER + ROWS), {1: ["a"], 2: ["c"]}
    results = ir.compare(qrels, path, "RR").results
    assert {name: each.mean["RR"] for name, each in results.items()} == {"2": 1, "1": 0.75}
    assert ir.pool(path, 1) == {"1": {"a", "b"}, "2": {"c"}}
    assert ir.fuse(path) == ir.fuse(EXPECTED)
    assert ir.tune(qrels, path, "RR").weights == ir.tune(qrels, EXPECTED, "RR").weights


def test_the_advice_for_an_unknown_column_works(saved):
    path = saved(HEADER.replace("system_number", "engine") + ROWS)
    with pytest.raises(ir.InputError, match=r"read_runs\(.*'system': 'engine'") as refusal:
        ir.read_runs(path)
    columns = literal_eval(re.search(r"columns=({.*})", str(refusal.value))[1])
    assert ir.read_runs(path, columns=columns) == EXPECTED
    in_order = ["system", "query", "document", None, "score"]
    assert ir.read_runs(saved(ROWS), columns=in_order) == EXPECTED


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (ir.read_run, HEADER + ROWS, "use compare or read_runs"),
        (ir.read_runs, HEADER + ROWS + ",2,d,2,1\n", "line 8: the system is missing"),
        (ir.read_runs, HEADER + ROWS + "1,2,c,2,1\n", "line 6 and line 8: document 'c' is rep"),
        (ir.read_runs, "1 Q0 a 1 0.5\n", "no column names the system"),
    ],
)
def test_refusals(saved, read, text, message):
    with pytest.raises(ir.InputError, match=message):
        read(saved(text))


@pytest.mark.parametrize("name", ["system", "Model", "model_name", "retriever"])
def test_systems_that_share_no_document_are_never_merged(name, saved):
    path = saved(f"{name},qid,docno,score\nA,1,a,0.5\nA,2,a,0.5\nB,1,b,0.9\nB,2,b,0.9\n")
    names = {"query": "qid", "document": "docno", "score": "score"}
    for source in path, pd.read_csv(path), pd.read_csv(path).to_dict("records"):
        for columns in None, names:
            with pytest.raises(ir.InputError, match=r"2 systems.*read_runs"):
                ir.read_run(source, columns=columns)
        assert list(ir.read_runs(source)) == ["A", "B"]
    assert list(ir.read_runs({"both": path})) == ["both/A", "both/B"]
    results = ir.compare({q: {"a": 1, "b": 0} for q in (1, 2)}, [path], "P@1").results
    assert {system: each.mean["P@1"] for system, each in results.items()} == {"A": 1, "B": 0}
    assert list(ir.read_run(path, columns=names | {"system": None})["1"]) == ["b", "a"]


def test_two_columns_may_name_the_system_together(saved):
    path = saved("system,model,qid,docno,score\nrag,big,1,a,1\nrag,small,1,b,1\nbm25,,1,c,1\n")
    assert list(ir.read_runs(path)) == ["rag/big", "rag/small", "bm25"]
