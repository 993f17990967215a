"""Notebooks of an instructor's own, in a site that was built from the wheel."""

import json
import socket

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import irlearn as ir
from tests.site.teaching import CODE, HOSTILE
from tests.site.visiting import check, live_explorers, visit

live = pytest.importorskip("irlearn.web.live", reason="needs the `site` extra")


def live_cells(*sources):
    cells = list(map(nbformat.v4.new_code_cell, sources))
    return live.live_cells(nbformat.v4.new_notebook(cells=cells), "own")


def test_their_files_are_unchanged_and_unpublished_and_the_command_says_what_it_left(site_folder):
    built = json.loads((site_folder.parents[1] / "built.json").read_bytes())
    assert built["changed"] == []
    assert not any(site_folder.rglob("key.txt"))
    assert "in place of the site's own (1): .nojekyll" in built["stdout"]
    said = built["stderr"].splitlines()
    assert len(said) == 2, said  # so the course's own pages lose no link and no formula
    assert said[0].startswith("irlearn: notes.ipynb has cells that were never run")
    assert said[1].endswith("what the site lacks: key.txt.")


def test_their_notebooks_are_pages_in_the_menu_and_in_jupyterlite(site_folder):
    page = BeautifulSoup((site_folder / "Week_3_1.html").read_text("utf-8"), "html.parser")
    menu = page.find(string="More lessons").find_next("ul")
    assert [link.text for link in menu.select("a")] == ["Week 3: our library", "notes", "week_4"]
    assert [link["href"] for link in page.select("article p a")] == [
        "lite/lab/index.html?path=Week_3_1.ipynb",
        "02_recall.html#the-definition",
        "notes.html",
    ]
    assert page.select_one("article p math").text == "h/R"
    assert page.select(".printed")[-1].text == "42"
    assert "the exam" not in page.text
    assert nbformat.read(site_folder / "lite/files/Week_3_1.ipynb", 4).cells[2].source == CODE[0]


def test_their_pictures_show_and_their_explorer_and_exercises_are_live(browser, site_url):
    with visit(browser, site_url, "Week_3_1.html") as page:
        for name in "a file", "pasted":
            assert page.get_by_alt_text(name).evaluate("picture => picture.naturalWidth") == 7
        (explorer,) = live_explorers(page)
        expect(explorer).to_contain_text(HOSTILE)
        number, code, choice = page.locator(".irl-exercise").all()
        number.get_by_label("Your answer").fill("1/4")
        assert code.locator("textarea").input_value() == "def double(x):\n    ..."
        code.locator("textarea").fill("def double(x): return x + x")
        choice.get_by_role("checkbox", name="x").check()
        choice.get_by_role("checkbox", name="z").check()
        assert [check(form)[:6] for form in (number, code, choice)] == ["Right."] * 3
        # A later cell, which the exercises have just run, has moved only the notebook's explorer.
        explorer.locator('[data-id="a"]').press("0")
        expect(page.locator(".irl-score")).to_have_text("P@1 = 0.000")
        explorer.locator('[data-id="b"]').press("Shift+ArrowUp")
        expect(page.locator(".irl-score")).to_have_text("P@1 = 1.000")


def test_what_a_page_cannot_run_stays_as_it_was_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ids.txt").write_text("a b")
    with pytest.warns(ir.InputWarning, match="Cell 3 of own stays as it was saved") as said:
        cells = live_cells(
            "import irlearn as ir\nimport numpy",
            "ir.explore('AP', {1}, numpy.arange(3))",
            "ir.explore('AP', {'a'}, open('ids.txt').read().split())",
            "not Python at all",
            "ir.explore('AP')",
        )
    assert (list(cells), len(said)) == ([4], 1)


@pytest.mark.parametrize(
    "change",
    ["a = numpy.flip(a)", "a[0] = numpy.e", "a.sort(key=numpy.abs)", "numpy.random.shuffle(a)"],
)
def test_an_explorer_is_never_made_from_a_value_that_missed_a_change(change):
    first = f"import numpy\nimport irlearn as ir\na = [2, 1]\nb = [2, 1]\n{change}"
    assert list(live_cells(first, "ir.explore('AP', {1}, a)", "ir.explore('AP', {1}, b)")) == [2]


def test_building_does_not_repeat_what_a_cell_did_to_files_or_services(tmp_path):
    kept = tmp_path / "judgments.txt"
    kept.write_text("mine")
    with socket.create_server(("127.0.0.1", 0)) as service:
        cells = live_cells(
            "import os, socket\nimport irlearn as ir",
            f"open({str(kept)!r}, 'w').close()\nos.remove({str(kept)!r})",
            f"socket.create_connection({service.getsockname()})",
            "from pathlib import Path\nPath('ids').write_text('a b')",
            "ir.explore('AP', {'a'}, Path('ids').read_text().split())",
        )
        service.setblocking(False)
        with pytest.raises(BlockingIOError):
            service.accept()
    assert (list(cells), kept.read_text()) == ([4], "mine")


def test_an_exercise_with_no_name_keeps_its_answer_when_it_moves():
    def names(*cells):
        markup = "".join(live_cells(*cells).values())
        return [part.partition('"')[0] for part in markup.split('data-name="')[1:]]

    first, second = names(CODE[0], CODE[3], CODE[6])
    assert first != second
    assert names(CODE[0], CODE[6], CODE[3]) == [second, first]
