"""One explorer in real JupyterLab and Notebook 7, used by mouse and by keyboard, and carelessly."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

import irlearn as ir
from tests.browser.checks import layout, settle
from tests.browser.lab import HOSTS, PANEL, open_notebook, run_all

QUERY = "crispy-chips"
JUDGMENTS = ir.toy.judgments(QUERY)
START = ir.toy.search(QUERY)
NOTEBOOK = f"""
import irlearn as ir
ir.explore("AP", query="{QUERY}", goal=ir.Goal("Pass 0.7.", lambda now, start: now.value > 0.7))
"""
MANY_MISSED = "ir.explore('P@20', {f'missed {n}' for n in range(25)}, list('abcdefghijklmnopqrst'))"
LONG_LIST = f"ir.explore('R@5', query='{QUERY}', depth=150)"
SLOW_LINE = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        window.lag ? setTimeout(() => send.call(this, data), lag) : send.call(this, data);
    };
}"""
CELLS = f"{PANEL}.content.widgets.map(cell => [cell.model.type, cell.model.id, cell.isHidden])"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module", params=HOSTS)
def running(browser, lab, request):
    name = lab.write_notebook([NOTEBOOK, NOTEBOOK, MANY_MISSED, LONG_LIST])
    with open_notebook(browser, lab, name, host=request.param) as page:
        run_all(page)
        page.evaluate(SLOW_LINE)
        yield page


@pytest.fixture
def explorer(running):
    running.evaluate("window.lag = 0")
    first = running.locator(".irl-explorer").first
    first.get_by_role("button", name="Reset").click()
    expect_to_show(first, START)
    return first


def expect_to_show(explorer, order, judgments=JUDGMENTS):
    """The list, the working and the score are those that the definition of AP gives."""
    ranks = [rank for rank, id_ in enumerate(order, 1) if judgments[id_] > 0]
    relevant = sum(grade > 0 for grade in judgments.values())
    value = sum(Fraction(found, rank) for found, rank in enumerate(ranks, 1)) / relevant
    titles = [ir.toy.documents[id_].title for id_ in order]
    expect(explorer.locator(".irl-row .irl-title")).to_have_text(titles)
    expect(explorer.locator(".irl-score")).to_have_text(f"AP = {float(value):.3f}")
    terms = [f"{found}{rank}" for found, rank in enumerate(ranks, 1)]
    expect(explorer.locator(".irl-working .irl-term mfrac")).to_have_text(terms)
    expect(explorer.locator(".irl-working")).to_contain_text(
        f"={value.numerator}{value.denominator}"
    )
    assert f"cover {float(value):.3f}" in explorer.locator("svg").get_attribute("aria-label")


def moved(order, place, to):
    order = list(order)
    order.insert(to - 1, order.pop(place - 1))
    return order


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_slider_reranks_its_own_explorer_and_the_goal_is_confirmed(running, explorer):
    expect(explorer.locator(".irl-goal-status")).to_have_text("Not yet")
    slider = explorer.get_by_role("slider", name="Popularity")
    slider.press("End")
    expect_to_show(explorer, ir.toy.search(QUERY, popularity=1))
    expect(slider).to_have_attribute("aria-valuetext", "1")
    expect(explorer.locator(".irl-goal-status")).to_have_text("✓ Reached")
    expect_to_show(running.locator(".irl-explorer").nth(1), START)


def test_a_fast_drag_is_live_ends_on_its_last_value_and_nothing_jumps(running, explorer):
    before, (x, y) = layout(explorer), centre(explorer.get_by_role("slider", name="Popularity"))
    running.mouse.move(x, y)
    running.mouse.down()
    for offset in (200, -80) * 5 + (200,):
        running.mouse.move(x + offset, y, steps=6)
        assert layout(explorer) == before
    expect_to_show(explorer, ir.toy.search(QUERY, popularity=1))  # with the button still down
    running.mouse.move(x - 80, y)
    running.mouse.up()
    expect_to_show(explorer, ir.toy.search(QUERY, popularity=0))
    settle(running)
    expect_to_show(explorer, ir.toy.search(QUERY, popularity=0))


@pytest.mark.parametrize("pause", [0, 15, 150])
def test_steps_at_any_pace_end_on_the_right_view(running, explorer, pause):
    explorer.get_by_role("slider", name="Popularity").focus()
    for key in ["ArrowRight"] * 9 + ["ArrowLeft", "ArrowRight"] * 3 + ["ArrowLeft"] * 5:
        running.keyboard.press(key)
        running.wait_for_timeout(pause)
    settle(running)
    expect_to_show(explorer, ir.toy.search(QUERY, popularity=0.4))


