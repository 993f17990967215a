"""Answers and progress: over a reload, on the map, in a file, and when storage fails."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE
from tests.site.visiting import check, form_of, live_explorers, row, visit

LESSON = "08_average_precision"
PAGE = f"{LESSON}.html"
STORED = Path(__file__).with_name("stored")  # as the first release wrote them
ITEM = "irlearn:/courses/ir/:1:"
FILL_STORAGE = """() => {
    for (let size = 2 ** 22, at = 0; size >= 1; at++)
        try { localStorage.setItem(at, "x".repeat(size)); } catch { size /= 2; }
}"""
WATCH_PERSIST = "() => { navigator.storage.persist = async () => (window.asked = true); }"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('off'); }})"


def box(page, name):
    return form_of(page, name).locator("[name=answer]")


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    return download.value.path().read_bytes()


def load(page, content):
    """Load a file, and return what the page says."""
    page.locator(".irl-outcome").evaluate("outcome => outcome.textContent = ''")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load from a file").click()
    chooser.value.set_files({"name": "mine.json", "mimeType": "text/plain", "buffer": content})
    return page.locator(".irl-outcome:not(:empty)").inner_text()


def file_of(**records):
    records = {f"{LESSON}/{name.replace('_', '-')}": each for name, each in records.items()}
    return json.dumps({"format": "irlearn-progress", "version": 1, "records": records}).encode()


def by_name(records):
    return {key.partition("/")[2]: record for key, record in records.items()}


def versions(part):
    return part.locator(".irl-versions pre")


def put_back(part, text):
    part.locator(".irl-versions li", has_text=text).get_by_role("button", name="Put back").click()


def record(page, name):
    return json.loads(saved(page))["records"][f"{LESSON}/{name}"]


def test_work_outlasts_a_reload_shows_on_the_map_and_travels_in_a_file(browser, site_url):
    def expect_the_work(page):
        expect(box(page, "ap-by-hand")).to_have_value("13/30")
        expect(box(page, "ap-implement")).to_have_value("def half_done(")
        expect(box(page, "ap-predict").nth(1)).to_be_checked()
        expect(page.locator(".irl-passed:visible")).to_have_text(["✓ Passed"])
        expect(page.get_by_text("You have reached the goal")).to_be_visible()
        (explorer,) = live_explorers(page)
        expect(explorer.locator(".irl-goal-status")).to_have_text("✓ Reached")

    with visit(browser, site_url, PAGE) as page:
        box(page, "ap-by-hand").fill("13/30")
        box(page, "ap-implement").fill("def half_done(")
        box(page, "ap-predict").nth(1).check()
        check(form_of(page, "ap-by-hand"))
        (explorer,) = live_explorers(page)
        row(explorer, 1).focus()
        for _ in range(4):
            page.keyboard.press("Shift+ArrowDown")
        expect(row(explorer, 5)).to_be_focused()
        row(explorer, 9).focus()
        for _ in range(3):
            page.keyboard.press("Shift+ArrowUp")
        explorer.locator(".irl-chip").click()
        expect(explorer.locator(".irl-goal-status")).to_have_text("✓ Reached")
        page.reload()
        expect_the_work(page)
        for name in "00_start_here.html", "index.html":
            page.goto(site_url + name)
            expect(page.locator(".irl-done:visible")).to_have_text(["2 of 6 done"])
        content = saved(page)
    with visit(browser, site_url, PAGE) as page:
        assert load(page, b"\xef\xbb\xbf" + content) == "Loaded 4 answers."
        expect_the_work(page)
        assert saved(page) == content


def test_grades_outlast_a_reload_and_a_link_but_not_a_reset(browser, site_url):
    def expect_grades(*grades):
        for grade in grades:
            expect(page.locator("[data-follower]")).to_contain_text(f"yours {grade}")

    with visit(browser, site_url, "00_start_here.html") as page:
        place = page.locator("#explorer-1")
        row(live_explorers(page)[0], 1).press("2")
        row(place, 2).press("3")
        expect_grades(2, 3)
        page.reload()
        live_explorers(page)
        expect_grades(2, 3)

        first = row(place, 1).get_attribute("data-id")
        page.goto(f"{page.url}#explorer-1&grade={first}:1")
        expect_grades(1)
        row(place, 3).press("0")
        place.get_by_text("Your other versions").click()
        put_back(place, f"{first}:2")
        expect_grades(2, 3)

        place.get_by_role("button", name="Copy link").click()
        page.wait_for_url("**#explorer-1&*")
        place.get_by_role("button", name="Reset").click()
        expect(page.locator("[data-follower]")).not_to_contain_text("yours 2")
        page.reload()
        row(live_explorers(page)[0], 3).press("1")
        expect_grades(1)
        expect(page.locator("[data-follower]")).not_to_contain_text("yours 2")


def test_a_passing_answer_is_kept_apart_from_what_is_typed_over_it(browser, site_url):
    with visit(browser, site_url, PAGE) as page:
        form, answer = form_of(page, "ap-by-hand"), box(page, "ap-by-hand")
        answer.fill("13/30")
        form.get_by_role("button", name="Check").click()
        answer.fill("0.9")  # before the verdict, since Python is still starting
        expect(form.locator(".irl-passed")).to_be_visible(timeout=PATIENCE * 1000)
        assert check(form).startswith("Not yet")
        kept = record(page, "ap-by-hand")
        assert (kept["answer"], kept["passed"], kept["draft"]) == (["13/30"], True, ["0.9"])
        expect(form.locator(".irl-passed")).to_have_text("✓ Passed earlier")
        put_back(form, "13/30")
        expect(answer).to_have_value("13/30")
        expect(form.locator(".irl-passed")).to_have_text("✓ Passed")
        expect(versions(form)).to_have_text(["0.9"])
        form.get_by_role("button", name="Discard").click()
        expect(versions(form)).to_have_count(0)

        # The first release stored such text as the answer.
        load(page, file_of(ap_construct={"answer": ["RN, RN"], "passed": True}))
        check(form_of(page, "ap-construct"))
        kept = record(page, "ap-construct")
        assert (kept.get("answer"), kept["passed"], kept["draft"]) == (None, True, ["RN, RN"])


def test_the_starter_comes_back_and_the_code_is_set_aside(browser, site_url):
    with visit(browser, site_url, PAGE, python=False) as page:
        form, editor = form_of(page, "ap-implement"), box(page, "ap-implement")
        for text in "", "def mine(): pass":
            editor.fill(text)
            page.reload()
            form.get_by_role("button", name="Start again").click()
            expect(editor).to_have_value("def average_precision(judgments, ranking):\n    ...")
        put_back(form, "mine")
        expect(editor).to_have_value("def mine(): pass")
        expect(versions(form)).to_have_count(0)


@pytest.mark.parametrize(
    ("theirs", "shown", "aside"),
    [
        ({"passed": True}, "mine", "theirs"),
        ({"passed": False}, "mine", "theirs"),
        ({"passed": False, "changed": 1}, "mine", "theirs"),
        ({"passed": False, "changed": 1e14}, "theirs", "mine"),
        ({"passed": True, "changed": 1e14}, "theirs", "mine"),
    ],
)
def test_a_file_loses_neither_draft_and_shows_the_newer(browser, site_url, theirs, shown, aside):
    with visit(browser, site_url, PAGE, python=False) as page:
        box(page, "ap-by-hand").fill("mine")
        content = file_of(ap_by_hand={"answer": ["theirs"], **theirs})
        assert "Both are kept" in load(page, content)
        load(page, content)
        page.reload()
        form = form_of(page, "ap-by-hand")
        expect(form.locator(".irl-passed")).to_be_visible(visible=theirs["passed"])
        for in_the_box, listed in (shown, aside), (aside, shown):
            expect(box(page, "ap-by-hand")).to_have_value(in_the_box)
            expect(versions(form)).to_have_text([listed])
            put_back(form, listed)


def test_a_bad_file_changes_nothing_and_a_bad_record_spoils_no_other(browser, site_url):
    with visit(browser, site_url, PAGE, python=False) as page:
        box(page, "ap-by-hand").fill("mine")
        good = file_of(
            ap_construct={"answer": ["theirs"], "passed": True},
            ap_implement={"answer": 7, "passed": False},
            ap_by_hand={"answer": ["0"], "passed": False, "others": ["not a list"]},
        )
        before = saved(page)
        for content, reason in {
            good[:-9]: "not a progress file, or it is damaged",
            b"null": "not a progress file",
            good.replace(b'"version": 1', b'"version": 2'): "this site reads version 1",
            b'{"format": "irlearn-progress", "version": 1, "records": []}': "damaged",
            good + b" " * 2_000_000: "over 2 MB",
        }.items():
            assert reason in load(page, content)
        assert saved(page) == before
        assert load(page, good) == "Loaded 1 answer. Left out 2 that could not be read."
        expect(box(page, "ap-construct")).to_have_value("theirs")


@pytest.mark.parametrize("source", ["file", "storage"])
def test_the_first_releases_progress_opens_whole(browser, site_url, source):
    content = (STORED / "progress-v1.json").read_bytes()
    records = json.loads(content)["records"]
    with visit(browser, site_url, PAGE, python=False) as page:
        if source == "file":
            assert load(page, content) == f"Loaded {len(records)} answers."
        else:
            items = {ITEM + key: json.dumps(each) for key, each in records.items()}
            page.evaluate("items => { Object.assign(localStorage, items); }", items)
            page.reload()
        expect(box(page, "ap-by-hand")).to_have_value("13/30")
        expect(page.locator(".irl-passed:visible, .irl-reached:visible")).to_have_count(2)
        opened = json.loads(saved(page))["records"]
        # An exercise may be on another page today, but it is there, with all that it had.
        assert by_name(opened) == by_name(records)
        assert opened["22_tuning/hybrid-interpret"] == records["21_hybrid_search/hybrid-interpret"]
        tasks = page.evaluate("import('./_static/live/course.js').then(course => course.TASKS)")
        assert set(opened) <= {f"{lesson}/{name}" for lesson in tasks for name in tasks[lesson]}


def test_work_and_links_follow_what_has_moved_to_another_page(browser, site_url):
    old = {
        "Week_3_1/explorer-1": {"passed": True},
        "Week_3_1/ap-by-hand": {"answer": ["13/30"], "passed": True},
        f"{LESSON}/ap-by-hand": {"answer": ["0.4"], "passed": False},
    }
    content = json.dumps({"format": "irlearn-progress", "version": 1, "records": old}).encode()
    with visit(browser, site_url, PAGE, python=False) as page:
        items = {ITEM + key: json.dumps(each) for key, each in old.items()}
        page.evaluate("items => { Object.assign(localStorage, items); }", items)
        page.reload()
        from_storage = json.loads(saved(page))["records"]
        page.evaluate("localStorage.clear()")
        load(page, content)
        for records in from_storage, json.loads(saved(page))["records"]:
            assert list(records) == [f"{LESSON}/ap-by-hand", "week_4/explorer-1"]
            kept = records[f"{LESSON}/ap-by-hand"]
            assert kept["passed"]
            assert kept["answer"] == ["13/30"]
            assert ["0.4"] in [kept.get("draft"), *kept.get("others", [])]

        page.goto(f"{site_url}Week_3_1.html")
        assert page.locator(".irl-live").get_attribute("id") == "explorer-2"  # as it always was
        page.evaluate("location.hash = 'explorer-1&move=b:1'")
        page.wait_for_url("**/week_4.html#explorer-1&move=b:1")
        expect(page.get_by_text("You have reached the goal")).to_be_visible()


def test_storage_is_asked_to_last_and_the_file_is_offered_when_there_is_work(browser, site_url):
    with visit(browser, site_url, PAGE) as page:
        page.evaluate(WATCH_PERSIST)
        risk = page.get_by_text("A browser may delete your work")
        expect(risk).to_have_count(0)
        box(page, "ap-by-hand").fill("13/30")
        assert page.evaluate("window.asked")
        expect(risk).to_have_count(1)
        check(form := form_of(page, "ap-by-hand"))
        with page.expect_download() as download:
            form.get_by_role("button", name="Keep a copy in a file").click()
        assert b"13/30" in download.value.path().read_bytes()
        expect(risk).to_have_count(0)


def test_a_damaged_item_loses_no_other(browser, site_url):
    with visit(browser, site_url, PAGE, python=False) as page:
        box(page, "ap-by-hand").fill("0.4")
        for name, junk in {
            "ap-construct": '{"answ',
            "ap-predict": '{"answer": 1, "passed": true}',
        }.items():
            page.evaluate("item => localStorage.setItem(...item)", [f"{ITEM}{LESSON}/{name}", junk])
        page.reload()
        expect(box(page, "ap-by-hand")).to_have_value("0.4")
        box(page, "ap-construct").fill("RN")
        assert saved_answers(page) == [["0.4"], ["RN"]]


def saved_answers(page):
    return [each["answer"] for each in json.loads(saved(page))["records"].values()]


@pytest.mark.parametrize("fault", ["full", "off"])
def test_what_storage_refuses_can_still_be_saved(browser, site_url, fault):
    with visit(browser, site_url, PAGE, python=False) as page:
        if fault == "off":
            page.evaluate(NO_STORAGE)
        box(page, "ap-by-hand").fill("0.4")
        if fault == "full":
            page.evaluate(FILL_STORAGE)
        box(page, "ap-construct").fill("RN, NR")
        expect(form_of(page, "ap-construct").get_by_role("alert")).to_contain_text("will not keep")
        assert saved_answers(page) == [["0.4"], ["RN, NR"]]
        page.reload()
        expect(box(page, "ap-by-hand")).to_have_value("0.4" if fault == "full" else "")


def test_two_tabs_keep_each_others_work(browser, site_url):
    with visit(browser, site_url, PAGE, python=False) as page:
        other = page.context.new_page()
        other.goto(site_url + PAGE)
        box(page, "ap-by-hand").fill("one")
        box(other, "ap-construct").fill("two")
        expect(box(page, "ap-construct")).to_have_value("two")
        expect(box(other, "ap-by-hand")).to_have_value("one")
