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
        (ir.read_qrels, "qid,chunk_id,doc_id,ok\n1,a,x,False\n", {"1": {"a": 0}}),
        (ir.read_qrels, "5 1 cat 1\n5 2 cat 1\n5 3 car 0\n", {"5": {"cat": 1, "car": 0}}),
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


@pytest.mark.parametrize(
    ("cell", "ids"),
    [
        ("[12_3, 007, 1.10, 1e3, 0x1f, None]", ["12_3", "007", "1.10", "1e3", "0x1f", "None"]),
        ("[my notes.pdf, it's.pdf]", ["my notes.pdf", "it's.pdf"]),
        ("['Paris, Texas', \"it's\", 'caf\\xe9']", ["Paris, Texas", "it's", "café"]),
        ("[np.int64(7), np.str_('a')]", ["7", "a"]),
        ("[7 8]", ["7", "8"]),
        ('"Paris, Texas", Rome', ["Paris, Texas", "Rome"]),
        ("(draft) notes (2)", ["(draft) notes (2)"]),
    ],
)
def test_the_ids_in_a_list_are_kept_as_written(cell, ids, saved):
    table = pd.DataFrame({"question": ["q"], "relevant_ids": [cell]})
    for source in table, saved(table.to_csv(index=False)):
        assert ir.read_qrels(source) == {"q": dict.fromkeys(ids, 1)}


def test_a_run_shows_that_an_id_with_a_comma_is_one(saved):
    path = saved('question,relevant_ids\nq1,"d1, Paris, Texas"\nq2,"d2, d3"\n')
    finds, misses = {"q1": ["Paris, Texas"], "q2": ["d2"]}, {"q1": ["d1"], "q2": ["d2"]}
    with pytest.warns(ir.InputWarning, match="'Paris, Texas' was taken as one id"):
        results = ir.compare(path, {"finds": finds, "misses": misses}, "R").results
    assert [result.mean["R"] for result in results.values()] == [0.5, 0.5]
    run = saved('question,retrieved_ids\nq1,"Paris, Texas, d1"\n')
    with pytest.warns(ir.InputWarning, match="'Paris, Texas' was read as several"):
        ir.evaluate({"q1": ["d1", "Paris, Texas"]}, run, "R")


@pytest.mark.parametrize(
    "fields",
    [
        {"relevant_doc_ids": ["a", "b"], "relevance_grades": {"b": 1, "a": 3}},
        {"relevant_doc_ids": ["a"], "relevance": {"a": 3, "b": 1}},
        {"gold_ids": ["a", "b"], "graded_relevance": [3, 1], "answer_relevance": 0.5},
        {"doc_ids": ["a", "b"], "scores": [3, 1]},
        {"relevant_ids": "a; b", "ratings": "3; 1"},
        {"docs": {"a": 3, "b": 1}},
    ],
)
def test_grades_beside_a_list(fields, saved):
    records = [{"question": "q"} | fields]
    for source in records, saved(pd.DataFrame(records).to_csv(index=False)):
        assert ir.read_qrels(source) == {"q": {"a": 3, "b": 1}}


def test_records_inside_records():
    record = {
        "query": "lamp",
        "ratings": [{"docId": "a", "rating": 2}, {"docId": "b", "rating": 0}],
        "hits": [{"id": "b", "score": 0.9, "title": "Bulb"}, {"id": "a", "score": 0.2}],
    }
    assert ir.read_qrels([record]) == {"lamp": {"a": 2, "b": 0}}
    assert ir.read_run([record]) == {"lamp": {"b": 0.9, "a": 0.2}}
    listed = {"query": "lamp", "positives": [{"docid": "a", "text": "A lamp."}]}
    assert ir.read_qrels([listed]) == {"lamp": {"a": 1}}


@pytest.mark.parametrize("row", ["blue sock", "blue sock,,", "blue sock,p2,", "blue sock,p2"])
def test_a_row_that_nobody_has_rated_is_left_out(row, saved):
    with pytest.warns(ir.InputWarning, match="line 3: the row has no grade"):
        qrels = ir.read_qrels(saved(f"query,docid,rating\nred hat,p1,3\n{row}\n"))
    assert qrels == {"red hat": {"p1": 3}}


@pytest.mark.parametrize(
    ("question", "answer"),
    [("Why?", "You need:\nflour, salt, water"), ("Why?", "word, " * 22_000), ("Runny.\nWhy?", "x")],
    ids=["commas", "long", "two lines"],
)
def test_ordinary_cells_of_a_golden_set(question, answer, saved):
    text = f'question,relevant_ids,answer\n"{question}",d1,"{answer}"\nq2,d3,x\n'
    assert ir.read_qrels(saved(text)) == {question: {"d1": 1}, "q2": {"d3": 1}}


def test_a_refusal_gives_a_form_what_it_needs_to_ask(saved):
    path = saved("Question\tPage name\tMy stars\nWhy?\tjam.md\t3\n")
    with pytest.raises(ir.InputError) as refusal:
        ir.read_qrels(path)
    error = refusal.value
    assert (error.names, error.has_header) == (["Question", "Page name", "My stars"], True)
    assert (error.roles, error.numbers) == (("query", "document"), ("grade",))
    assert "columns=" not in error.problem
    columns = {role: error.names[at] for role, at in error.guess.items()}
    assert ir.read_qrels(path, columns=columns) == {"Why?": {"jam.md": 3}}


def test_ratings_do_not_all_count_as_relevant_in_silence(saved):
    path, run = saved("qid,item,rating\nu,a,1\nu,b,5\n"), {"u": ["a", "b"]}
    with pytest.warns(ir.InputWarning, match=r"rating of 1 counts as relevant.*P\(rel=4\)"):
        ir.evaluate(path, run, "P@2")
    assert ir.evaluate(path, run, ["P(rel=4)@2", "nDCG"]).mean["P(rel=4)@2"] == 0.5
