import gzip

import pytest

import irlearn as ir

pytestmark = pytest.mark.filterwarnings("error")

QRELS = {"1": {"ash": 2, "elm": 0}, "2": {"fir": 1}}


@pytest.mark.parametrize(
    "text",
    [
        "1 0 ash 2\r1 0 elm 0\r2 0 fir 1\r",
        "1 0 ash 2\r\r\n1 0 elm 0\r\r\n2 0 fir 1\r\r\n",
        "\ufeff1 0 ash 2\n1 0 elm 0\n\ufeff2 0 fir 1\n",
        "1\u00a00 ash 2\n1 0 elm\u00a0 0\n2 0 fir 1\n",
        "1 0.5 ash 2\n1 4 elm 0\n2 4 fir 1\n",
        "1 0\tash\t2\n1 0\telm\t0\n2 0\tfir\t1\n",
        "1,ash,2\n1,elm,0\n2,fir,1\n",
        "1, ash, 2\n1, elm, 0\n2, fir, 1\n",
        "1,0,ash,2\n1,0,elm,0\n2,0,fir,1\n",
        "sep=;\nqid;docno;label\n1;ash;2,0\n1;elm;0,0\n2;fir;1,0\n",
        "Grades by query and document\nqid,docno,label\n1,ash,2\n1,elm,0\n2,fir,1\n",
        '"label","docno","qid"\n"2","ash","1"\n"0","elm","1"\n"1","fir","2"\n',
        "#,topic,doc,grade\n7,1,ash,2\n8,1,elm,0\n9,2,fir,1\n",
        "# doc query grade\nash 1 2\nelm 1 0\nfir 2 1\n",
        "# query, doc and grade\n1 0 ash 2\n1 0 elm 0\n2 0 fir 1\n",
        'qid,docno,label,note\n1,ash,2,"good,\nvery good"\n1,elm,0,\n2,fir,1,5" tall\n',
        "qid,query,docid,docno,label\n1,a b,7,ash,2\n1,a b,8,elm,0\n2,c,9,fir,1\n",
        "qid,docno,score,label\n1,ash,0.3,2\n1,elm,0.9,0\n2,fir,0.1,1\n",
        "qid,docno,label\n1,ash,2,\n\n1,elm,0\n# checked\n2,fir,1\n",
    ],
)
def test_ways_of_saving_the_same_qrels(text, saved):
    assert ir.read_qrels(saved(text)) == QRELS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("query 1\tash tree\t1\nquery 2\tfir\t1\n", {"query 1": ["ash tree"], "query 2": ["fir"]}),
        ("query 1\tash\t1\nquery 2\tfir\t1\n", {"query 1": ["ash"], "query 2": ["fir"]}),
        ('qid\tdocno\tlabel\n1\t"Heroes"_(song)\t1\n', {"1": ['"Heroes"_(song)']}),
        ("query 0 doc 1\n", {"query": ["doc"]}),
        ("1 0 a,b,3 1\n", {"1": ["a,b,3"]}),
        ("qid,docno,label\n#tag,007,1\n", {"#tag": ["007"]}),
        ("qid,docno\n1,ash\n", {"1": ["ash"]}),
        ("x^ 0 ash 1\n", {"x^": ["ash"]}),
    ],
)
def test_ids_are_kept_as_written(text, expected, saved):
    assert ir.read_qrels(saved(text)) == {q: dict.fromkeys(ids, 1) for q, ids in expected.items()}


