"""Judging in JupyterLab, with care and without."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_faults
from tests.browser.lab import PANEL, PATIENCE, open_notebook, run_all

MARKUP = r"<img src=x onerror='window.ran = 1'><b>bold</b> $x^2$ \(y\)"
CELL = """
documents = {{f"d{{n}}": f"Text {{n}} " + {markup!r} for n in range(8)}}
run = {{"q": list(documents)}}
ir.assess({{"q": {markup!r}}}, documents, [run], {depth}, path={path!r})
"""
# Busy until it is told to stop. It holds Python's lock, as the page may be heard on another thread.
BUSY = """
import ctypes
ctypes.PyDLL(None).system(b"cd '{folder}'; touch busy; while [ -e busy ]; do sleep 0.1; done")
"""
# Presses 0 in the instant that the next document appears.
POUNCE = """count => new MutationObserver((_, observer) => {
    observer.disconnect();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "0", bubbles: true}));
}).observe(count, {childList: true})"""
# Loses what the page sends, or what it is sent, as a connection does before it is known to be cut.
FAULTY_NETWORK = f"""() => {{
    const socket = {PANEL}.sessionContext.session.kernel._ws, {{send, onmessage}} = socket;
    socket.send = data => window.losing === "sent" || send.call(socket, data);
    socket.onmessage = event => window.losing === "answers" || onmessage(event);
}}"""


class Judge:
    def __init__(self, page, path):
        self.page, self.path = page, path
        self.sheet = page.locator(".irl-sheet")

    def click(self):
        self.sheet.get_by_role("region").click()

    def read(self):
        """The document that is shown, once it has been there for long enough."""
        self.page.locator(".irl-sheet-ready").wait_for(state="attached")
        return self.sheet.locator(".irl-sheet-id").inner_text()

    def sees(self, text):
        expect(self.sheet).to_contain_text(text, timeout=60_000)

    def press(self, key, then):
        document = self.read()
        self.page.keyboard.press(key)
        self.sees(then)
        return document

    def saved(self):
        return {line.split()[2]: line.split()[3] for line in self.path.read_text().splitlines()}


@pytest.fixture
def judging(browser, lab, tmp_path):
    @contextmanager
    def open_(depth):
        path = tmp_path / "qrels.txt"
        cell = CELL.format(markup=MARKUP, depth=depth, path=str(path))
        name = lab.write_notebook(["import irlearn as ir", cell])
        with open_notebook(browser, lab, name) as page:
            judge = Judge(page, path)
            page.evaluate(FAULTY_NETWORK)
            run_all(page)
            yield judge

    return open_


def test_judge_restart_the_kernel_resume_and_go_back(judging, lab):
    with judging(depth=4) as judge:
        page = judge.page
        judge.click()
        assert judge.sheet.inner_text().count(MARKUP) == 2
        assert judge.sheet.locator("img, b, mjx-container").count() == 0
        assert serious_faults(page, ".irl-sheet") == []
        first = judge.press("2", then="1 of 4 judged")
        second = judge.press("0", then="2 of 4 judged")
        judge.press("u", then="1 of 4 judged")
        assert judge.press("1", then="2 of 4 judged") == second

        page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        judge.click()
        judge.press("2", then="choose Run ▸ Run All Cells")
        run_all(page)
        judge.click()
        judge.sees("2 of 4 judged")
        judge.press("u", then=f"{second} · graded 1 earlier")
        judge.press("b", then=f"{first} · graded 2 earlier")
        judge.press("s", then=f"Kept {first}")
        third = judge.press("0", then="3 of 4 judged")
        fourth = judge.read()
        judge.sheet.get_by_role("button", name="Highly relevant").click()
        judge.sees("The whole pool is judged.")
        assert judge.saved() == {first: "2", second: "1", third: "0", fourth: "2"}

        judge.sheet.get_by_text("Revisit an earlier verdict").click()
        judge.sheet.get_by_role("searchbox").press_sequentially(second)
        found = judge.sheet.locator(".irl-sheet-list button")
        expect(found).to_have_count(1)
        found.click()
        judge.sees(f"{second} · graded 1 earlier")
        judge.press("0", then=f"Saved {second} as 0")
        assert judge.saved() == {first: "2", second: "0", third: "0", fourth: "2"}

        page.evaluate(f"{PANEL}.context.save()")
        lab.shut_down_kernels()
        page.reload()
        expect(page.locator(".jp-OutputArea-output")).to_contain_text("a still", timeout=60_000)


def test_careless_hands_grade_only_what_was_seen(judging, tmp_path):
    with judging(depth=8) as judge:
        page, keyboard = judge.page, judge.page.keyboard
        cells = f"{PANEL}.model.toJSON().cells.map(cell => [cell.cell_type, cell.source])"
        before = page.evaluate(cells)

        page.locator(".jp-InputPrompt").first.click()  # where 0, 0 would restart the kernel
        keyboard.type("00")
        judge.sees("That did not count")
        expect(page.get_by_role("dialog")).to_have_count(0)

        expected = {judge.read(): "1"}
        for _ in range(3):  # held, with the keyboard's own delay before it repeats
            keyboard.down("1")
            judge.sees("1 of 8 judged")
            judge.read()
        keyboard.up("1")

        expected[judge.read()] = "0"
        judge.sheet.get_by_role("button", name="Not relevant").dblclick(delay=250)
        judge.sees("2 of 8 judged")
        judge.read()
        for key in "Space", "Enter", "x", "d", "d", "m", "7":
            keyboard.press(key)

        expected[judge.read()] = "2"
        execute = f"code => void {PANEL}.sessionContext.session.kernel.requestExecute({{code}})"
        page.evaluate(execute, BUSY.format(folder=tmp_path))
        for _ in range(10 * PATIENCE):
            if (tmp_path / "busy").exists():
                break
            page.wait_for_timeout(100)
        try:
            judge.press("2", then="Not saved yet")
            keyboard.type("0101")
            judge.sheet.locator(".irl-sheet-count").evaluate(POUNCE)
        finally:
            (tmp_path / "busy").unlink()
        judge.sees("3 of 8 judged")
        judge.sees("That did not count")

        for count, lost in enumerate(["sent", "answers"], 4):
            page.evaluate(f"window.losing = {lost!r}")
            expected[judge.press("1", then="Not saved yet")] = "1"
            page.evaluate("window.losing = null")
            judge.sees(f"{count} of 8 judged")

        judge.read()
        judge.sheet.evaluate("sheet => sheet.parentElement.style.paddingTop = '3000px'")
        judge.sheet.evaluate("sheet => sheet.parentElement.scrollIntoView()")
        expect(judge.sheet).not_to_be_in_viewport()
        keyboard.press("1")
        expect(judge.sheet).to_be_in_viewport()

        judge.read()
        assert judge.saved() == expected
        assert page.evaluate(cells) == before
