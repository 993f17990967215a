"""Files as people keep them: read rightly, or met with advice that works for that very file."""

import ast
import copy
import json
import re

import numpy as np
import pandas as pd
import pytest

import irlearn as ir

pytestmark = pytest.mark.filterwarnings("error")

GOLD = {"q1": {"a": 1, "b": 1}, "q2": {"c": 1}}


def advice(said, keyword):
    return ast.literal_eval(re.search(rf"{keyword}=(\[.*\]|{{.*}})", str(said))[1])


@pytest.mark.parametrize(
    "text",
    [
        'question,relevant_ids\nq1,"a, b"\nq2,c\nq3,\n',
        "Question,Answer,Relevant docs\nq1,Yes,a;b\nq2,No,c\n",
        "qid\tdoc_ids\nq1\ta|b\nq2\tc\n",
        'qid,gold_ids\nq1,"a\nb"\nq2,c\n',
        "query_id,relevant_docs\nq1,\"['a', 'b']\"\nq2,['c']\nq3,[]\n",
        "query_id,relevant_docs\nq1,['a' 'b']\nq2,['c']\n",
        'query_id,relevant_docs\nq1,"[a, b]"\nq2,[c]\n',
        'query_id,doc_id\nq1,"[""a"", ""b""]"\nq2,"[""c""]"\n',
        '{"query_id": "q1", "question": "Why?", "relevant_ids": ["a", "b"]}\n'
        '{"query_id": "q2", "question": "How?", "relevant_ids": ["c"]}\n',
        '[{"qid": "q1", "docs": {"a": 1, "b": 1}}, {"qid": "q2", "docs": {"c": 1}}]',
        '[{"qid": "q1", "docs": ["a", "b"], "grades": [1, 1]},'
        ' {"qid": "q2", "docs": ["c"], "grades": [1]}]',
        '{"qid": " q1", "docno": "a "}\n{"qid": "q1", "docno": "b\\n"}\n{"qid":"q2", "docno": "c"}',
        '{"q1 ": [" a", "b"], "q2": {"c\\r\\n": 1}}',
        "q1\ta\ta\t1\nq1\tb\tb\t1\nq2\tc\tc\t1\n",
        f"qid\tdocno\tlabel\ttext\nq1\ta\t1\t{'x,' * 1001}\nq1\tb\t1\t\nq2\tc\t1\t\n",
    ],
    ids=lambda text: text[:60],
)
def test_golden_sets(text, saved):
    assert ir.read_qrels(saved(text)) == GOLD


def test_one_table_may_list_both_the_relevant_and_the_retrieved():
    table = pd.DataFrame(
        {
            "question": ["q1", "q2"],
            "relevant_ids": [np.array(["a", "b"]), {"c"}],
            "retrieved_ids": [["a", "x"], ["x", "y", "c"]],
        }
    )
    assert ir.evaluate(table, table, "AP").mean["AP"] == pytest.approx((1 / 2 + 1 / 3) / 2)


@pytest.mark.parametrize("cell", ["p2;p7", "p2|p7", '"p2, p7"', "p2 p7", '"[p2, p7]"'])
def test_several_ids_in_a_column_for_one(cell, saved):
    path, run = saved(f"query_id,doc_id\nq1,{cell}\nq2,p1\n"), {"q1": ["p2", "p7"], "q2": ["p1"]}
    with pytest.warns(ir.InputWarning, match="as one id.*relevant_ids"):
        ir.evaluate(path, run, "AP")


def test_titles_as_ids_are_no_lists():
    run = {"q": ["Paris", "Paris, Ontario"]}
    assert ir.evaluate({"q": ["Paris, Texas", "Paris, Ontario"]}, run, "RR").notes == []


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (ir.read_qrels, "1 28 0 0.000000\n1 35 0 0.000000\n", {"1": {"28": 1, "35": 1}}),
        (ir.read_qrels, "1 a 0 2\n1 b 0 0\n", {"1": {"a": 2, "b": 0}}),
        (ir.read_qrels, "1 0 28\n1 0 35\n", {"1": {"28": 1, "35": 1}}),
        (ir.read_qrels, "1 a\n1 b\n", {"1": {"a": 1, "b": 1}}),
        (ir.read_qrels, "0,7,a,1\n1,7,b,2\n2,8,c,0\n", {"7": {"a": 1, "b": 2}, "8": {"c": 0}}),
        (ir.read_qrels, "need,page,stars\n1,a,3\n", {"1": {"a": 3}}),
        (ir.read_qrels, "qid,page\n1,a\n", {"1": {"a": 1}}),
        (ir.read_run, "1 a 1 9.5\n1 b 2 8.5\n", {"1": {"a": 9.5, "b": 8.5}}),
        (ir.read_run, "1 a 9.5 1\n1 b 8.5 2\n", {"1": {"a": 9.5, "b": 8.5}}),
    ],
)
def test_the_advice_in_a_refusal_reads_the_file(read, text, expected, saved):
    with pytest.raises(ir.InputError) as refusal:
        read(saved(text))
    assert read(saved(text), columns=advice(refusal.value, "columns")) == expected


