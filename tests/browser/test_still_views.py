"""A lesson that is not running still shows each explorer's list, chart and working."""

import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser.lab import PANEL, open_notebook
from tests.lessons.running import read_lesson

LESSON = "08_average_precision"


def still_view(page):
    view = page.locator(".jp-OutputArea-output", has_text="This is a still picture").last
    expect(view).to_contain_text("AP = 0.472")
    expect(view.get_by_role("row", name="Rescuing runny jam")).to_contain_text("● 3")
    expect(view).to_contain_text("Relevant but missed: Pectin")
    chart = view.get_by_role("img", name="strips of precision")
    assert chart.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    assert "model not found" not in page.content()
    return view


@pytest.mark.parametrize("trusted", [True, False])
def test_an_opened_lesson_shows_it(browser, lab, trusted):
    with open_notebook(browser, lab, f"{LESSON}.ipynb", trusted=trusted) as page:
        view = still_view(page)
        assert not any(tex in view.inner_text() for tex in ("$", "\\frac"))


def test_keys_in_a_still_picture_change_no_cell(browser, lab):
    cells = f"{PANEL}.model.toJSON().cells.map(cell => [cell.cell_type, cell.source])"
    with open_notebook(browser, lab, f"{LESSON}.ipynb") as page:
        before = page.evaluate(cells)
        still_view(page).get_by_text("Strawberry jam").first.click()
        for key in "2", "ArrowDown", "1", "x", "d", "d", "m":
            page.keyboard.press(key)
        assert page.evaluate(cells) == before


def test_an_html_export_shows_it(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(HTMLExporter().from_notebook_node(read_lesson(LESSON))[0])
        still_view(page)
