"""What a newcomer does, step by step, in an environment that knows nothing of this checkout."""

import asyncio
import os
import subprocess
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import rattler

from tests.browser.lab import run_all, wait_until_drawn

REPOSITORY = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]
FIRST_LESSON = "00_start_here.ipynb"
ORDER = "node => [...node.querySelectorAll('.irl-row[data-id]')].map(row => row.dataset.id).join()"


def run(*command, cwd, env=None):
    """Run a command that must succeed, with `env` added, and return what it printed."""
    ran = subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1800,
    )
    assert ran.returncode == 0, f"{' '.join(map(str, command))}\n{ran.stdout[-20_000:]}"
    return ran.stdout


def create_conda_environment(prefix, *specification):
    """Other versions of Python, and other programs, come from conda-forge."""

    async def create():
        machine = rattler.VirtualPackage.detect()
        packages = await rattler.solve(["conda-forge"], specification, virtual_packages=machine)
        await rattler.install(packages, prefix, show_progress=False)

    with ThreadPoolExecutor() as thread:  # Playwright holds this thread's event loop
        thread.submit(asyncio.run, create()).result()


def lessons_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def check_first_lesson(page):
    """The page shows the first lesson, and after Run All a slider reranks its results."""
    assert page.evaluate("jupyterapp.shell.currentWidget.title.label") == FIRST_LESSON
    run_all(page)
    slider = page.get_by_role("slider", name="Popularity")
    explorer = page.locator(".irl-explorer").filter(has=slider).first
    explorer.locator(slider).press("Home")
    wait_until_drawn(page)
    before = explorer.evaluate(ORDER)
    assert before
    explorer.locator(slider).press("End")
    page.wait_for_function(
        f"([explorer, before]) => ![before, ''].includes(({ORDER})(explorer))",
        arg=[explorer.element_handle(), before],
    )
