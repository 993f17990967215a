"""The site goes live on stock nginx, and on a Pyodide from its CDN."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE
from tests.site.serving import PYODIDE, serve

runtime = pytest.importorskip("irlearn.web.runtime", reason="needs the `site` extra")


def expect_the_calculator_to_run(context, url):
    page = context.new_page()
    page.goto(f"{url}calculator.html")
    page.get_by_label("The results, in rank order").fill("NR")  # and one is missed
    expect(page.locator(".tiles dd").first).to_have_text("0.250", timeout=PATIENCE * 1000)


def test_the_calculator_runs_on_stock_nginx(browser, nginx_url):
    with browser.new_context() as context:
        expect_the_calculator_to_run(context, nginx_url)


def test_the_calculator_runs_on_a_pyodide_from_another_origin(browser, tmp_path):
    """With no `--pyodide`, pages ask the CDN for it. The copy from npm answers in its place."""
    from irlearn.cli.notebooks import lessons
    from irlearn.web.build import build

    if not PYODIDE.is_dir():
        pytest.skip("needs Pyodide in node_modules: see docs/web.md")
    build(tmp_path, lessons(), only=[], lite=False)
    assert not any(tmp_path.rglob("*.wasm"))

    def answer(route):
        file = PYODIDE / route.request.url.rpartition("/")[2]
        route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})

    with serve(tmp_path) as url, browser.new_context() as context:
        context.route(re.compile(r"^https://cdn\.jsdelivr\.net/pyodide/v[\d.]+/full/"), answer)
        expect_the_calculator_to_run(context, url)


def test_compiled_packages_are_of_the_version_whose_lock_file_was_copied(site_folder, tmp_path):
    copied = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    settings = (site_folder / "lite/jupyter-lite.json").read_text(encoding="utf-8")
    assert re.findall(r"/pyodide/v([\d.]+)/full/", settings) == [copied]

    (tmp_path / "package.json").write_text('{"version": "314.0.1"}')
    assert runtime.full_distribution(tmp_path).endswith("/pyodide/v314.0.1/full/")
