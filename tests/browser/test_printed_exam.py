"""An exam in HTML, as Chromium prints it."""

import re
import shutil
import subprocess

import pytest

from irlearn.cli import main

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


def printed(browser, path, size):
    """The text of each page."""
    with browser.new_page(viewport={"width": 655, "height": 900}) as page:  # A4, less its margins
        page.emulate_media(media="print")
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 655
        pdf = page.pdf(format=size)
    return subprocess.check_output(["pdftotext", "-", "-"], input=pdf).decode().split("\f")[:-1]


@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_each_version_starts_a_page_and_no_question_is_split(browser, tmp_path, size):
    measures = ["-m", "AP", "-m", "RR", "-m", "ERR", "-m", "P@5", "-m", "AP11"]
    main(["exam", str(tmp_path), *measures, "--versions", "3", "--salt", "a-salt-for-tests"])
    pages = printed(browser, tmp_path / "papers.html", size)
    for page in pages:
        assert len(set(re.findall(r"Version (\d)", page))) == 1
        assert re.findall(r"Question (\d)", page) == re.findall(r"answer (\d)", page)
    assert "".join(pages).count("Question") == 15
    key = printed(browser, tmp_path / "key.html", size)
    assert [page.count("Key to version") for page in key if "Key to" in page] == [1, 1, 1]
