"""Running, reopening and exporting a lesson, as JupyterLab's own menus do it."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import (
    HOSTS,
    PANEL,
    USUAL_SETTINGS,
    open_notebook,
    run_all,
    start_lab,
    wait_until_drawn,
)

LESSON = "08_average_precision.ipynb"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def lab(chromium):
    """With the usual settings, by which only the cells in view are laid out."""
    with start_lab(settings=USUAL_SETTINGS) as lab:
        yield lab


@pytest.fixture
def lesson(lab, request):
    return shutil.copy(lab.folder / LESSON, lab.folder / f"{request.node.name}.ipynb").name


def choose(page, menu, *items):
    page.locator(".lm-MenuBar").get_by_text(menu, exact=True).click()
    for item in items:
        page.locator(".lm-Menu").get_by_text(item, exact=True).click(timeout=30_000)


def scroll_to_still(page):
    page.evaluate(
        f"""notebook => (notebook = {PANEL}.content).scrollToItem(notebook.widgets.findIndex(
            cell => cell.model.sharedModel.getSource().includes("ir.explore(")), "start")"""
    )
    wait_until_drawn(page)


@pytest.mark.parametrize("host", HOSTS)
def test_run_all_leaves_the_reader_in_place_and_a_reopened_lesson_has_stills(
    browser, lab, lesson, host
):
    with open_notebook(browser, lab, lesson, host=host) as page:
        choose(page, "Run", "Run All Cells")
        wait_until_drawn(page)
        page.wait_for_timeout(2500)
        expect(page.get_by_role("heading", level=1).first).to_be_in_viewport()
        page.evaluate(f"{PANEL}.context.save()")
    assert "widget-view" in (lab.folder / lesson).read_text(encoding="utf-8")

    with open_notebook(browser, lab, lesson, host=host) as page:  # with a new kernel
        scroll_to_still(page)
        expect(page.locator(".irl-still").first).to_contain_text("Run All Cells")
        expect(page.get_by_text("model not found")).to_have_count(0)
        scroll_to_still(page)
        choose(page, "Run", "Run All Cells")
        expect(page.get_by_role("slider", name="Popularity")).to_be_in_viewport()


def test_a_reload_keeps_what_was_done_and_a_lost_kernel_is_named(browser, lab):
    name = lab.write_notebook(["import irlearn as ir\nir.explore('AP')"])
    with open_notebook(browser, lab, name) as page:
        run_all(page)
        slider = page.get_by_role("slider", name="Popularity")
        slider.press("End")
        wait_until_drawn(page)
        page.evaluate(f"{PANEL}.context.save()")
        page.reload()
        expect(slider).to_have_attribute("aria-valuetext", "1")
        page.evaluate(f"{PANEL}.sessionContext.session.kernel.restart()")
        slider.press("Home")
        expect(page.locator(".irl-notice")).to_contain_text("Run All Cells")


@pytest.mark.parametrize("is_run", [True, False])
def test_exporting_a_lesson_gives_a_page_to_read(browser, lab, lesson, tmp_path, is_run):
    with open_notebook(browser, lab, lesson, trusted=is_run) as page:
        if is_run:
            run_all(page)
        choose(page, "File", "Save and Export Notebook As", "HTML")
        expect(page.get_by_role("dialog")).to_contain_text("unticked")
        with page.context.expect_event("download") as exported:
            page.get_by_role("button", name="Ok", exact=True).click()
        exported.value.save_as(tmp_path / "lesson.html")
        page.goto((tmp_path / "lesson.html").as_uri())
        expect(page.locator(".irl-still table").first).to_be_visible()
        assert not any(raw in page.inner_text("body") for raw in ("base64", "<td", "<div"))
