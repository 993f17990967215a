"""One lesson's page, used carefully and carelessly. Most tests share it, to start Python once."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import irlearn as ir
from tests.lessons.running import explorers_of
from tests.site.visiting import (
    PHONE,
    check,
    expect_as_in_cpython,
    feedback,
    form_of,
    live_explorers,
    row,
    swipe,
    visit,
)

LESSON = "08_average_precision"
PAGE = f"{LESSON}.html"
BROKEN_WORDS = """table => [...table.querySelectorAll("th, td")].filter(cell => {
    const range = new Range();
    range.selectNodeContents(cell);
    const lines = new Set([...range.getClientRects()].map(line => line.top));
    return /^\\w+$/.test(cell.innerHTML) && lines.size > 1;
}).map(cell => cell.textContent)"""
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def page(browser, site_url):
    with visit(browser, site_url, PAGE, permissions=["clipboard-read", "clipboard-write"]) as page:
        yield page


@pytest.fixture
def shown(page):
    (shown,) = live_explorers(page)
    shown.get_by_role("button", name="Reset").click()
    return shown


@pytest.fixture
def explorer():
    (explorer,) = explorers_of(LESSON)
    yield explorer
    explorer.reset()


def test_a_link_brings_back_sliders_order_and_grades(browser, site_url, page, shown, explorer):
    for _ in range(3):
        shown.get_by_role("slider", name="Popularity").press("ArrowRight")
    explorer.set(popularity=0.35)
    expect_as_in_cpython(shown, explorer)
    first, second, *_ = explorer.state.ranking
    (missed,) = explorer._view.results.missed
    row(shown, 2).press("3")
    row(shown, 1).press("Shift+ArrowDown")
    shown.locator(".irl-chip").click()
    explorer.grade(second, 3)
    explorer.move(first, 2)
    explorer.fetch(missed.id)
    expect_as_in_cpython(shown, explorer)
    shown.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()").removeprefix(site_url)
    changes = f"set=popularity:0.35&grade={second}:3&nudge={first}:1&fetch={missed.id}"
    assert link == f"{PAGE}#explorer-1&{changes}"
    with visit(browser, site_url, link) as other:
        (again,) = live_explorers(other)
        expect_as_in_cpython(again, explorer)
        expect(again.get_by_label("Popularity, typed")).to_have_value("0.35")
        expect(again.locator(".irl-score")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        (f"set={MARKUP}:1", "This explorer has no"),
        (f"set=popularity:1&move={MARKUP}:1", MARKUP),
        ("set=popularity:0.123", "This explorer has no"),
        ("fetch=%E0%A4%A", "This explorer has no"),
        ("&".join(["set=text:1"] * 501), "more than 500 changes"),
    ],
    ids=["control", "document", "value", "cut short", "too long"],
)
def test_a_bad_link_is_refused_whole_and_stays_text(page, shown, explorer, changes, said):
    shown.get_by_role("slider", name="Freshness").press("End")
    explorer.set(freshness=1)
    expect_as_in_cpython(shown, explorer)
    page.evaluate("hash => location.hash = hash", f"explorer-1&{changes}")
    expect(page.locator(".irl-live")).to_contain_text(said)
    expect_as_in_cpython(shown, explorer)
    assert not page.locator("img[src=x]").count()


def test_every_kind_of_event_survives_in_a_link(page):
    odd = "a:b&c=d #é%"
    events = [
        {"set": "k", "place": 1},
        {"open": odd},
        {"move": odd, "to": 3},
        {"move": odd, "by": -1},
        {"fetch": odd},
        {"regrade": odd, "to": 0},
        {"regrade": odd, "to": None},
        {"open": None},
    ]
    there_and_back = """async events => {
        const {addressOf, eventsInAddress} = await import("./_static/live/address.js");
        const controls = [{name: "k", texts: ["1", "1,000"]}];
        history.replaceState(null, "", addressOf("other", events, controls));
        return eventsInAddress("other", controls);
    }"""
    assert page.evaluate(there_and_back, events) == events


def test_a_goal_that_a_link_reaches_is_not_the_readers_progress(page, shown, explorer):
    ranking, (missed,) = explorer.state.ranking, explorer._view.results.missed
    changes = f"move={ranking[0]}:5&move={ranking[8]}:6&fetch={missed.id}"
    page.evaluate("hash => location.hash = hash", f"explorer-1&{changes}")
    expect(shown.locator(".irl-goal-status")).to_have_text("✓ Reached")
    expect(page.get_by_text("You have reached the goal")).to_be_hidden()


def test_code_from_a_file_is_text_until_check_is_pressed(page):
    code = f"</textarea>{MARKUP}"
    source = f"import os\nos.environ['HAS_RUN'] = 'yes'\ndef f(a, b):\n    return {code!r}"
    records = {f"{LESSON}/ap-implement": {"answer": [source], "passed": True}}
    content = json.dumps({"format": "irlearn-progress", "version": 1, "records": records})
    file = {"name": "a.json", "mimeType": "text/plain", "buffer": content.encode()}
    page.locator("[type=file]").set_input_files(file)
    form = form_of(page, "ap-implement")
    expect(form.locator("textarea")).to_have_value(source)
    has_run = """async () => (await import("./_static/live/python.js")).python.call(
        "os:getenv", {key: "HAS_RUN"})"""
    assert page.evaluate(has_run) is None
    assert "<img src=x" in check(form)
    assert page.evaluate(has_run) == "yes"
    assert not page.locator("img[src=x]").count()


def test_hints_come_one_at_a_time_and_the_solution_folds(page):
    form = form_of(page, "ap-by-hand")
    form.get_by_role("button", name="Hint").dblclick()
    expect(form.locator(".irl-hints > :visible")).to_have_count(1)
    for _ in range(3):
        form.get_by_role("button", name="Hint").press("Enter")
    expect(form.locator(".irl-hints > :visible")).to_have_count(3)
    for is_shown in True, False:
        form.get_by_role("button", name="Solution").click()
        expect(form.get_by_text("AP is 0.433")).to_be_visible(visible=is_shown)


def test_an_endless_loop_is_stopped_and_the_page_lives_on(page, shown, explorer):
    shown.get_by_role("slider", name="Popularity").press("End")
    explorer.set(popularity=1)
    form = form_of(page, "ap-implement")
    form.locator("textarea").fill("def f(a, b):\n    while True: pass")
    assert "seems to loop for ever" in check(form)

    # Python cannot see a loop that is inside a built-in function, so the page ends the worker.
    form.locator("textarea").fill("def f(a, b):\n    return sum(iter(int, 1))")
    page.clock.install()
    form.get_by_role("button", name="Check").dblclick()
    expect(form.get_by_role("button", name="Stop")).to_be_visible()
    shown.get_by_role("slider", name="Freshness").press("End")
    explorer.set(freshness=1)
    page.clock.fast_forward(20_000)
    assert "was stopped" in feedback(form)
    expect_as_in_cpython(shown, explorer)
    form_of(page, "ap-by-hand").get_by_label("Your answer").fill("13/18")
    assert "there are 5" in check(form_of(page, "ap-by-hand"))


def test_the_stop_button_ends_a_loop_sooner(page):
    form = form_of(page, "ap-implement")
    form.locator("textarea").fill("def f(a, b): return 0\nwhile True: pass")
    form.get_by_role("button", name="Check").click()
    form.get_by_role("button", name="Stop").click()
    assert "was stopped" in feedback(form)
    expect(form.get_by_role("button", name="Check")).to_be_focused()


def test_the_keyboard_alone_is_enough(page, shown, explorer):
    def tab_to(wanted):
        for _ in range(60):
            page.keyboard.press("Tab")
            if wanted.evaluate("wanted => wanted === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {wanted}")

    tab_to(shown.get_by_role("slider", name="Popularity"))
    page.keyboard.press("Home")
    explorer.set(popularity=0)
    expect_as_in_cpython(shown, explorer)
    tab_to(shown.locator(".irl-row[tabindex='0']"))
    focused = page.evaluate("document.activeElement.dataset.id")
    page.keyboard.press("2")
    explorer.grade(focused, 2)
    expect_as_in_cpython(shown, explorer)

    choice = form_of(page, "ap-predict")
    tab_to(choice.get_by_role("radio").first)
    for key in "Space", "Enter":
        page.keyboard.press(key)
    assert feedback(choice).startswith("Right.")

    code = form_of(page, "ap-implement")
    tab_to(code.locator("textarea"))
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("def f(a, b):\nif a:\nreturn 1\n")
    for key in "Backspace", "Shift+Tab", "Tab":
        page.keyboard.press(key)
    page.keyboard.type("return 0")
    expect(code.locator("textarea")).to_have_value(
        "def f(a, b):\n    if a:\n        return 1\n    return 0"
    )
    page.keyboard.press("Control+Enter")
    assert "judgments =" in feedback(code)
    for key in "Escape", "Tab":
        page.keyboard.press(key)
    expect(code.get_by_role("button", name="Check")).to_be_focused()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(page, shown, theme):
    page.emulate_media(color_scheme=theme)
    form = form_of(page, "ap-construct")
    form.get_by_label("Your answer").fill("RRNNN, NNNRR")
    check(form)
    form.get_by_role("button", name="Hint").click()
    page.locator(".irl-solution").evaluate_all("all => all.forEach(each => each.hidden = false)")
    parts = {"include": [[".irl-live"], [".irl-exercise"], [".irl-progress"]]}
    violations = Axe().run(page, context=parts).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []


def test_touch_on_a_phone(browser, site_url, explorer):
    with visit(browser, site_url, PAGE, **PHONE) as page:
        (shown,) = live_explorers(page)
        slider = shown.get_by_role("slider", name="Popularity")
        assert swipe(slider, 3, -100) > 0
        expect(slider).to_have_value("4")
        expect_as_in_cpython(shown, explorer)
        swipe(slider, -150, 0)
        expect(slider).to_have_value("0")
        slider.tap(position={"x": slider.bounding_box()["width"] - 2, "y": 17})
        explorer.set(popularity=1)
        expect_as_in_cpython(shown, explorer)
        row(shown, 2).get_by_role("button", name="up").first.tap()
        explorer.move(explorer.state.ranking[1], 1)
        expect_as_in_cpython(shown, explorer)

        swipe(row(shown, 1).locator(".irl-rank"), 0, 2 * row(shown, 1).bounding_box()["height"])
        explorer.move(explorer.state.ranking[0], 3)
        expect_as_in_cpython(shown, explorer)

        assert row(shown, 1).bounding_box()["height"] >= 44
        for _ in range(2):  # each tap moves the result that is now in that row
            page.wait_for_timeout(800)
            row(shown, 1).get_by_role("button", name="down").tap()
            explorer.move(explorer.state.ranking[0], 2)
            expect_as_in_cpython(shown, explorer)
        row(shown, 5).locator(".irl-title").tap()
        text = ir.toy.documents[explorer.state.ranking[4]].text
        expect(shown.locator(".irl-about")).to_contain_text(text)
        assert swipe(row(shown, 5).locator(".irl-title"), 0, -100) > 0
        expect_as_in_cpython(shown, explorer)

        form = form_of(page, "ap-predict")
        form.get_by_text("Swap ranks 1 and 2").first.tap()
        form.get_by_role("button", name="Check").tap()
        assert feedback(form).startswith("Right.")
        form = form_of(page, "ap-by-hand")
        form.get_by_label("Your answer").fill("13/18")
        assert "there are 5" in check(form)
        form = form_of(page, "ap-implement")
        form.locator("textarea").fill("def average_precision(judgments, ranking):\n    return 0")
        check(form)
        expect(table := form.locator(".irl-feedback table").first).to_be_visible()
        assert table.evaluate(BROKEN_WORDS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize(
    "file", ["worker.js", "packages.bin", "pyodide.module.js", "pyodide.asm.wasm"]
)
def test_the_picture_stays_with_the_reason_if_loading_fails(browser, site_url, file):
    with visit(browser, site_url, "index.html") as page:
        page.context.route(f"**/{file}", lambda route: route.fulfill(status=404))
        page.goto(site_url + PAGE)
        status = page.locator(".irl-live > .irl-status")
        expect(status).to_contain_text("This is a still picture. Python could not start")
        expect(status).to_contain_text("script" if file == "worker.js" else file)
        expect(page.locator(".irl-still")).to_contain_text("AP = 0.472")
        assert "Python could not start" in check(form_of(page, "ap-by-hand"))
        if file == "packages.bin":
            page.context.unroute_all()
            status.get_by_role("button", name="Try again").click()
            assert len(live_explorers(page)) == 1


def test_a_step_is_stored_and_the_rest_of_the_page_is_left_alone(page, shown):
    """Any change outside the explorer costs a second frame, which the next step waits for."""
    slider = shown.get_by_role("slider").first
    slider.focus()
    slider.press("Home")
    slider.press("End")
    page.wait_for_timeout(500)
    before = page.evaluate("JSON.stringify(localStorage)")
    page.evaluate("""() => {
        window.changed = [];
        const outside = ({target}) => target.closest(".irl-explorer") ? [] : target.className;
        new MutationObserver(records => changed.push(...records.flatMap(outside))).observe(
            document.querySelector("article"), {subtree: true, childList: true, attributes: true});
    }""")
    slider.press("ArrowLeft")
    page.wait_for_function("before => JSON.stringify(localStorage) !== before", arg=before)
    assert page.evaluate("changed") == []
