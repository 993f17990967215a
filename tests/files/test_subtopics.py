import json

import pandas as pd
import pytest

import irlearn as ir

ROWS = [("1", "car", "a", 2), ("1", "cat", "a", 1), ("1", "cat", "b", 1), ("1", "car", "b", -2)]
NESTED = {1: {"car": {"a": 2, "b": -2}, "cat": ["a", "b"]}}
EXPECTED = {"a": (2, {"car", "cat"}), "b": (1, {"cat"})}


def read(source, **options):
    grades = ir.read_subtopics(source, **options)["1"]
    return {id_: (grade, grade.subtopics) for id_, grade in grades.items()}


def lines(separator, head=""):
    return head + "".join(separator.join(map(str, row)) + "\n" for row in ROWS)


def saved(folder, text, name="qrels.txt"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("qrels.txt", lines(" ")),
        ("qrels.txt", lines(" ") * 2),
        ("qrels.tsv", lines("\t", "topic\tsubtopic\tdocno\tjudgment\n")),
        ("qrels.csv", lines(";", "\ufeffMy judgments\n\nQuery;Intent;Document;Grade\n")),
        ("qrels.json", json.dumps(NESTED)),
    ],
)
def test_files(tmp_path, name, text):
    assert read(saved(tmp_path, text, name)) == EXPECTED


def test_objects():
    frame = pd.DataFrame(ROWS, columns=["query_id", "subtopic_id", "doc_id", "relevance"])
    for source in ROWS, NESTED, frame, frame.to_dict("records"), frame.iloc[:, ::-1]:
        assert read(source) == EXPECTED
    turned = [row[::-1] for row in ROWS]
    assert read(turned, columns=["grade", "document", "subtopic", "query"]) == EXPECTED


def test_without_grades_every_row_is_relevant(tmp_path):
    path = saved(tmp_path, "query,subtopic,doc\n1,car,a\n1,cat,a\n")
    assert read(path) == {"a": (1, {"car", "cat"})}


def test_ordinary_qrels_are_doubted(tmp_path):
    with pytest.warns(ir.InputWarning, match="always '0'"):
        read(saved(tmp_path, "1 0 a 1\n1 0 b 0\n"))


def test_read_qrels_points_here(tmp_path):
    with pytest.raises(ir.InputError, match="read_subtopics"):
        ir.read_qrels(saved(tmp_path, "1 1 a 1\n1 2 a 0\n1 1 b 0\n1 1 c 0\n"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 a 1\n", "must be 4 fields"),
        ("1 Q0 a 1 2.5 mine\n", "must be 4 fields"),
        ("query,doc,grade\n1,a,1\n", "known as the subtopic.*read_subtopics"),
        ("query,subtopic,doc,grade\n1,,a,1\n", "line 2: the subtopic id is missing"),
        ("1 x a 1\n1 y a 0\n1 x a 0\n", "line 1 and line 3: document 'a' has two grades"),
        ("1 x a 1\n1 y a 0.5\n", "line 2: .* whole number"),
        ('{"1": {"a": 1}}', "The form is {query: {subtopic"),
        ('{"1": {"x": []}}', "no subtopic has a document"),
        ("", "empty"),
    ],
)
def test_bad_files(tmp_path, text, message):
    with pytest.raises(ir.InputError, match=message):
        read(saved(tmp_path, text))


def test_bad_objects():
    with pytest.raises(ir.InputError, match="needs the query and the subtopic and the document"):
        read(ROWS, columns=["query", None, "document", "grade"])
    for source in ir.read_qrels({"1": {"a": 1}}), {"1": ["a"]}, {"1": {"x": "a"}}:
        with pytest.raises(ir.InputError, match="The form is"):
            read(source)


@pytest.mark.parametrize(
    ("row", "note"),
    [(("1", "Car", "c", 1), "subtopics 'car' and 'Car'"), (("1", "cat", "A", 1), "'a' and 'A'")],
)
def test_two_spellings_of_one_id_are_doubted(row, note):
    with pytest.warns(ir.InputWarning, match=note):
        read([*ROWS, row])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("head", ["", "qid aspect docno label\n"])
def test_a_measure_of_diversity_finds_the_subtopics_itself(tmp_path, head):
    path, run = saved(tmp_path, head + "5 1 cat 1\n5 2 cat 1\n5 3 car 1\n"), {"5": ["cat"]}
    assert ir.evaluate(path, run, "StRecall@1").mean["StRecall@1"] == 2 / 3
    assert ir.evaluate(NESTED, {"1": ["b"]}, "StRecall@1").mean["StRecall@1"] == 1 / 2


def test_read_qrels_keeps_a_column_of_subtopics(tmp_path):
    grades = ir.read_qrels(saved(tmp_path, lines(",", "qid,subtopic,docno,label\n")))["1"]
    assert {id_: (grade, grade.subtopics) for id_, grade in grades.items()} == EXPECTED


def test_subtopics_are_written_with_their_own_grades(tmp_path):
    qrels = ir.read_subtopics(ROWS)
    ir.write_qrels(qrels, tmp_path / "out.txt")
    assert sorted((tmp_path / "out.txt").read_text().splitlines()) == sorted(
        lines(" ").splitlines()
    )
    for name, source in ("out.json", qrels), ("copy.txt", {"1": dict(qrels["1"])}):
        ir.write_qrels(source, tmp_path / name)
        assert read(tmp_path / name) == EXPECTED
