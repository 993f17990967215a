"""Each lesson's page does what its notebook does when all of it is run by this Python."""

import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.lessons.running import LESSONS, explorers_of, read_lesson
from tests.site.test_slides import PROJECTOR, misfits
from tests.site.visiting import PHONE, check, expect_as_in_cpython, fill_in, live_explorers, visit

lesson_of = pytest.importorskip("irlearn.web.lesson", reason="needs the `site` extra").lesson_of
NO_LIVE_EXPLORER = ["17_capstone", "reference"]
# What the first release's links gave, and the sliders and menus that any of its links may name.
STORED = Path(__file__).with_name("stored")
LINKS = json.loads((STORED / "links.json").read_bytes())
CONTROLS = json.loads((STORED / "controls.json").read_bytes())
SPILLING = """shown => [...shown.querySelectorAll(".irl-adds, .irl-grade, .irl-table")]
    .filter(part => part.scrollWidth > part.clientWidth
        || part.matches(".irl-adds") && part.scrollHeight > part.clientHeight)
    .map(part => part.innerText)"""


def expect_whole_on_a_phone(shown):
    """No number wraps into the next row, and no table hides a column."""
    before = shown.page.viewport_size
    shown.page.set_viewport_size(PHONE["viewport"])
    assert shown.evaluate(SPILLING) == []
    shown.page.set_viewport_size(before)


def move_everything(shown, explorer):
    """Send each control to its farther end, then move a result."""
    for control in explorer._controls.values():
        is_low = 2 * control.place(control.start) < len(control.choices) - 1
        text, value = control.choices[-1 if is_low else 0]
        if control.is_menu:
            shown.get_by_role("combobox", name=control.label, exact=True).select_option(label=text)
        else:
            shown.get_by_role("slider", name=control.label, exact=True).press(
                "End" if is_low else "Home"
            )
        explorer.set(**{control.name: value})
        expect_as_in_cpython(shown, explorer)
    results = explorer._view.results
    if results and results.grades:
        rank = int(shown.locator(".irl-row").first.get_attribute("aria-posinset"))
        shown.locator(f'[aria-posinset="{rank}"]').press("Shift+ArrowDown")
        explorer.move(results.rows[rank - 1].id, rank + 1)
        expect_as_in_cpython(shown, explorer)


@pytest.mark.parametrize("name", [*LESSONS, "reference"])
def test_explorers_move_slides_fit_and_exercises_pass(browser, site_url, name):
    notebook = read_lesson(name)
    with visit(browser, site_url, f"{name}.html") as page:
        if name not in NO_LIVE_EXPLORER:
            explorers = explorers_of(name)
            assert explorers
            for shown, explorer in zip(live_explorers(page), explorers, strict=True):
                expect_as_in_cpython(shown, explorer)
                expect_whole_on_a_phone(shown)
                move_everything(shown, explorer)
                expect_whole_on_a_phone(shown)
                explorer.reset()
        if name != "reference":  # here, so as not to start Python once more for each lesson
            page.set_viewport_size(PROJECTOR["viewport"])
            assert misfits(page, name) == {}
        for link, score in LINKS.items():
            if link.startswith(f"{name}.html#"):
                page.goto(site_url + link)
                expect(page.locator("#explorer-1 .irl-score").first).to_contain_text(score)

        tasks = [each._task for each in lesson_of(notebook, name).exercises.values()]
        assert (
            len(tasks)
            == sum(
                "ir.exercise(" in cell.source for cell in notebook.cells if cell.cell_type == "code"
            )
            > 0
        )
        for form, task in zip(page.locator(".irl-exercise").all(), tasks, strict=True):
            if callable(task.right_answer()):
                # What a reader would copy from under Solution.
                solution = form.locator(".irl-solution pre").first.text_content()
                form.locator("textarea").fill(solution)
            else:
                fill_in(form, task, task.right_answer())
            said = check(form)
            assert form.get_by_text("✓ Passed").is_visible(), f"{task.name}: {said}"


def test_each_explorer_of_the_first_release_is_where_its_links_lead(site_folder):
    """One that is moved needs a tag on its cell: see docs/web.md."""
    course = (site_folder / "_static/live/course.js").read_text(encoding="utf-8")
    moved = json.loads(course.partition("MOVED = ")[2].partition(";")[0])
    for key, controls in CONTROLS.items():
        name, _, place = moved.get(key, key).partition("/")
        page = BeautifulSoup((site_folder / f"{name}.html").read_bytes(), "html.parser")
        places = [each["id"] for each in page.select(".irl-live")]
        explorer = explorers_of(name)[places.index(place)]
        assert set(controls) <= set(explorer.state.settings), key


def test_the_capstones_explorer_points_to_its_notebook(browser, site_url):
    with visit(browser, site_url, "17_capstone.html", python=False) as page:
        expect(page.locator(".irl-still")).to_be_visible()
        expect(page.get_by_text("This explorer needs more than a page can run")).to_be_visible()
