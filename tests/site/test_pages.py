"""The pages as articles: what they hold, where they lead, and the frame around them."""

import re
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from irlearn.web.article import article
from tests.lessons.running import LESSONS, read_lesson
from tests.site import visiting
from tests.site.teaching import ADDED

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = [*LESSONS, "reference"]
DOCS = [f"docs/{page.stem}" for page in sorted(ROOT.glob("docs/*.md"))]
PAGES = ["index", "calculator", *NOTEBOOKS, *DOCS]
FOR_NOTEBOOKS = r"Run All|In \[\d|Shift\+Enter|\.hint\(\)|\.check\(|\b[Rr]un (?:\w+ ){0,3}cells?\b"
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1366, "height": 768}


@pytest.fixture(scope="module")
def pages(site_folder):
    return {
        name: BeautifulSoup((site_folder / f"{name}.html").read_text("utf-8"), "html.parser")
        for name in PAGES
    }


@pytest.fixture
def visit(browser, site_url):
    """Open a page in a new profile, without Python, which is no part of the article."""
    with ExitStack() as visits:
        yield lambda name, **device: visits.enter_context(
            visiting.visit(browser, site_url, name, python=False, **device)
        )


def test_every_link_leads_to_a_file_and_a_place_in_it_under_any_prefix(pages, site_folder):
    site = site_folder.resolve()
    ids = {
        site / f"{n}.html": {tag["id"] for tag in page.select("[id]")} for n, page in pages.items()
    }
    broken = []
    for name, page in pages.items():
        here = site / f"{name}.html"
        for tag in page.select("a[href], link[href], [src]"):
            link = urlsplit(tag.get("href") or tag["src"])
            if link.fragment == "slide-1" and page.select("[data-slide='1']"):
                continue
            if link.scheme == "data" or (link.scheme and tag.name == "a"):
                continue
            file = (here.parent / unquote(link.path)).resolve() if link.path else here
            is_there = file.is_relative_to(site) and file.is_file()
            if not is_there or (link.fragment and unquote(link.fragment) not in ids[file]):
                broken.append((name, link.geturl()))
    assert broken == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_lesson_keeps_its_links_and_nothing_that_is_only_for_notebooks(name, pages, site_folder):
    body = pages[name].article
    own = [c for c in read_lesson(name).cells if "lesson-links" not in c.metadata.get("tags", [])]
    prose = " ".join(cell.source for cell in own if cell.cell_type == "markdown")
    linked = {tag["href"].partition("#")[0] for tag in body.select("a")}
    assert linked >= {f"{page}.html" for page in re.findall(r"\]\((\w+)\.ipynb", prose)}
    words = " ".join(body.get_text().split())
    assert re.findall(FOR_NOTEBOOKS, words) == []
    for form in (each for each in body.select(".irl-exercise") if each.select(".irl-box")[1:]):
        assert not re.search(r"\bas (in )?\(|tuple", form.select_one(".irl-prose").text)
    prose = (text for text in body.strings if not text.find_parent(["pre", "code"]))
    assert re.findall(r"\$[^$]+\$|\\[a-z]{3,}", " ".join(prose)) == []
    for code in body.select("pre"):
        assert not re.search(r"ir\.(explore|experiment)\(", code.text) or code.find_parent(
            "details"
        )
    notebook = body.find("a", string="Open as a notebook")["href"].partition("?path=")[2]
    assert (site_folder / "lite" / "files" / notebook).is_file()
    assert notebook == f"{name}.ipynb"


def test_the_docs_have_every_formula_typeset(pages):
    written = (ROOT / "docs" / "measures.md").read_text(encoding="utf-8").count("```math")
    assert len(pages["docs/measures"].select(".formula math")) == written > 0


def test_only_the_words_about_running_cells_are_left_out():
    source = """Keep this. Choose Run ▸ Run All Cells to begin.

Keep `...` too. <span class="notebook-only">Not this.</span><!-- web: Add this. -->

And this. Replace each `...` and run the cell. If stuck,
try `one.hint()`. The others are alike.

Last."""
    page = article(new_notebook(cells=[new_markdown_cell(source)]), {})
    words = " ".join(BeautifulSoup(page, "html.parser").get_text().split())
    assert words == "Keep this. Keep ... too. Add this. And this. Last."


