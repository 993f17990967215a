import stat
import subprocess
import sys

import pytest
import pytrec_eval
from hypothesis import given
from hypothesis import strategies as st

import irlearn as ir

IDS = st.text("aQ01,;|\"'\\é.-", min_size=1, max_size=5) | st.sampled_from(["query", "doc", "0"])
NAMES = st.sampled_from(["out.txt", "out.tsv", "out.gz", "out.json", "out.json.gz"])


def nested(numbers):
    entries = st.dictionaries(IDS, numbers, min_size=1, max_size=4)
    return st.dictionaries(IDS, entries, min_size=1, max_size=3)


@pytest.mark.filterwarnings("ignore:.*scores")
@given(nested(st.floats(allow_nan=False)), NAMES)
def test_a_run_reads_back_unchanged(tmp_path_factory, run, name):
    path = tmp_path_factory.mktemp("run") / name
    ir.write_run(run, path)
    assert ir.read_run(path) == run


@pytest.mark.filterwarnings("ignore:.*Cranfield")
@given(nested(st.integers(-2, 4)), NAMES)
def test_qrels_read_back_unchanged(tmp_path_factory, qrels, name):
    path = tmp_path_factory.mktemp("qrels") / name
    ir.write_qrels(qrels, path)
    assert ir.read_qrels(path) == qrels


def test_the_files_are_those_of_trec(tmp_path):
    qrels, run = tmp_path / "qrels", tmp_path / "run"
    ir.write_qrels({"10": ["c"], "2": {"a": 2.0, "b": 0}}, qrels)
    ir.write_run({"10": ["c"], "2": {"a": 0.5, "b": 0.5}}, run, tag="mine")
    assert qrels.read_text() == "2 0 a 2\n2 0 b 0\n10 0 c 1\n"
    assert run.read_text() == "2 Q0 b 1 0.5 mine\n2 Q0 a 2 0.5 mine\n10 Q0 c 1 1.0 mine\n"
    with qrels.open() as judgments, run.open() as results:
        oracle = pytrec_eval.RelevanceEvaluator(pytrec_eval.parse_qrel(judgments), ["map"])
        scores = oracle.evaluate(pytrec_eval.parse_run(results))
    assert scores == {"2": {"map": 0.5}, "10": {"map": 1}}


def test_fractional_grades_are_kept_with_a_warning(tmp_path):
    with pytest.warns(ir.InputWarning, match="trec_eval"):
        ir.write_qrels({"1": {"a": 0.5, "b": 2}}, tmp_path / "qrels")
    assert ir.read_qrels(tmp_path / "qrels") == {"1": {"a": 0.5, "b": 2}}


@pytest.mark.parametrize("run", [{"1": ["a b"]}, {"q\t1": ["a"]}, {"#1": ["a"]}, {"1": ["a\xa0b"]}])
def test_an_id_that_trec_cannot_hold_loses_nothing(run, saved, tmp_path):
    path = saved("precious")
    with pytest.raises(ir.InputError, match=r"write a \.json file"):
        ir.write_run(run, path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("precious", [path])
    ir.write_run(run, tmp_path / "run.json")
    assert ir.read_run(tmp_path / "run.json") == ir.read_run(run)


@pytest.mark.parametrize(
    ("name", "tag", "message"),
    [
        ("run.txt", "my run", "one word"),
        ("run.csv", "mine", "to_pandas"),
        ("missing/run.txt", "mine", "folder that exists"),
        ("", "mine", "not a file"),
    ],
)
def test_bad_destinations(name, tag, message, tmp_path):
    with pytest.raises(ir.InputError, match=message):
        ir.write_run({"1": ["a"]}, tmp_path / name, tag=tag)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["out.txt", "out.json.gz"])
@pytest.mark.parametrize("write", [ir.write_run, ir.write_qrels])
def test_a_file_keeps_its_permissions(write, name, saved):
    path = saved("", name)
    path.chmod(0o444)
    with pytest.raises(ir.InputError, match="read-only"):
        write({"q": ["a"]}, path)
    assert path.read_text() == ""
    path.chmod(0o600)
    before = stat.S_IMODE(path.stat().st_mode)
    write({"q": ["a"]}, path)
    assert stat.S_IMODE(path.stat().st_mode) == before


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("ending", ["txt", "json", "txt.gz"])
def test_a_script_may_be_run_twice(ending, tmp_path):
    qrels, run = tmp_path / f"qrels.{ending}", tmp_path / f"run.{ending}"
    for judgments, ranking in ({"a": 1}, "ab"), ({"a": 1}, "ba"), ({"a": 1, "b": 0}, "c"):
        ir.write_qrels({"q": judgments}, qrels)
        ir.write_run({"q": list(ranking)}, run)
        assert (ir.read_qrels(qrels)["q"], list(ir.read_run(run)["q"])) == (judgments, [*ranking])
    assert set(tmp_path.iterdir()) == {qrels, run}


@pytest.mark.parametrize("write", [ir.write_qrels, ir.write_run])
@pytest.mark.parametrize(
    ("name", "old"),
    [
        ("out.txt", "q 0 a 2\n"),
        ("out.txt", "q 0 a 1\nq 0 b 0\n"),
        ("out.txt", "q Q0 a 1 2.5 another\n"),
        ("out.txt", b"\xff\xfe"),
        ("out.json", '{"q": {"a": 2}}'),
    ],
)
def test_what_would_be_lost_is_kept_beside_the_new_file(write, name, old, saved, tmp_path):
    saved("an earlier copy", f"{name}.1.bak")
    before = saved(old, name).read_bytes()
    with pytest.warns(ir.InputWarning, match=rf"kept as .*{name}\.2\.bak"):
        write({"q": ["a"]}, tmp_path / name)
    assert (tmp_path / f"{name}.2.bak").read_bytes() == before
    assert (tmp_path / f"{name}.1.bak").read_text() == "an earlier copy"


@pytest.mark.skipif(sys.platform == "win32", reason="there, only a day-old draft is removed")
def test_a_killed_writers_draft_is_removed_but_not_a_live_ones(tmp_path):
    program = (
        "import pathlib, sys, irlearn.files.writing as writing\n"
        "with writing.replacing(pathlib.Path(sys.argv[1])) as file:\n"
        "    file.write(b'half'), file.flush(), print(flush=True), input()"
    )
    command, path = [sys.executable, "-c", program, tmp_path / "other"], tmp_path / "run"
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        ir.write_run({"q": ["a"]}, path)
        assert len(list(tmp_path.iterdir())) == 2
        writer.kill()
        writer.wait()
    ir.write_run({"q": ["a"]}, path)
    assert list(tmp_path.iterdir()) == [path]