def test_a_result_moves_by_dragging_and_by_its_arrows(running, explorer):
    titles = explorer.locator(".irl-title")
    start, end = centre(titles.nth(7)), centre(titles.nth(2))
    running.mouse.move(*start)
    running.mouse.down()
    running.mouse.move(*end, steps=10)
    running.mouse.up()
    expect_to_show(explorer, moved(START, 8, 3))
    expect(explorer.locator(".irl-moved").nth(2)).to_have_text("▲5")
    explorer.get_by_role("button", name="Move Triple-cooked chips down").click()
    expect_to_show(explorer, moved(START, 8, 4))


def test_the_keyboard_alone_moves_regrades_fetches_and_resets(running, explorer):
    press = running.keyboard.press
    explorer.get_by_role("slider", name="Freshness").focus()
    for key in "Tab", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp":
        press(key)  # into the list, which remembers its row, and up to the top
    for key in "ArrowDown", "ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown":
        press(key)
    order = moved(START, 3, 5)
    expect_to_show(explorer, order)
    press("2")  # which JupyterLab would otherwise take as "make this cell a heading"
    regraded = {**JUDGMENTS, START[2]: 2}
    expect_to_show(explorer, order, regraded)
    for key in "Tab", "ArrowDown", "ArrowUp":
        press(key)
    expect(explorer.get_by_role("combobox").nth(4)).to_be_focused()
    for key in "Tab", "Tab", "Tab", "Tab", "Enter":
        press(key)  # past the row's arrows and its text, to the first missed document
    order = [*order[:8], "roasting-fats", order[9]]  # the last result is relevant, and stays
    expect_to_show(explorer, order, regraded)
    press("Shift+ArrowUp")
    expect_to_show(explorer, moved(order, 9, 8), regraded)
    explorer.get_by_role("button", name="Reset").press("Enter")
    expect_to_show(explorer, START)


def test_a_grade_changes_by_its_menu(explorer):
    explorer.get_by_role("combobox", name="Grade of Air fryer chips").select_option("0")
    expect_to_show(explorer, START, {**JUDGMENTS, START[0]: 0})


def test_pointing_at_a_result_lights_its_term_and_shows_its_text(explorer):
    explorer.locator(".irl-title").nth(4).hover()
    expect(explorer.locator(".irl-working .irl-lit mfrac")).to_have_text("35")
    expect(explorer.locator(".irl-about")).to_have_text(ir.toy.documents[START[4]].text)


@pytest.mark.parametrize("part", [".irl-title", ".irl-charts", ".irl-heading", ".slider-container"])
def test_no_key_reaches_the_notebook(running, explorer, part):
    cells = running.evaluate(CELLS)
    running.locator(".jp-InputPrompt").nth(1).click()  # coming from another cell
    explorer.locator(part).first.click()
    for key in [*"rmxddabyvz1", "ArrowLeft", "ArrowLeft", "Shift+M", "Escape", "Enter", "x"]:
        running.keyboard.press(key)
    for key in "Backspace", "Shift+ArrowUp", "Shift+ArrowDown", "Shift+M":
        running.keyboard.press(f"Control+{key}")
    settle(running)
    assert running.evaluate(CELLS) == cells
    assert explorer.evaluate("explorer => explorer.contains(document.activeElement)")


def test_saving_works_from_inside(running, explorer):
    explorer.locator(".irl-title").first.click()
    running.evaluate(f"{PANEL.replace('?', '')}.model.dirty = true")
    running.keyboard.press("Control+s")
    running.wait_for_function(f"!{PANEL}.model.dirty", timeout=30_000)


@pytest.mark.parametrize("hindrance", ["none", "a slow line", "a busy kernel"])
def test_the_last_action_wins(running, explorer, hindrance):
    slider = explorer.get_by_role("slider", name="Popularity")
    running.evaluate("lag => window.lag = lag", 250 if hindrance == "a slow line" else 0)

    def drag():
        if hindrance == "a busy kernel":
            kernel = f"{PANEL}.sessionContext.session.kernel"
            running.evaluate(
                f"void {kernel}.requestExecute({{code: 'import time; time.sleep(2)'}})"
            )
        x, y = centre(slider)
        running.mouse.move(x, y)
        running.mouse.down()
        running.mouse.move(x + 250, y, steps=8)
        running.mouse.up()

    def expect_in_the_end(order, weight):
        running.wait_for_timeout(1000)
        settle(running)
        expect_to_show(explorer, order)
        expect(slider).to_have_attribute("aria-valuetext", weight)

    drag()
    explorer.get_by_role("button", name="Reset").dispatch_event("click")
    expect_in_the_end(START, "0.2")
    drag()
    explorer.locator(f"[data-id='{START[0]}'] [data-by='1']").dispatch_event("click")
    popular = ir.toy.search(QUERY, popularity=1)
    place = popular.index(START[0]) + 1
    expect_in_the_end(moved(popular, place, place + 1), "1")


