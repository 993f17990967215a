"""Binder's build, replayed without Docker. docs/installing.md says what this leaves out."""

import os
import re
import shutil
import sys

from tests.browser.lab import open_page, serve
from tests.installs.steps import (
    PROJECT,
    REPOSITORY,
    check_first_lesson,
    create_conda_environment,
    run,
)


def stand_in(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


def test_binder_builds_and_opens_on_the_first_lesson(clone, scratch, shared, browser):
    version = (clone / "binder/runtime.txt").read_text().strip().removeprefix("python-")
    dockerfile = run(sys.executable, "-m", "repo2docker", "--no-build", ".", cwd=clone)
    assert f"Building conda environment for python={version}\n" in dockerfile
    our_steps = re.findall(r"^RUN (.*binder/.*)$", dockerfile, re.MULTILINE)
    assert len(our_steps) == 3, "expected pip install, chmod and postBuild"

    prefix, datasets = scratch / "notebook", scratch / "ir_datasets"
    # As in Binder's image, pip has to install over a Jupyter that came from conda-forge.
    create_conda_environment(prefix, f"python={version}", "pip", "notebook=7", "ipywidgets=8")
    # With the archive already in place, postBuild has no reason to use the network.
    (datasets / "cranfield").mkdir(parents=True)
    shutil.copyfile(shared / "data/cranfield/cran.tar.gz", datasets / "cranfield/cran.tar.gz")
    env = {
        "PATH": f"{prefix}/bin{os.pathsep}{os.environ['PATH']}",
        "KERNEL_PYTHON_PREFIX": str(prefix),
        "IR_DATASETS_HOME": str(datasets),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
    }
    log = "".join(run("sh", "-c", step, cwd=clone, env=env) for step in our_steps)
    assert "Cranfield is ready." in log, log[-3000:]

    run(prefix / "bin/pip", "check", cwd=clone)
    with (
        serve(["jupyter-lab", "--allow-root"], clone, env=env, base_url="/user/student") as lab,
        open_page(browser, lab, "/") as page,
    ):
        check_first_lesson(page)


def test_binder_still_builds_when_cranfield_cannot_be_fetched(tmp_path):
    stand_in(tmp_path, "python", "exit 1")
    stand_in(tmp_path, "jupyter", "exit 0")
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    log = run("binder/postBuild", cwd=REPOSITORY, env={"PATH": path})
    assert log == "Cranfield could not be fetched. The course runs without it.\n"


def test_binder_pins_every_dependency():
    *pins, project = (REPOSITORY / "binder/requirements.txt").read_text().splitlines()[1:]
    assert project == "."
    assert all(re.fullmatch(r"[a-z0-9-]+==[\w.]+", pin) for pin in pins)
    needed = {requirement.partition(">=")[0] for requirement in PROJECT["dependencies"]}
    assert needed <= {pin.partition("==")[0] for pin in pins}, "run binder/pin"
