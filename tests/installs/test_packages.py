"""The course runs from a clone, a wheel and a git URL, on the oldest and the newest Python."""

import re
import shutil
import sys
import zipfile
from contextlib import contextmanager

from tests.browser.lab import open_page, serve
from tests.installs.steps import (
    FIRST_LESSON,
    PROJECT,
    check_first_lesson,
    create_conda_environment,
    lessons_in,
    run,
)

PYTHONS = re.findall(r"Python :: (3\.\d+)", " ".join(PROJECT["classifiers"]))
# "numpy>=2.0" becomes "numpy==2.0.*". For ipywidgets, that is the version that Colab ships.
LOWER_BOUNDS = [
    f"{requirement.replace('>=', '==')}.*"
    for requirement in [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["fast"]]
]
# ipywidgets 7.7.1 lets pip choose the front end of version 8, which draws none of its widgets.
LOWER_BOUNDS += ["jupyterlab-widgets<3"]
# The tests that lean on other libraries. The arithmetic needs none, so it is not proved again.
ON_LIBRARIES = ["irlearn", "tests/studies/test_judging.py", "tests/evaluation", "tests/display"]
ON_LIBRARIES += ["tests/explorers", "tests/files", "--ignore-glob=*_properties.py"]


@contextmanager
def first_lesson_at_work(command, course, cwd, browser):
    with serve(command, course, cwd=cwd) as lab, open_page(browser, lab, "/") as page:
        check_first_lesson(page)
        yield page


def test_the_readmes_command_opens_the_course_and_leaves_the_clone_clean(clone, browser):
    readme = (clone / "README.md").read_text(encoding="utf-8")
    [(install, opening)] = re.findall(r"^(python3 .*) && (\S*irlearn lab)$", readme, re.MULTILINE)
    run("bash", "-c", install, cwd=clone)
    assert "polars" not in run(".venv/bin/pip", "list", cwd=clone)
    course = clone / "irlearn-course"
    with first_lesson_at_work(opening.split(), course, clone, browser) as page:
        page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    assert lessons_in(course)[FIRST_LESSON] != lessons_in(clone / "notebooks")[FIRST_LESSON]
    assert run("git", "status", "--porcelain", cwd=clone) == ""

    (clone / "notebooks/99_new.ipynb").write_text("added after the install")
    run(".venv/bin/irlearn", "notebooks", course, cwd=clone)
    assert (course / "99_new.ipynb").read_text() == "added after the install"


def test_a_wheel_holds_what_is_committed_and_no_litter(clone, scratch):
    (clone / "notebooks/.ipynb_checkpoints").mkdir()
    for litter in ".ipynb_checkpoints/00_start_here-checkpoint.ipynb", "Untitled.ipynb":
        (clone / "notebooks" / litter).write_text("{}")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", scratch, cwd=clone)

    [wheel] = scratch.glob("*.whl")  # made by way of the sdist
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    data = f"irlearn-{PROJECT['version']}.data/data"
    homes = {
        "irlearn": "irlearn",
        "notebooks": "irlearn/_lessons",
        "docs": "irlearn/_docs",
        "labextension": f"{data}/share/jupyter/labextensions/irlearn",
    }
    committed = (name.split("/", 1) for name in run("git", "ls-files", *homes, cwd=clone).split())
    assert packed == {f"{homes[top]}/{rest}" for top, rest in committed}


def test_the_oldest_python_with_every_lower_bound(clone, scratch, browser):
    assert PROJECT["requires-python"] == f">={PYTHONS[0]}"
    prefix, course = scratch / "env", scratch / "course"
    create_conda_environment(prefix, f"python={PYTHONS[0]}", "pip")
    run(prefix / "bin/pip", "install", "-q", "-e", ".[test]", *LOWER_BOUNDS, cwd=clone)
    run(prefix / "bin/pytest", "-q", *ON_LIBRARIES, cwd=clone)
    with first_lesson_at_work([prefix / "bin/irlearn", "lab", course], course, scratch, browser):
        pass


def test_the_newest_python_from_a_git_url(clone, scratch, browser):
    """pip builds a wheel from the URL, so this is the proof of a wheel too."""
    lessons, prefix, course = lessons_in(clone / "notebooks"), scratch / "env", scratch / "course"
    create_conda_environment(prefix, f"python={PYTHONS[-1]}", "pip")
    run(prefix / "bin/pip", "install", "-q", f"irlearn[test] @ git+{clone.as_uri()}", cwd=scratch)
    # The checker of students' code leans on Python's internals.
    run(prefix / "bin/pytest", "-q", "irlearn", "tests/mistakes", "tests/test_cli.py", cwd=clone)
    shutil.rmtree(clone)

    with first_lesson_at_work([prefix / "bin/irlearn", "lab", course], course, scratch, browser):
        assert lessons_in(course).keys() == lessons.keys()
    run(prefix / "bin/irlearn", "notebooks", scratch / "copied", cwd=scratch)
    assert lessons_in(scratch / "copied") == lessons
