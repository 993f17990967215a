import os
import tempfile
from pathlib import Path

import pytest

from tests.browser.conftest import browser, chromium  # noqa: F401 - fixtures
from tests.installs.steps import REPOSITORY, run


@pytest.fixture(autouse=True)
def no_inherited_settings(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("PYTHONPATH", "PYTEST_ADDOPTS", "PYTEST_XDIST", "JUPYTER", "MPL")):
            monkeypatch.delenv(name)
    # Most of an install's time goes on compiling modules that are never imported.
    monkeypatch.setenv("PIP_COMPILE", "0")


@pytest.fixture
def scratch():
    """A folder that goes as soon as the test ends, as an environment takes about a gigabyte."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder).resolve()


@pytest.fixture
def clone(scratch):
    """A fresh clone of what is committed."""
    run("git", "clone", "--quiet", REPOSITORY, "clone", cwd=scratch)
    return scratch / "clone"