@pytest.mark.parametrize("header", ["need,page", "col1,col2"])
def test_an_unfamiliar_header_above_no_numbers(header, saved):
    path = saved(f"{header}\njam,pectin\njam,toast\n")
    with pytest.warns(ir.InputWarning, match="line 1 was read as data") as said:
        ir.read_qrels(path, columns=["query", "document"])
    assert list(ir.read_qrels(path, columns=advice(said[0].message, "columns"))) == ["jam"]
    assert len(ir.read_qrels(saved("q1,a\nq2,b\n"), columns=["query", "document"])) == 2


def test_cranfields_reversed_scale(saved):
    path = saved("1 184 1\n1 29 2\n1 31 4\n1 486 -1\n2 12 1\n2 15 3\n2 486 -1\n")
    with pytest.warns(ir.InputWarning, match="Cranfield") as said:
        ir.read_qrels(path)
    qrels = ir.read_qrels(path, grades=advice(said[0].message, "grades"))
    assert (
        ir.evaluate(qrels, {"1": ["184", "29", "31"], "2": ["12", "15"]}, "nDCG").mean["nDCG"] == 1
    )


@pytest.mark.parametrize("read", [ir.read_qrels, ir.read_run])
@pytest.mark.parametrize(
    "text", ["3 qid:1 1:0.5 2:0.1 # a\n", "3 qid:1 1:0.5\n", "0 1:0.5 2:0.1\n"]
)
def test_a_learning_to_rank_file_is_named(read, text, saved):
    with pytest.raises(ir.InputError, match="LETOR"):
        read(saved(text))


def test_a_tag_that_differs_on_every_line(saved):
    with pytest.warns(ir.InputWarning, match="read as one run"):
        assert list(ir.read_run(saved("1 Q0 a 1 3 run1\n1 Q0 b 2 2 run2\n"))["1"]) == ["a", "b"]


@pytest.mark.parametrize("header", ["qid;docno;rank\n", ""])
@pytest.mark.parametrize("mark", [".", ",", "'"])
def test_ranks_with_a_thousands_separator(header, mark, saved):
    lines = [f"1;d{rank};{rank:,}\n".replace(",", mark) for rank in range(1, 1003)]
    assert list(ir.read_run(saved(header + "".join(lines)))["1"]) == [
        f"d{n}" for n in range(1, 1003)
    ]


def test_a_score_whose_point_may_mark_thousands(saved):
    with pytest.warns(ir.InputWarning, match=r"line 2: the point in '1\.000'"):
        ir.read_run(saved("qid;docno;score\n1;a;1.000\n1;b;999\n"))


@pytest.mark.parametrize(
    "text", ['{"1": {"a": 1, "b": 2}}', "qid,docno,score\n1,a,0\n1,b,1\n1,c,2\n2,a,0\n"]
)
def test_ranks_given_as_scores(text, saved):
    with pytest.warns(ir.InputWarning, match="count up as ranks do"):
        ir.read_run(saved(text))


@pytest.mark.parametrize("read", [ir.read_qrels, ir.read_run])
def test_an_edit_is_refused_but_a_copy_is_an_ordinary_dict(read):
    entries = read({"q": {"a": 1.0}})["q"]
    for edit in lambda d: d.update(b=1), lambda d: d.pop("a"), lambda d: d.__setitem__("b", 1):
        with pytest.raises(TypeError, match="Edit a copy"):
            edit(entries)
        for duplicate in entries.copy(), copy.deepcopy(entries), entries | {}:
            edit(duplicate)
    assert json.loads(json.dumps(entries)) == {"a": 1}
