"""`irlearn exercises` and `irlearn progress`."""

import csv
import io
import json

import pytest

from irlearn.cli import main
from irlearn.course import LESSONS, tasks_of

AP, HYBRID = "08_average_precision/ap-by-hand", "hybrid-interpret"


def table(capsys):
    return {row[0]: row[1:] for row in csv.reader(io.StringIO(capsys.readouterr().out))}


def hand_in(path, passed):
    records = {key: {"answer": ["1"], "passed": each} for key, each in passed.items()}
    path.write_text(json.dumps({"format": "irlearn-progress", "version": 1, "records": records}))
    return str(path)


def test_every_exercise_is_listed_with_its_lesson_kind_and_question(capsys):
    main(["exercises", "--format", "csv"])
    rows = table(capsys)
    assert set(rows) - {"name"} == {task.name for each in LESSONS for task in tasks_of(each)}
    assert rows["ap-by-hand"][:2] == ["08_average_precision", "by hand"]
    assert "What is its average precision?" in rows["ap-by-hand"][2]


def test_a_class_becomes_one_table_and_an_exercise_that_moved_has_one_row(tmp_path, capsys):
    files = [
        hand_in(tmp_path / "=s1.json", {AP: True, f"21_hybrid_search/{HYBRID}": False}),
        hand_in(tmp_path / "s2.json", {AP: True, f"22_tuning/{HYBRID}": True}),
    ]
    main(["progress", *files, "--format", "csv"])
    rows = table(capsys)
    assert rows == {
        "student": ["passed", "ap-by-hand", HYBRID],
        "'=s1": ["1", "passed", "tried"],
        "s2": ["2", "passed", "passed"],
        "passed, of tried": ["", "2 of 2", "1 of 2"],
    }
    main(["progress", *files])
    assert f"Hardest: {HYBRID} (1 of 2)" in capsys.readouterr().out


@pytest.mark.parametrize("damage", [b"", b'{"format": "irlearn-pro', b"[]", b"\xff\x00\xfe"])
def test_a_damaged_file_is_named_and_spoils_no_other(tmp_path, capsys, damage):
    (tmp_path / "bad.json").write_bytes(damage)
    with pytest.raises(SystemExit):
        main(["progress", str(tmp_path / "bad.json"), hand_in(tmp_path / "s.json", {AP: True})])
    out, err = capsys.readouterr()
    assert "bad.json was left out" in err
    assert "ap-by-hand 1 of 1 passed" in " ".join(out.split())
