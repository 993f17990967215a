"""The slider that opens each page, with Python blocked."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import irlearn as ir
from irlearn.display.svg import as_layers
from tests.lessons.running import LESSONS
from tests.site.visiting import PHONE, swipe, visit

front_page = pytest.importorskip("irlearn.web.front_page", reason="needs the `site` extra")
PAGES = ["index", *(name for name in LESSONS if name != "17_capstone")]
LAPTOP = {"width": 1366, "height": 768}


def in_the_library(name):
    return ir.experiment(front_page.OPENER) if name == "index" else ir.opener(name[3:])


def scores(page):
    texts = page.locator(".irl-opener .irl-scores > *").all_inner_texts()
    return {label: float(x) for label, x in (text.rsplit(" = ", 1) for text in texts)}


def marks(html):
    """The tags and text of some markup, whoever wrote it out."""
    parsed = BeautifulSoup(html, "html.parser")
    return [(tag.name, tag.attrs) for tag in parsed.find_all()], parsed.text


@pytest.mark.parametrize("name", PAGES)
def test_it_is_on_the_first_screen_and_every_view_is_the_librarys(browser, site_url, name):
    opener = in_the_library(name)
    (control,) = opener._controls.values()
    with visit(browser, site_url, f"{name}.html", python=False, viewport=LAPTOP) as page:
        slider = page.get_by_role("slider", name=control.label).first
        for size in PHONE["viewport"], LAPTOP:
            page.set_viewport_size(size)
            for part in slider, page.locator(".irl-opener .irl-score"):
                expect(part).to_be_in_viewport(ratio=1)
            assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        slider.press("Home")
        headlines = set()
        for text, value in control.choices:
            opener.set(**{control.name: value})
            view, found = opener._view, scores(page)
            assert found == pytest.approx(view.scores, abs=5.1e-4)
            assert slider.get_attribute("aria-valuetext").startswith(
                f"{text}. {next(iter(found))} = "
            )
            drawn = page.locator(".irl-opener-view > svg").evaluate_all(
                "charts => charts.map(chart => chart.innerHTML).join('')"
            )
            assert marks(drawn) == marks("".join(x for c in view.charts for x in as_layers(c)))
            table = page.locator(".irl-opener-table").all_text_contents()
            assert "".join(table).split() == marks(view.table)[1].split()
            headlines.add(next(iter(found.values())))
            slider.press("ArrowRight")
        assert len(headlines) > 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_finger_moves_it_a_scroll_does_not_and_axe_finds_nothing(browser, site_url, scheme):
    device = PHONE | {"color_scheme": scheme}
    with visit(browser, site_url, "01_precision.html", python=False, **device) as page:
        slider = page.get_by_role("slider", name="Results shown")
        assert swipe(slider, 0, -120) > 0
        assert scores(page) == {"Precision": 0.667, "Recall": 0.333}  # 2 of 3, and 2 of 6
        swipe(slider, 200, 0)
        expect(page.locator(".irl-opener .irl-score")).to_have_text("Precision = 0.500")
        assert slider.get_attribute("aria-valuetext").startswith("10. Precision = 0.500, Recall")
        assert Axe().run(page, context=".irl-opener").response["violations"] == []


def test_the_front_pages_measures_disagree():
    views = [front_page.OPENER.view({"popularity": step / 10}).scores for step in range(11)]
    changes = [[view[name] - views[0][name] for name in view] for view in views]
    assert any(min(change) < 0 < max(change) for change in changes)