def test_the_menu_has_every_page_and_the_map_every_lesson_in_order(pages):
    def named(selector):
        return [tag["href"].removesuffix(".html") for tag in pages["index"].select(selector)]

    assert sorted(named(".sidebar-tree a")) == sorted(PAGES[1:] + ADDED)
    assert named(".sidebar-tree a")[: len(LESSONS)] == LESSONS
    assert named(".cards a") == LESSONS[1:] + ADDED


def test_with_no_script_a_lesson_has_its_formulas_pictures_and_questions(visit):
    page = visit("08_average_precision.html", java_script_enabled=False)
    sign = page.locator(".formula mo", has_text="∑").first
    letter = page.locator(".formula mi", has_text="R").first
    assert sign.bounding_box()["width"] > letter.bounding_box()["width"]
    expect(page.locator(".irl-still")).to_contain_text("AP = 0.472")  # (1/2 + 2/3 + 3/4 + 4/9) / 5
    assert page.locator(".irl-still img").evaluate("picture => picture.naturalWidth")
    expect(page.get_by_text("What is its average precision?")).to_be_visible()
    expect(page.locator("pre", has_text="ir.explore(")).to_be_hidden()
    page.locator(".next-page").click()
    expect(page.locator("h1")).to_contain_text("Mean average precision")


def test_no_page_is_wider_than_a_phone(visit, site_url):
    page, too_wide = visit("", viewport=PHONE, java_script_enabled=False), []
    for name in PAGES:
        page.goto(f"{site_url}{name}.html")
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            too_wide.append(name)
    assert too_wide == []


@pytest.mark.parametrize("name", ["05_precision_recall_curve", "07_r_precision"])
def test_a_phone_shows_a_questions_ten_results_or_that_the_table_goes_on(visit, name):
    page = visit(f"{name}.html", viewport=PHONE)
    table = page.locator(".irl-exercise .scrolls:has(table)").first
    assert table.evaluate("table => table.scrollWidth === table.clientWidth")
    page.set_viewport_size({"width": 240, "height": 500})
    expect(table).not_to_have_css("mask-image", "none")
    table.evaluate("table => table.scrollBy(500, 0)")
    expect(table).to_have_css("mask-image", "none")


def test_search_finds_a_word_of_the_prose(visit):
    page = visit("docs/files.html", viewport=LAPTOP)
    page.get_by_placeholder("Search").fill("harmonic")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="6. The F-measure").first.click()
    expect(page.locator("h1")).to_contain_text("6. The F-measure")


def test_dark_mode_follows_the_system_until_it_is_switched_and_is_remembered(visit):
    def is_dark(page):
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(re.search(r"\d+", colour)[0]) < 128

    assert is_dark(visit("", color_scheme="dark"))
    page = visit("", color_scheme="light", viewport=LAPTOP)
    assert not is_dark(page)
    page.locator(".theme-toggle:visible").click()
    page.get_by_role("link", name="Start here", exact=True).click()
    page.wait_for_url("**/00_start_here.html")
    assert is_dark(page)


def test_on_a_phone_the_menu_opens_and_closes_by_keys(visit):
    page = visit("01_precision.html", viewport=PHONE)
    recall = page.locator(".sidebar-tree").get_by_role("link", name="2. Recall")
    expect(recall).to_be_hidden()
    page.locator(".mobile-header .nav-overlay-icon [role=button]").press("Enter")
    expect(recall).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(recall).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "scheme", "screen"),
    [
        ("index.html", "light", LAPTOP),
        ("04_confusion_matrix.html", "dark", PHONE),
        ("docs/files.html", "light", PHONE),
        ("search.html?q=kappa", "dark", LAPTOP),
    ],
)
def test_axe_finds_nothing(name, scheme, screen, visit):
    page = visit(name, color_scheme=scheme, viewport=screen)
    page.wait_for_load_state("networkidle")
    found = Axe().run(page).response["violations"]
    assert not found, [(each["id"], each["nodes"][0]["html"][:150]) for each in found]