@pytest.mark.parametrize(
    ("written", "scores"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "999.5"], [1234, 999.5]),
        (["1.234,5", "1.100", "999"], [1234.5, 1100, 999]),
        (["1 234,5", "−2,5"], [1234.5, -2.5]),
        (["1,234,567", "2"], [1234567, 2]),
        (["1,5E+03", "-inf"], [1500, float("-inf")]),
    ],
)
def test_the_whole_column_settles_what_a_comma_means(written, scores, saved):
    text = "qid;docno;score\n" + "".join(f"1;d{i};{each}\n" for i, each in enumerate(written))
    assert list(ir.read_run(saved(text))["1"].values()) == scores


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("1 a 0\n1 b 1\n1 c 2\n", "abc"),
        ("1 a 1\n2 z 1\n1 b 2\n", "ab"),
        ("1 a 90\n1 b 17\n1 c 17\n", "acb"),
        ("1 a 0.5\n1 b 2\n1 c 1\n", "bca"),
        ("qid docno rank\n1 a 2\n1 b 1\n1 c 3\n", "bac"),
        ("1 Q0 a 1 5\n1 Q0 b 2 4\n", "ab"),
        ("1 Q0 a 0 1 t\n1 Q0 b 0 2 t\n", "ba"),
        ("1 Q0 a 2 5 t\n1 Q0 b 1 5 t\n1 Q0 c 3 4 t\n", "bac"),
    ],
)
def test_ranks_and_scores_are_told_apart(text, order, saved):
    ranking = ir.read_run(saved(text))["1"]
    assert "".join(ranking) == order
    assert sorted(ranking, key=lambda id_: (ranking[id_], id_), reverse=True) == list(order)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (ir.read_run, "1 a 3\n1 b 2\n1 c 1\n", "could be a rank .* or a score"),
        (ir.read_run, "1 a 2\n1 b 3\n1 c 1\n", "could be a rank .* or a score"),
        (ir.read_run, "1 a 1\n1 b 2\n1 c 7\n", "could be a rank .* or a score"),
        (ir.read_run, "1 a 1\n1 b 1\n1 c 0\n", "swapped"),
        (ir.read_run, "1 a 1 9.5\n1 b 2 8.5\n", "columns="),
        (ir.read_run, "qid,docno\n1,a\n", "known as the score"),
        (ir.read_run, "qid,docno,label\n1,a,1\n", "swapped"),
        (ir.read_run, "qid;docno;score\n1;a;1,234\n1;b;999\n", "line 2.*decimals or thousands"),
        (ir.read_run, "qid;docno;score\n1;a;1,5\n1;b;2,5\n1;c;0.5\n", "line 4"),
        (ir.read_run, "qid,docno,score\n1,a,1,5\n", "line 2: expected 3 fields"),
        (ir.read_run, "qid,docno,score,Score\n1,a,1,5\n", "could be the score"),
        (ir.read_run, "1 Q0 a 1 2 bm25\n1 Q0 b 1 2 dense\n", "line 2.*run tags.*bm25.*dense"),
        (ir.read_run, "1 Q0 a 1 2 t\n\n1 Q0 a 2 1 t\n", "line 1 and line 3.*'a' is repeated"),
        (ir.read_run, "1 Q0 a 1 2 t\n1 Q0 b 2 1.5x t\n", "line 2.*'1.5x'"),
        (ir.read_run, "1 Q0 a 1 2 t\n1 Q0 b 2 1", "line 2: expected 6"),
        (ir.read_qrels, "qid,docno,rank,score\n1,a,1,2\n", "swapped"),
        (ir.read_qrels, "qid,docno,stars\n1,a,1\n", "known as the grade"),
        (ir.read_qrels, "need,page,stars\n1,a,1\n", "known as the query"),
        (ir.read_qrels, "qid,docno,label\n1,a,\n", "line 2.*no grade"),
        (ir.read_qrels, "qid,docno,label\n1,a,1\nTotal,,1\n", "line 3.*document id is missing"),
        (ir.read_qrels, "qid,docno,label\n1,a,yes\n", "line 2.*grades="),
        (ir.read_qrels, "1,a,1\nqid,docno,label\n2,b,1\n", "line 1 looks like data"),
        (ir.read_qrels, 'qid,docno,label\n1,"a,1\n1,b",1\n', "line 2.*quotation mark"),
        (ir.read_qrels, 'qid,docno,label,note\n1,a,1,"x\n1,b,1,y"\n', "line 2.*quotation mark"),
        (ir.read_qrels, "0,7,a,1\n1,7,b,1\n2,8,c,0\n", "field 2.*columns="),
        (ir.read_qrels, "1 a 1 1\n1 b 2 0\n", "field 2.*columns="),
        (ir.read_qrels, "1 0 28\n1 0 35\n", "field 2.*columns="),
        (ir.read_qrels, "q1 ash N/A\nq1 elm 1\n", "line 1"),
        (ir.read_qrels, "1 0 a 1\n1 0 b inf\n", "line 2"),
        (ir.read_qrels, "# nothing yet\n\n", "empty"),
        (ir.read_qrels, "qid,docno,label\n", "empty"),
        (ir.read_qrels, "1 0 a 1\n1 0 café 1\n".encode("cp1252"), "line 2.*not UTF-8"),
        (ir.read_qrels, "1 0 a 1\n".encode("utf-16-le"), "UTF-16"),
        (ir.read_qrels, b"PK\x03\x04\x00\xff", "spreadsheet"),
        (ir.read_qrels, gzip.compress(b"1 0 a 1\n" * 99, mtime=0)[:-9], "cut short"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(read, text, message, saved):
    with pytest.raises(ir.InputError, match=rf"file\.txt.*{message}"):
        read(saved(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("qid,docno,score\n1,1.2E+07,2\n", "line 2.*spreadsheet has rounded"),
        ("1 Q0 a 1 2 x\n2 Q0 a 1 2 y\n", "different run tags"),
        ("1 Q0 a 1 2 x\n#tag Q0 a 1 2 x\n", "line 2 looks like data"),
        ("1 a 0.1\n1 b 0.2\n", "distances"),
        ("qid,docno,rank\n1,a,1\n1,b,3\n", "ranks are missing"),
        ("1 Q0 a 3 5 t\n1 Q0 b 1 5 t\n1 Q0 c 2 4 t\n", "ranks contradict"),
    ],
)
def test_a_doubtful_run_warns_once(text, message, saved):
    with pytest.warns(ir.InputWarning, match=message) as said:
        ir.read_run(saved(text))
    assert [each.filename for each in said] == [__file__]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("1 ash 0 2\n1 elm 0 0\n2 fir 0 1\n", ["query", "document", None, "grade"]),
        ("2 ash 1\n0 elm 1\n1 fir 2\n", {"grade": 0, "document": 1, "query": 2}),
        ("A,B,C\n1,ash,2\n1,elm,0\n2,fir,1\n", {"query": "A", "document": "b", "grade": 2}),
        ("doc,qid,rel\n1,ash,2\n1,elm,0\n2,fir,1\n", ["query", "document", "grade"]),
    ],
)
def test_columns_settles_any_layout(text, columns, saved):
    assert ir.read_qrels(saved(text), columns=columns) == QRELS


