"""Ids, titles and names are shown as they are, live and in a saved notebook."""

import pytest

from tests.browser.lab import open_notebook, run_all
from tests.tidy_notebooks import tidy

ODD = r"<script>window.ran=1</script><img src=x onerror=ran=1> $a_b$ \(c\) *d* \e"
CELLS = [
    f"import irlearn as ir\nodd = {ODD!r}\nquery = {{odd: 1, odd + '2': 1}}, ['x', odd]",
    "ir.explore('AP', *query)",
    "ir.explore('AP', {'a': 1}, ['a'], titles={'a': odd})",
    "ir.explore('AP', {'a': 1}, ['a'], goal=ir.Goal(odd, lambda now, start: False))",
    "qrels, run = {odd: query[0]}, {odd: query[1]}\nir.explore('MAP', qrels, run)",
    "ir.explain('AP', *query)",
    "ir.explain('MAP', qrels, run)",
    "ir.side_by_side({odd: query}, 'AP')",
    "ir.confusion_matrix([odd], ['x'])",
    "ir.diagnose('AP', *query, 0.123)",
    "ir.evaluate(qrels, run, {odd: 'AP'})",
    "ir.compare(qrels, {odd: run, 'other': run}, ['AP'])",
]


@pytest.mark.parametrize("state", ["running", "saved", "untrusted"])
def test_odd_text_is_shown_as_it_is(browser, lab, state):
    name = lab.write_notebook(CELLS)
    if state != "running":
        tidy(lab.folder / name)
    with open_notebook(browser, lab, name, trusted=state != "untrusted") as page:
        if state == "running":
            run_all(page)
        for cell, source in enumerate(CELLS[1:], 1):
            output = page.locator(".jp-CodeCell").nth(cell).locator(".jp-OutputArea")
            assert ODD in output.text_content(), source
        assert page.evaluate("window.ran") is None