@pytest.mark.parametrize(
    ("typed", "key", "weight"),
    [("0.8", "Enter", 0.8), ("0,62", "Tab", 0.6), ("7", "Enter", 1), ("lots", "Enter", 0.2)],
)
def test_a_typed_number_is_applied_and_reset_undoes_it(running, explorer, typed, key, weight):
    readout = explorer.locator(".widget-readout").nth(1)
    readout.fill(typed)
    running.keyboard.press(key)
    expect_to_show(explorer, ir.toy.search(QUERY, popularity=weight))
    expect(readout).to_have_text(str(weight))
    readout.fill("0.9")
    explorer.get_by_role("button", name="Reset").click()
    expect(readout).to_have_text("0.2")
    expect_to_show(explorer, START)


def test_a_second_typed_number_replaces_the_first(running, explorer):
    readout = explorer.locator(".widget-readout").nth(1)
    for weight in 0.9, 0.5:
        readout.click()
        running.keyboard.type(f"{weight}\n")
        expect_to_show(explorer, ir.toy.search(QUERY, popularity=weight))
        expect(readout).to_have_text(str(weight))


def test_clicks_on_one_arrow_keep_moving_one_result(running, explorer):
    arrow = explorer.get_by_role("button", name="Move Triple-cooked chips up")
    arrow.hover()
    spot = centre(arrow)
    for place in range(7, 3, -1):
        running.mouse.click(*spot)
        expect_to_show(explorer, moved(START, 8, place))


def test_a_double_click_fetches_once(explorer):
    explorer.locator(".irl-chip").first.dblclick(delay=100)
    expect_to_show(explorer, [*START[:8], "roasting-fats", START[9]])


def test_a_long_list_follows_its_cutoff_and_the_keyboard_and_reset_returns_to_the_top(running):
    explorer, order = running.locator(".irl-explorer").last, ir.toy.search(QUERY, depth=150)
    explorer.get_by_role("slider", name="Cutoff k").press("End")
    explorer.locator(".irl-list").scroll_into_view_if_needed()
    last = explorer.locator(f".irl-row[data-id='{order[-1]}']")
    expect(last).to_be_in_viewport()
    last.focus()
    for _ in range(30):
        running.keyboard.press("Shift+ArrowUp")
    expect(last.locator(".irl-rank")).to_have_text("120")
    expect(last).to_be_in_viewport()
    expect(last).to_be_focused()
    explorer.get_by_role("button", name="Reset").click()
    expect(explorer.locator(".irl-score")).to_contain_text("R@5")
    assert explorer.locator(".irl-list").evaluate("list => list.scrollTop") == 0


def test_a_list_opens_at_its_top_and_missed_documents_out_of_view_are_counted(running):
    explorer = running.locator(".irl-explorer").nth(2)
    explorer.scroll_into_view_if_needed()
    expect(explorer.locator(".irl-row[data-id=a]")).to_be_in_viewport()
    chips = explorer.locator(".irl-chip")
    expect(chips.last).not_to_be_in_viewport()
    explorer.get_by_role("button", name=" more ▾").click()
    expect(chips.first).not_to_be_in_viewport()


def test_no_status_of_the_goal_shifts_the_list(explorer):
    before = layout(explorer)
    explorer.get_by_role("combobox").first.select_option("0")
    expect(explorer.locator(".irl-goal-status")).to_have_text("Put the grades back")
    assert layout(explorer) == before


def test_full_screen_works_and_gives_the_page_back(running, explorer):
    explorer.get_by_role("button", name="Full screen").click()
    expect(explorer.get_by_role("button", name="Leave full screen")).to_be_visible()
    assert explorer.bounding_box()["width"] == pytest.approx(running.viewport_size["width"], abs=1)
    titles = explorer.locator(".irl-title")
    titles.nth(7).drag_to(titles.nth(2))
    expect_to_show(explorer, moved(START, 8, 3))
    running.keyboard.press("Escape")
    expect(explorer.get_by_role("button", name="Full screen", exact=True)).to_be_in_viewport()