def test_columns_without_a_number(saved):
    path, columns = saved("  1   28\t0\t0.0\n  1   35\t0\t0.0\n"), {"query": 0, "document": 1}
    assert ir.read_qrels(saved("1 28 0 0\n", "cacm"), columns=columns) == {"1": {"28": 1}}
    assert ir.read_qrels(path, columns=columns) == {"1": {"28": 1, "35": 1}}
    assert list(ir.read_run(saved("1 b\n1 a\n1 c\n"), columns=columns)["1"]) == ["b", "a", "c"]


def test_an_unknown_header_is_not_skipped_in_silence(saved):
    with pytest.warns(ir.InputWarning, match="line 1 was taken as a header"):
        qrels = ir.read_qrels(saved("A,B,C\n1,ash,2\n"), columns=["query", "document", "grade"])
    assert qrels == {"1": {"ash": 2}}


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("query", "Cannot read columns"),
        (["query", "doc", "grade"], "'doc' is not a role"),
        (["query", None, "grade"], "needs the query and the document"),
        (["query", "document"], "lists 2 columns, but .* has 3"),
        ({"query": 0, "document": 0}, "two roles"),
        ({"query": 0, "document": 3}, "no column 3"),
        ({"query": "qid", "document": "dcono"}, "no column 'dcono'.*'docno'"),
    ],
)
def test_bad_columns_are_refused(columns, message, saved):
    with pytest.raises(ir.InputError, match=message):
        ir.read_qrels(saved("qid,docno,label\n1,a,1\n"), columns=columns)


def test_grades_translates_a_scale(saved):
    expected = {"1": {"a": 4, "b": 0}}
    assert ir.read_qrels(saved("1 0 a 1\n1 0 b -1\n"), grades={1: 4, -1: 0}) == expected
    assert ir.read_qrels(saved("1 0 a Yes\n1 0 b no\n"), grades={"yes": 4, "no": 0}) == expected
    assert ir.read_qrels(ir.read_qrels(expected), grades={4: 1, 0: 0}) == {"1": {"a": 1, "b": 0}}
    with pytest.raises(ir.InputError, match="line 2: grades= has no entry for -1"):
        ir.read_qrels(saved("1 0 a 1\n1 0 b -1\n"), grades={1: 4})


def test_line_numbers_allow_for_cells_of_several_lines(saved):
    with pytest.raises(ir.InputError, match="line 5:"):
        ir.read_qrels(saved('qid,docno,label,note\n\n1,a,1,"two\nlines"\n1,z,high,x'))
