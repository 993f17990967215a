""" "Open as a notebook" leads to a JupyterLite in which the lessons run."""

import json
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE
from tests.lessons.running import LESSONS, explorers_of
from tests.site.serving import PYODIDE
from tests.site.teaching import ADDED
from tests.site.visiting import PHONE

NEW_CODE = """import irlearn as ir
runs = {"café": ir.toy.run(), "other": ir.toy.run(popularity=1)}
print(ir.compare(ir.toy.qrels(), runs, "AP").to_latex())"""
# What Pyodide's full distribution adds, by its lock file. The tests cannot fetch it, so these come
# from this environment. The last three are what IPython needs only outside a browser.
FROM_PYODIDE = """matplotlib contourpy cycler fonttools kiwisolver numpy packaging pillow pyparsing
python-dateutil six pandas pexpect ptyprocess psutil"""


def test_every_lesson_runs_and_draws_its_figures_on_the_packed_wheels(site_folder, tmp_path):
    packages = tmp_path / "packages"
    for wheel in (site_folder / "lite/wheels").glob("*.whl"):
        shutil.unpack_archive(wheel, packages, "zip")
    for package in map(distribution, FROM_PYODIDE.split()):
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(package.locate_file(top))
    lessons = sorted((site_folder / "lite/files").glob("*.ipynb"))
    lessons = [lesson for lesson in lessons if lesson.stem not in ADDED]
    assert len(lessons) > len(LESSONS)  # and the reference
    command = [sys.executable, "-I", "-S", Path(__file__).with_name("as_in_jupyterlite.py")]
    ran = subprocess.run(
        [*command, packages, *lessons], cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout) == {lesson.stem: saved_figures(lesson) for lesson in lessons}


def saved_figures(lesson):
    cells = json.loads(lesson.read_bytes())["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return sum("image/png" in output.get("data", {}) for output in outputs)


def test_no_path_of_the_machine_that_built_it_is_in_a_wheel(site_folder):
    [wheel] = (site_folder / "lite/wheels").glob("irlearn-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        about = [archive.read(name) for name in archive.namelist() if "irlearn/" not in name]
    assert about
    assert not [text for text in about if b"file://" in text or sys.prefix.encode() in text]


def test_on_a_phone_the_lesson_fills_the_screen_and_leads_back_to_the_course(browser, site_url):
    with browser.new_context(**PHONE) as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.route("**/pyodide/**", lambda route: route.abort())  # no kernel is needed
        page = context.new_page()
        page.goto(f"{site_url}01_precision.html")
        page.get_by_role("link", name="Open as a notebook").click()
        page.wait_for_function("document.querySelector('.jp-Notebook')?.offsetWidth > 300")
        page.get_by_role("link", name="Back to the course").tap()
        page.wait_for_url(f"{site_url}index.html")


def test_a_lesson_opens_as_a_notebook_and_its_explorer_and_new_code_run(browser, nginx_url):
    if not any(PYODIDE.glob("micropip-*.whl")):
        pytest.skip("needs micropip's wheel beside Pyodide: see docs/web.md")
    explorer = explorers_of("00_start_here")[-1]
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.goto(f"{nginx_url}00_start_here.html")
        page.get_by_role("link", name="Open as a notebook").click()
        page.get_by_text("They wanted: I want").wait_for()
        assert page.get_by_text(",They wanted").count() == 0  # a saved output's lines are whole
        page.get_by_text("Python (Pyodide) | Idle").wait_for()
        page.get_by_role("button", name="Insert a cell below").first.click()
        page.locator(".jp-CodeCell.jp-mod-active .cm-content").fill(NEW_CODE)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
        page.locator(".jp-OutputArea", has_text=r"caf\'e").wait_for()

        slider = page.get_by_role("slider", name="Popularity")
        page.locator(".jp-WindowedPanel-outer").hover()
        for _ in range(PATIENCE):  # a notebook lays out only the cells that are near the screen
            if slider.is_visible():
                break
            is_near = page.get_by_text("With the sliders alone").first.is_visible()
            page.mouse.wheel(0, 0 if is_near else 500)
            page.wait_for_timeout(300)
        shown = page.locator(".irl-explorer").filter(has=slider)
        for key, popularity in ("End", 1), ("Home", 0):
            slider.press(key)
            explorer.set(popularity=popularity)
            rows = [row.title for row in explorer._view.results.rows]
            expect(shown.locator(".irl-row .irl-title")).to_have_text(rows, timeout=60_000)
