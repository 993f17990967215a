"""The `irlearn` command, and the command that tidies the lessons."""

import errno
import json
import os
import resource
import signal
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp

from irlearn import cli
from tests import tidy_notebooks
from tests.browser.lab import NOTEBOOKS, serve

SCRIPTS = sysconfig.get_path("scripts")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


@pytest.fixture
def lessons(tmp_path, monkeypatch):
    """Two small lessons in place of the course, and an empty working directory."""
    source = tmp_path / "source"
    source.mkdir()
    for name in ("00_start_here.ipynb", "01_precision.ipynb"):
        (source / name).write_text(f"the lesson {name}")
    monkeypatch.setattr(cli.notebooks, "lessons", lambda: sorted(source.iterdir()))
    monkeypatch.chdir(tmp_path)
    return contents(source)


@pytest.fixture
def launches(monkeypatch):
    """The options of each JupyterLab that would have been started."""
    started = []
    monkeypatch.setattr(LabApp, "launch_instance", started.append)
    monkeypatch.setattr(os, "environ", {"PATH": "elsewhere"})
    return started


def test_every_lesson_is_copied_into_a_new_folder(tmp_path):
    folder = tmp_path / "año 2" / "course"
    subprocess.run([sys.executable, "-m", "irlearn", "notebooks", folder], check=True)
    assert contents(folder) == contents(NOTEBOOKS)
    assert "00_start_here.ipynb" in contents(folder)


def test_work_is_kept_and_a_renamed_lesson_comes_back_fresh(lessons, capsys):
    cli.main(["notebooks", "course"])
    assert "Copied (2): 00_start_here.ipynb, 01_precision.ipynb" in capsys.readouterr().out
    mine = Path("course/01_precision.ipynb")
    mine.write_text("my answers")

    cli.main(["notebooks", "course"])
    said = capsys.readouterr().out
    assert mine.read_text() == "my answers"
    assert "Copied" not in said
    assert "up to date (1): 00_start_here.ipynb" in said
    assert "Kept as you left them (1): 01_precision.ipynb" in said
    assert "rename or move yours" in said

    mine.rename("course/mine.ipynb")
    cli.main(["notebooks", "course"])
    assert contents(Path("course")) == {**lessons, "mine.ipynb": b"my answers"}


def test_a_link_or_folder_with_a_lessons_name_is_left_alone(lessons, capsys):
    Path("course/00_start_here.ipynb").mkdir(parents=True)
    Path("course/01_precision.ipynb").symlink_to("on_a_memory_stick.ipynb")
    cli.main(["notebooks", "course"])
    assert "Kept as you left them (2)" in capsys.readouterr().out
    assert not Path("course/on_a_memory_stick.ipynb").exists()


@pytest.mark.parametrize("command", ["notebooks", "lab"])
@pytest.mark.parametrize(
    ("folder", "message"),
    [("essay", "essay is a file, not a folder"), ("essay/course", "essay/course: Not a directory")],
)
def test_a_file_is_refused_as_the_folder(lessons, launches, command, folder, message):
    Path("essay").write_text("my essay")
    with pytest.raises(SystemExit, match=message):
        cli.main([command, folder])
    assert Path("essay").read_text() == "my essay"
    assert launches == []


def test_an_unwritable_folder_is_named(lessons, monkeypatch):
    def refuse(path, *_, **__):  # Real permissions do not stop root, who often runs the tests.
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(SystemExit, match=r"to locked: Permission denied\. Choose a folder"):
        cli.main(["notebooks", "locked"])


def test_a_full_disk_leaves_no_half_lesson(tmp_path):
    def allow_only_tiny_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    command = [sys.executable, "-B", "-m", "irlearn", "notebooks", tmp_path]
    ran = subprocess.run(command, preexec_fn=allow_only_tiny_files, capture_output=True, text=True)
    assert ran.returncode == 1
    assert ran.stderr.startswith("irlearn: Cannot copy the lessons")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("words", "folder", "passed_on"),
    [
        ("", "irlearn-course", ""),
        ("--port 8890", "irlearn-course", "--port 8890"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port=8890 mine", "mine", "--port=8890"),
        ("mine --port 8890 --no-browser", "mine", "--port 8890 --no-browser"),
        ("--ServerApp.base_url /ir mine", "mine", "--ServerApp.base_url /ir"),
    ],
)
def test_lab_tells_its_folder_from_jupyterlabs_options(lessons, launches, words, folder, passed_on):
    cli.main(["lab", *words.split()])
    [(root, _, _, *options)] = launches
    assert root == f"--ServerApp.root_dir={Path(folder).resolve()}"
    assert options == passed_on.split()
    assert contents(Path(folder)) == lessons
    assert os.environ["PATH"] == f"{SCRIPTS}{os.pathsep}elsewhere"


@pytest.mark.parametrize("words", ["", "notebooks", "notebooks a --port 1", "lab a b", "teach"])
def test_a_wrong_command_shows_the_usage_and_copies_nothing(lessons, launches, capsys, words):
    with pytest.raises(SystemExit, match="2"):
        cli.main(words.split())
    assert "usage: irlearn" in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["source"]


def test_lab_serves_the_first_lesson_from_an_environment_that_is_not_active(tmp_path):
    command, folder = [Path(SCRIPTS, "irlearn"), "lab"], tmp_path / "irlearn-course"
    with serve(command, folder, cwd=tmp_path, env={"PATH": os.defpath}) as lab:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{lab.url}/?token={lab.token}") as landing:
            assert landing.url.startswith(f"{lab.url}/lab/tree/00_start_here.ipynb")
        served = {entry["name"] for entry in lab.api("contents")["content"]}
    assert served == contents(NOTEBOOKS).keys()


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def test_tidying_keeps_outputs_drops_widget_state_and_is_stable(tmp_path):
    sources = "import ipywidgets\nipywidgets.IntSlider(7)", "open('litter', 'w').close()", "1", "1"
    first, second = (write_notebook(tmp_path / f"{name}.ipynb", *sources) for name in "ab")
    assert [tidy_notebooks.tidy(path) for path in (first, first, second)] == [True, False, True]
    assert first.read_bytes() == second.read_bytes()
    saved = json.loads(first.read_text())
    assert saved["cells"][0]["outputs"][0]["data"] == {"text/plain": ["IntSlider(value=7)"]}
    assert saved["metadata"].keys() == {"kernelspec", "language_info"}
    assert sorted(tmp_path.iterdir()) == [first, second]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import sys; print('see /home/ada/run.txt', file=sys.stderr)", "local path to stderr"),
        ("import os; os.getcwd()", "shows the local path"),
    ],
)
def test_tidying_saves_nothing_that_failed_or_names_this_machine(tmp_path, capsys, source, reason):
    path = write_notebook(tmp_path / "lesson.ipynb", source)
    before = path.read_bytes()
    assert tidy_notebooks.main([str(path)]) == 1
    assert reason in capsys.readouterr().err
    assert path.read_bytes() == before
