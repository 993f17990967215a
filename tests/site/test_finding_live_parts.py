"""Explorers and exercises are found in any notebook, such as an instructor's own."""

import json
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

import irlearn as ir
from irlearn.web.program import Program
from irlearn.web.statements import needed_by, statements_of
from tests.site.serving import PYODIDE, serve
from tests.site.visiting import check, live_explorers, visit

live = pytest.importorskip("irlearn.web.live", reason="needs the `site` extra")
HOSTILE = "</script><img src=x onerror=alert(1)>"
OWN = [
    "%matplotlib inline\nimport matplotlib.pyplot as plt\nimport irlearn as ir\n"
    "from irlearn.authoring import ByHand, Choice, Option, WriteFunction",
    "grades = {}\nfor name in 'bz':\n    grades[name] = 1\nplt.plot([1, 2])",
    f"ir.explore('P@1', grades, ['a', 'b'], title={HOSTILE!r})",
    "first = ir.exercise(ByHand(question='AP?', measure='AP', data=ir.from_grades('NR', missed=1)))"
    "\nfirst",
    "first.check(...)",
    "def double(x):\n    return 2 * x\n\n"
    "ir.exercise(WriteFunction(question='Double it.', answer=double, cases=[(1,), (5,)]))",
    "options = {key: Option(key, 'So it is.') for key in 'xyz'}\n"
    "ir.exercise(Choice(question='Which?', options=options, answer=('x', 'z')))",
]


def notebook_of(*sources):
    return nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))


@pytest.mark.parametrize(
    ("source", "needed"),
    [
        ("a = 1; b = 2; a", "a = 1; a"),
        ("a = 1; a = 2; a", "a = 2; a"),
        ("a = 1; a += 1; a", "a = 1; a += 1; a"),
        ("a = 1; a = a + 1; a", "a = 1; a = a + 1; a"),
        ("a = {}; a[1] = 2; a.pop(1); print(a); a", "a = {}; a[1] = 2; a.pop(1); a"),
        ("import m; m.plot(); m.x", "import m; m.x"),
        ("import random; random.seed(1); random.x", "import random; random.seed(1); random.x"),
        ("q = 1; a = [q for q in 'x']; a", "a = [q for q in 'x']; a"),
        ("q = 'x'; a = [q for q in q]; a", "q = 'x'; a = [q for q in q]; a"),
        ("f = lambda: b; b = 1; c = 2; f()", "f = lambda: b; b = 1; f()"),
        (
            "f = lambda: g(); g = lambda: b; b = 1; f()",
            "f = lambda: g(); g = lambda: b; b = 1; f()",
        ),
        ("a = [1]; random.shuffle(a); plot(a.copy()); a", "a = [1]; random.shuffle(a); a"),
        ("def f(x): x.pop()\na = [1]; f(a); a", "def f(x): x.pop(); a = [1]; f(a); a"),
        ("a = [1]\ndef f(): a.pop()\nf(); a", "a = [1]; def f(): a.pop(); f(); a"),
        ("def f(x): print(x)\na = [1]; f(a); a", "a = [1]; a"),
    ],
)
def test_a_statement_needs_only_what_it_depends_on(source, needed):
    statements = statements_of({0: source})
    places = needed_by(len(statements) - 1, statements)
    assert "; ".join(statements[at].source for at in places) == needed


def test_a_failure_spoils_only_what_depends_on_it():
    program = Program([("a = 1 / 0", None), ("a", 1), ("2", 2)])
    assert program.value(2) == 2
    with pytest.raises(ZeroDivisionError):
        program.value(1)


def test_what_a_page_cannot_run_stays_as_it_was_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ids.txt").write_text("a b")
    notebook = notebook_of(
        "import irlearn as ir\nimport numpy",
        "ir.explore('AP', {1}, numpy.arange(3))",
        "ir.explore('AP', {'a'}, open('ids.txt').read().split())",
        "not Python at all",
        "ir.explore('AP')",
    )
    with pytest.warns(ir.InputWarning, match="Cell 3 of own stays as it was saved"):
        assert list(live.live_cells(notebook, "own")) == [4]


def test_an_exercise_with_no_name_keeps_its_answer_when_it_moves():
    def names(*cells):
        markup = "".join(live.live_cells(notebook_of(*cells), "own").values())
        return [part.partition('"')[0] for part in markup.split('data-name="')[1:]]

    first, second = names(OWN[0], OWN[3], OWN[5])
    assert first != second
    assert names(OWN[0], OWN[5], OWN[3]) == [second, first]


@pytest.mark.skipif(not PYODIDE.is_dir(), reason="needs Pyodide in node_modules: see docs/web.md")
def test_an_instructors_notebook_goes_live_on_a_published_pyodide(browser, tmp_path, monkeypatch):
    """As when the site is built without --pyodide, but with a folder in place of the CDN."""
    shutil.copytree(PYODIDE, tmp_path / "published")
    monkeypatch.setattr("irlearn.web.runtime.full_distribution", lambda _: "../../published/")
    (tmp_path / "_static/live").mkdir(parents=True)
    live.write_runtime(tmp_path / "_static/live", {"own": notebook_of(*OWN)}, None)
    cells = live.live_cells(notebook_of(*OWN), "own")
    assert sorted(cells) == [2, 3, 4, 5, 6]
    head = (
        '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="_static/live/live.css">'
    )
    script = '<script type="module" src="_static/live/live.js"></script>'
    body = "".join(cells[at] for at in sorted(cells))
    (tmp_path / "own.html").write_text(head + body + script, encoding="utf-8")
    with serve(tmp_path) as url, visit(browser, url, "own.html") as page:
        (explorer,) = live_explorers(page)
        expect(explorer.locator(".irl-heading")).to_contain_text(HOSTILE)
        assert json.loads(page.locator("#irl-lesson").text_content())["name"] == "own"
        explorer.get_by_role("button", name="Move b up").click()
        expect(explorer.locator(".irl-score")).to_have_text("P@1 = 1.000")
        number, code, choice = page.locator(".irl-exercise").all()
        number.get_by_label("Your answer").fill("1/4")
        assert code.locator("textarea").input_value() == "def double(x):\n    ..."
        code.locator("textarea").fill("def double(x): return x + x")
        choice.get_by_role("checkbox", name="x").check()
        choice.get_by_role("checkbox", name="z").check()
        assert [check(form)[:6] for form in (number, code, choice)] == ["Right."] * 3
