"""With no `--pyodide`, pages ask the CDN for it. Here the copy from npm answers in its place."""

import pytest
from playwright.sync_api import expect

from irlearn.cli.notebooks import lessons
from irlearn.web.build import build
from irlearn.web.lite import FULL_DISTRIBUTION
from tests.browser.lab import PATIENCE
from tests.site.serving import PYODIDE, serve


def test_the_calculator_runs_on_a_pyodide_from_another_origin(browser, tmp_path):
    if not PYODIDE.is_dir():
        pytest.skip("needs Pyodide in node_modules: see docs/web.md")
    build(tmp_path, lessons(), only=[], lite=False)
    assert not any(tmp_path.rglob("*.wasm"))

    def answer(route):
        file = PYODIDE / route.request.url.removeprefix(FULL_DISTRIBUTION)
        route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})

    with serve(tmp_path) as url, browser.new_context() as context:
        context.route(f"{FULL_DISTRIBUTION}*", answer)
        page = context.new_page()
        page.goto(f"{url}calculator.html")
        page.get_by_label("The results, in rank order").fill("NR")  # and one is missed
        expect(page.locator(".tiles dd").first).to_have_text("0.250", timeout=PATIENCE * 1000)
