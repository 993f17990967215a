"""`irlearn site` changes only the files that it made, and that nobody has edited since."""

import shutil
import sys

import pytest

from irlearn.cli import main
from irlearn.web.publish import RECORD, publish


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "site").mkdir()
    return tmp_path / "site"


@pytest.fixture
def build(tmp_path, folder):
    def publish_files(files):
        shutil.rmtree(tmp_path / "built", ignore_errors=True)
        write(tmp_path / "built", files)
        return publish(tmp_path / "built", folder)

    return publish_files


def test_our_own_files_are_replaced_and_removed(build, folder):
    assert build({"a.html": "old", "gone/b.html": "old"}) == []
    assert build({"a.html": "new", "c.html": "new"}) == []
    assert contents(folder) == {"a.html": "new", "c.html": "new"}
    assert not (folder / "gone").exists()


def test_a_users_files_are_kept_and_those_in_the_way_are_named(build, folder):
    theirs = {"index.html": "mine", "CNAME": "mine", "docs": "a file where a folder belongs"}
    write(folder, theirs)
    for _ in range(2):
        kept = build({"index.html": "ours", "docs/a.html": "ours", "b.html": "ours"})
        assert kept == ["docs/a.html", "index.html"]
        assert contents(folder) == theirs | {"b.html": "ours"}


def test_a_file_of_ours_is_the_users_once_they_edit_it_or_put_one_beside_it(build, folder):
    build({"a.html": "old", "b.html": "old", "old/c.html": "old"})
    theirs = {"a.html": "edited", "b.html": "edited", "old/notes.txt": "mine"}
    write(folder, theirs)
    assert build({"a.html": "new"}) == ["a.html"]
    assert contents(folder) == theirs


def test_a_users_file_does_not_become_ours_by_being_the_same(build, folder):
    write(folder, {".nojekyll": ""})
    assert build({".nojekyll": ""}) == []
    build({"a.html": "new"})
    assert ".nojekyll" in contents(folder)


def test_nothing_is_written_through_a_link(build, folder, tmp_path):
    write(tmp_path / "elsewhere", {"a.html": "mine"})
    (folder / "docs").symlink_to(tmp_path / "elsewhere")
    (folder / "index.html").symlink_to(tmp_path / "elsewhere" / "absent.html")
    ours = {"docs/a.html": "ours", "docs/b.html": "ours", "index.html": "ours"}
    assert build(ours) == list(ours)
    assert contents(tmp_path / "elsewhere") == {"a.html": "mine"}


def test_a_build_that_was_stopped_can_be_run_again(build, folder, monkeypatch):
    build({"a.html": "old", "b.html": "old"})
    new, copies = {"a.html": "new", "b.html": "new", "c.html": "new"}, [shutil.copyfile]
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", lambda *paths: copies.pop()(*paths))
        with pytest.raises(IndexError):
            build(new)
    assert build(new) == []
    assert contents(folder) == new


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("notes.txt", "is a file, not a folder"),
        ("other", "not a list of files that this version of irlearn wrote"),
        ("new --pyodide other", "not an unpacked Pyodide"),
        ("new --add absent.ipynb", "Cannot read absent.ipynb"),
        ("new --add other", "Cannot read other"),
        ("new --add notes.txt", "notes.txt is not a Jupyter notebook"),
        ("new --add list.ipynb", "list.ipynb is not a Jupyter notebook"),
        ("new --add Index.ipynb", "the site has one of that name"),
        ("new --add 01_precision.ipynb", "the site has one of that name"),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(words, message, folder, monkeypatch):
    empty = '{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}'
    files = {"notes.txt": "mine", "list.ipynb": "[]", "Index.ipynb": empty}
    write(folder, files | {"01_precision.ipynb": empty, f"other/{RECORD}": "mine"})
    before = sorted(folder.rglob("*")), contents(folder)
    monkeypatch.chdir(folder)
    with pytest.raises(SystemExit, match=message):
        main(["site", *words.split()])
    assert (sorted(folder.rglob("*")), contents(folder)) == before


def test_without_the_extra_the_command_says_what_to_install(folder, monkeypatch):
    monkeypatch.delitem(sys.modules, "irlearn.web.build", raising=False)
    monkeypatch.setitem(sys.modules, "bs4", None)
    with pytest.raises(SystemExit, match="needs the `site` extra"):
        main(["site", str(folder)])
