import gzip

import pytest

import irlearn as ir
from irlearn.files import files, progress


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: gzip.compress(b"\n" * 2**20) * 3000, "100 times its size"),
        (lambda: gzip.compress(b"1 0 a 1\n" * 2**17) * 3000, "100 times its size"),
        (lambda: gzip.compress(b"[[") + gzip.compress(b" " * 2**20) * 3000, "100 times its size"),
        (lambda: b"1 0 a 1\n" + b"a" * 2**21, "line of more than 1 MiB"),
        (lambda: b"1 0 " + b"a" * 2**20 + b" 1\n2 0 b 1\n", "line of more than 1 MiB"),
        (lambda: b"a," * 2000, "more than 1,000 columns"),
        (lambda: b"[" * 1_000_000, "nested too deeply"),
        (lambda: b'{"1": {"a": ' + b"9" * 10_000 + b"}}", "thousands of digits"),
    ],
)
def test_input_past_a_limit_is_refused(content, message, saved):
    with pytest.raises(ir.InputError, match=message):
        ir.read_qrels(saved(content()))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limits_hold_packed_or_not(pack, saved, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 200)
    monkeypatch.setattr(files, "MAX_JSON_BYTES", 100)
    for content in b"1 0 a 1\n" * 30, b'{"1": ["a"]}' + b" " * 100:
        with pytest.raises(ir.InputError, match="limit for its format"):
            ir.read_qrels(saved(pack(content)))


def test_a_path_that_is_no_file(saved, tmp_path):
    saved("1 0 a 1\n", "qrels.txt")
    with pytest.raises(ir.InputError, match=r"no file.*Did you mean 'qrels\.txt'"):
        ir.read_qrels(tmp_path / "qrel.txt")
    with pytest.raises(ir.InputError, match="is a folder"):
        ir.read_qrels(tmp_path)
    with pytest.raises(ir.InputError, match="where a file's path belongs"):
        ir.read_qrels("1 0 a 1\n1 0 b 1\n")


def test_only_long_work_shows_progress(saved, monkeypatch, capsys):
    arguments = saved("1 0 a 1\n"), {"1": ["a"]}, "AP"
    monkeypatch.setattr(progress, "PATIENCE", float("inf"))
    ir.evaluate(*arguments)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "PATIENCE", 0)
    ir.evaluate(*arguments)
    shown = capsys.readouterr().err
    assert "Reading file.txt" in shown
    assert "Scoring" in shown
