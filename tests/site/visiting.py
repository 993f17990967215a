"""Using a lesson's page as a reader does."""

import inspect
import json
import textwrap
from contextlib import contextmanager

from playwright.sync_api import expect

from irlearn.exercises.choice import Choice
from irlearn.exercises.computing import Numeric
from tests.browser.lab import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
UNTIL_STILL = """async () => {
    for (let frames = 0, top = scrollY; frames < 20; top = scrollY) {
        await new Promise(requestAnimationFrame);
        frames = scrollY === top ? frames + 1 : 0;
    }
}"""
expect.set_options(timeout=PATIENCE * 1000 / 3)


@contextmanager
def visit(browser, site_url, name, *, python=True, **device):
    """A page in a new profile. On leaving, it must have thrown nothing, and only read the site.

    Without `python`, the worker is refused, which saves a test the wait.
    """
    with browser.new_context(**device) as context:
        context.set_default_timeout(PATIENCE * 1000)
        faults = []

        def note(request):
            if request.method != "GET" or not request.url.removeprefix("blob:").startswith(
                site_url
            ):
                faults.append(f"{request.method} {request.url}")

        context.on("request", note)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        if not python:
            context.route("**/worker.js", lambda route: route.abort())
        page = context.new_page()
        page.goto(site_url + name)
        yield page
        assert faults == []


def live_explorers(page):
    """The explorers, once Python has brought them all to life."""
    settled = ".irl-live:has(.irl-explorer, .irl-status button):not(.irl-loading)"
    expect(page.locator(settled)).to_have_count(
        page.locator(".irl-live").count(), timeout=PATIENCE * 1000
    )
    assert not page.locator(".irl-live .irl-still").count(), page.locator(
        ".irl-status"
    ).all_inner_texts()
    return page.locator(".irl-explorer").all()


def expect_as_in_cpython(shown, explorer):
    """The scores, the goal and the order on the page are those of this process's explorer."""
    view = json.loads(explorer._parts()["view"])
    scores = [f"{label} = {value}" for label, value in view["scores"]]
    expect(shown.locator(".irl-scores > *")).to_have_text(scores)
    expect(shown.locator(".irl-goal-status")).to_have_text(view["goal"][1])
    if view["results"]:  # of a long list, only the rows in view are on the page
        in_order = """(shown, ids) => [...shown.querySelectorAll(".irl-row")]
            .every(row => row.dataset.id === ids[row.ariaPosInSet - 1])"""
        ids = [document for document, *_ in view["results"]["rows"]]
        expect(shown.locator(".irl-row").first).to_be_attached()
        shown.page.wait_for_function(
            f"all => ({in_order})(...all)", arg=[shown.element_handle(), ids]
        )


def row(shown, rank):
    return shown.locator(f'[aria-posinset="{rank}"]')


def swipe(part, across, down):
    """Put a finger on the middle of a part, move it by some pixels, and lift it.

    Returns how far the page scrolled.
    """
    # In the middle of the screen, the page's header cannot cover it.
    part.evaluate("part => part.scrollIntoView({block: 'center', behavior: 'instant'})")
    top = part.page.evaluate("scrollY")
    box, touch = part.bounding_box(), part.page.context.new_cdp_session(part.page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for step in range(9):
        points = [{"x": x + across * step / 8, "y": y + down * step / 8}]
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    part.page.evaluate(UNTIL_STILL)  # a page glides on, and the next touch would miss its aim
    return part.page.evaluate("scrollY") - top


def form_of(page, name):
    return page.locator(f'.irl-exercise[data-name="{name}"]')


def typed(task, answer):
    """An answer as the text of each box, or as the options chosen."""
    if callable(answer):
        return [textwrap.dedent(inspect.getsource(answer))]
    if isinstance(task, Choice | Numeric) and isinstance(answer, tuple | list):
        return list(map(str, answer))
    return [str(answer)]


def fill_in(form, task, answer):
    for at, text in enumerate(typed(task, answer)):
        if isinstance(task, Choice):
            form.locator(f'input[value="{text}"]').check()
        else:
            form.locator("[name=answer]").nth(at).fill(text)


def check(form):
    """Press Check, and return the feedback's text."""
    form.get_by_role("button", name="Check").click()
    return feedback(form)


def feedback(form):
    form.locator(".irl-feedback > :not(.irl-status)").wait_for()
    return form.locator(".irl-feedback").inner_text()
